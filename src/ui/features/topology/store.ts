/** Where the player stands in a run of several machines, and what it shows of them. */
import { create } from 'zustand';
import type { Milestone } from '../../../world/api';

/** Virtual seconds to one real second. At the slowest, a message takes two seconds over a 20 ms link. */
export const PACES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10];

/** Slow enough that single writes can be followed. */
export const START_APP = ':app rate 5';

export const MILESTONES = [
  'resync',
  'sdown',
  'odown',
  'vote',
  'promotion',
  'switch',
  'pfail',
  'fail',
  'slotMoved',
] as const satisfies Milestone[];

export interface Cursor {
  /** Null follows the present. */
  at: number | null;
  /** Which of the events and messages at that moment it stands on. Null is after its last event. */
  stop: string | null;
  /** Whether these messages are drawn, and stepped through. */
  heartbeats: boolean;
  app: boolean;
}

export const FIRST_CURSOR: Cursor = { at: null, stop: null, heartbeats: false, app: true };

export const useCursor = create<Cursor>(() => FIRST_CURSOR);

/** How fast the clock runs while a view of the whole run is on the stage. */
export const usePace = create<{ pace: number }>(() => ({ pace: 1 }));

export function toPresent(): void {
  if (useCursor.getState().at !== null) useCursor.setState({ at: null, stop: null });
}

export function eventStop({ id }: { id: number }): string {
  return `event ${id}`;
}

export function messageStop({ id }: { id: string }): string {
  return `message ${id}`;
}
