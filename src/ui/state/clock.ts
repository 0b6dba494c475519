import { create } from 'zustand';
import type { Landmark, Milestone } from '../../world/api';

export const HOLDS = [
  'paused',
  'stepping',
  'breakpoint',
  'example',
  'rewound',
  'lesson',
  'shared',
  'fault',
] as const;
export type Hold = (typeof HOLDS)[number];

export const BREAKPOINTS = [
  'rehashStart',
  'rehashEnd',
  'conversion',
  'expiry',
  'eviction',
  'defrag',
  'fork',
  'childDone',
] as const satisfies Landmark['kind'][];

interface ClockState {
  /** Why the clock stands until the user resumes it. Null while it follows real time. */
  hold: Hold | null;
  /** What the last breakpoint stopped at. */
  hit: Landmark | null;
  breakpoints: Landmark['kind'][];
  /** The breakpoints between machines. */
  milestones: Milestone[];
}

export const useClock = create<ClockState>(() => ({
  hold: null,
  hit: null,
  breakpoints: [],
  milestones: [],
}));

/** A clock that already holds keeps its reason. */
export function holdClock(reason: Hold): void {
  if (useClock.getState().hold === null) useClock.setState({ hold: reason });
}

export function holdAtBreakpoint(hit: Landmark | null): void {
  useClock.setState({ hold: 'breakpoint', hit });
}
