/** One of Valkey's buckets, in the order of its 64 bytes: the bits, seven hash bytes and seven pointers. */
import type { DictEntryFrame, DictFrame } from '../../../world/api';
import { hex } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';
import { box, type Cell, centred, type Item, type Rect, type Tone } from '../../kit/drawing/shapes';
import { entryItem, type TableStyle } from './table';
import { type Row, SLOTS } from './wide-rows';
import type { WideText } from './wide-text';

const BIT = 6;
const TAG = 19;
export const BITS_WIDTH = 8 * BIT + 6;
export const HEAD_WIDTH = BITS_WIDTH + SLOTS * TAG + 4;
export const HEAD_HEIGHT = 16;
/** Round the inside of a bucket. */
export const INSET = 2;

export interface RowShape {
  /** Where the bucket begins, after its number. */
  left: number;
  /** Where its bits and hash bytes go, if they are drawn. */
  head: 'beside' | 'above' | null;
  slot: { width: number; height: number };
  width: number;
  height: number;
  style: TableStyle;
  words: WideText;
}

function headItem(id: string, row: Row, at: Rect, { probe, comparing }: DictFrame, words: WideText): Item {
  const { slots, bucket, depth } = row;
  const compared = comparing && depth <= (bucket.reached ?? -1);
  const toneOf = ({ tag, mark }: DictEntryFrame): Tone => {
    if (compared) return tag === probe?.tag ? 'new' : 'muted';
    return mark ?? 'plain';
  };
  const bit = (place: number, tone: Tone | null): Cell => ({
    x: place * BIT + (place > 0 ? 2 : 0),
    y: at.height / 2 - 5,
    width: BIT - 2,
    height: 10,
    tone: tone ?? 'muted',
    look: tone ? 'bar' : 'rule',
  });
  const chained = slots.length < SLOTS;
  const seven = Array.from({ length: SLOTS }, (_, slot) => slots[slot]);
  const left = (slot: number): number => BITS_WIDTH + slot * TAG;
  const held = slots.filter((entry) => entry !== undefined);
  return {
    id,
    ...at,
    cells: [
      bit(0, chained ? 'structure' : null),
      ...seven.map((entry, slot) => bit(slot + 1, entry ? (entry.mark ?? 'structure') : null)),
      ...seven.map((entry, slot): Cell => ({
        x: left(slot),
        y: at.height / 2 - 8,
        width: TAG - 1.5,
        height: 16,
        tone: entry ? toneOf(entry) : 'empty',
      })),
    ],
    labels: seven.flatMap((entry, slot) =>
      entry
        ? centred(left(slot) + (TAG - 1.5) / 2, at.height / 2, hex(entry.tag!), 'small', toneOf(entry))
        : [],
    ),
    tip: {
      heading: words.head.heading,
      rows: [
        { code: String(Number(chained)), tone: 'structure', meaning: words.head.chained },
        {
          code: seven.map((entry) => Number(Boolean(entry))).join(''),
          tone: 'structure',
          meaning: words.head.presence,
        },
        ...(held.length > 0
          ? [{ code: held.map(({ tag }) => hex(tag!)).join(' '), meaning: words.head.tags }]
          : []),
      ],
    },
    data: { kind: 'bucketHead' },
  };
}

export function rowItems(row: Row, y: number, frame: DictFrame, shape: RowShape): Item[] {
  const { table, bucket, depth, slots, mark } = row;
  const { left, head, slot, width, height, style, words } = shape;
  const { size } = frame.tables[table]!;
  // By size, so that table 1 is seen to take the place of table 0 when a rehash ends.
  const name = `${size}:${bucket.index}${depth > 0 ? `:${depth}` : ''}`;
  const moved = table === 0 && frame.rehashIndex !== null && bucket.index < frame.rehashIndex;
  const tone = mark ?? (moved ? 'muted' : 'structure');
  const place = (at: number): Rect => ({
    x: left + INSET + (head === 'beside' ? HEAD_WIDTH : 0) + at * slot.width,
    y: y + height - INSET - slot.height,
    width: slot.width - INSET,
    height: slot.height,
  });

  const number = box(`bucket:${name}`, { x: 0, y, width: left - 3, height }, tone, [
    [{ text: depth > 0 ? '↳' : String(bucket.index), font: 'small', tone }],
  ]);
  if (depth > 0) number.cells = [];
  const free = slots.flatMap((entry, at): Cell[] =>
    entry ? [] : [{ ...place(at), x: place(at).x - left, y: place(at).y - y, tone: 'empty' }],
  );
  const items: Item[] = [
    {
      id: `line:${name}`,
      x: left,
      y,
      width,
      height,
      backdrop: true,
      cells: [{ x: 0, y: 0, width, height, tone, look: mark ? 'line' : 'trace' }, ...free],
      labels: [],
    },
    {
      ...number,
      mark,
      unbadged: true,
      title: depth > 0 ? words.childOf(bucket.index) : style.text.bucket(bucket.index),
      data: { kind: depth > 0 ? 'child' : 'bucket', table, bucket: bucket.index },
    },
  ];
  if (head) {
    const at = { x: left + INSET + 1, y: y + INSET, width: HEAD_WIDTH - 4 };
    items.push(
      headItem(
        `head:${name}`,
        row,
        { ...at, height: head === 'above' ? HEAD_HEIGHT : slot.height },
        frame,
        words,
      ),
    );
  }
  slots.forEach((entry, at) => {
    if (!entry) return;
    const item = entryItem(entry, place(at), size, style);
    item.tip!.rows.push({ code: hex(entry.tag!), tone: 'new', meaning: words.tag });
    items.push({
      ...item,
      data: { kind: 'entry', id: entry.id, key: entry.key, table, bucket: bucket.index },
    });
  });
  if (slots.length < SLOTS) {
    const rect = place(SLOTS - 1);
    const text =
      [`${words.child} ↓`, words.child].find((each) => textWidth(each, 'small') < rect.width) ?? '↓';
    items.push(box(`down:${name}`, rect, 'structure', [[{ text, font: 'small', tone: 'structure' }]]));
  }
  return items;
}
