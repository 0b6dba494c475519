/** Each of these views has several pictures. The user, a lesson, an example or the player's step picks one. */
import { create } from 'zustand';
import type { StepKind } from '../../../world/api';
import type { Pictures } from '../../../world/lessons/api';

export const PICTURES = {
  expiry: ['deadlines', 'time'],
  eviction: ['victim', 'counter', 'time', 'compare'],
  memory: ['bytes', 'keys', 'slabs', 'freeing', 'time'],
} as const satisfies { [View in Exclude<keyof Pictures, 'slots'>]: Pictures[View][] };

export type BoardView = keyof typeof PICTURES;
export type Picture<V extends BoardView = BoardView> = (typeof PICTURES)[V][number];

export const usePictures = create<{ [V in BoardView]: Picture<V> }>(() => ({
  expiry: 'deadlines',
  eviction: 'victim',
  memory: 'bytes',
}));

/** These two need every key measured. */
export function showsCensus(picture: Picture<'memory'>): picture is 'bytes' | 'keys' {
  return picture === 'bytes' || picture === 'keys';
}

/** Does nothing if the view has no such picture. */
export function showPicture(view: string, picture: string | null | undefined): void {
  const offered: readonly string[] = Object.hasOwn(PICTURES, view) ? PICTURES[view as BoardView] : [];
  if (picture && offered.includes(picture)) usePictures.setState({ [view]: picture });
}

const SHOWN_IN: Record<string, Picture> = {
  expire: 'deadlines',
  evict: 'victim',
  lfu: 'counter',
  lazyfree: 'freeing',
  defrag: 'slabs',
};

/** The picture in which a step can be seen. */
export function pictureOf(kind: StepKind): Picture | undefined {
  return SHOWN_IN[kind.split('.')[0]!];
}
