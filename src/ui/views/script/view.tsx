import { type ReactNode, useMemo } from 'react';
import type { Request } from '../../../world/api';
import { toPresent } from '../../state/cursor';
import { useRun } from '../../state/store';
import { useStops } from '../../state/useStops';
import type { ViewProps } from '../../state/views';
import { ScriptView } from './ScriptView';
import { waitersOf } from './waiters';

export const request = (): Request => ({ script: true, lastEval: true, clients: true });

export function View({ frames, live, details }: ViewProps): ReactNode {
  const { script = null, lastEval = null, clients = null } = frames;
  const { trace, stop } = useStops();
  const runner = useRun(({ shown }) => shown?.entry?.client ?? null);
  const stepped = trace?.steps.some(({ target }) => target === 'script') ?? false;
  const steps = useMemo(
    () => (trace && stop && stepped ? trace.steps.slice(0, stop.to + 1) : []),
    [trace, stop, stepped],
  );
  const waiters = useMemo(() => trace && waitersOf(trace, runner, clients), [trace, runner, clients]);
  return (
    <ScriptView
      frame={script}
      live={live || !stepped}
      {...{ steps, waiters, details, lastEval }}
      onEdit={toPresent}
    />
  );
}
