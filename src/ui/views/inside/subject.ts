/** Which command the map tells of, and its beats. */
import type { Entry, Frames, Journey, Step, Trace } from '../../../world/api';
import { isPaired, type Side } from '../../state/sides';
import type { RunState } from '../../state/store';
import type { NamedBeat } from './beat';
import { beatsOf } from './beats';

/** The newest line, if Redis refused it before it began. It has no trace, so the player's work is an older one's. */
export function refusedLine({ entries, shown, past, moment }: RunState): Entry | null {
  if (past || (moment && !shown)) return null;
  const newest = entries.findLast(({ line, trace }) => line !== null || trace === shown?.id);
  return newest?.trace === null && newest.output.some(({ kind }) => kind === 'error') ? newest : null;
}

/** When the line began whose journey is wanted. */
export function journeyTime(state: RunState): number | undefined {
  const entry = state.shown?.entry;
  return entry && entry.line !== null && !refusedLine(state) ? entry.at : undefined;
}

export interface Subject {
  title: string;
  trace: Trace | null;
  journey: Journey | null;
  beats: NamedBeat[];
}

const NO_STEP: Step = {
  kind: 'trace.skip',
  vars: { count: 1 },
  target: 'loop',
  frame: { view: 'loop', chart: null, at: null },
};

function traceOn(side: Side, trace: Trace | null): Trace | null {
  if (!isPaired(trace)) return side === 'own' ? trace : null;
  // Positions count the steps of both versions.
  const steps = trace.twin.pairs.map((pair) => pair[side] ?? NO_STEP);
  return { ...trace, ...(side === 'other' && trace.twin), steps };
}

const known: Partial<Record<Side, { from: unknown[]; subject: Subject }>> = {};

/** `frames` are that side's. The player asks on every change of the state, so the last answer is kept. */
export function subjectOf(state: RunState, frames: Frames, side: Side = 'own'): Subject {
  const { shown, status } = state;
  const refused = refusedLine(state);
  const journey = frames.journey && frames.journey.at === journeyTime(state) ? frames.journey : null;
  const logs = frames.disk?.writes.aof !== 'off';
  const from = [shown, refused, journey, refused && frames.loop, logs, status?.node];
  const last = known[side];
  if (last?.from.every((each, index) => each === from[index])) return last.subject;

  const trace = refused ? null : traceOn(side, shown?.trace ?? null);
  const entry = refused ?? shown?.entry ?? null;
  const chart = (refused ? frames.loop : trace?.loop?.after)?.chart ?? null;
  const elsewhere = (journey?.node ?? entry?.node ?? status?.node) !== status?.node;
  const beats = elsewhere ? [] : beatsOf({ trace, entry, journey, chart, logs });
  const subject = { title: entry?.input ?? shown?.text ?? '', trace, journey, beats };
  known[side] = { from, subject };
  return subject;
}
