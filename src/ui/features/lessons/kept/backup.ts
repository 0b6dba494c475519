import { strToU8, zipSync } from 'fflate';
import { saveFile } from '../../../kit/save-file';
import { listDrafts, useDrafts } from './drafts';
import { writeProgress } from './record';
import { useProgress } from './progress';

const PROGRESS_FILE = 'redscope-progress.json';

/** The file that the library imports or, with drafts, an archive of that and a lesson file for each. */
export async function saveBackup(): Promise<void> {
  await listDrafts();
  const { drafts, editing } = useDrafts.getState();
  const progress = writeProgress(useProgress.getState().lessons);
  // The one in the editor may not have reached storage.
  const texts = new Set([...(editing ? [editing] : []), ...drafts].map(({ text }) => text));
  if (texts.size === 0) return saveFile(PROGRESS_FILE, 'application/json', progress);
  const lessons = [...texts].map((text, index) => [`draft-${index + 1}.md`, strToU8(text)] as const);
  const archive = zipSync({ [PROGRESS_FILE]: strToU8(progress), ...Object.fromEntries(lessons) });
  saveFile('redscope-backup.zip', 'application/zip', archive as Uint8Array<ArrayBuffer>);
}
