/** From what was dropped or chosen, with its folders, to a class's hand-ins. */
import { gathered, type Gathering } from '../../../homework/gathering';
import { isClutter } from '../../../homework/names';

async function walk(item: File | FileSystemEntry, folder: string, gathering: Gathering): Promise<void> {
  if (isClutter(item.name)) return;
  gathering.visit();
  const path = folder + item.name;
  if (item instanceof File) return gathering.take(item, path);
  if (item.isFile) {
    const file = await new Promise<File>((...settle) => (item as FileSystemFileEntry).file(...settle));
    return gathering.take(file, path);
  }
  const reader = (item as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
  for (let batch = await next(); batch.length > 0; batch = await next())
    for (const child of batch) await walk(child, `${path}/`, gathering);
}

/** Null if there are too many. */
export function gatherHandIns(picked: (File | FileSystemEntry)[]): Promise<File[] | null> {
  return gathered(async (gathering) => {
    for (const item of picked) await walk(item, '', gathering);
  });
}
