/** The harness itself, with real Redis on both sides: it must pass an equal server and catch a wrong one. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasRedis, startRedis } from '../real-redis';
import { compare } from './compare';
import { GENERATED } from './generators/workload';
import { itemsOf, nameOf, Pair, type Send, stringsOf, textOf } from './pair';

async function start() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  return redis.send;
}

/** A server that runs something else in place of one command. */
function faulty(send: Send, name: string, instead: (args: readonly string[]) => readonly string[]): Send {
  return (args) => send(nameOf(args) === name ? instead(args) : args);
}

const FAULTS: [
  fault: string,
  name: string,
  instead: (args: readonly string[]) => readonly string[],
  report: RegExp,
][] = [
  ['a wrong reply', 'ZREVRANK', (args) => args.with(0, 'ZRANK'), /: zrevrank /i],
  [
    'a wrong encoding',
    'CONFIG SET',
    (args) =>
      args.map((arg, i) => (args[i - 1] === 'set-max-intset-entries' && args.length > 9 ? '512' : arg)),
    /Type and encoding|CONFIG GET/i,
  ],
  [
    'a wrong byte',
    'DEBUG POPULATE',
    (args) => (args[3] === 'p' ? args.with(3, 'q') : args),
    // Whichever of these first comes upon a misnamed key, which is up to the real servers' chance.
    /DIGEST-VALUE|KEYS|SCAN|RANDOMKEY invents q:/i,
  ],
  [
    'a wrong unordered reply',
    'HVALS',
    (args) => (args.length === 2 ? args.with(0, 'HKEYS') : args),
    /: hvals /i,
  ],
  [
    'a scan that stops early',
    'SCAN',
    (args) => (/^[1-9]\d{1,3}$/.test(args[1] ?? '') ? ['SCAN', args[1]!, 'MATCH', 'nothing'] : args),
    /whole iteration/,
  ],
  [
    'a pop that removes nothing',
    'SPOP',
    (args) => (args.length === 2 ? args.with(0, 'SRANDMEMBER') : args),
    /Recent commands on "?set:/,
  ],
  [
    'a deadline a second late',
    'SETEX',
    (args) => (args[2] === '1000000' ? args.with(2, '1000001') : args),
    /off by/,
  ],
];

/** The commands of the six groups that this harness leaves out. */
const LEFT_OUT = 'BLMOVE BLMPOP BLPOP BRPOP BRPOPLPUSH BZMPOP BZPOPMAX BZPOPMIN MIGRATE SORT SORT_RO WAIT';

describe.skipIf(!hasRedis)('the differential harness', () => {
  test.for(['standard', 'tiny'] as const)(
    'finds no difference between two real servers, with %s limits',
    async (limits) => {
      const coverage = await compare(new Pair(await start(), await start()), {
        seed: 1,
        limits,
        commands: 4000,
      });
      expect(coverage.counts.get('ZADD on zset skiplist')).toBeGreaterThan(0);
    },
  );

  test.for(FAULTS)('catches %s', async ([, name, instead, report]) => {
    const pair = new Pair(await start(), faulty(await start(), name, instead));
    const run = compare(pair, { seed: 1, limits: 'tiny', commands: 20_000 });
    await expect(run).rejects.toThrow(/^Seed 1, tiny limits, command \d+: [^]*Recent commands on/);
    await expect(run).rejects.toThrow(report);
  });

  test('notices what a short run did not reach', async () => {
    const coverage = await compare(new Pair(await start(), await start()), {
      seed: 1,
      limits: 'tiny',
      commands: 1,
    });
    expect(coverage.missing()).toEqual(
      expect.arrayContaining(['GET', 'HGET on hash hashtable', 'list nodes are compressed']),
    );
  });

  test('generates every command that Redis lists for the five types and the keyspace', async () => {
    const docs = itemsOf((await (await start())(['COMMAND', 'DOCS'])).reply);
    const listed = docs.flatMap((name, i) => {
      const fields = i % 2 === 0 ? stringsOf(docs[i + 1]!) : [];
      const group = fields[fields.indexOf('group') + 1] ?? '';
      return /^(string|list|hash|set|sorted-set|generic)$/.test(group) ? [textOf(name).toUpperCase()] : [];
    });
    const generated = new Set(GENERATED.map((name) => name.split(' ')[0]));
    expect(
      listed
        .filter((name) => !generated.has(name))
        .sort()
        .join(' '),
    ).toBe(LEFT_OUT);
  });
});
