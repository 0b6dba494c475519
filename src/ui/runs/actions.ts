import { notify, useNotices } from '../notices/store';
import { work } from '../session/work';
import { tabRunId } from './current';
import { loadEmpty, loadRewound, loadStored, takeUnfinished } from './load';
import { listRuns } from './storage';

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

async function newestRunId(): Promise<string | undefined> {
  const runs = await listRuns().catch(() => notify({ kind: 'storage' }));
  return runs?.[0]?.id;
}

/** At start-up: this tab's run or, in a new tab, the newest. One that hung last time waits to be asked for. */
export function resumeRun(): void {
  void work('replay', async () => {
    const unfinished = takeUnfinished();
    const id = tabRunId() ?? (await newestRunId());
    const outcome = id && id !== unfinished ? await loadStored(id) : 'missing';
    if (outcome === 'entered' || outcome === 'partial') return;
    const { notices } = useNotices.getState();
    await loadEmpty();
    notices.forEach(notify);
    if (unfinished) notify({ kind: 'unfinished', run: unfinished });
  });
}
