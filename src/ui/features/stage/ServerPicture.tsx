import type { ReactNode } from 'react';
import type { ClientsFrame, LoopFrame, ScriptFrame } from '../../../world/api';
import { backToNow } from '../../state/transport';
import { useTimeline } from '../player/useTimeline';
import { useLive } from '../../state/frames';
import { useLoaded } from './useDiagrams';

const load = (): Promise<typeof import('../../views/server')> => import('../../views/server');

interface Props {
  /** Null in the Script view before any script has run. */
  frame: ClientsFrame | LoopFrame | ScriptFrame | null;
  live: boolean;
}

/** The views of the whole server, whose code is fetched when the first of them is opened. */
export function ServerPicture({ frame, live }: Props): ReactNode {
  const views = useLoaded(load);
  const lastEval = useLive((state) => state.lastEval);
  const { trace, stop } = useTimeline();
  if (!views) return null;
  const has = (target: string): boolean => trace?.steps.some((step) => step.target === target) ?? false;
  if (frame?.view === 'loop') return <views.LoopView frame={frame} />;
  if (frame?.view === 'clients')
    return <views.ClientsView frame={frame} live={live} eventful={has('clients')} />;
  const steps = trace && stop && has('script') ? trace.steps.slice(0, stop.to + 1) : [];
  return (
    <views.ScriptView
      frame={frame}
      live={live || !has('script')}
      steps={steps}
      lastEval={lastEval}
      onEdit={backToNow}
    />
  );
}
