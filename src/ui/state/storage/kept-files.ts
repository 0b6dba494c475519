/** People's files in IndexedDB, by their hash. A run names them and does not hold them, so they stay here. */
import { createStore, delMany, get, keys, set } from 'idb-keyval';
import type { GivenFile } from '../../../world/api';

const store = createStore('redscope-files', 'files');

/** Rejects if the browser has no room. The files then last until the page is reloaded. */
export function keepFiles(hash: string, files: GivenFile[]): Promise<void> {
  return set(hash, files, store);
}

export async function readKeptFiles(hash: string): Promise<GivenFile[] | null> {
  return (await get<GivenFile[]>(hash, store).catch(() => null)) ?? null;
}

export function keptHashes(): Promise<string[]> {
  return keys<string>(store);
}

export function dropKeptFiles(hashes: string[]): Promise<void> {
  return delMany(hashes, store);
}
