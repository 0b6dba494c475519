/** What is written around a table: its figures, `rehashidx`, and the arrow of an entry that moves. */
import type { DictFrame, TableFrame } from '../../../world/api';
import { address, byteSize, count, shortCount } from '../../kit/drawing/format';
import {
  caption,
  type Item,
  type Label,
  type Link,
  type Point,
  type Rect,
  type Span,
  spansWidth,
} from '../../kit/drawing/shapes';
import { COLUMN_SPACE } from './columns';
import type { PlacedTable, TableStyle } from './table';

/** Above a row of buckets, for `rehashidx` and for a moving entry's arrow. */
export const LANE = 16;

/** The table's name and figures, to the left of its buckets. */
export function tableLabel(
  table: TableFrame,
  index: number,
  y: number,
  lines: number,
  { text, options, direct }: TableStyle,
): Item {
  const load = (table.used / table.size).toFixed(2);
  const figure = (name: string, value: string): Span[] => [
    { text: `${name} `, font: 'note' },
    { text: value, font: 'small', tone: 'plain' },
  ];
  const brief = (value: number): string => (value < 10_000 ? String(value) : shortCount(value));
  const all: Span[][] = [
    [{ text: text.table(index), font: lines > 1 ? 'title' : 'note' }],
    figure(text.size, brief(table.size)),
    figure(text.used, brief(table.used)),
    figure(text.load, load),
  ];
  const shown = lines === 3 ? all.toSpliced(2, 1) : all.slice(0, lines);
  const labels = shown.map((spans, line): Label => ({ x: 0, y: 8 + line * 14, anchor: 'start', spans }));
  return {
    id: `table:${table.size}`,
    x: 0,
    y,
    width: Math.max(...shown.map(spansWidth)),
    height: 2 + lines * 14,
    cells: [],
    labels,
    tip: {
      heading: text.table(index),
      rows: [
        { code: count(table.size), meaning: text.tableTip.size },
        { code: count(table.used), meaning: text.tableTip.used },
        { code: load, meaning: text.tableTip.load(direct ? 0.125 : 0.1) },
      ],
      note: options.details ? `${address(table.block)} · ${byteSize(table.block.allocated)}` : undefined,
    },
    data: { kind: 'table', table: index, size: table.size, used: table.used },
  };
}

export function rehashMarker(index: number, { buckets, right }: PlacedTable, left: number, y: number): Item {
  const bucket = buckets.get(index);
  const name: Span = { text: `rehashidx ${index}`, font: 'small', tone: 'structure' };
  const arrow = (text: string): Span => ({ text, font: 'small', tone: 'structure' });
  const data = { kind: 'rehashidx', bucket: index };
  if (!bucket) return { ...caption('rehashidx', left, y, [name]), data };
  const middle = bucket.x + bucket.width / 2;
  const after = caption('rehashidx', middle - 3.3, y, [arrow('▼ '), name]);
  if (after.x + after.width <= Math.max(right, 340)) return { ...after, data };
  return { ...caption('rehashidx', middle + 3.3 - after.width, y, [name, arrow(' ▼')]), data };
}

/** Down from the old bucket, beside what is left of its chain, and along the lane to the new bucket. */
export function moveLink(move: NonNullable<DictFrame['move']>, from: Rect, to: Rect, emptied: boolean): Link {
  const side = from.x + from.width + COLUMN_SPACE / 2;
  const [middle, bottom] = [from.x + from.width / 2, from.y + from.height];
  const down = emptied ? middle : side;
  const start: Point[] = emptied
    ? [[middle, bottom]]
    : [
        [from.x + from.width, bottom - 5],
        [side, bottom - 5],
      ];
  const lane = to.y - LANE + 3;
  const end = to.x + to.width / 2;
  return {
    id: `move:${move.id}`,
    points: [...start, [down, lane], [end, lane], [end, to.y]],
    tone: 'new',
    data: { kind: 'move', id: move.id, from: move.from, to: move.to },
  };
}
