import { label, scoreLabel } from '../data/display';
import type { Machine } from '../machine/machine';
import { precedes } from '../structures/range';
import type { Skiplist } from '../structures/skiplist';
import type { SkiplistNode } from '../structures/skiplist-node';
import type { SkiplistFrame, SkiplistLevelFrame, SkiplistNodeFrame } from './frames';
import { type Lens, block, gap } from './lens';
import { type SkiplistTrail, columnsFrom } from './skiplist-trail';

export function skiplistFrame(
  list: Skiplist,
  machine: Machine,
  trail: SkiplistTrail | undefined,
  { heap, event, offset }: Lens,
): SkiplistFrame {
  const { header } = list;
  const shown = trail?.columns ?? columnsFrom(list, offset ?? 0);
  const columns = [{ node: header, rank: 0 }, ...shown];
  const ids = new Map(
    columns.map(({ node }) => [
      node,
      node === header ? 'header' : `${label(node.member)}:${machine.hash(node.member)}`,
    ]),
  );
  const gapAfter = (node: SkiplistNode): string => `gap:${ids.get(node)}`;

  /** A node outside the window lies in the gap after the last column that precedes it. */
  const columnOf = (target: SkiplistNode | null | undefined): string | null => {
    if (!target) return null;
    return (
      ids.get(target) ??
      gapAfter(shown.findLast(({ node }) => precedes(node, target.score, target.member))?.node ?? header)
    );
  };

  const levelFrame = (node: SkiplistNode, level: number): SkiplistLevelFrame => ({
    to: columnOf(node.forward(level)),
    span: node.span(level),
    update: trail?.update[level]?.node === node,
    linked: trail?.loose?.node !== node || trail.loose.linked(level),
    mark:
      trail?.cursor?.node === node && trail.cursor.level === level
        ? 'current'
        : trail?.cells.get(node, level),
    linkMark: trail?.links.get(node, level),
  });

  const { sizes } = machine.profile.traits;
  const nodeFrame = (node: SkiplistNode): SkiplistNodeFrame => ({
    id: ids.get(node)!,
    member: node === header ? null : label(node.member),
    score: node === header ? '' : scoreLabel(node.score),
    block: block(heap, node.address, node === header ? sizes.skiplistHead : list.bytesOf(node)),
    levels: Array.from({ length: node === header ? list.level : node.height }, (_, level) =>
      levelFrame(node, level),
    ),
    backward: columnOf(node.backward),
    backwardMark: trail?.repointed.includes(node) ? 'new' : undefined,
    mark:
      event?.kind === 'convert.move' && node !== header && node.member === event.vars.element
        ? 'new'
        : trail?.nodes.get(node),
  });

  const coin = trail?.coin;
  return {
    part: 'skiplist',
    block: block(heap, list.address, sizes.skiplist || sizes.skiplistHead),
    length: list.length,
    level: list.level,
    columns: columns.flatMap(({ node, rank }, i) => {
      const nextRank = columns[i + 1]?.rank ?? list.length + 1;
      return [nodeFrame(node), ...gap(gapAfter(node), Math.ceil(nextRank) - Math.floor(rank) - 1)];
    }),
    coin:
      coin && ids.has(coin)
        ? { id: ids.get(coin)!, height: coin.height, bytes: list.bytesOf(coin) }
        : undefined,
    hops: trail?.hops.map(({ from, span }) => ({ span, drawn: ids.has(from) })),
    update:
      trail &&
      Array.from({ length: list.level }, (_, level) => {
        const entry = trail.update[level];
        return entry
          ? { member: entry.node === header ? null : label(entry.node.member), rank: entry.rank }
          : null;
      }),
    page: { offset: Math.max(0, Math.floor(pageStart(shown))), size: shown.length, total: list.length },
  };
}

/** Where the longest unbroken stretch of the window begins, which is where the work is. */
function pageStart(shown: readonly { rank: number }[]): number {
  const stretches = shown.map(({ rank }) => ({
    rank,
    length: shown.filter((other) => other.rank >= rank && other.rank < rank + shown.length).length,
  }));
  return (stretches.toSorted((a, b) => b.length - a.length)[0]?.rank ?? 1) - 1;
}
