/** The code of each view of the whole run, which is fetched when the view is first opened. */
import { create } from 'zustand';
import { notify } from '../../../state/notices';
import { useStage } from '../../../state/focus';
import type { Overview, OverviewModule } from '../views';

const LOADERS: Record<Overview, () => Promise<OverviewModule>> = {
  network: () => import('../../../views/network/mount'),
  backlog: () => import('../../../views/backlog/mount'),
  sentinel: () => import('../../../views/sentinel/mount'),
  slots: () => import('../../../views/slots/mount'),
  gossip: () => import('../../../views/gossip/mount'),
  lab: () => import('../../../views/lab/mount'),
};

const useModules = create<Partial<Record<Overview, OverviewModule>>>(() => ({}));

function request(view: Overview | null): void {
  if (!view || useModules.getState()[view]) return;
  LOADERS[view]().then(
    (module) => useModules.setState({ [view]: module }),
    (error: unknown) => notify({ kind: 'unavailable', message: String(error) }),
  );
}

useStage.subscribe(({ overview }, old) => overview !== old.overview && request(overview));
request(useStage.getState().overview);

export function useMounted(): OverviewModule | undefined {
  const view = useStage((stage) => stage.overview);
  return useModules((modules) => (view ? modules[view] : undefined));
}

export function mounted(): OverviewModule | undefined {
  const { overview } = useStage.getState();
  return overview ? useModules.getState()[overview] : undefined;
}
