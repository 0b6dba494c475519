import type { Topology, Version } from '../../world/api';
import { ask } from './connection';
import { markBorrowed } from './current';
import { loadEmpty, loadResumed, loadRewound, loadStored } from './load';
import { notify } from './notices';
import { finishLastSave } from './last-save';
import { useRun } from './store';
import { record } from './update';
import { work } from './work';

/** Slow enough that single writes can be followed. */
export const START_APP = ':app rate 5';

/** A new run. A failover is for the sake of an application, so with Sentinel one is already writing. */
export function startTopology(topology: Topology, version?: Version): void {
  void work('replay', async () => {
    await loadEmpty(undefined, { client: 1 }, topology, version);
    useRun.setState({ pace: 1, paced: true });
    if (topology !== 'sentinel') return;
    record(await ask((world) => world.submit(1, START_APP)));
    markBorrowed();
  });
}

/** Of the same topology and version. */
export function newRun(): void {
  const { status } = useRun.getState();
  startTopology(status?.topology ?? 'single', status?.version);
}

export function openRun(id: string): void {
  void work('replay', async () => {
    if ((await loadStored(id)) === 'missing') notify({ kind: 'unreadable', problem: null });
  });
}

/** Drops every line after this one. */
export function rewindTo(line: number): void {
  void work('replay', () => loadRewound({ line, at: null }).then(() => {}));
}

export function resumeRun(): Promise<void> {
  return work('replay', () => finishLastSave().then(loadResumed));
}
