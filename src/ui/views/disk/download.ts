import { zipSync } from 'fflate';
import { saveFile } from '../../kit/save-file';
import { frameNow } from '../../state/frames';

async function read(path: string): Promise<Uint8Array<ArrayBuffer> | null> {
  return ((await frameNow({ file: { name: path } })).file ?? null) as Uint8Array<ArrayBuffer> | null;
}

export async function downloadFile(path: string): Promise<void> {
  const data = await read(path);
  if (data) saveFile(path.split('/').at(-1)!, 'application/octet-stream', data);
}

/** Unpacked, it is a folder that a real `redis-server` can start in. */
export async function downloadDisk(): Promise<void> {
  const files = (await frameNow({ files: true })).files ?? [];
  const entries = await Promise.all(
    files.map(async ({ name }) => [name, (await read(name)) ?? new Uint8Array()] as const),
  );
  const archive = zipSync(Object.fromEntries(entries), { level: 0 }) as Uint8Array<ArrayBuffer>;
  saveFile('redscope-disk.zip', 'application/zip', archive);
}
