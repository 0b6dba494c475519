import { useMemo } from 'react';
import type { Step, Trace } from '../../world/api';
import { traceOf } from './cursor';
import { indexAt, type Stop, stopsOf } from './stops';
import { useRun } from './store';

interface Stops {
  trace: Trace | null;
  /** Empty without a trace. */
  stops: Stop[];
  index: number;
  stop: Stop | undefined;
  /** Set if that stop is a single step. */
  step: Step | undefined;
}

/** Where the player stands in the work that it steps. */
export function useStops(): Stops {
  const trace = useRun(traceOf);
  const position = useRun((state) => state.position);
  const opened = useRun((state) => state.opened);
  const view = useRun((state) => state.view);
  const stops = useMemo(() => (trace ? stopsOf(trace.steps, view, opened) : []), [trace, view, opened]);
  const index = indexAt(stops, position);
  const stop = stops[index];
  return { trace, stops, index, stop, step: stop?.kind === 'step' ? trace?.steps[stop.from] : undefined };
}
