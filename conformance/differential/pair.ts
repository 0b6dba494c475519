/** The two servers under comparison, and ways to read their replies. */
import { type Bytes, bytes } from '../../src/engine/data/bytes';
import { asArgument, quote } from '../../src/engine/data/display';
import type { Reply } from '../../src/engine/protocol/reply';

export interface Answer {
  readonly reply: Reply;
  readonly raw: Bytes;
}

/** Commands must take effect in the order of the calls, whether or not the caller waits in between. */
export type Send = (args: readonly string[]) => Promise<Answer>;

export type Both<T> = [reference: T, subject: T];

export class Difference extends Error {}

export class Pair {
  constructor(
    readonly reference: Send,
    readonly subject: Send,
  ) {}

  each<T>(ask: (send: Send) => Promise<T>): Promise<Both<T>> {
    return Promise.all([ask(this.reference), ask(this.subject)]);
  }

  send(args: readonly string[]): Promise<Both<Answer>> {
    return this.each((send) => send(args));
  }

  /** Sends a command to both, and requires the same bytes in reply. */
  async agree(args: readonly string[]): Promise<Answer> {
    const [expected, actual] = await this.send(args);
    if (expected.raw !== actual.raw) requireEqual(describe(args), expected.raw, actual.raw);
    return expected;
  }
}

export function requireEqual(what: string, expected: string, actual: string): void {
  if (expected === actual) return;
  let at = 0;
  while (expected[at] === actual[at]) at++;
  const start = Math.max(0, at - 120);
  const excerpt = (text: string): string =>
    (start > 0 ? '…' : '') + quote(bytes(text.slice(start, at + 120)));
  throw new Difference(`${what}\n  reference: ${excerpt(expected)}\n  subject:   ${excerpt(actual)}`);
}

export function requireThat(holds: boolean, complaint: string): void {
  if (!holds) throw new Difference(complaint);
}

/** A command as it would be typed, with long parts cut short. */
export function describe(args: readonly string[]): string {
  const word = (arg: string): string =>
    asArgument(bytes(arg.slice(0, 50))) + (arg.length > 50 ? `…(${arg.length} bytes)` : '');
  return args.slice(0, 14).map(word).join(' ') + (args.length > 14 ? ` …(${args.length} arguments)` : '');
}

/** `ZADD`, or `OBJECT ENCODING` for a command that has subcommands. */
export function nameOf(args: readonly string[]): string {
  const hasSubcommands = /^(OBJECT|MEMORY|CONFIG|DEBUG)$/i.test(args[0]!);
  return args
    .slice(0, hasSubcommands ? 2 : 1)
    .join(' ')
    .toUpperCase();
}

/** A string's or an integer's text; for anything else, the empty string. */
export function textOf(reply: Reply): string {
  return 'text' in reply ? reply.text : reply.type === 'integer' ? `${reply.value}` : '';
}

export function itemsOf(reply: Reply): Reply[] {
  return reply.type === 'array' ? reply.items : [];
}

/** The strings of a reply that is one string or an array of them. */
export function stringsOf(reply: Reply): string[] {
  return reply.type === 'bulk' ? [reply.text] : itemsOf(reply).map(textOf);
}

/** What is left of a reply without its contents. Errors and nils stay whole. */
export function shapeOf({ reply, raw }: Answer): string {
  if (reply.type === 'array') return `[${reply.items.map((item) => item.type).join()}]`;
  return reply.type === 'error' || reply.type === 'nil' ? raw : reply.type;
}

/** An answer, and the server's own clock in milliseconds just before and after it. */
export async function timed(
  send: Send,
  args: readonly string[],
): Promise<{ answer: Answer; from: number; to: number }> {
  const [before, answer, after] = await Promise.all([send(['TIME']), send(args), send(['TIME'])]);
  const [from, to] = [before, after].map(({ reply }) => {
    const [seconds, micros] = stringsOf(reply).map(Number);
    return seconds! * 1000 + Math.floor(micros! / 1000);
  });
  return { answer, from: from!, to: to! };
}
