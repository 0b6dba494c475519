/** Less of a table, for when the frame's window is too large for the stage. */
import type { TableFrame } from '../../../world/api';
import { isGap, sum, withoutGaps } from '../../kit/drawing/shapes';

/** Keeps the `most` buckets nearest to a step's own or to `rehashIndex`. */
export function narrow(table: TableFrame, most: number, rehashIndex: number | null): TableFrame {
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

/** Cuts each chain to `depth` places: a marked entry or else the first ones, and gaps that count the rest. */
export function shorten(table: TableFrame, depth: number): TableFrame {
  const buckets = table.buckets.map((bucket) => {
    if (isGap(bucket) || bucket.chain.length <= depth) return bucket;
    const entries = withoutGaps(bucket.chain);
    const inHand = entries.findLast(({ mark }) => mark);
    const first = [...new Set([inHand ?? entries[0], ...entries])].slice(0, depth - 1);
    const kept = entries.filter((entry) => first.includes(entry));
    const count = sum(bucket.chain.map((entry) => (isGap(entry) ? entry.count : 1))) - kept.length;
    return { ...bucket, chain: [...kept, { gap: true as const, id: 'rest', count }] };
  });
  return { ...table, buckets };
}
