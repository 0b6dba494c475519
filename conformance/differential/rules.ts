/**
 * How to compare the replies of commands on which two real servers differ, through hash order, chance or
 * the clock. Every command without a rule here must give the same bytes.
 */
import { FIELD_RULES } from './field-rules';
import type { Command } from './generators/words';
import { type KeyState, stableDetails } from './key-state';
import {
  type Answer,
  type Both,
  describe,
  itemsOf,
  type Pair,
  requireEqual,
  requireThat,
  type Send,
  shapeOf,
  stringsOf,
  textOf,
  timed,
} from './pair';

/** Runs the command on both servers and returns the reference's answer. `keys` are as they were before. */
type Rule = (pair: Pair, args: Command, keys: KeyState[]) => Promise<Answer>;

const inHashOrder = (key: KeyState): boolean => key.kind.endsWith('hashtable');

/** Sorts the strings in groups of `width`, so that a field stays with its value. */
function sorted(strings: string[], width: number): string[] {
  const groups = Array.from({ length: Math.ceil(strings.length / width) }, (_, i) =>
    strings.slice(i * width, (i + 1) * width),
  );
  return groups.map((group) => JSON.stringify(group)).sort();
}

async function sameShape(pair: Pair, args: Command): Promise<Both<Answer>> {
  const [expected, actual] = await pair.send(args);
  requireEqual(describe(args), shapeOf(expected), shapeOf(actual));
  return [expected, actual];
}

function anyOrder(width: number): Rule {
  return async (pair, args) => {
    const [expected, actual] = await sameShape(pair, args);
    const [wanted, got] = [expected, actual].map(({ reply }) => sorted(stringsOf(reply), width).join());
    requireEqual(`${describe(args)}, sorted`, wanted!, got!);
    return expected;
  };
}

/** Listpacks and intsets have one order on every server. */
function ifHashed(rule: Rule): Rule {
  return (pair, args, keys) => (keys.some(inHashOrder) ? rule(pair, args, keys) : pair.agree(args));
}

/** The result is gathered in a new set, which may outgrow an intset or a listpack although no source did. */
const gathered: Rule = async (pair, args, keys) => {
  const [limit, ...sizes] = await Promise.all([
    pair.reference(['CONFIG', 'GET', 'set-max-*-entries']),
    ...args.slice(1).map((key) => pair.reference(['SCARD', key])),
  ]);
  const most = sizes.reduce(
    (total, { reply }) => total + (reply.type === 'integer' ? Number(reply.value) : 0),
    0,
  );
  const least = Math.min(...stringsOf(limit.reply).map(Number).filter(Number.isFinite));
  // The releases that have fields with deadlines gather in a table at once, unless all the sources are intsets.
  const inTable =
    keys.some(({ kind }) => kind === 'set listpack') &&
    (await pair.reference(['COMMAND', 'INFO', 'HTTL'])).raw.includes('httl');
  return (most > least || inTable ? anyOrder(1) : ifHashed(anyOrder(1)))(pair, args, keys);
};

async function hasListpackSets({ reference }: Pair): Promise<boolean> {
  return stringsOf((await reference(['CONFIG', 'GET', 'set-max-listpack-entries'])).reply).length > 0;
}

/** A listpack keeps the order, by hash or by chance, in which it was filled. Once the members agree, both start from one dump. */
async function realign(pair: Pair, key: string): Promise<void> {
  await anyOrder(1)(pair, ['SMEMBERS', key], []);
  const [dump, deadline] = await Promise.all([
    pair.reference(['DUMP', key]),
    pair.agree(['PEXPIRETIME', key]),
  ]);
  if (dump.reply.type !== 'bulk') return;
  await pair.agree([
    'RESTORE',
    key,
    textOf(deadline.reply).replace('-1', '0'),
    dump.reply.text,
    'REPLACE',
    'ABSTTL',
  ]);
}

const storedSet: Rule = async (pair, args, keys) => {
  const answer = await pair.agree(args);
  if (answer.reply.type !== 'error' && keys.some(inHashOrder) && (await hasListpackSets(pair)))
    await realign(pair, args[1]!);
  return answer;
};

/** Follows a scan to its end. An element may come twice, if a table shrinks on the way. */
async function iterate(
  send: Send,
  args: Command,
  cursorAt: number,
  first: Answer,
  width: number,
): Promise<string> {
  const found = new Set<string>();
  for (let answer = first, calls = 0; ; calls++) {
    requireThat(
      answer.reply.type === 'array' && calls < 100_000,
      `${describe(args)} does not come to an end`,
    );
    const [cursor, batch] = itemsOf(answer.reply);
    for (const item of sorted(stringsOf(batch!), width)) found.add(item);
    if (textOf(cursor!) === '0') return [...found].sort().join();
    answer = await send(args.with(cursorAt, textOf(cursor!)));
  }
}

function scan(cursorAt: number, usualWidth: number): Rule {
  return async (pair, args, keys) => {
    const width = args.some((arg) => /^NO(VALUES|SCORES)$/i.test(arg)) ? 1 : usualWidth;
    if (cursorAt > 1 && !keys[0]?.table) return pair.agree(args);
    const [expected, actual] = await sameShape(pair, args);
    if (expected.reply.type === 'error' || args[cursorAt] !== '0') return expected;
    const wanted = iterate(pair.reference, args, cursorAt, expected, width);
    const got = iterate(pair.subject, args, cursorAt, actual, width);
    requireEqual(`${describe(args)}, over a whole iteration`, ...(await Promise.all([wanted, got])));
    return expected;
  };
}

/** The subject's picks must be as many as the reference's, exist there, and repeat only if that was asked for. */
function sample(lookUp: 'SMISMEMBER' | 'HMGET' | 'ZMSCORE'): Rule {
  return async (pair, args, keys) => {
    const [expected, actual] = await sameShape(pair, args);
    const strings = stringsOf(actual.reply);
    if (strings.length === 0) return expected;
    const width = args.length > 3 ? 2 : 1;
    const members = strings.filter((_, i) => i % width === 0);
    const count = Number(args[2] ?? 1);
    // Asked for more than there is, a server lists everything in its usual order.
    if (count > members.length && !keys.some(inHashOrder))
      requireEqual(describe(args), expected.raw, actual.raw);
    requireThat(count < 0 || new Set(members).size === members.length, `${describe(args)} repeats a member`);
    const held = itemsOf((await pair.reference([lookUp, args[1]!, ...members])).reply);
    held.forEach((value, i) => {
      const exists = value.type === 'bulk' || textOf(value) === '1';
      requireThat(exists, `${describe(args)} invents ${describe([members[i]!])}`);
      if (width === 2)
        requireEqual(`${describe(args)}, a member's value`, textOf(value), strings[2 * i + 1]!);
    });
    return expected;
  };
}

/** The reference pops from a copy, to show what kind of reply is due, and then loses what the subject popped. */
const spop: Rule = async (pair, args) => {
  const { reference, subject } = pair;
  const [, key] = args;
  const scratch = 'scratch';
  if (key !== undefined) await reference(['COPY', key, scratch]);
  const expected = await reference(key === undefined ? args : args.with(1, scratch));
  await reference(['DEL', scratch]);
  const actual = await subject(args);
  requireEqual(describe(args), shapeOf(expected), shapeOf(actual));
  const popped = stringsOf(actual.reply);
  if (key === undefined || popped.length === 0) return expected;

  const removed = await reference(['SREM', key, ...popped]);
  requireEqual(`Members that ${describe(args)} could have popped`, `${popped.length}`, textOf(removed.reply));
  // When few members remain, Redis moves those into a new set, which chooses its encoding afresh.
  const remaining = Number(textOf((await reference(['SCARD', key])).reply));
  const rebuilt = remaining > 0 && remaining * 5 <= popped.length;
  if (rebuilt && (await hasListpackSets(pair))) await realign(pair, key);
  else if (rebuilt) {
    const deadline = textOf((await reference(['PEXPIRETIME', key])).reply);
    await reference(['SUNIONSTORE', key, key]);
    if (deadline !== '-1') await reference(['PEXPIREAT', key, deadline]);
  }
  return expected;
};

const randomKey: Rule = async (pair, args) => {
  const [expected, actual] = await sameShape(pair, args);
  for (const key of stringsOf(actual.reply)) {
    const { reply } = await pair.reference(['EXISTS', key]);
    requireThat(textOf(reply) === '1', `RANDOMKEY invents ${describe([key])}`);
  }
  return expected;
};

/** A time to live must be the key's deadline less the server's own clock, rounded to the unit. */
function timeToLive(unit: bigint): Rule {
  return async (pair, args) => {
    const [expected, actual] = await pair.each((send) => timed(send, args));
    if (!/^:\d/.test(expected.answer.raw) || actual.answer.reply.type !== 'integer') {
      requireEqual(describe(args), expected.answer.raw, actual.answer.raw);
      return expected.answer;
    }
    const deadline = BigInt(textOf((await pair.reference(['PEXPIRETIME', args[1]!])).reply));
    const leftAt = (now: number): bigint => (deadline - BigInt(now) + unit / 2n) / unit;
    const got = BigInt(actual.answer.reply.value);
    requireThat(
      leftAt(actual.to) <= got && got <= leftAt(actual.from),
      `${describe(args)} is ${got}, not ${leftAt(actual.from)}`,
    );
    return expected.answer;
  };
}

const PINNED_DEADLINE = '4102444800250';

/**
 * A relative deadline must lie equally far ahead of each server's own clock. Both are then moved to one
 * absolute deadline, so that no later `GT` or `LT` hangs on a millisecond.
 */
const relativeDeadline: Rule = async (pair, args, [before]) => {
  const [expected, actual] = await pair.each((send) => timed(send, args));
  requireEqual(describe(args), expected.answer.raw, actual.answer.raw);
  if (!before) return expected.answer;
  const deadlines = await pair.send(['PEXPIRETIME', args[1]!]);
  const [wanted, got] = deadlines.map(({ reply }) => BigInt(textOf(reply))) as Both<bigint>;
  if (wanted < 0 || `${wanted}` === before.deadline) return expected.answer;
  const lead = Number(got - wanted);
  const plausible = actual.from - expected.to <= lead && lead <= actual.to - expected.from;
  requireThat(
    plausible,
    `${describe(args)} sets a deadline that is off by ${lead - (actual.from - expected.from)} ms`,
  );
  await pair.agree(['PEXPIREAT', args[1]!, PINNED_DEADLINE]);
  return expected.answer;
};

/** The options begin at `first`. A value before them may be spelt `ex` too. */
function ifRelative(first: number): Rule {
  return (pair, args, keys) =>
    args.slice(first).some((arg) => /^(EX|PX)(\0|$)/i.test(arg))
      ? relativeDeadline(pair, args, keys)
      : pair.agree(args);
}

/** Compares what is left of each reply once `stable` has dropped the parts that vary. */
function inPart(stable: (answer: Answer) => string): Rule {
  return async (pair, args) => {
    const [expected, actual] = await pair.send(args);
    requireEqual(describe(args), stable(expected), stable(actual));
    return expected;
  };
}

/** A table is dumped in hash order, which leaves the same bytes in another order, and another checksum. */
function sortedDump({ reply, raw }: Answer): string {
  return reply.type === 'bulk' ? Buffer.from(reply.text.slice(0, -8), 'latin1').sort().toString() : raw;
}

const TABLE_STATISTIC =
  /^(Hash table [01] stats \((main hash table|rehashing target)\):|No stats available for empty (dictionaries|hash tables)| (table size|number of (elements|entries)|different slots|max chain length|rehashing index): -?\d+| avg chain length \((counted|computed)\): \d+\.\d\d| Chain length distribution:| {3}\d+: \d+ \(\d+\.\d\d%\))\n/gm;

/** The cron resizes these tables in its own time, which leaves the form of the lines and the totals. */
function tableTotals({ reply, raw }: Answer): string {
  if (reply.type !== 'bulk') return raw;
  const sections = reply.text.split(/(?=\[)/).map((section) => {
    const counts = [...section.matchAll(/number of (?:elements|entries): (\d+)/g)].map((match) =>
      Number(match[1]),
    );
    return section.replace(TABLE_STATISTIC, '') + counts.reduce((total, count) => total + count, 0);
  });
  return sections.join();
}

export const RULES: Partial<Record<string, Rule>> = {
  KEYS: anyOrder(1),
  'CONFIG GET': anyOrder(2),
  HKEYS: ifHashed(anyOrder(1)),
  HVALS: ifHashed(anyOrder(1)),
  HGETALL: ifHashed(anyOrder(2)),
  SMEMBERS: ifHashed(anyOrder(1)),
  SINTER: ifHashed(anyOrder(1)),
  DUMP: ifHashed(inPart(sortedDump)),
  RESTORE: (pair, args, keys) =>
    args.some((arg) => /^ABSTTL(\0|$)/i.test(arg)) ? pair.agree(args) : relativeDeadline(pair, args, keys),
  SUNION: gathered,
  SDIFF: gathered,
  SUNIONSTORE: storedSet,
  SDIFFSTORE: storedSet,
  SINTERSTORE: storedSet,

  // Redis 8 and Valkey share a long string with its reply until that is sent, so the probe must wait for it.
  GET: (pair, args) => pair.agree(args),
  MGET: (pair, args) => pair.agree(args),

  SCAN: scan(1, 1),
  SSCAN: scan(2, 1),
  HSCAN: scan(2, 2),
  ZSCAN: scan(2, 2),

  SRANDMEMBER: sample('SMISMEMBER'),
  HRANDFIELD: sample('HMGET'),
  ZRANDMEMBER: sample('ZMSCORE'),
  SPOP: spop,
  RANDOMKEY: randomKey,

  TTL: timeToLive(1000n),
  PTTL: timeToLive(1n),
  EXPIRE: relativeDeadline,
  PEXPIRE: relativeDeadline,
  SETEX: relativeDeadline,
  PSETEX: relativeDeadline,
  SET: ifRelative(3),
  GETEX: ifRelative(2),
  ...FIELD_RULES,

  'OBJECT IDLETIME': inPart(shapeOf),
  'DEBUG OBJECT': inPart(stableDetails),
  'DEBUG HTSTATS': inPart(tableTotals),
  // The figure for a table is compared after every command, in the state of the key.
  'MEMORY USAGE': (pair, args, keys) =>
    keys[0]?.table ? inPart(shapeOf)(pair, args, keys) : pair.agree(args),
};

/** In a skiplist of unequal scores, where a search by member ends depends on the random node heights. */
export async function isUndefined(reference: Send, args: Command): Promise<boolean> {
  if (!args.some((arg) => /^(Z\w*)?(BYLEX|LEXCOUNT)(\0|$)/i.test(arg))) return false;
  const key = args[/^ZRANGESTORE$/i.test(args[0]!) ? 2 : 1] ?? '';
  const [encoding, first, last] = await Promise.all([
    reference(['OBJECT', 'ENCODING', key]),
    reference(['ZRANGE', key, '0', '0', 'WITHSCORES']),
    reference(['ZRANGE', key, '-1', '-1', 'WITHSCORES']),
  ]);
  return textOf(encoding.reply) === 'skiplist' && stringsOf(first.reply)[1] !== stringsOf(last.reply)[1];
}
