import { useMemo } from 'react';
import type { Trace } from '../../../world/api';
import { useStage } from '../../state/focus';
import { usePlayer } from '../../state/cursor';
import { indexAt, type Stop, stopsOf } from '../../state/stops';

interface Timeline {
  trace: Trace | null;
  /** Empty without a trace. */
  stops: Stop[];
  index: number;
  stop: Stop | undefined;
}

export function useTimeline(): Timeline {
  const trace = usePlayer((player) => player.shown?.trace ?? null);
  const position = usePlayer((player) => player.position);
  const opened = usePlayer((player) => player.opened);
  const view = useStage((stage) => stage.view);
  const stops = useMemo(() => (trace ? stopsOf(trace.steps, view, opened) : []), [trace, view, opened]);
  const index = indexAt(stops, position);
  return { trace, stops, index, stop: stops[index] };
}
