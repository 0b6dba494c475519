import type { ReactNode } from 'react';
import type { Request } from '../../../world/api';
import { toPresent } from '../../state/cursor';
import { useStops } from '../../state/useStops';
import type { ViewProps } from '../../state/views';
import { ScriptView } from './ScriptView';

export const request = (): Request => ({ script: true, lastEval: true });

export function View({ frames: { script = null, lastEval = null }, live }: ViewProps): ReactNode {
  const { trace, stop } = useStops();
  const stepped = trace?.steps.some(({ target }) => target === 'script') ?? false;
  const steps = trace && stop && stepped ? trace.steps.slice(0, stop.to + 1) : [];
  return (
    <ScriptView frame={script} live={live || !stepped} steps={steps} lastEval={lastEval} onEdit={toPresent} />
  );
}
