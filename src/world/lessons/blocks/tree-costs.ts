/** Redis's own skiplist against two trees, all given the same scores in the same random order. */
import { bytes } from '../../../engine/data/bytes';
import type { Machine } from '../../../engine/machine/machine';
import { Skiplist } from '../../../engine/structures/skiplist';
import { nodeBytes, type SkiplistNode } from '../../../engine/structures/skiplist-node';
import type { StepFacts } from '../../../engine/steps';
import { type Localized, say } from '../../common/localized';
import type { Chart } from '../api';
import { AvlTree, BPlusTree, type Index } from './trees';

const SIZES = [256, 512, 1024, 2048, 4096, 8192, 16_384];
const SEARCHES = 256;

function skiplistIndex(machine: Machine): Index {
  const list = new Skiplist(machine);
  const nodes = new Map<number, SkiplistNode>();
  return {
    insert: (score) => void nodes.set(score, list.insert(score, bytes(`m${score}`))),
    // From the search's own steps. A node that is met again on a lower level counts once.
    visits(score) {
      const read = new Set<SkiplistNode>([nodes.get(score)!]);
      machine.trace = {
        begin() {},
        end() {},
        step(_, kind, facts) {
          if (kind !== 'skiplist.advance' && kind !== 'skiplist.drop') return;
          const { from, level } = facts as StepFacts['skiplist.drop'];
          const next = from.forward(level);
          if (next) read.add(next);
        },
      };
      list.rankOf(nodes.get(score)!);
      machine.trace = null;
      return read.size;
    },
    blocks: () => [list.header, ...nodes.values()].map(({ height }) => nodeBytes(height)),
  };
}

function* grow(
  machine: Machine,
  label: Localized,
  measure: (index: Index, scores: number[]) => number,
): Generator<void, Chart> {
  const indexes = [skiplistIndex(machine), new AvlTree(), new BPlusTree()];
  const labels = [say('Skiplist', '跳表'), say('AVL tree', 'AVL 树'), say('B+ tree', 'B+ 树')];
  const series: Chart['series'] = labels.map((name) => ({ label: name, points: [] }));
  const random = machine.stream('scores');
  const scores = new Set<number>();
  for (const size of SIZES) {
    while (scores.size < size) {
      const score = random.uint32();
      if (!scores.has(score)) for (const index of indexes) index.insert(score);
      scores.add(score);
    }
    for (const [at, index] of indexes.entries()) series[at]!.points.push([size, measure(index, [...scores])]);
    yield;
  }
  return { x: { label: say('Members', '成员数'), scale: 'log' }, y: { label, scale: 'linear' }, series };
}

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

export function treeVisits(newMachine: () => Machine): Generator<void, Chart> {
  return grow(newMachine(), say('Nodes read per search', '每次查找读取的节点数'), (index, scores) => {
    const sought = scores.filter((_, at) => at % (scores.length / SEARCHES) === 0);
    return sum(sought.map((score) => index.visits(score))) / SEARCHES;
  });
}

export function treeBytes(newMachine: () => Machine): Generator<void, Chart> {
  const machine = newMachine();
  return grow(
    machine,
    say('Bytes per member', '每个成员的字节数'),
    (index, scores) => sum(index.blocks().map((size) => machine.heap.classOf(size))) / scores.length,
  );
}
