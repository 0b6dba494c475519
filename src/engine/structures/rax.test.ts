import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { testMachine } from '../testing';
import { Rax } from './rax';
import { ascending, descending, lastOf, rankOf, valueAt } from './rax-order';

const valueOf = (key) => ({ key, relocate: () => {} });
const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)];
const keysOf = (values) => Array.from(values, ({ key }) => key);

function treeOf(keys, machine = testMachine()) {
  const tree = new Rax(machine, { owns: false });
  for (const key of keys) tree.insert(key, valueOf(key));
  return tree;
}

describe('a radix tree', () => {
  it('splits a run where keys part, and joins it again when one goes', () => {
    const tree = treeOf(['foobar', 'footer']);
    const shape = () => nodesOf(tree.head).map(({ bytes, size }) => `${bytes}:${size}`);
    expect(shape()).toEqual(['foo:16', 'bt:24', 'ar:16', ':16', 'er:16', ':16']);
    tree.remove('footer');
    expect(shape()).toEqual(['foobar:24', ':16']);
  });

  it('walks keys that nest deeper than the call stack', () => {
    const keys = Array.from({ length: 12_000 }, (_, i) => 'a'.repeat(12_000 - i));
    const machine = testMachine();
    const tree = treeOf(keys, machine);
    expect([...ascending(tree)]).toHaveLength(keys.length);
    machine.heap.release(tree);
    expect(machine.heap.used).toBe(0);
  });

  it('is a sorted map after any edits, and leaks nothing', () => {
    const key = fc.string({ unit: fc.constantFrom('\0', 'a', 'b', '\xff'), maxLength: 6 });
    const edits = fc.array(fc.tuple(fc.boolean(), key, fc.nat()), { maxLength: 60, size: 'max' });
    fc.assert(
      fc.property(edits, key, (steps, probe) => {
        const machine = testMachine();
        const tree = treeOf([], machine);
        const model = new Set();
        for (const [adding, fresh, pick] of steps) {
          const chosen = adding || pick % 4 === 0 ? fresh : ([...model][pick % model.size] ?? fresh);
          if (!adding) expect(tree.remove(chosen) !== null).toBe(model.delete(chosen));
          else if (!model.has(chosen)) tree.insert(chosen, valueOf(chosen));
          if (adding) model.add(chosen);
        }

        const sorted = [...model].sort((a, b) => (a < b ? -1 : 1));
        expect(keysOf(ascending(tree))).toEqual(sorted);
        expect(keysOf(ascending(tree, probe))).toEqual(sorted.filter((each) => each >= probe));
        expect(keysOf(descending(tree, probe))).toEqual(sorted.filter((each) => each <= probe).reverse());
        expect(sorted.map((_, rank) => valueAt(tree, rank).key)).toEqual(sorted);
        expect(rankOf(tree, probe)).toBe(sorted.filter((each) => each < probe).length);
        expect(tree.find(probe) !== null).toBe(model.has(probe));
        expect(lastOf(tree)?.key).toBe(sorted.at(-1));

        const nodes = nodesOf(tree.head);
        expect([tree.size, tree.nodeCount]).toEqual([model.size, nodes.length]);
        for (const node of nodes) {
          expect(node === tree.head || node.keys > 0).toBe(true);
          expect(machine.heap.sizeAt(node.address)).toBeGreaterThanOrEqual(node.size);
        }
        machine.heap.release(tree);
        expect(machine.heap.used).toBe(0);
      }),
      { seed: 7, numRuns: 300 },
    );
  });
});
