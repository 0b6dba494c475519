import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { testMachine } from '../testing';
import { Dict } from './dict';
import { randomEntry } from './dict-sample';
import { scan } from './dict-scan';

function filled(count, seed = 1) {
  const dict = new Dict(testMachine({ seed }), { keys: true });
  for (let i = 0; i < count; i++) dict.add(`k${i}`, i);
  return dict;
}

const sizes = (dict) => dict.tables.map((table) => table.size);

function checkInvariants(dict, model) {
  expect(dict.tables.length === 2).toBe(dict.rehashing);
  const found = new Map();
  dict.tables.forEach((table, index) => {
    const before = found.size;
    table.buckets.forEach((head, bucket) => {
      for (let entry = head; entry; entry = entry.next) {
        const placed = (dict.machine.hash(entry.key) & table.mask) === bucket;
        if (!placed || (index === 0 && bucket < dict.rehashIndex))
          throw new Error(`${entry.key} is misplaced`);
        found.set(entry.key, entry.value);
      }
    });
    expect(table.used).toBe(found.size - before);
  });
  expect(found).toEqual(model);
  expect(dict.size).toBe(model.size);
  expect(dict.machine.heap.measure(dict)).toBe(dict.machine.heap.used);
}

describe('a dict', () => {
  it('starts a rehash on its fifth insert, and moves one chain a call', () => {
    expect(sizes(filled(4))).toEqual([4]);
    const dict = filled(5);
    expect([sizes(dict), dict.rehashIndex, dict.tables[1].used]).toEqual([[4, 8], 0, 1]);
    const chains = dict.tables[0].buckets.filter(Boolean).length;
    for (let call = 1; call < chains; call++) dict.find('absent');
    expect(dict.rehashing).toBe(true);
    dict.find('absent');
    expect(sizes(dict)).toEqual([8]);
  });

  it('shrinks below a tenth full, and gives up a step after ten empty buckets', () => {
    const dict = filled(128);
    while (dict.rehash(100));
    for (let i = 0; i < 115; i++) dict.delete(`k${i}`);
    expect(dict.misfit).toBe(false);
    dict.delete('k115');
    dict.refit();
    expect(sizes(dict)).toEqual([128, 16]);
    const strides = [];
    while (dict.rehashing) {
      const before = dict.rehashIndex;
      dict.rehashStep();
      strides.push(dict.rehashIndex - before);
    }
    expect(Math.max(...strides)).toBe(10);
  });

  it('agrees with a Map through growth and shrinking', () => {
    const action = fc.tuple(fc.constantFrom('add', 'add', 'delete', 'find', 'purge'), fc.nat(60));
    let rehashes = 0;
    fc.assert(
      fc.property(fc.array(action, { maxLength: 200, size: 'max' }), fc.nat(), (actions, seed) => {
        const dict = filled(0, seed);
        const model = new Map();
        for (const [kind, n] of actions) {
          const key = `k${n}`;
          if (kind === 'add') {
            expect(dict.addIfAbsent(key, n) !== null).toBe(model.has(key));
            model.set(key, n);
          } else if (kind === 'find') {
            expect(dict.find(key)?.value).toBe(model.get(key));
          } else {
            for (const doomed of kind === 'purge' && n < 6 ? [...model.keys()].slice(1) : [key]) {
              expect(dict.delete(doomed) !== null).toBe(model.delete(doomed));
            }
            dict.refit();
          }
          if (dict.tables[1]?.size < dict.tables[0]?.size) rehashes++;
          checkInvariants(dict, model);
        }
      }),
      { seed: 2, numRuns: 40 },
    );
    expect(rehashes, 'states in which it was shrinking').toBeGreaterThan(0);
  });

  it('can draw every entry, during a rehash too', () => {
    const dict = filled(33);
    const drawn = dict.paused(() => new Set(Array.from({ length: 3000 }, () => randomEntry(dict).key)));
    expect([dict.rehashing, drawn.size]).toEqual([true, 33]);
  });
});

describe('a scan', () => {
  it('counts with its bits reversed', () => {
    const dict = filled(8);
    while (dict.rehash(100));
    const cursors = [0];
    for (let i = 0; i < 8; i++) cursors.push(scan(dict, cursors.at(-1), () => {}));
    expect(cursors).toEqual([0, 4, 2, 6, 1, 5, 3, 7, 0]);
  });

  it('misses nothing that stays, however the table is resized between calls', () => {
    let repeats = 0;
    fc.assert(
      fc.property(fc.array(fc.nat(300), { minLength: 1, maxLength: 12 }), fc.nat(), (extras, seed) => {
        const dict = filled(10, seed);
        const seen = [];
        let extra = 0;
        let calls = 0;
        let cursor = 0;
        do {
          cursor = scan(dict, cursor, (entry) => entry.key.startsWith('k') && seen.push(entry.key));
          const wanted = extras[calls++] ?? 0;
          while (extra < wanted) dict.add(`x${extra++}`, 0);
          while (extra > wanted) dict.delete(`x${--extra}`);
          dict.refit();
          // Half of the runs see each resize whole, and the others in the middle of it.
          if (seed % 2 === 0) while (dict.rehash(100));
        } while (cursor !== 0);
        expect(new Set(seen).size).toBe(10);
        repeats += seen.length - 10;
      }),
      { seed: 3, numRuns: 150 },
    );
    expect(repeats, 'entries returned twice').toBeGreaterThan(0);
  });
});
