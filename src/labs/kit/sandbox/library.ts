/** What every lab's code can call. Its arguments are anybody's, so each is checked here. */
import { hash } from '../hash';
import { background, onReply, sleep, type Task } from '../op';
import { ask, askAll, type Command, command, NOW, script, subscribe, type Word } from '../redis';
import type { Thread } from '../thread';
import { LIMITS } from './limits';

/** The task that makes a call. */
export interface Caller {
  thread: Thread;
  /** Runs a function of the code, which the caller was given as an argument. */
  resume(id: number): Task<unknown>;
}

/** How `guest.js` writes what JSON cannot: `undefined`, `NOW`, or the id of a function. */
const markOf = (value: unknown): unknown => (value as { $?: unknown } | null)?.$;

const LONGEST_WAIT_MS = 86_400_000;
const MOST_NODES = 16;

function mistake(expected: string, value: unknown): never {
  const mark = markOf(value);
  const given = typeof mark === 'number' ? 'a function' : (mark ?? JSON.stringify(value));
  throw new Error(`expected ${expected}, but got ${typeof given === 'string' ? given : 'nothing'}`);
}

/** For a function that a lab hands to its code. */
export function plain(value: unknown): unknown {
  if (markOf(value) === 'undefined') return undefined;
  if (typeof value === 'string' && value.length > LIMITS.text) mistake('at most 1,000 characters', value);
  return typeof value === 'object' && value !== null ? mistake('a string or a number', value) : value;
}

function text(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number'
    ? String(value)
    : mistake('a string or a number', value);
}

const word = (value: unknown): Word => (markOf(value) === 'now' ? NOW : text(value));

function milliseconds(value: unknown): number {
  return typeof value === 'number' ? Math.min(value, LONGEST_WAIT_MS) : mistake('milliseconds', value);
}

function port(value: unknown): number {
  return Number.isInteger(value) ? (value as number) : mistake('a port', value);
}

function list(value: unknown, of: string): unknown[] {
  return Array.isArray(value) ? value : mistake(`an array of ${of}`, value);
}

function plainCommand([name, ...words]: unknown[]): Command {
  return command(text(name), ...words.map(word));
}

function scriptCommand([source, keys = [], ...args]: unknown[]): Command {
  return script(text(source), list(keys, 'keys').map(text), ...args.map(word));
}

function prepared(value: unknown): Command {
  const made = value as { words?: unknown; script?: unknown } | null;
  if (Array.isArray(made?.words)) return plainCommand(made.words);
  return Array.isArray(made?.script) ? scriptCommand(made.script) : mistake('command() or script()', value);
}

function expectRoom({ worker }: Thread): void {
  if (worker.open >= LIMITS.open)
    throw new Error(`a worker may have ${LIMITS.open} background tasks and subscriptions at once`);
}

function forking(fork: typeof background): (caller: Caller, args: unknown[]) => Task<unknown> {
  return (caller, [start]) => {
    const id = markOf(start);
    if (typeof id !== 'number') mistake('a function, as in () => task()', start);
    expectRoom(caller.thread);
    return (function* () {
      const child = yield* fork(caller.resume(id) as Task);
      return { stop: () => child.stop() };
    })();
  };
}

function* listen(channel: string): Task<unknown> {
  const subscription = yield* subscribe(channel);
  return {
    next: (ms: unknown) => subscription.next(ms === undefined ? ms : milliseconds(ms)),
    close: () => subscription.close(),
  };
}

export const LIBRARY: Record<string, (caller: Caller, args: unknown[]) => unknown> = {
  redis: (_, args) => ask(plainCommand(args)),
  lua: (_, args) => ask(scriptCommand(args)),
  ask: (_, [asked, at]) => ask(prepared(asked), port(at)),
  askAll(_, [nodes, timeout, asked]) {
    const ports = list(nodes, 'ports').map(port);
    if (ports.length === 0 || ports.length > MOST_NODES) mistake(`1 to ${MOST_NODES} ports`, nodes);
    return askAll(ports, milliseconds(timeout), prepared(asked));
  },
  subscribe({ thread }, [channel]) {
    expectRoom(thread);
    return listen(text(channel));
  },
  sleep: (_, [ms]) => sleep(milliseconds(ms)),
  background: forking(background),
  onReply: forking(onReply),
  hash: (_, [value, nth = 0]) => hash(text(value), Number(text(nth))),
  now: ({ thread }) => Math.floor(thread.worker.scene.now),
  random: ({ thread: { worker } }) => worker.scene.dice(`code ${worker.name}`).fraction(),
  log: ({ thread }, [message]) => thread.worker.log(text(message)),
};
