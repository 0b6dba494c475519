import { useMemo } from 'react';
import type { Frame, Frames, KeyRef, Trace, ViewName } from '../../../world/api';
import { sameKey } from '../../state/focus';
import { frameAt, frameIn, type Stop } from '../../state/stops';
import { useRun } from '../../state/store';
import { useStops } from '../../state/useStops';
import { isWhole, MAP } from '../../state/views';

export interface Picture {
  /** Null until some view's code has come. */
  view: ViewName | null;
  frames: Frames;
  live: boolean;
}

interface Pin {
  view: ViewName;
  db: number;
  key: KeyRef | null;
}

/** Whether a frame of the pinned view is of another key or database. */
function isElsewhere(frame: Frame | null, { view, db, key }: Pin): boolean {
  if (frame?.view !== view) return false;
  if (frame.view === 'key') return key !== null && !sameKey(frame.name, key);
  return frame.view === 'keyspace' && frame.db !== db;
}

/** What is pinned, as the trace last drew it by this stop. */
function pinnedFrame({ before, steps }: Trace, stop: Stop, pin: Pin): Frame | null {
  const frames = [frameIn(before, pin.view), ...steps.slice(0, stop.from + 1).map(({ frame }) => frame)];
  return frames.findLast((frame) => frame?.view === pin.view && !isElsewhere(frame, pin)) ?? null;
}

function useStepFrame(): Frame | null | undefined {
  const { trace, stop } = useStops();
  const [view, db, key] = [
    useRun((state) => state.view),
    useRun((state) => state.db),
    useRun((state) => state.key),
  ];
  const [past, pinned] = [useRun((state) => state.past), useRun((state) => state.pinned)];
  // The map has a frame for each of its parts, and finds them itself.
  if (!trace || !stop || isWhole(view) || view === MAP || (stop.kind === 'after' && !past)) return undefined;
  // Work that named no key has no key frame, and the key that is open has nothing to do with it.
  const frame =
    frameAt(trace, stop, view) ?? (past && view === 'key' ? frameAt(trace, stop, 'keyspace') : null);
  return pinned && isElsewhere(frame, { view, db, key })
    ? pinnedFrame(trace, stop, { view, db, key })
    : frame;
}

/** The frames of the moment and, inside a command, the step's own in place of its namesake. */
export function usePicture(): Picture {
  const frames = useRun((state) => state.frames);
  const framed = useRun((state) => state.framed.view);
  const step = useStepFrame();
  return useMemo(
    () =>
      step
        ? { view: step.view, frames: { ...frames, [step.view]: step }, live: false }
        : { view: framed, frames, live: step === undefined },
    [frames, framed, step],
  );
}
