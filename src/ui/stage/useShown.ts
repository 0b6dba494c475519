import type { Frame } from '../../world/api';
import { usePlayer } from '../player/store';
import { frameAt } from '../player/timeline';
import { useTimeline } from '../player/useTimeline';
import { useLive } from './live';
import { useStage } from './store';

export interface Shown {
  frame: Frame | null;
  /** Whether it is the present, which can be paged. */
  live: boolean;
}

/** The frame on the stage: one of the trace's or, at the end of the latest trace, the present. */
export function useShown(): Shown {
  const view = useStage((stage) => stage.view);
  const present = useLive((live) => live[view]);
  const past = usePlayer((player) => player.past);
  const { trace, stop } = useTimeline();
  if (!trace || !stop || (stop.kind === 'after' && !past)) return { frame: present, live: true };
  // Work that named no key has no key frame, and today's key does not belong in a picture of the past.
  const frame = frameAt(trace, stop, view) ?? (past ? frameAt(trace, stop, 'keyspace') : present);
  return { frame, live: false };
}
