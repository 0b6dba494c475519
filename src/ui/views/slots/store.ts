/** What the Slots view keeps about a run. */
import type { PictureOf } from '../../../world/api';
import { type RunState, viewState } from '../../state/store';
import { WHOLE, type Window } from './map-layout';

export const PICTURES = ['map', 'key', 'request', 'migration'] as const satisfies PictureOf<'slots'>[];
type Picture = (typeof PICTURES)[number];

export const COLOURINGS = ['owner', 'keys', 'requests'] as const;

/** Both ends are included. */
export interface Span {
  first: number;
  last: number;
}

interface SlotsState {
  /** The node last picked as the one whose map is shown. */
  picked: string | null;
  /** The ID of a request, and the length of the run when it was chosen. After another line the latest is followed. */
  journey: { id: number; lineCount: number } | null;
  selection: Span | null;
  window: Window;
  colouring: (typeof COLOURINGS)[number];
  slowly: boolean;
}

export const slotsState = viewState<SlotsState>('slots', {
  picked: null,
  journey: null,
  selection: null,
  window: WHOLE,
  colouring: 'owner',
  slowly: false,
});

export function pictureIn({ pictures }: RunState): Picture {
  return PICTURES.find((each) => each === pictures.slots) ?? 'map';
}
