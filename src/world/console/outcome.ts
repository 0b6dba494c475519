import type { Entry, Landmark, Localized, Output, RunLine, TraceId } from '../api';

/** What came of one line. */
export interface Outcome {
  /** What really ran, which is less than was asked if it was cut short. Null if nothing did. */
  line: RunLine | null;
  /** When that was over. */
  end: number;
  output: Output[];
  trace: TraceId | null;
  landmarks: Landmark[];
  left?: Entry['left'];
  waited?: Entry['waited'];
  /** A command was left half done. This world is of no more use, and must be built again up to `end`. */
  abandoned: boolean;
}

export function done(
  line: RunLine | null,
  end: number,
  output: Output[] = [],
  trace: TraceId | null = null,
): Outcome {
  return { line, end, output, trace, landmarks: [], abandoned: false };
}

export function refusal(why: Localized, end: number): Outcome {
  return done(null, end, [{ kind: 'refused', text: why }]);
}

export const hints = (...notes: Localized[]): Output[] => notes.map((text) => ({ kind: 'hint', text }));
