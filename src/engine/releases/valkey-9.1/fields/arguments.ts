/** Valkey takes a command's options first, and then `FIELDS` and its list. */
import { SYNTAX_ERROR, error, int64, long, refuseIf, wordOf } from '../../../commands/arguments';
import { invalidExpireTime } from '../../../commands/expiry';
import type { Bytes } from '../../../data/bytes';
import { INT64_MAX, type Int64, toInt64 } from '../../../data/integer';
import type { ReplyError } from '../../../protocol/error';
import type { Call } from '../../../server/call';
import { type SCALES, type Scale, baseOf, isScale } from '../../fields/shared';

const MISCOUNTED = error('numfields should be greater than 0 and match the provided number of fields');

export function readDeadline(call: Call, text: Bytes, scale: Scale): Int64 {
  const amount = int64(text);
  const deadline = BigInt(amount) * scale.unit + baseOf(call, scale);
  if (amount < 0 || deadline > INT64_MAX) throw invalidExpireTime(call.name);
  return toInt64(deadline);
}

/** `key FIELDS count field…`, and nothing else. */
export function plainFields({ args }: Call, miscounted: ReplyError = MISCOUNTED): Bytes[] {
  refuseIf(wordOf(args[2]!) !== 'fields');
  if (long(args[3]!) !== args.length - 4) throw miscounted;
  return args.slice(4);
}

/** The search for `FIELDS` starts at `from`, so for some commands it can stop at a key of that name. */
export function withFields<T>(
  { args }: Call,
  from: number,
  width: number,
  options: (end: number) => T,
): { options: T; start: number; words: Bytes[] } {
  const end = args.findIndex((word, at) => at >= from && at < args.length - 1 && wordOf(word) === 'fields');
  if (end < 0) throw MISCOUNTED;
  const read = options(end);
  const words = args.slice(end + 2);
  if (long(args[end + 1]!) * width !== words.length || words.length === 0) throw MISCOUNTED;
  return { options: read, start: end + 2, words };
}

interface Options {
  /** `at` is where its amount stands. */
  time?: { word: keyof typeof SCALES; at: number };
  lifetime?: string;
  key?: string;
  field?: string;
}

const KINDS: Readonly<Record<string, ReadonlyMap<string, Exclude<keyof Options, 'time'>>>> = {
  hgetex: new Map([['persist', 'lifetime']]),
  hsetex: new Map([
    ['keepttl', 'lifetime'],
    ['nx', 'key'],
    ['xx', 'key'],
    ['fnx', 'field'],
    ['fxx', 'field'],
  ]),
};

/** Of `HGETEX` and `HSETEX`. An option may be repeated, but not joined by another of its kind. */
export function exOptions({ args, name }: Call, end: number): Options {
  const options: Options = {};
  for (let at = 2; at < end; at++) {
    const word = wordOf(args[at]!);
    const kind = isScale(word) && at + 1 < end ? 'lifetime' : KINDS[name]!.get(word);
    if (!kind || (options[kind] ??= word) !== word) throw SYNTAX_ERROR;
    if (isScale(word)) options.time = { word, at: ++at };
  }
  return options;
}
