/** Fewer buckets of a large table, for when the frame's window is too wide for the stage. */
import type { TableFrame } from '../../../world/api';
import { isGap, withoutGaps } from '../../kit/drawing/shapes';

/** Keeps the `most` buckets nearest to a step's own or to `rehashIndex`. A table that is shown whole stays so. */
export function narrow(table: TableFrame, most: number, rehashIndex: number | null): TableFrame {
  if (!table.buckets.some(isGap)) return table;
  const all = withoutGaps(table.buckets);
  const inHand = all.findLast(({ mark, chain }) => mark ?? withoutGaps(chain).some((entry) => entry.mark));
  const anchors = all.filter((bucket) => bucket === inHand || bucket.index === rehashIndex);
  const distance = (index: number): number =>
    Math.min(...(anchors.length > 0 ? anchors : all.slice(0, 1)).map((each) => Math.abs(each.index - index)));
  const kept = all
    .toSorted((a, b) => distance(a.index) - distance(b.index))
    .slice(0, most)
    .sort((a, b) => a.index - b.index);
  const gapAfter = (index: number, next: number): TableFrame['buckets'] =>
    next - index > 1 ? [{ gap: true, id: `gap:${table.size}:${index}`, count: next - index - 1 }] : [];
  const buckets = kept.flatMap((bucket, at) => [
    bucket,
    ...gapAfter(bucket.index, kept[at + 1]?.index ?? table.size),
  ]);
  return { ...table, buckets: [...gapAfter(-1, kept[0]!.index), ...buckets] };
}
