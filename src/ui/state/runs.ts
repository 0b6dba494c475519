import { notify } from './notices';
import { useSession } from './transcript';
import { work } from './work';
import { startTopology } from '../features/topology/start';
import { finishLastSave } from './storage/last-save';
import { loadResumed, loadRewound, loadStored } from './load';

/** Of the same topology and version. */
export function newRun(): void {
  const { status } = useSession.getState();
  startTopology(status?.topology ?? 'single', status?.version);
}

export function openRun(id: string): void {
  void work('replay', async () => {
    if ((await loadStored(id)) === 'missing') notify({ kind: 'unreadable', problem: null });
  });
}

/** Drops every line after this one. */
export function rewindTo(line: number): void {
  void work('replay', () => loadRewound(line));
}

export function resumeRun(): Promise<void> {
  return work('replay', () => finishLastSave().then(loadResumed));
}
