import { zipSync } from 'fflate';
import { saveFile } from '../../kit/save-file';
import { frameNow } from '../../state/frames';

export async function downloadFile(path: string): Promise<void> {
  const data = (await frameNow({ file: { name: path } })).file as Uint8Array<ArrayBuffer> | null | undefined;
  if (data) saveFile(path.split('/').at(-1)!, 'application/octet-stream', data);
}

/** Unpacked, it is a folder that a real `redis-server` can start in. */
export async function downloadDisk(): Promise<void> {
  const { folder } = await frameNow({ folder: true });
  if (!folder) return;
  const archive = zipSync(Object.fromEntries(folder), { level: 0 }) as Uint8Array<ArrayBuffer>;
  saveFile('redscope-disk.zip', 'application/zip', archive);
}
