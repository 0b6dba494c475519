/** From what was dropped or chosen to the files that matter. */
import { unzipSync } from 'fflate';
import { HEAD_BYTES, type Kind, kindOf } from './kinds';

/** As the worker's limit, but known before anything is read. */
export const MAX_MEGABYTES = 256;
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

const isVisible = ({ name }: File): boolean => !name.startsWith('.');

async function identify(file: File): Promise<Found> {
  return { file, kind: kindOf(file.name, await file.slice(0, HEAD_BYTES).text()) };
}

/** A zip stands for the files in it. One that is damaged or beyond the limits stays as it is, and is refused. */
async function unzip(found: Found): Promise<Found[]> {
  const most = MAX_MEGABYTES * 2 ** 20;
  if (found.kind !== 'zip' || found.file.size > 2 * most) return [found];
  const archive = new Uint8Array(await found.file.arrayBuffer());
  let [size, count] = [0, 0];
  const fits = (): boolean => size <= most && count <= MAX_FILES;
  let entries;
  try {
    entries = unzipSync(archive, {
      filter({ name, originalSize }) {
        size += originalSize;
        count++;
        return fits() && !name.endsWith('/');
      },
    });
  } catch {
    return [found];
  }
  if (!fits()) return [found];
  // A zip's dates have no time zone, so they are left unknown.
  const files = Object.entries(entries).map(
    ([path, data]) =>
      new File([data as Uint8Array<ArrayBuffer>], path.split('/').at(-1)!, { lastModified: 0 }),
  );
  return Promise.all(files.filter(isVisible).map(identify));
}

/** Null if there are too many. */
export async function gather(picked: (File | FileSystemEntry)[]): Promise<Found[] | null> {
  const lists = await Promise.all(
    picked.map(async (each) => (each instanceof File ? [each] : filesIn(each, 0))),
  );
  const files = lists.flat().filter(isVisible);
  if (files.length > MAX_FILES) return null;
  const found = await Promise.all(files.map(identify));
  // A backup that lies in a server's folder is not the server's data.
  return found.length === 1 ? unzip(found[0]!) : found;
}
