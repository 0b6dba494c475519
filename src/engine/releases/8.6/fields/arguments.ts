/** Redis takes `FIELDS` and its list anywhere among a command's options. */
import { arityError, cString, error, inRange, int64, positive, wordOf } from '../../../commands/arguments';
import { invalidExpireTime } from '../../../commands/expiry';
import type { Bytes } from '../../../data/bytes';
import type { Call } from '../../../server/call';
import { SCALES, type Scale, baseOf, isScale } from '../../fields/shared';

const LATEST = 2n ** 46n - 1n;
const MOST_FIELDS = 2 ** 31 - 1;
const CONDITIONS = ['nx', 'xx', 'gt', 'lt'] as const;

export type Condition = (typeof CONDITIONS)[number];

/** Where the words after `FIELDS` and its count lie. */
interface Listed {
  from: number;
  to: number;
}

function readDeadline(call: Call, text: Bytes, scale: Scale): number {
  const amount = int64(text);
  if (amount < 0) throw error('invalid expire time, must be >= 0');
  const deadline = BigInt(amount) * scale.unit + baseOf(call, scale);
  if (deadline > LATEST) throw invalidExpireTime(call.name);
  return Number(deadline);
}

/** `key FIELDS count field…`, and nothing else. */
export function plainFields({ args }: Call): Bytes[] {
  if (wordOf(args[2]!) !== 'fields')
    throw error('Mandatory argument FIELDS is missing or not at the right position');
  if (positive(args[3]!, 'Number of fields must be a positive integer') !== args.length - 4)
    throw error('The `numfields` parameter must match the number of arguments');
  return args.slice(4);
}

/** `option` returns how many further words it has taken, or null if it does not know this one. */
function readWords(
  { args }: Call,
  start: number,
  wordsAfter: (at: number) => number,
  option: (word: string, at: number) => number | null,
): Listed {
  let listed: Listed | null = null;
  for (let at = start; at < args.length; at++) {
    const word = wordOf(args[at]!);
    if (word === 'fields') {
      if (listed) throw error('FIELDS keyword specified multiple times');
      listed = { from: at + 2, to: at + 2 + wordsAfter(at) };
      if (listed.to > args.length) throw error('wrong number of arguments');
      at = listed.to - 1;
    } else {
      const taken = option(word, at);
      if (taken === null) throw error(`unknown argument: ${cString(args[at]!)}`);
      at += taken;
    }
  }
  if (!listed) throw error('missing FIELDS argument');
  return listed;
}

export function expireArguments(
  call: Call,
  scale: Scale,
): Listed & { deadline: number; condition?: Condition } {
  const { args } = call;
  const deadline = readDeadline(call, args[2]!, scale);
  const given = new Set<Condition>();
  const count = (at: number): number => {
    if (at >= args.length - 2) throw error('FIELDS requires at least numfields and one field argument');
    return inRange(args[at + 1]!, 1, MOST_FIELDS, 'Parameter `numFields` should be greater than 0');
  };
  const listed = readWords(call, 3, count, (word) => {
    const condition = CONDITIONS.find((each) => each === word);
    if (condition) given.add(condition);
    return condition ? 0 : null;
  });
  if (given.size > 1) throw error('Multiple condition flags specified');
  return { ...listed, deadline, condition: [...given][0] };
}

interface Options {
  /** `at` is where its keyword stands. */
  time?: { deadline: number; word: keyof typeof SCALES; at: number };
  persist?: true;
  keepttl?: true;
  condition?: 'fxx' | 'fnx';
}

/** Of `HGETEX` and `HSETEX`. */
export function exArguments(call: Call): Listed & Options {
  const { args, name } = call;
  const sets = name === 'hsetex';
  const options: Options = {};
  const alone = (clash: unknown): void => {
    if (clash || options.time)
      throw error(
        `Only one of EX, PX, EXAT, PXAT or ${sets ? 'KEEPTTL' : 'PERSIST'} arguments can be specified`,
      );
  };
  const count = (at: number): number => {
    if (at + 1 >= args.length) throw arityError(name);
    return inRange(args[at + 1]!, 1, MOST_FIELDS, 'invalid number of fields') * (sets ? 2 : 1);
  };
  const listed = readWords(call, 2, count, (word, at) => {
    if (isScale(word)) {
      alone(options.persist ?? options.keepttl);
      if (at + 1 >= args.length) throw error('missing expire time');
      options.time = { deadline: readDeadline(call, args[at + 1]!, SCALES[word]), word, at };
      return 1;
    }
    if (word === 'persist' || word === 'keepttl') {
      alone(options[word]);
      options[word] = true;
    } else if (word === 'fxx' || word === 'fnx') {
      if (options.condition) throw error('Only one of FXX or FNX arguments can be specified');
      options.condition = word;
    } else return null;
    return 0;
  });
  if (sets ? options.persist : (options.keepttl ?? options.condition)) throw error('unknown argument');
  return { ...listed, ...options };
}
