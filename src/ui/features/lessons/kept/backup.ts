import { strToU8, zipSync } from 'fflate';
import { saveFile } from '../../../kit/save-file';
import { listDrafts, useDrafts } from './drafts';
import { useHomework } from './homework';
import { handInFile } from './work';
import { exportProgress, PROGRESS_FILE } from './transfer';

/** The file that the library imports or, with drafts or homework, an archive of that and a file for each. */
export async function saveBackup(): Promise<void> {
  await listDrafts();
  const { drafts, editing } = useDrafts.getState();
  const progress = exportProgress();
  // The one in the editor may not have reached storage.
  const texts = new Set([...(editing ? [editing] : []), ...drafts].map(({ text }) => text));
  const handIns = useHomework.getState().works.map((work, index) => {
    const { name, text } = handInFile(work, '');
    return [`hand-in-${index + 1}-${name}`, strToU8(text)] as const;
  });
  if (texts.size + handIns.length === 0) return saveFile(PROGRESS_FILE, 'application/json', progress);
  const lessons = [...texts].map((text, index) => [`draft-${index + 1}.md`, strToU8(text)] as const);
  const archive = zipSync({
    [PROGRESS_FILE]: strToU8(progress),
    ...Object.fromEntries([...lessons, ...handIns]),
  });
  saveFile('redscope-backup.zip', 'application/zip', archive as Uint8Array<ArrayBuffer>);
}
