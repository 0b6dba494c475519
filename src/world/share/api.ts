/** A run as it may leave this computer. */
import type { SavedRun } from '../api';
import type { GivenFile } from '../files/api';

/** What the sender has chosen to include. */
export interface Disclosure {
  files: boolean;
  /** The lines that follow the load of a file that is left out. They may quote it. */
  later: boolean;
  passwords: boolean;
}

export interface Redacted {
  run: SavedRun;
  /** The files that go with it, by the names that its `:load` lines now give them. */
  enclosed: { hash: string; files: GivenFile[] }[];
  /** Whether it loads a file that does not go with it. */
  leftOut: boolean;
  /** What there is to choose about. `later` has the first few of those lines, safe to display. */
  found: {
    files: { name: string; size: number }[];
    later: { count: number; lines: string[] };
    passwords: boolean;
  };
}

export interface ShareApi {
  /** Of the present run. `lesson` is text that is sent with it, so the passwords in that are no secret. */
  redact(disclosure: Disclosure, lesson: string): Promise<Redacted>;
  /** The index of the first line that loads a file that is not in this browser. */
  missingLoad(): Promise<number | null>;
}
