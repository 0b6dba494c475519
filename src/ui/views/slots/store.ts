/** What the Slots view shows, and where its own player stands. */
import { create } from 'zustand';
import type { OwnedRange, SlotsFrame } from '../../../world/cluster/api';

export const PICTURES = ['map', 'key', 'request', 'migration'] as const;
export type Picture = (typeof PICTURES)[number];

/** Both ends are included. */
export interface Span {
  first: number;
  last: number;
}

export interface SlotsState {
  picture: Picture;
  /** Of the present. Null until it has come. */
  slots: SlotsFrame | null;
  /** The node last picked as the one whose map is shown. */
  picked: string | null;
  /** The map that is shown. */
  belief: OwnedRange[];
  /** Null follows the console's last key. */
  key: string | null;
  /** The ID of a request. Null follows the latest. */
  journey: number | null;
  /** The ID of a step. Null follows the last. */
  step: number | null;
  selection: Span | null;
}

export const useSlots = create<SlotsState>(() => ({
  picture: 'map',
  slots: null,
  picked: null,
  belief: [],
  key: null,
  journey: null,
  step: null,
  selection: null,
}));

/** Nothing of the last run's cluster is carried into another. */
export function openSlots(place?: Pick<SlotsState, 'picture' | 'key'>): void {
  useSlots.setState({ ...useSlots.getInitialState(), ...place });
}

/** Does nothing if the view has no such picture. */
export function showSlotsPicture(name: string | null | undefined): void {
  const picture = PICTURES.find((each) => each === name);
  if (picture) useSlots.setState({ picture, step: null, journey: null });
}

/** Something new in the console brings the player back to the end, and the key picture back to its key. */
export function receive(slots: SlotsFrame | null): void {
  const newsOf = (frame: SlotsFrame | null): string =>
    `${frame?.record?.id} ${frame?.journeys.find(({ cache }) => cache === null)?.id}`;
  useSlots.setState((old) => {
    if (old.slots && newsOf(slots) !== newsOf(old.slots))
      return { slots, step: null, journey: null, key: null };
    // The world keeps only an application's latest requests, and this one is still being looked at.
    const held = old.slots?.journeys.find(({ id }) => id === old.journey);
    const dropped = slots && held && !slots.journeys.some(({ id }) => id === held.id);
    return { slots: dropped ? { ...slots, journeys: [...slots.journeys, held] } : slots };
  });
}
