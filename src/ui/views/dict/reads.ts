/** What a search has cost so far: a square for each cache line that it has read. */
import type { DictFrame } from '../../../world/api';
import { type Item, type Span, spansWidth, type Tone } from '../../kit/drawing/shapes';
import type { DictText } from './text';

const TONES = { bucket: 'structure', entry: 'visited', key: 'current' } satisfies Record<string, Tone>;
const PITCH = 11;
const MOST_SQUARES = 7;

/** Nothing unless a search is under way, and there is room between `x` and `right`. */
export function readsItem({ reads }: DictFrame, text: DictText, x: number, right: number): Item[] {
  if (!reads?.length) return [];
  const squares = reads.slice(0, MOST_SQUARES);
  const spans: Span[] = [{ text: text.reads.count(reads.length), font: 'title' }];
  const start = squares.length * PITCH + 3;
  const width = start + spansWidth(spans);
  if (x + width > right) return [];
  const rows = [...new Set(reads)].map((kind) => ({
    code: String(reads.filter((each) => each === kind).length),
    tone: TONES[kind],
    meaning: text.reads[kind],
  }));
  return [
    {
      id: 'reads',
      x,
      y: 0,
      width,
      height: 16,
      cells: squares.map((kind, at) => ({
        x: at * PITCH,
        y: 3.5,
        width: 9,
        height: 9,
        tone: TONES[kind],
        look: 'bar',
      })),
      labels: [{ x: start, y: 8, anchor: 'start', spans }],
      tip: { heading: spans[0]!.text, rows, note: text.reads.note },
      data: { kind: 'reads', count: reads.length },
    },
  ];
}
