/** What a feature does for views and for other features. They cannot import it, so the shell hands it in. */
import type { Version } from '../../world/api';

interface Features {
  openLessonPlace: (place: unknown) => Promise<void>;
  openLessonFile: (file: File) => Promise<void>;
  /** Opens the first lesson of the first ready course. */
  startCourse: () => Promise<void>;
  /** Shows the open lesson as a handout. */
  printLesson: () => void;
  /** Runs a claim's experiment again on another version. */
  switchTrial: (id: `claim-${string}`, version: Version) => Promise<void>;
  /** Downloads the learner's progress and drafts. */
  saveBackup: () => Promise<void>;
  /** Asks for a run, a lesson or Redis's files, and opens them. */
  chooseFile: () => void;
  chooseFolder: () => void;
  /** Asks for the files that this line of the run lacks. */
  chooseMissing: (line: number) => void;
}

export let features: Features;

export function provideFeatures(all: Features): void {
  features = all;
}
