/** The client library: real commands, over the simulated network. An error is thrown into the application. */
import { bytes, decodeUtf8, encodeUtf8 } from '../../engine/data/bytes';
import type { Reply } from '../../engine/protocol/reply';
import type { Result } from './ground';
import { Inbox } from './inbox';
import { act, type Op, type Task } from './op';
import type { Worker } from './worker';

export type Value = string | number | null | Value[];

/** Stands for the application's clock, in milliseconds, at the moment when the command leaves. */
export const NOW = Symbol('now');
export type Word = string | number | typeof NOW;

const BLOCKING = /^(B[LR]POP|BRPOPLPUSH|BLMOVE|B[LZ]MPOP|BZPOPM(IN|AX)|XREAD(GROUP)?|WAIT)$/i;

export interface Command {
  request: Word[];
  label: string;
  words: string[];
}

const textOf = (word: Word): string => (word === NOW ? 'now' : String(word));

export function command(...request: Word[]): Command {
  const words = request.map(textOf);
  // Checkers know a command by its name in capitals.
  return { request, words: words.with(0, words[0]!.toUpperCase()), label: words.join(' ') };
}

/** A comment in a script names it. */
export function script(source: string, keys: string[], ...args: Word[]): Command {
  const name = /-- (.*)/.exec(source)?.[1] ?? 'script';
  const request = ['EVAL', source, keys.length, ...keys, ...args];
  return {
    request,
    words: ['EVAL', name, ...keys],
    label: `EVAL ${name.replaceAll(' ', '-')}.lua ${keys[0] ?? ''}`.trimEnd(),
  };
}

function valueOf(reply: Reply): Value {
  if (reply.type === 'nil') return null;
  if ('items' in reply) return reply.items.map(valueOf);
  return 'value' in reply ? Number(reply.value) : decodeUtf8(reply.text);
}

function outcome(result: Result): { value: Value } | { why: string } {
  if (result.type === 'failure') return { why: result.why };
  return result.type === 'error' ? { why: decodeUtf8(result.text) } : { value: valueOf(result) };
}

function send(
  worker: Worker,
  port: number,
  { request }: Command,
  timeoutMs: number,
  done: (result: ReturnType<typeof outcome>) => void,
): void {
  const sent = request.map((word) => encodeUtf8(String(word === NOW ? Math.floor(worker.scene.now) : word)));
  const { choice, keys, ground } = worker.scene;
  if (choice.source !== undefined) keys.claim(ground.server(port), sent);
  worker.wire(port).send(sent, timeoutMs * 1000, (result) => done(outcome(result)));
}

function described({ label, words }: Command): Omit<Op, 'perform'> {
  return { kind: 'redis', label, words, blocks: BLOCKING.test(words[0]!) };
}

/** Without a `port`, it goes to the node that the application takes for its primary. */
export function ask<T = Value>(asked: Command, port?: number): Task<T> {
  return act<T>({
    ...described(asked),
    perform: ({ worker }, done, fail) =>
      send(worker, port ?? worker.scene.primary, asked, worker.scene.timeoutMs, (result) =>
        'why' in result ? fail(result.why) : done(result.value as T),
      ),
  });
}

export function redis<T = Value>(...request: Word[]): Task<T> {
  return ask(command(...request));
}

/** Asks all the nodes at once. One that fails, or does not answer in time, gives null. */
export function askAll<T = Value>(ports: number[], timeoutMs: number, asked: Command): Task<(T | null)[]> {
  return act<(T | null)[]>({
    ...described(asked),
    perform({ worker }, done) {
      const values = Array<T | null>(ports.length).fill(null);
      let due = ports.length;
      for (const [index, port] of ports.entries()) {
        send(worker, port, asked, timeoutMs, (result) => {
          if ('value' in result) values[index] = result.value as T;
          if (--due === 0) done(values);
        });
      }
    },
  });
}

export interface Subscription {
  /** The next message. Null after `timeoutMs`, or once the connection has closed. */
  next(timeoutMs?: number): Task<string | null>;
  close(): void;
}

/** On a connection of its own. */
export function subscribe(channel: string): Task<Subscription> {
  return act<Subscription>({
    ...described(command('SUBSCRIBE', channel)),
    perform(thread, done, fail) {
      const wire = thread.dial();
      const messages = new Inbox<string>(`message on ${channel}`);
      wire.onPush = (reply) => messages.push((valueOf(reply) as string[])[2]!);
      wire.onClose = () => messages.close();
      wire.send([bytes('SUBSCRIBE'), encodeUtf8(channel)], Infinity, (reply) => {
        const result = outcome(reply);
        if ('why' in result) fail(result.why);
        else done({ next: (timeoutMs) => messages.next(timeoutMs), close: () => wire.close() });
      });
    },
  });
}
