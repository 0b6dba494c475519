/** Who owns what, and the colour that stands for each node in every picture of this view. */
import type { NetworkFrame, NodeFrame } from '../../../world/api';
import type { OwnedRange } from '../../../world/cluster/api';
import type { Options } from '../../kit/drawing/shapes';
import type { Namer } from '../../../narrative/names';
import type { Span } from './store';

export const SLOTS = 16_384;

export type NamedOptions = Options & { name: Namer };

/** A room narrower than this is a phone's. */
export const NARROW = 560;

const HUES = 8;

/** A node keeps its colour whichever others come and go. Colours repeat, so a range is also labelled. */
export const hueOf = (port: number): number => port % HUES;

export const spanText = ({ first, last }: Span): string => (first === last ? `${first}` : `${first}–${last}`);
export const sizeOf = ({ first, last }: Span): number => last - first + 1;

export function ownerIn(ranges: readonly OwnedRange[], slot: number): number | null {
  return ranges.find(({ first, last }) => first <= slot && slot <= last)?.port ?? null;
}

/** The nodes that have a map to show. Before any slot is assigned, that is all of them. */
export function believersIn({ nodes }: NetworkFrame): NodeFrame[] {
  const members = nodes.filter(({ cluster }) => cluster);
  const knowing = members.filter(({ cluster }) => cluster!.nodes.some(({ slotCount }) => slotCount > 0));
  return knowing.length > 0 ? knowing : members;
}

/** The chosen node while it runs, and then the first that does. A stopped one stays only if it was `picked` in this view. */
export function believerIn(
  frame: NetworkFrame,
  chosen: string,
  picked: string | null,
): NodeFrame | undefined {
  const believers = believersIn(frame);
  const own = believers.find(({ site }) => site === chosen);
  if (own && (own.state === 'up' || picked === chosen)) return own;
  return believers.find(({ state }) => state === 'up') ?? own ?? believers[0];
}

export function beliefOf(node: NodeFrame | undefined): OwnedRange[] {
  return (node?.cluster?.nodes ?? [])
    .flatMap(({ port, slots }) => slots.map(([first, last]) => ({ first, last, port })))
    .sort((a, b) => a.first - b.first);
}
