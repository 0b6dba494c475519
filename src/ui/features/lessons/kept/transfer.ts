/** Progress as a file, which also has the guesses of “Is that true?”. */
import { addNotes, useNotes } from './notes';
import { addProgress, useProgress } from './progress';
import { type Progress, readProgressFile, type Refusal, writeProgress } from './record';

export const PROGRESS_FILE = 'redscope-progress.json';

export function exportProgress(): string {
  const claims = useNotes.getState().notes.filter(({ guess, seen }) => guess ?? seen);
  return writeProgress({ ...useProgress.getState(), claims });
}

/** What the file held, once it has been merged in. */
export async function importProgress(file: File): Promise<Required<Progress> | Refusal> {
  const read = await readProgressFile(file).catch((): Refusal => 'foreign');
  if (typeof read === 'string') return read;
  addProgress(read);
  addNotes(read.claims);
  return read;
}
