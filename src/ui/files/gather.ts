/** From what was dropped or chosen to the files that matter. */
import { HEAD_BYTES, type Kind, kindOf } from './kinds';

/** Far more than a server's folder holds. Whoever drops their home folder is not kept waiting. */
const MAX_FILES = 200;
/** A server's folder, and the `appendonlydir` in it. */
const MAX_DEPTH = 2;

export interface Found {
  file: File;
  kind: Kind;
}

async function filesIn(entry: FileSystemEntry, depth: number): Promise<File[]> {
  if (entry.isFile) return [await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  if (depth === MAX_DEPTH) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  while (files.length <= MAX_FILES) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) break;
    for (const child of batch)
      if (files.length <= MAX_FILES) files.push(...(await filesIn(child, depth + 1)));
  }
  return files;
}

/** Null if there are too many. */
export async function gather(picked: (File | FileSystemEntry)[]): Promise<Found[] | null> {
  const lists = await Promise.all(
    picked.map(async (each) => (each instanceof File ? [each] : filesIn(each, 0))),
  );
  const files = lists.flat().filter(({ name }) => !name.startsWith('.'));
  if (files.length > MAX_FILES) return null;
  return Promise.all(
    files.map(async (file) => ({ file, kind: kindOf(file.name, await file.slice(0, HEAD_BYTES).text()) })),
  );
}
