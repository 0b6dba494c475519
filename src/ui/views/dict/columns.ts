/** Shares a row's width out among its buckets. */
import type { BucketFrame, Gap, TableFrame } from '../../../world/api';
import { shortCount } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';
import { isGap, sum } from '../../kit/drawing/shapes';

export const COLUMN_SPACE = 6;
export const EMPTY_WIDTH = 20;
/** An entry's label is not cut below this width. */
const NARROWEST = 44;

/** Columns are equal if they can be. Otherwise empty buckets give up as much of their room as the others need. */
export function columnWidths(
  columns: (BucketFrame | Gap)[],
  room: number,
  wanted: number,
  squeezed: boolean,
): number[] {
  const least = columns.map((column) =>
    Math.max(
      20,
      textWidth(isGap(column) ? `+${shortCount(column.count)}` : String(column.index), 'small') + 6,
    ),
  );
  const widths = (full: number, empty: number): number[] =>
    columns.map((column, at) =>
      Math.max(least[at]!, isGap(column) ? 0 : column.chain.length > 0 ? full : empty),
    );
  const fits = (row: number[]): boolean => sum(row) + (row.length - 1) * COLUMN_SPACE <= room;
  const downFrom = (high: number, low: number): number[] =>
    Array.from({ length: Math.floor(high - low) + 1 }, (_, step) => high - step);
  const choices = downFrom(Math.max(wanted + 16, 60), wanted).map((width) => widths(width, width));
  if (squeezed) {
    choices.push(
      ...downFrom(wanted, EMPTY_WIDTH).map((empty) => widths(wanted, empty)),
      ...downFrom(wanted, Math.min(wanted, NARROWEST)).map((full) => widths(full, 0)),
    );
  }
  return choices.find(fits) ?? choices.at(-1)!;
}

/** Columns that suit both tables, if the same buckets are in view in each. Then they can line up. */
export function sharedColumns(tables: TableFrame[]): (BucketFrame | Gap)[] | null {
  const [long, short] = tables.map((table) => table.buckets).sort((a, b) => b.length - a.length);
  if (!long || !short) return null;
  const indexOf = (column: BucketFrame | Gap): number => (isGap(column) ? -1 : column.index);
  if (short.some((column, at) => indexOf(column) !== indexOf(long[at]!))) return null;
  const bulk = (column: BucketFrame | Gap): number =>
    isGap(column) ? shortCount(column.count).length : column.chain.length;
  return long.map((column, at) => (short[at] && bulk(short[at]) > bulk(column) ? short[at] : column));
}
