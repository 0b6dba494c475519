/** One table: a row of buckets, with each chain hanging from its bucket. */
import type { BucketFrame, DictEntryFrame, Gap, StepTarget, TableFrame } from '../../../world/api';
import { address, binary, duration, shortCount } from '../../kit/drawing/format';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  clamp,
  isGap,
  type Item,
  type Link,
  type Options,
  type Rect,
  type Span,
  type Tip,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { COLUMN_SPACE } from './columns';
import type { DictText } from './text';

/** The heights of a bucket, of an entry and of the pointer above it. */
const METRICS = {
  twoLines: { bucket: 20, entry: 33, link: 10 },
  oneLine: { bucket: 20, entry: 20, link: 10 },
  close: { bucket: 18, entry: 17, link: 8 },
  stacked: { bucket: 16, entry: 16, link: 1.5 },
  outline: { bucket: 16, entry: 4, link: 1.5 },
};

export interface TableStyle {
  metrics: keyof typeof METRICS;
  target: StepTarget;
  options: Options;
  text: DictText;
  rehashIndex: number | null;
  /** Whether buckets also show their index in binary, as a scan reads it. */
  binary: boolean;
  /** Whether an entry of one line has its value after its key. */
  inline: boolean;
  bare?: boolean;
  /** Only some items have an entry, and those are marked. */
  direct?: boolean;
  open?: (entry: DictEntryFrame) => void;
}

const PADDING = 8;
const WIDEST = 150;

function valueOf({ value }: DictEntryFrame, { target, options, text }: TableStyle): string | null {
  if (target !== 'expires' || value === null) return value;
  return Number(value) < 0 ? text.expired : duration(Number(value), options.language);
}

export function entriesOf(tables: TableFrame[]): DictEntryFrame[] {
  return withoutGaps(tables.flatMap((table) => table.buckets)).flatMap(({ chain }) => withoutGaps(chain));
}

/** The width at which every entry can be read. */
export function wantedWidth(tables: TableFrame[], style: TableStyle): number {
  if (style.metrics === 'outline') return 20;
  const widths = entriesOf(tables).map((entry) => {
    const key = textWidth(entry.key, 'strong');
    const value = Math.min(textWidth(valueOf(entry, style) ?? '', 'small'), 80);
    if (style.metrics === 'twoLines') return Math.max(key, value);
    return style.inline ? key + value + 7 : key;
  });
  return clamp(Math.max(0, ...widths) + PADDING, 32, WIDEST);
}

export function tableHeight(table: TableFrame, style: TableStyle, leastDepth: number): number {
  const { bucket, entry, link } = METRICS[style.metrics];
  const depth = Math.max(leastDepth, ...withoutGaps(table.buckets).map(({ chain }) => chain.length));
  return bucket + depth * (link + entry);
}

function entryTip(entry: DictEntryFrame, size: number, style: TableStyle): Tip {
  const text = style.text.entryTip;
  const value = valueOf(entry, style);
  const bits = Math.log2(size);
  const rows: Tip['rows'] = [];
  if (bits > 0)
    rows.push({
      code: binary(entry.hash, bits),
      tone: 'visited',
      meaning: text.hash(bits, entry.hash & (size - 1)),
    });
  if (value !== null) rows.unshift({ code: value || '""', meaning: text[style.target] });
  const bytes = entry.block.size;
  if (bytes === 0) rows.push({ code: '0 B', tone: 'structure', meaning: text.none });
  else if (style.options.details || style.direct) {
    rows.push({
      code: address(entry.block),
      tone: 'structure',
      meaning: text[bytes < 24 ? 'lean' : 'block'](bytes),
    });
  }
  return { heading: entry.key || '""', rows, note: style.open && text.open };
}

function entryLines(entry: DictEntryFrame, width: number, style: TableStyle): Span[][] {
  if (style.metrics === 'outline') return [];
  const room = width - PADDING / 2;
  const key: Span = { text: cut(entry.key || '""', room, 'strong'), font: 'strong' };
  const value = valueOf(entry, style);
  if (value === null) return [[key]];
  if (style.metrics === 'twoLines') return [[key], [{ text: cutEnd(value, room, 'small'), font: 'small' }]];
  const rest = room - textWidth(`${key.text} `, 'strong');
  return [
    style.inline && rest >= Math.min(20, textWidth(value, 'small'))
      ? [key, { text: ` ${cutEnd(value, rest, 'small')}`, font: 'small' }]
      : [key],
  ];
}

export function entryItem(entry: DictEntryFrame, rect: Rect, size: number, style: TableStyle): Item {
  const { open } = style;
  const item = box(`entry:${entry.id}`, rect, entry.mark ?? 'plain', entryLines(entry, rect.width, style));
  if (style.metrics === 'outline') item.cells[0]!.look = 'bar';
  else if (style.direct && entry.block.size > 0)
    item.cells.push({
      x: 1,
      y: rect.height - 3.5,
      width: rect.width - 2,
      height: 2.5,
      tone: 'structure',
      look: 'bar',
    });
  return {
    ...item,
    mark: entry.mark,
    tip: entryTip(entry, size, style),
    action: open && (() => open(entry)),
  };
}

function bucketItem(bucket: BucketFrame, rect: Rect, table: number, size: number, style: TableStyle): Item {
  const moved = table === 0 && style.rehashIndex !== null && bucket.index < style.rehashIndex;
  const tone = bucket.mark ?? (moved ? 'muted' : 'structure');
  const bits = ` ${binary(bucket.index, Math.log2(size))}`;
  const spans: Span[] = [{ text: String(bucket.index), font: 'small', tone }];
  if (style.binary && textWidth(bucket.index + bits, 'small') < rect.width - 4)
    spans.push({ text: bits, font: 'small' });
  return {
    // By size, so that table 1 is seen to take the place of table 0 when a rehash ends.
    ...box(`bucket:${size}:${bucket.index}`, rect, tone, [spans]),
    mark: bucket.mark,
    title: style.text.bucket(bucket.index),
    data: { kind: 'bucket', table, bucket: bucket.index },
  };
}

function gapItem(id: string, gap: Gap, rect: Rect, title: string): Item {
  const lines: Span[][] = rect.height > 12 ? [[{ text: `+${shortCount(gap.count)}`, font: 'small' }]] : [];
  return { ...box(id, rect, 'empty', lines), title, data: { kind: 'gap', count: gap.count } };
}

export interface PlacedTable {
  items: Item[];
  links: Link[];
  /** By bucket index. */
  buckets: Map<number, Rect>;
  right: number;
}

export function placeTable(
  table: TableFrame,
  index: number,
  at: { x: number; y: number; widths: number[] },
  style: TableStyle,
): PlacedTable {
  const metrics = METRICS[style.metrics];
  const placed: PlacedTable = { items: [], links: [], buckets: new Map(), right: at.x - COLUMN_SPACE };
  table.buckets.forEach((bucket, column) => {
    const rect = {
      x: placed.right + COLUMN_SPACE,
      y: at.y,
      width: at.widths[column]!,
      height: metrics.bucket,
    };
    placed.right = rect.x + rect.width;
    if (isGap(bucket)) {
      placed.items.push(
        gapItem(`gap:${table.size}:${bucket.id}`, bucket, rect, style.text.moreBuckets(bucket.count)),
      );
      return;
    }
    placed.buckets.set(bucket.index, rect);
    placed.items.push(bucketItem(bucket, rect, index, table.size, style));
    bucket.chain.forEach((entry, depth) => {
      const y = at.y + metrics.bucket + metrics.link + depth * (metrics.link + metrics.entry);
      const place = { ...rect, y, height: metrics.entry };
      const item = isGap(entry)
        ? gapItem(
            `rest:${table.size}:${bucket.index}:${depth}`,
            entry,
            place,
            style.text.moreEntries(entry.count),
          )
        : {
            ...entryItem(entry, place, table.size, style),
            data: { kind: 'entry', id: entry.id, key: entry.key, table: index, bucket: bucket.index },
          };
      placed.items.push(item);
      const middle = rect.x + rect.width / 2;
      if (metrics.link > 2)
        placed.links.push({
          id: `to:${item.id}`,
          points: [
            [middle, y - metrics.link],
            [middle, y],
          ],
        });
    });
  });
  return placed;
}
