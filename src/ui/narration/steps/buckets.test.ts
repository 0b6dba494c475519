import { expect, test } from 'vitest';
import { buildOf, loadProfile } from '../../../engine/machine/profile';
import { TestServer } from '../../../engine/testing';
import { caption, placeInCode } from './caption';
import { BUCKET } from './release-buckets';
import { releaseWords } from './releases-code';
import { tableOf } from './words';

const [usual, redis8, valkey] = await Promise.all(
  ['7.0', '8.6', 'valkey-9.1'].map((version) => loadProfile(buildOf(version))),
);
await releaseWords.load();

const numbered = (count, from = 0) => Array.from({ length: count }, (_, at) => `m${from + at}`).join(' ');
const CART = 'MSET tea 2 milk 1 rice 5 eggs 6 salt 1 jam 3 oil 1 figs 4 nuts 2 kale 1 corn 2';

function tour(profile, lines) {
  const server = new TestServer({ profile });
  return Object.fromEntries(lines.map((line) => [line, server.trace(line).steps]));
}

const toured = tour(valkey, [
  CART,
  'SET peas 3',
  'GET peas',
  'GET ham',
  'DEL milk',
  'EXPIRE tea 100',
  'KEYS *',
  'SCAN 0',
  'CONFIG SET set-max-listpack-entries 0',
  'SADD one a',
  'SSCAN one 0',
  // Room is made for every argument, so the set is left sparse, and shrinks slowly.
  `SADD s ${'m0 '.repeat(9000)}${numbered(6)}`,
  'SREM s m1',
  `SADD s ${numbered(30)}`,
  ...numbered(6, 30)
    .split(' ')
    .map((member) => `SADD s ${member}`),
]);
const steps = Object.values(toured).flat();

test('every step of Valkey’s table has captions, and points into its own code', () => {
  const own = steps.filter(
    (step) => /^(bucket|dict|rehash|scan|walk)\./.test(step.kind) && tableOf(step)?.wide,
  );
  expect(own.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining([...Object.keys(BUCKET), 'dict.shrink']),
  );
  for (const step of own) {
    const said = caption(step, 'en') + caption(step, 'zh');
    expect(said).not.toMatch(
      /undefined|null|NaN|…|dict|字典|“”| {2}|(?<![\d,])1 (entries|buckets|cache lines)/,
    );
    const { algorithm } = placeInCode(step);
    expect(algorithm.file).toBe('hashtable.c');
    for (const [en] of Object.values(algorithm.lines)) expect(en.length).toBeLessThanOrEqual(36);
  }
});

test.each([
  [
    'SET peas 3',
    'Bucket 0 of the keyspace is full. Its last slot now points to a new child bucket, and “corn” moves there.',
  ],
  ['GET peas', 'Found “peas” in bucket 0 of the keyspace. The search read 3 cache lines.'],
  ['GET ham', '键空间里没有“ham”。这次查找读了 1 个缓存行。'],
  [
    'DEL milk',
    'Only “peas” is left in the last child. It takes the slot that pointed there, and the child is freed.',
  ],
])('%s: %s', (line, expected) => {
  expect(toured[line].flatMap((step) => [caption(step, 'en'), caption(step, 'zh')])).toContain(expected);
});

test.each([
  ['7.0', usual, () => true],
  ['8.6', redis8, (chain, at) => at < chain.length - 1],
])(
  'a search of %s’s dict counts the bucket, and each entry and key as far as its own',
  (_, profile, hasEntry) => {
    const server = new TestServer({ profile });
    for (const line of [CART, ...Array(20).fill('GET tea')]) server.run(line);
    const depths = new Set();
    for (const key of CART.match(/[a-z]+/g)) {
      const step = server.trace(`GET ${key}`).steps.find(({ kind }) => kind === 'dict.found');
      const { reads, tables } = tableOf(step);
      const { chain } = tables[0].buckets[step.vars.bucket];
      const passed = chain.slice(0, chain.findIndex((entry) => entry.key === key) + 1);
      depths.add(passed.length);
      expect(reads).toEqual([
        'bucket',
        ...passed.flatMap((_, at) => (hasEntry(chain, at) ? ['entry', 'key'] : 'key')),
      ]);
    }
    expect(depths.size).toBeGreaterThan(1);
  },
);
