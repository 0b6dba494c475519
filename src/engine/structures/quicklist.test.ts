import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { testMachine } from '../testing';
import { Listpack } from './listpack';
import { Quicklist } from './quicklist';

const layout = (list) =>
  [...list.nodes()].map((node) => new Listpack(testMachine(), node.snapshot()).values());

/** Each edit changes the list and its model alike. */
const EDITS = {
  push: (list, model, pick, value) => {
    list.push(pick % 2 ? 'head' : 'tail', value);
    model.splice(pick % 2 ? 0 : model.length, 0, value);
  },
  pop: (list, model, pick) =>
    expect(list.pop(pick % 2 ? 'head' : 'tail')).toBe(pick % 2 ? model.shift() : model.pop()),
  insert: (list, model, pick, value) => {
    const pivot = model[pick % model.length];
    list.insertBeside(pivot, pick % 3 === 0, value);
    model.splice(model.indexOf(pivot) + Number(pick % 3 === 0), 0, value);
  },
  replace: (list, model, pick, value) => {
    list.replace(pick % model.length, value);
    model[pick % model.length] = value;
  },
  cut: (list, model, pick) =>
    list.deleteRange(pick % model.length, model.splice(pick % model.length, 1 + (pick % 4)).length),
  remove: (list, model, pick, value) => {
    list.match(value, pick % 2 ? 'head' : 'tail', (equal) => (equal ? 'remove' : 'next'));
    model.splice(0, model.length, ...model.filter((item) => item !== value));
  },
};

describe('a quicklist', () => {
  it('splits a full node for an insert, and merges neighbours that then fit', () => {
    const list = new Quicklist(testMachine(), 4, 0);
    for (const item of 'abcdef') list.push('tail', item);
    list.insertBeside('c', true, 'x');
    expect(layout(list).map((node) => node.join(''))).toEqual(['abc', 'xdef']);
  });

  it('keeps its items, links, counts and uncompressed ends through any edits', () => {
    const kinds = new Set();
    const value = fc
      .tuple(fc.nat(25), fc.constantFrom(1, 1, 40))
      .map(([n, times]) => String(n).repeat(times));
    const edit = fc.tuple(
      fc.constantFrom('push', 'push', 'insert', 'insert', ...Object.keys(EDITS)),
      fc.nat(),
      value,
    );
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 5 }),
        fc.nat(2),
        fc.array(edit, { maxLength: 120, size: 'max' }),
        (fill, depth, edits) => {
          const machine = testMachine();
          machine.trace = { step: (_, kind) => kinds.add(kind) };
          const list = new Quicklist(machine, fill, depth);
          const model = [];
          for (const [kind, pick, item] of edits) {
            EDITS[model.length === 0 ? 'push' : kind](list, model, pick, item);
            const nodes = [...list.nodes()];
            const sound = (node, i) =>
              node.previous === (nodes[i - 1] ?? null) && node.count > 0 && node.count <= fill;
            expect(nodes.every(sound)).toBe(true);
            expect([list.count, list.nodeCount, list.tail === (nodes.at(-1) ?? null)]).toEqual([
              model.length,
              nodes.length,
              true,
            ]);
            expect([list.head?.lzf ?? null, list.tail?.lzf ?? null]).toEqual([null, null]);
            expect(machine.heap.measure(list)).toBe(machine.heap.used);
          }
          expect(layout(list).flat()).toEqual(model);
          if (model.length > 0)
            expect(list.read(model.length - 1, Infinity, 'head')).toEqual(model.toReversed());
          expect(layout(list.copy())).toEqual(layout(list));
        },
      ),
      { seed: 7, numRuns: 80 },
    );
    expect([...kinds]).toEqual(
      expect.arrayContaining([
        'quicklist.split',
        'quicklist.merge',
        'quicklist.compress',
        'quicklist.decompress',
      ]),
    );
  });
});
