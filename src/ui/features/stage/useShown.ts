import type { Frame, Trace } from '../../../world/api';
import { usePlayer } from '../../state/cursor';
import { frameAt, type Stop } from '../../state/stops';
import { useTimeline } from '../player/useTimeline';
import { useLive } from '../../state/frames';
import { type Focus, sameKey, useStage } from '../../state/focus';

export interface Shown {
  frame: Frame | null;
  /** Whether it is the present, which can be paged. */
  live: boolean;
}

/** Whether a frame of the pinned view is of another key or database. */
function isElsewhere(frame: Frame | null, { view, db, key }: Focus): boolean {
  if (frame?.view !== view) return false;
  if (frame.view === 'key') return key !== null && !sameKey(frame.name, key);
  return frame.view === 'keyspace' && frame.db !== db;
}

/** What is pinned, as the trace last drew it by this stop. */
function pinnedFrame({ before, steps }: Trace, stop: Stop, focus: Focus): Frame | undefined {
  const frames = [before[focus.view], ...steps.slice(0, stop.from + 1).map(({ frame }) => frame)];
  return frames.findLast((frame) => frame?.view === focus.view && !isElsewhere(frame, focus)) ?? undefined;
}

/** The frame on the stage: one of the trace's or, at the end of the latest trace, the present. */
export function useShown(): Shown {
  const focus = useStage();
  const { view } = focus;
  const present = useLive((live) => live[view]);
  const past = usePlayer((player) => player.past);
  const { trace, stop } = useTimeline();
  if (!trace || !stop || (stop.kind === 'after' && !past)) return { frame: present, live: true };
  // Work that named no key has no key frame, and today's key does not belong in a picture of the past.
  const frame = frameAt(trace, stop, view) ?? (past ? frameAt(trace, stop, 'keyspace') : present);
  if (!focus.pinned || !isElsewhere(frame, focus)) return { frame, live: false };
  return { frame: pinnedFrame(trace, stop, focus) ?? (past ? null : present), live: false };
}
