import { describe, expect, test } from 'vitest';
import { buildOf, loadProfile } from '../../../machine/profile';
import { testMachine } from '../../../testing';
import { tableStats } from './stats';
import { Hashtable } from './table';

const profile = await loadProfile(buildOf('valkey-9.1'));
const names = (count, from = 0) => Array.from({ length: count }, (_, at) => `key:${from + at}`);

function tableOf(count, { seed = 1, use = 'set' } = {}) {
  const table = new Hashtable(testMachine({ profile, seed }), { use, keys: true });
  for (const key of names(count)) table.add(key, null);
  return table;
}

function settled(table) {
  table.rehashUntil(Infinity);
  return table;
}

const sizes = ({ tables }) => tables.map(({ size }) => size);

function forked(table) {
  Object.defineProperty(table.machine.heap, 'sharedWithChild', { value: true });
  return table;
}

/** The counts of entries at which it starts a rehash. */
function turns(table, keys, change) {
  return keys.flatMap((key) => {
    const before = sizes(table).at(-1);
    change(key);
    return sizes(table).at(-1) === before ? [] : table.size;
  });
}

describe('sizes, as measured on Valkey 9.1.2', () => {
  test('it grows at the 8th, 15th, 29th and 57th entry, and shrinks at 13% full', () => {
    const table = tableOf(1);
    expect(turns(table, names(99, 1), (key) => table.add(key, null))).toEqual([8, 15, 29, 57]);
    expect(turns(settled(table), names(100), (key) => settled(table).delete(key))).toEqual([14, 3]);
  });

  test('100,000 keys take 16,384 buckets and about 4,560 children', () => {
    const table = settled(tableOf(100_000));
    const [{ size, childCount }] = table.tables;
    expect(size).toBe(16_384);
    expect(Math.abs(childCount - 4560)).toBeLessThan(130);
    expect(table.shellBytes).toBe(80 + 64 * (size + childCount));
  });

  test('the cron grows a keyspace that is just full, and nothing grows a set', () => {
    expect(
      [tableOf(7, { use: 'keys' }), tableOf(6, { use: 'keys' }), tableOf(7)].map((t) => t.misfit),
    ).toEqual([true, false, false]);
  });

  test('beside a child it grows past five times its slots, and only inserts rehash', () => {
    const table = forked(tableOf(1));
    expect(turns(table, names(140, 1), (key) => table.add(key, null))).toEqual([36]);
    const busy = forked(tableOf(57));
    busy.find('key:1');
    expect(busy.rehashIndex).toBe(0);
    busy.add('new', null);
    expect(busy.rehashIndex).toBe(1);
  });

  test('a shrinking table that fills up again turns back', () => {
    const table = tableOf(1);
    settled(table).resize(100_000);
    settled(table).add('other', null);
    table.delete('other');
    expect(sizes(table)).toEqual([16_384, 1]);
    for (const key of names(35, 1)) table.add(key, null);
    expect(sizes(table)).toEqual([1, 16_384]);
    expect([...settled(table)]).toHaveLength(36);
  });

  test('DEBUG HTSTATS', () => {
    expect(tableStats([tableOf(8)], false)).toBe(
      'Hash table 0 stats (main hash table):\n table size: 7\n number of entries: 7\n rehashing index: 0\n' +
        'Hash table 1 stats (rehashing target):\n table size: 14\n number of entries: 1\n',
    );
    const crowded = forked(tableOf(0));
    for (const key of names(14)) crowded.add(key, null);
    expect(tableStats([crowded, tableOf(3)], true)).toBe(
      'Hash table 0 stats (main hash table):\n table size: 14\n number of entries: 17\n rehashing index: -1\n' +
        ' top-level buckets: 2\n child buckets: 2\n max chain length: 2\n avg chain length: 1.000000\n' +
        ' chain length distribution:\n   0: 1 (50.00%)\n   2: 1 (50.00%)\n',
    );
  });
});

test.for([1, 2, 3, 4])('it agrees with a Set, keeps parents full and frees all it took (%i)', (seed) => {
  const machine = testMachine({ profile, seed });
  const { heap, random } = machine;
  const before = heap.stored;
  const table = new Hashtable(machine, { keys: true });
  if (seed > 2) forked(table);
  const model = new Set();
  const faults = [];
  for (let step = 0; step < 8000; step++) {
    const key = `k${random.sampling.below(400)}`;
    const adding = random.sampling.below(100) < (step % 4000 < 1500 ? 90 : 1);
    const had = model.has(key);
    if (Boolean(adding ? table.addIfAbsent(key, null) : table.delete(key)) !== had) faults.push(key);
    model[adding ? 'add' : 'delete'](key);
    for (const { parents } of table.tables)
      for (const { slots, tail } of parents) if (slots.slice(0, tail).includes(null)) faults.push(step);
    if (step % 500 === 0) expect(new Set(Array.from(table, (entry) => entry.key))).toEqual(model);
  }
  expect(faults).toEqual([]);
  heap.release(table);
  expect(heap.stored).toBe(before);
});

test.for([1, 2, 3])('a scan misses nothing while the table grows and shrinks (%i)', (seed) => {
  const table = tableOf(40, { seed });
  const seen = new Set();
  let [cursor, calls] = [0, 0];
  do {
    cursor = table.scan(cursor, ({ key }) => seen.add(key));
    if (++calls === 2) for (const key of names(600, 40)) table.add(key, null);
    if (calls > 5) for (const key of names(30, 40 + (calls - 6) * 30)) table.delete(key);
  } while (cursor !== 0);
  expect(names(40).filter((key) => !seen.has(key))).toEqual([]);
});

test('random picks reach every entry about equally, and a sample has no repeats', () => {
  const table = settled(tableOf(50));
  const counts = new Map();
  for (let draw = 0; draw < 10_000; draw++) {
    const { key } = table.random();
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  expect(counts.size).toBe(50);
  expect(Math.max(...counts.values()) / Math.min(...counts.values())).toBeLessThan(1.7);
  for (const wanted of [5, 50, 80]) expect(new Set(table.sample(wanted)).size).toBe(Math.min(wanted, 50));
});
