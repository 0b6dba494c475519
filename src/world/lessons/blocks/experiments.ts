/** Measurements that a lesson's script could not make: too large, or of a structure used as Redis never does. */
import { bytes } from '../../../engine/data/bytes';
import type { Machine } from '../../../engine/machine/machine';
import type { Reply } from '../../../engine/protocol/reply';
import { Dict } from '../../../engine/structures/dict';
import { precedes } from '../../../engine/structures/range';
import { Skiplist } from '../../../engine/structures/skiplist';
import type { SkiplistNode } from '../../../engine/structures/skiplist-node';
import type { StepFacts } from '../../../engine/steps';
import { Connection } from '../../clients/connection';
import { LOOPBACK_DELAY } from '../../common/loopback';
import { DEFAULT_PORT } from '../../machines/world';
import type { Chart } from '../api';
import { say } from '../../common/localized';
import { fullestServer, movedKeys } from './sharding';
import { treeBytes, treeVisits } from './tree-costs';

type Points = Chart['series'][number]['points'];

/** Yields whenever it may be paused. Each `machine()` is new, and draws from the lesson's seed. */
export type Experiment = (machine: () => Machine) => Generator<void, Chart>;

const SEARCHES = 64;
const MOST_MEMBERS = 16_384;
const MOST_ENTRIES = 65_536;
const MOST_VISITORS = 65_536;
/** One user in this many is a visitor. */
const ID_STRIDE = 16;
const VISITORS_PER_COMMAND = 16;

const isPowerOfTwo = (n: number): boolean => (n & (n - 1)) === 0;

/** Counted from the search's own steps. */
function skiplistComparisons(machine: Machine, list: Skiplist, node: SkiplistNode): number {
  let count = 0;
  machine.trace = {
    begin() {},
    end() {},
    step(_, kind, facts) {
      if (kind !== 'skiplist.advance' && kind !== 'skiplist.drop') return;
      const { from, level } = facts as StepFacts['skiplist.drop'];
      if (from.forward(level)) count++;
    },
  };
  list.rankOf(node);
  machine.trace = null;
  return count;
}

/** Level 1 of a skiplist is a sorted linked list. */
function linkedComparisons(list: Skiplist, { score, member }: SkiplistNode): number {
  let count = 1;
  for (let node = list.first; node && precedes(node, score, member); node = node.forward(0)) count++;
  return count;
}

function* skiplistSearch(newMachine: () => Machine): Generator<void, Chart> {
  const machine = newMachine();
  const list = new Skiplist(machine);
  const nodes: SkiplistNode[] = [];
  const skipping: Points = [];
  const walking: Points = [];
  for (let size = 1; size <= MOST_MEMBERS; size++) {
    nodes.push(list.insert(size, bytes(`m${size}`)));
    if (size < 4 || !isPowerOfTwo(size)) continue;
    const count = Math.min(size, SEARCHES);
    const spread = Array.from({ length: count }, (_, i) => nodes[Math.floor(((i + 0.5) * size) / count)]!);
    const mean = (cost: (node: SkiplistNode) => number): number =>
      spread.reduce((sum, node) => sum + cost(node), 0) / count;
    skipping.push([size, mean((node) => skiplistComparisons(machine, list, node))]);
    walking.push([size, mean((node) => linkedComparisons(list, node))]);
    yield;
  }
  return {
    x: { label: say('Members', '成员数'), scale: 'log' },
    y: { label: say('Comparisons per search', '每次查找的比较次数'), scale: 'log' },
    series: [
      { label: say('Skiplist', '跳表'), points: skipping },
      { label: say('Linked list', '链表'), points: walking },
    ],
  };
}

/** The slowest insert so far, in modelled microseconds, just after each insert that starts a rehash. */
function* worstInserts(machine: Machine, allAtOnce: boolean): Generator<void, Points> {
  const dict = new Dict<null>(machine, { keys: true });
  const points: Points = [];
  let worst = 0;
  for (let held = 0; held <= MOST_ENTRIES; held++) {
    const start = machine.cpu.spent;
    dict.addIfAbsent(bytes(`key:${held}`), null);
    if (allAtOnce) while (dict.rehashing) dict.rehash(dict.size);
    worst = Math.max(worst, machine.cpu.spent - start);
    if (held >= 16 && isPowerOfTwo(held)) points.push([held, worst / 1000]);
    if (held % 1024 === 0) yield;
  }
  return points;
}

function* rehashPause(newMachine: () => Machine): Generator<void, Chart> {
  return {
    x: { label: say('Entries', '元素个数'), scale: 'log' },
    y: { label: say('Slowest insert (µs)', '最慢的一次插入（µs）'), scale: 'log' },
    series: [
      { label: say('Incremental', '渐进式'), points: yield* worstInserts(newMachine(), false) },
      { label: say('All at once', '一次搬完'), points: yield* worstInserts(newMachine(), true) },
    ],
  };
}

/** A client of the machine's server. Each call lets time pass until the reply is there. */
function dial({ clock, network }: Machine): (...words: string[]) => Reply {
  const socket = network.connect(DEFAULT_PORT, LOOPBACK_DELAY)!;
  const connection = new Connection(clock, socket, { delay: LOOPBACK_DELAY });
  return (...words) => {
    connection.send([words.map((word) => bytes(word))]);
    for (;;) {
      clock.runUntil(clock.now + LOOPBACK_DELAY);
      const answer = connection.receive();
      if (answer) return answer.reply;
    }
  };
}

function* visitorMemory(newMachine: () => Machine): Generator<void, Chart> {
  const call = dial(newMachine());
  const points = { set: [] as Points, bits: [] as Points, hll: [] as Points };
  for (let seen = 0; seen < MOST_VISITORS;) {
    const ids = Array.from({ length: VISITORS_PER_COMMAND }, () => String(ID_STRIDE * seen++));
    call('SADD', 'set', ...ids);
    call('BITFIELD', 'bits', ...ids.flatMap((id) => ['SET', 'u1', id, '1']));
    call('PFADD', 'hll', ...ids);
    for (const [key, series] of isPowerOfTwo(seen) ? Object.entries(points) : []) {
      const reply = call('MEMORY', 'USAGE', key);
      if ('value' in reply) series.push([seen, Number(reply.value)]);
    }
    yield;
  }
  return {
    x: { label: say('Visitors', '访客数'), scale: 'log' },
    y: { label: say('Bytes', '字节'), scale: 'log' },
    series: [
      { label: say('Set', '集合'), points: points.set },
      { label: say('Bitmap', '位图'), points: points.bits },
      { label: say('HyperLogLog', 'HyperLogLog'), points: points.hll },
    ],
  };
}

export const EXPERIMENTS: Readonly<Record<string, Experiment>> = {
  'skiplist-search': skiplistSearch,
  'rehash-pause': rehashPause,
  'visitor-memory': visitorMemory,
  'moved-keys': movedKeys,
  'fullest-server': fullestServer,
  'tree-visits': treeVisits,
  'tree-bytes': treeBytes,
};
