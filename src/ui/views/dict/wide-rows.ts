/** Valkey's table as rows, one for each bucket or child, and which of them matter most when not all fit. */
import type { BucketFrame, DictEntryFrame, DictFrame, Mark } from '../../../world/api';
import { withoutGaps } from '../../kit/drawing/shapes';

export const SLOTS = 7;

export interface Row {
  table: number;
  bucket: BucketFrame;
  /** 0 for a bucket of the array, 1 for its child, and so on. */
  depth: number;
  /** Six, if the seventh leads to a child. */
  slots: (DictEntryFrame | undefined)[];
  mark: Mark | undefined;
}

function rowsOfBucket(bucket: BucketFrame, table: number): Row[] {
  const { children = 0, reached = 0 } = bucket;
  const entries = withoutGaps(bucket.chain);
  return Array.from({ length: children + 1 }, (_, depth) => ({
    table,
    bucket,
    depth,
    slots: Array.from({ length: depth < children ? SLOTS - 1 : SLOTS }, (_, at) =>
      entries.find(({ slot }) => slot === depth * (SLOTS - 1) + at),
    ),
    mark: depth < reached ? 'visited' : depth === reached ? bucket.mark : undefined,
  }));
}

export function rowsOf({ tables }: DictFrame): Row[] {
  return tables.flatMap(({ buckets }, table) =>
    withoutGaps(buckets).flatMap((bucket) => rowsOfBucket(bucket, table)),
  );
}

const hasMarkedEntry = ({ slots }: Row): boolean => slots.some((entry) => entry?.mark);

/** The row that a table can least do without comes first in it, and the rest by their distance from that one. */
export function byImportance(rows: Row[], { rehashIndex }: DictFrame): Row[] {
  const distance = (row: Row): number => {
    const own = rows.filter(({ table }) => table === row.table);
    const anchor =
      own.find(hasMarkedEntry) ??
      own.findLast(({ mark }) => mark && mark !== 'new') ??
      own.find(({ table, bucket }) => table === 0 && bucket.index === rehashIndex) ??
      own.find(({ slots }) => slots.some(Boolean)) ??
      own[0]!;
    const apart = Math.abs(own.indexOf(row) - own.indexOf(anchor));
    return row.bucket === anchor.bucket ? apart / rows.length : apart;
  };
  return rows.toSorted((a, b) => distance(a) - distance(b));
}

/** Whether rows of the table have been left out between these two. A missing one stands for the table's end. */
export function apart(above: Row | undefined, below: Row | undefined, size: number): boolean {
  const whole = !above || above.depth === above.bucket.children;
  const [index, depth] = whole ? [(above?.bucket.index ?? -1) + 1, 0] : [above.bucket.index, above.depth + 1];
  return index !== (below?.bucket.index ?? size) || depth !== (below?.depth ?? 0);
}
