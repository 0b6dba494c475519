/** Where each of two versions stands at one stop of the player. */
import type { Both, Frame, PairedTrace, Trace, ViewName } from '../../world/api';
import { frameIn, type Stop } from './stops';

export type Side = keyof Both<unknown>;

export const SIDES: Side[] = ['own', 'other'];

export function opposite(side: Side): Side {
  return side === 'own' ? 'other' : 'own';
}

export function isPaired(trace: Trace | null): trace is PairedTrace {
  return trace !== null && 'twin' in trace;
}

/** The loop's steps are not lined up, so they go by their number. */
function loopFrameOn({ loop }: Pick<Trace, 'loop'>, { kind, from }: Stop): Frame | null {
  return (kind === 'before' ? loop?.before : (loop?.steps[from]?.frame ?? loop?.after)) ?? null;
}

/** A version that has no step here waits at its last one or, if that was its last of all, at its end. */
export function frameOn(side: Side, trace: PairedTrace, stop: Stop, view: ViewName): Frame | null {
  const work = side === 'own' ? trace : trace.twin;
  if (view === 'loop') return loopFrameOn(work, stop);
  if (stop.kind === 'before') return frameIn(work.before, view);
  const steps = trace.twin.pairs.map((pair) => pair[side]);
  if (!steps.slice(stop.from).some(Boolean)) return frameIn(work.after, view);
  const taken = steps.slice(0, stop.kind === 'fold' ? stop.from : stop.from + 1);
  const frames = taken.flatMap((step) => [step?.frame, step?.also]);
  return frames.findLast((frame) => frame?.view === view) ?? frameIn(work.before, view);
}
