/** The two filters as the checker sees them: read from Redis, probed with absent ids, and held to their formulas. */
import type { Exhibit, Fact } from '../kit/frame';
import { hash } from '../kit/hash';
import { say } from '../kit/lab';
import type { Scene } from '../kit/scene';
import { cellsIn } from '../kit/watch/cache';

const PROBES = 10_000;
const FIRST_PROBE = 10_000_000;

export interface Filter extends Pick<Exhibit, 'key' | 'bits'> {
  size: number;
  cellsOf(id: number): number[];
  printOf?(id: number): number;
  passes(cells: number[], id: number): boolean;
  formula: string;
  /** The share of false positives that `formula` gives. It is only shown, so it may use `Math.exp`. */
  expected(cells: number[]): number;
}

// The checker's own copies of what `app.js` works out.
function bitsOf({ id, m, k }: Record<'id' | 'm' | 'k', number>): number[] {
  return Array.from({ length: k }, (_, nth) => hash(id, nth) % m);
}

function placeOf(id: number): { print: number; buckets: number[] } {
  const print = 1 + (hash(id, 0) % 255);
  const bucket = hash(id, 1) % 32;
  return { print, buckets: [bucket, bucket ^ (hash(print, 2) % 32)] };
}

const slotsOf = (bucket: number): number[] => [0, 1, 2, 3].map((at) => 4 * bucket + at);

export function bloomFilter(m: number, k: number, n: number): Filter {
  const cellsOf = (id: number): number[] => bitsOf({ id, m, k });
  return {
    key: 'bloom',
    bits: 1,
    size: m,
    cellsOf,
    passes: (cells, id) => cellsOf(id).every((bit) => cells[bit]),
    formula: '(1 − e^(−kn/m))^k',
    expected: () => (1 - Math.exp((-k * n) / m)) ** k,
  };
}

export const CUCKOO_FILTER: Filter = {
  key: 'cuckoo',
  bits: 8,
  size: 128,
  cellsOf: (id) => placeOf(id).buckets.flatMap(slotsOf),
  printOf: (id) => placeOf(id).print,
  passes(cells, id) {
    const { print, buckets } = placeOf(id);
    return buckets.flatMap(slotsOf).some((slot) => cells[slot] === print);
  },
  formula: '1 − (254/255)^(8·load)',
  expected: (cells) => 1 - (254 / 255) ** ((8 * cells.filter(Boolean).length) / cells.length),
};

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

export function showFilter(scene: Scene, filter: Filter, lastId: () => number | null): void {
  const { key, bits, size } = filter;
  const text = (): string => scene.peek(key)?.text ?? '';
  let probed: { data: string; facts: Fact[] } | null = null;

  scene.exhibit = () => {
    const id = lastId();
    return { key, bits, cells: cellsIn(text(), bits, size), marked: id === null ? [] : filter.cellsOf(id) };
  };
  scene.facts = () => {
    const data = text();
    if (probed?.data === data) return probed.facts;
    const cells = cellsIn(data, bits, size);
    let passed = 0;
    for (let probe = 0; probe < PROBES; probe++) if (filter.passes(cells, FIRST_PROBE + probe)) passed++;
    const facts = [
      {
        label: say('False positives in 10,000 probes', '试探 10,000 次的误判率'),
        value: percent(passed / PROBES),
      },
      { label: say(filter.formula, filter.formula), value: percent(filter.expected(cells)) },
    ];
    probed = { data, facts };
    return facts;
  };
}
