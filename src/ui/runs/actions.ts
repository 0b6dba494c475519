import { notify } from '../notices/store';
import { work } from '../session/work';
import { finishLastSave } from './last-save';
import { loadEmpty, loadResumed, loadRewound, loadStored } from './load';

export function newRun(): void {
  void work('replay', () => loadEmpty());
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
