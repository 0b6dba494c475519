/** Each of these views has several pictures. The user, a lesson, an example or the player's step picks one. */
import type { PictureOf, Series, StepKind, ViewName } from '../../../world/api';
import { type RunState, useRun } from '../../state/store';

export const PICTURES = {
  expiry: ['deadlines', 'time'],
  eviction: ['victim', 'counter', 'time', 'compare'],
  memory: ['bytes', 'keys', 'slabs', 'freeing', 'time'],
} as const satisfies { [View in ViewName]?: PictureOf<View>[] };

export type BoardView = keyof typeof PICTURES;
export type Picture<V extends BoardView = BoardView> = (typeof PICTURES)[V][number];

/** One that the view does not have stands for its first. */
export function pictureIn<V extends BoardView>({ pictures }: RunState, view: V): Picture<V> {
  const offered: readonly Picture<V>[] = PICTURES[view];
  return offered.find((each) => each === pictures[view]) ?? offered[0]!;
}

export function usePicture<V extends BoardView>(view: V): Picture<V> {
  return useRun((state) => pictureIn(state, view));
}

export interface BoardProps<Frame> {
  frame: Frame;
  series: Series | null;
  details: boolean;
  /** False while the player stands at a step. */
  live: boolean;
}

/** These two need every key measured. */
export function showsCensus(picture: Picture<'memory'>): picture is 'bytes' | 'keys' {
  return picture === 'bytes' || picture === 'keys';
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
