/** Reading a command's arguments, with Redis's errors. */
import { type Bytes, bytes, foldCase } from '../data/bytes';
import { parseDouble } from '../data/double';
import { INT64_MAX, type Int64, parseInt64 } from '../data/integer';
import { ReplyError } from '../protocol/error';
import { clip, fault } from '../protocol/errors';
import type { Call } from '../server/call';

/** A message may end in an argument, whose trailing line breaks Redis drops. */
export function error(message: string): ReplyError {
  let end = message.length;
  while (message[end - 1] === '\r' || message[end - 1] === '\n') end--;
  return new ReplyError(`ERR ${message.slice(0, end)}`);
}

export const SYNTAX_ERROR = error('syntax error');
export const NO_SUCH_KEY = error('no such key');

export function arityError(name: string): ReplyError {
  return error(`wrong number of arguments for '${name}' command`);
}

export function wrongSubcommand(args: readonly Bytes[]): ReplyError {
  return fault('wrongSubcommand', args[0]!.toUpperCase(), clip(args[1]!));
}

export function int64(text: Bytes, message = 'value is not an integer or out of range'): Int64 {
  const value = parseInt64(text);
  if (value === null) throw error(message);
  return value;
}

/** For indexes and counts, where anything beyond 2^53 is simply too large. */
export function long(text: Bytes): number {
  return Number(int64(text));
}

export function inRange(text: Bytes, min: Int64, max: Int64, message?: string): number {
  const value = int64(text, message);
  if (value < min || value > max)
    throw error(message ?? `value is out of range, value must between ${min} and ${max}`);
  return Number(value);
}

export function int32(text: Bytes, message?: string): number {
  return inRange(text, -(2 ** 31), 2 ** 31 - 1, message);
}

export function nonNegative(text: Bytes, message = 'value is out of range, must be positive'): number {
  return inRange(text, 0, INT64_MAX, message);
}

export function positive(text: Bytes, message: string): number {
  return inRange(text, 1, INT64_MAX, message);
}

export function double(
  { server }: Call,
  text: Bytes,
  message = 'value is not a valid float',
  parse = parseDouble,
): number {
  const value = parse(text);
  if (
    value === null ||
    server.machine.profile.parts.readsAsNumber?.(text, parse === parseDouble ? 'score' : 'bound') === false
  )
    throw error(message);
  return value;
}

/** An argument as C's string functions see it: up to its first NUL. */
export function cString(text: Bytes): Bytes {
  const end = text.indexOf('\0');
  return end < 0 ? text : bytes(text.slice(0, end));
}

/** An option's name as `strcasecmp` sees it. */
export function wordOf(text: Bytes): string {
  return foldCase(cString(text));
}

export function keyword<const K extends string>(text: Bytes, ...choices: K[]): K {
  const word = wordOf(text);
  const choice = choices.find((candidate) => candidate === word);
  if (choice === undefined) throw SYNTAX_ERROR;
  return choice;
}

/** Takes as many arguments as it has parameters, or as many as the number before it, or as many as it says. */
type Option =
  | ((...values: Bytes[]) => unknown)
  | readonly [count: number, read: (values: Bytes[]) => unknown]
  | readonly [take: (rest: Bytes[]) => number];

export type Options = Record<string, Option | false>;

/** Reads `NAME value…` options to the end. One that is unknown, `false` here, or short of values is a syntax error. */
export function readOptions(args: readonly Bytes[], from: number, options: Options): void {
  for (let at = from; at < args.length;) {
    const name = wordOf(args[at++]!);
    const option = Object.hasOwn(options, name) && options[name];
    if (!option) throw SYNTAX_ERROR;
    if (typeof option !== 'function' && option.length === 1) {
      at += option[0](args.slice(at));
      continue;
    }
    const count = typeof option === 'function' ? option.length : option[0];
    const values = args.slice(at, (at += count));
    if (values.length < count) throw SYNTAX_ERROR;
    if (typeof option === 'function') option(...values);
    else option[1](values);
  }
}

/** For an option that may be given once, or that excludes another. */
export function refuseIf(clash: unknown): void {
  if (clash) throw SYNTAX_ERROR;
}

/** `getTimeoutFromObjectOrReply`: when a blocking command gives up, or null for never. */
export function deadlineAfter(now: number, millis: number): number | null {
  if (millis < 0) throw error('timeout is negative');
  return millis > 0 ? now + millis : null;
}

/** Turns `start` and `end`, inclusive and negative from the end, into a part of `length` elements. */
export function clampRange(start: number, end: number, length: number): { start: number; count: number } {
  const first = Math.max(0, start < 0 ? start + length : start);
  const last = Math.min(length - 1, end < 0 ? end + length : end);
  return first > last ? { start: 0, count: 0 } : { start: first, count: last - first + 1 };
}

/** `numkeys key… WHERE [COUNT n]`, as `LMPOP` and `ZMPOP` take them. */
export function multiPopArguments<const K extends string>(
  args: readonly Bytes[],
  ...ends: K[]
): { keys: Bytes[]; end: K; count: number } {
  const endAt = 2 + positive(args[1]!, 'numkeys should be greater than 0');
  refuseIf(endAt >= args.length);
  const end = keyword(args[endAt]!, ...ends);
  let count = 0;
  readOptions(args, endAt + 1, {
    count: (text) => {
      refuseIf(count);
      count = positive(text, 'count should be greater than 0');
    },
  });
  return { keys: args.slice(2, endAt), end, count: count || 1 };
}
