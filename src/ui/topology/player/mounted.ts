/** The code of each view of the whole run, which is fetched when the view is first opened. */
import { create } from 'zustand';
import { notify } from '../../notices/store';
import { useStage } from '../../stage/store';
import type { Overview, OverviewModule } from '../views';

const found = import.meta.glob<OverviewModule>(['../../views/*/mount.ts', '../../labs/mount.ts']);

function loadOverview(view: Overview): Promise<OverviewModule> {
  const load = found[view === 'lab' ? '../../labs/mount.ts' : `../../views/${view}/mount.ts`];
  return load ? load() : Promise.reject(new Error(view));
}

const useModules = create<Partial<Record<Overview, OverviewModule>>>(() => ({}));

function request(view: Overview | null): void {
  if (!view || useModules.getState()[view]) return;
  loadOverview(view).then(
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
