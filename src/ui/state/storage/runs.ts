/**
 * Runs in IndexedDB. A run is a record under `['run', id]` and batches of lines under
 * `['lines', id, index of the first]`. Stored lines are never changed or cut: a run only grows.
 */
import { createStore, promisifyRequest } from 'idb-keyval';
import type { RunLine } from '../../../world/api';
import { dropKeptFiles, keptHashes } from './kept-files';
import { loadedFiles } from './loaded-files';
import { readRecord, type RunRecord, unneededFiles } from './record';

/** Enough for every open tab to find its own after a reload. */
const WATCHED_RUNS = 20;

const transact = createStore('redscope', 'runs');

/** Arrays sort after every string and number. */
function under(...prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

function readStored(): Promise<unknown[]> {
  return transact('readonly', (store) => promisifyRequest<unknown[]>(store.getAll(under('run'))));
}

/** Newest first. Records of another format are left out, and left alone. */
async function readRecords(): Promise<RunRecord[]> {
  const records = (await readStored()).flatMap((stored) => readRecord(stored) ?? []);
  return records.sort((a, b) => b.savedAt - a.savedAt);
}

function isOwn({ lineCount, borrowed = 0 }: RunRecord): boolean {
  return lineCount > borrowed;
}

/** The runs that the user has typed in, newest first. */
export async function listRuns(): Promise<RunRecord[]> {
  return (await readRecords()).filter(isOwn);
}

export async function readRun(
  id: string,
): Promise<{ record: RunRecord; lines: unknown[] } | 'missing' | 'unreadable'> {
  const [stored, batches] = await transact('readonly', (store) =>
    Promise.all([
      promisifyRequest<unknown>(store.get(['run', id])),
      promisifyRequest<unknown[]>(store.getAll(under('lines', id))),
    ]),
  );
  if (stored === undefined) return 'missing';
  const record = readRecord(stored);
  return record ? { record, lines: batches.flat() } : 'unreadable';
}

/**
 * Appends the run's last lines, provided that the stored run ends just where they begin. Otherwise another
 * tab has added to it or deleted it: nothing is written, and the answer is false.
 */
export function appendToRun(record: RunRecord, added: RunLine[]): Promise<boolean> {
  const first = record.lineCount - added.length;
  return transact('readwrite', async (store) => {
    const stored = await promisifyRequest<RunRecord | undefined>(store.get(['run', record.id]));
    if ((stored?.lineCount ?? 0) !== first) return false;
    const files = [...new Set([...(stored?.files ?? []), ...loadedFiles(added)])];
    store.put({ ...record, files }, ['run', record.id]);
    if (added.length > 0) store.put(added, ['lines', record.id, first]);
    await promisifyRequest(store.transaction);
    return true;
  });
}

export async function deleteRun(id: string): Promise<void> {
  await transact('readwrite', (store) => {
    store.delete(['run', id]);
    store.delete(under('lines', id));
    return promisifyRequest(store.transaction);
  });
}

/** Files are stored after the run that loads them, and listed here before it: another tab's new file is safe. */
export async function sweepFiles(): Promise<void> {
  const kept = await keptHashes();
  if (kept.length === 0) return;
  await dropKeptFiles(unneededFiles(kept, await readStored()));
}

/** Deletes all but the newest of the runs that were only watched. */
export async function sweepRuns(): Promise<void> {
  const watched = (await readRecords()).filter((record) => !isOwn(record));
  for (const { id } of watched.slice(WATCHED_RUNS)) await deleteRun(id);
  await sweepFiles();
}
