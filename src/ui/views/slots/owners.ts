/** Who owns what, and the colour that stands for each node in every picture of this view. */
import type { NetworkFrame, NodeFrame } from '../../../world/api';
import type { OwnedRange } from '../../../world/cluster/api';
import type { Span } from './store';

export const SLOTS = 16_384;

const HUES = 8;

/** A node keeps its colour whichever others come and go. Colours repeat, so a range is also labelled. */
export const hueOf = (port: number): number => port % HUES;

export const spanText = ({ first, last }: Span): string => (first === last ? `${first}` : `${first}–${last}`);
export const sizeOf = ({ first, last }: Span): number => last - first + 1;

export function ownerIn(ranges: readonly OwnedRange[], slot: number): number | null {
  return ranges.find(({ first, last }) => first <= slot && slot <= last)?.port ?? null;
}

/** The chosen node if it is in a cluster, or else the first one that runs. */
export function believerIn({ nodes }: NetworkFrame, chosen: string): NodeFrame | undefined {
  const members = nodes.filter(({ cluster }) => cluster);
  return (
    members.find(({ site }) => site === chosen) ?? members.find(({ state }) => state === 'up') ?? members[0]
  );
}

export function beliefOf(node: NodeFrame | undefined): OwnedRange[] {
  return (node?.cluster?.nodes ?? [])
    .flatMap(({ port, slots }) => slots.map(([first, last]) => ({ first, last, port })))
    .sort((a, b) => a.first - b.first);
}
