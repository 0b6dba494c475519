import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { testMachine } from '../testing';
import { Skiplist } from './skiplist';

function checkInvariants(list, model) {
  const nodes = [...list];
  const sorted = [...model].sort(([a, x], [b, y]) => x - y || (a < b ? -1 : 1));
  expect(nodes.map((node) => [node.member, node.score])).toEqual(sorted);
  expect(list.length).toBe(nodes.length);
  expect(list.tail).toBe(nodes.at(-1) ?? null);
  expect(list.level).toBe(Math.max(1, ...nodes.map((node) => node.height)));
  expect(nodes.every((node, i) => node.backward === (nodes[i - 1] ?? null))).toBe(true);

  const all = [list.header, ...nodes];
  all.forEach((node, rank) => {
    for (let level = 0; level < Math.min(list.level, node.height); level++) {
      const next = all.findIndex((other, i) => i > rank && other.height > level);
      const span = (next < 0 ? nodes.length : next) - rank;
      if (node.forward(level) !== (all[next] ?? null) || node.span(level) !== span) {
        throw new Error(`The link from rank ${rank} on level ${level + 1} is wrong`);
      }
    }
  });
}

describe('a skiplist', () => {
  it('keeps its order, links and spans through any edits', () => {
    const edit = fc.tuple(
      fc.constantFrom('put', 'put', 'put', 'put', 'delete', 'cut'),
      fc.nat(40),
      fc.nat(12),
    );
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 150, size: 'max' }), fc.nat(), (edits, seed) => {
        const machine = testMachine({ seed });
        const list = new Skiplist(machine);
        const model = new Map();
        for (const [kind, n, score] of edits) {
          const member = `m${n}`;
          const node = [...list].find((other) => other.member === member);
          if (kind === 'put') {
            if (node) list.rescore(node, score);
            else list.insert(score, member);
            model.set(member, score);
          } else if (kind === 'delete' && node) {
            list.delete(node);
            model.delete(member);
          } else if (kind === 'cut' && n < list.length) {
            list.deleteRanks(n + 1, score % 3, (gone) => model.delete(gone));
          }
          checkInvariants(list, model);
        }
        [...list].forEach((node, i) =>
          expect([list.rankOf(node), list.atRank(i + 1) === node]).toEqual([i + 1, true]),
        );
        expect(machine.heap.measure(list)).toBe(machine.heap.used);
      }),
      { seed: 8, numRuns: 40 },
    );
  });

  it('promotes a quarter of each level', () => {
    const list = new Skiplist(testMachine());
    for (let i = 0; i < 16_000; i++) list.insert(i, `m${i}`);
    const above = (level) => [...list].filter((node) => node.height > level).length;
    expect(above(1) / 16_000).toBeCloseTo(1 / 4, 1);
    expect(above(2) / above(1)).toBeCloseTo(1 / 4, 1);
  });

  it('keeps a node whose new score lies strictly between its neighbours', () => {
    const list = new Skiplist(testMachine());
    const [, middle] = [10, 20, 30].map((score) => list.insert(score, `m${score}`));
    expect(list.rescore(middle, 29)).toBe(middle);
    expect(list.rescore(middle, 30)).not.toBe(middle);
  });
});
