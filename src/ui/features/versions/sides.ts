/** Where each of two versions stands at one stop of the player. */
import type { Both, Frame, KeyFrame, KeyspaceFrame, PairedTrace, Trace } from '../../../world/api';
import type { Stop } from '../../state/stops';

export type Side = keyof Both<unknown>;
export type PairedFrame = KeyFrame | KeyspaceFrame;

export const SIDES: Side[] = ['own', 'other'];

export function opposite(side: Side): Side {
  return side === 'own' ? 'other' : 'own';
}

export function isPaired(trace: Trace | null): trace is PairedTrace {
  return trace !== null && 'twin' in trace;
}

function isPairedFrame(frame: Frame | null | undefined): frame is PairedFrame {
  return frame?.view === 'key' || frame?.view === 'keyspace';
}

/** A version that has no step here waits at its last one or, if that was its last of all, at its end. */
export function frameOn(
  side: Side,
  trace: PairedTrace,
  stop: Stop,
  view: PairedFrame['view'],
): PairedFrame | null {
  const { before, after } = side === 'own' ? trace : trace.twin;
  if (stop.kind === 'before') return before[view];
  const steps = trace.twin.pairs.map((pair) => pair[side]);
  if (!steps.slice(stop.from).some(Boolean)) return after[view];
  const taken = steps.slice(0, stop.kind === 'fold' ? stop.from : stop.from + 1);
  const frames = taken.flatMap((step) => [step?.frame, step?.also]).filter(isPairedFrame);
  return frames.findLast((frame) => frame.view === view) ?? before[view];
}
