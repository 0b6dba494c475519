import { create } from 'zustand';
import type { Entry, Trace, TraceId } from '../../world/api';
import { useStage } from './focus';
import { faceOf } from '../features/player/face';

/** A trace, with the line of the transcript that it belongs to. */
export interface Recording {
  id: TraceId;
  trace: Trace;
  entry: Entry | null;
}

interface PlayerState {
  traceId: TraceId | null;
  shown: Recording | null;
  /** The one whose end is the present. */
  latest: Recording | null;
  /** Whether `shown` is an earlier one. */
  past: boolean;
  position: number;
  /** The folds that are open, by where they begin. */
  opened: number[];
  /** A command that has just run plays `brisk`ly, and skips folds. Play is `steady`, at reading pace. */
  playing: 'brisk' | 'steady' | null;
  /** Background work that was kept off the stage, because the user was looking at something else. */
  offer: Recording | null;
}

export const usePlayer = create<PlayerState>(() => ({
  traceId: null,
  shown: null,
  latest: null,
  past: false,
  position: 0,
  opened: [],
  playing: null,
  offer: null,
}));

/** Stands at the recording's end. */
export function load(recording: Recording | null, when: 'latest' | 'past'): void {
  const shown = recording && { ...recording, trace: faceOf(recording.trace, useStage.getState().view) };
  usePlayer.setState({
    traceId: shown?.id ?? null,
    shown,
    past: when === 'past',
    position: shown?.trace.steps.length ?? 0,
    opened: [],
    playing: null,
    ...(when === 'latest' && { latest: shown, offer: null }),
  });
}

// The Event loop view has steps of its own, so a position means nothing across its border.
useStage.subscribe(({ view }) => {
  const { shown } = usePlayer.getState();
  const trace = shown && faceOf(shown.trace, view);
  if (!shown || !trace || trace === shown.trace) return;
  usePlayer.setState({ shown: { ...shown, trace }, position: trace.steps.length, opened: [], playing: null });
});
