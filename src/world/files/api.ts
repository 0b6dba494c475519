/** People's own files and those of the virtual disk, as the UI knows them. Dates are Unix milliseconds. */
import type { Version } from '../../engine/machine/profile';
import type { Annotation } from '../../engine/persistence/formats';
import type { Localized } from '../common/localized';

export type { FileRecord, Span } from '../../engine/persistence/formats';

/** `name` has no folder. An RDB file, an AOF file or the files of an AOF folder; a `redis.conf` beside or alone. */
export interface GivenFile {
  name: string;
  data: Uint8Array;
  /** When it was last changed. An AOF seldom says so itself. */
  modified?: number;
}

/** Finds the files that a `:load` line names. */
export type FileSource = (hash: string) => Promise<GivenFile[] | null>;

export interface ConfigNote {
  /** Null unless the line is in a file that the config includes. */
  file: string | null;
  line: number;
  name: string;
  text: Localized;
}

export interface FileReport {
  /** They were tried on this, and belong in a run of it. */
  version: Version;
  /** The names of those that Redis would not read. */
  unused: string[];
  /** Null for a `redis.conf` alone. */
  data: {
    format: 'rdb' | 'aof';
    /** Of the server that wrote it, if it says, and after `valkey-` if that was Valkey. */
    release: string | null;
    keys: number;
    /** Loading sets the clock to this date: that of the last write or, if it is `guessed`, one before the deadlines. */
    date: number;
    guessed: boolean;
    /** Keys that were past their deadline even then, and are dropped. */
    expired: number;
    /** Keys that are kept, though a server that started today would drop them. */
    expiredToday: number;
    /** Bytes of an unfinished command or transaction at an AOF's end. */
    truncated: number;
    /** For each module whose data was passed over: how many keys it had, and the first. */
    leftOut: { module: string; keys: number; first: string | null }[];
  } | null;
  config: { settings: number; ignored: ConfigNote[]; refused: ConfigNote[] } | null;
  /** Which version and which files were chosen, and why. */
  choices: Localized[];
  /** The rest in sentences, but for the config's lists. */
  notes: Localized[];
}

export type CheckedFiles =
  /** `line` is the `:load` line. It restarts the server on these files. */
  | { ok: true; hash: string; line: string; report: FileReport }
  /** `problem` names the file, the offset and the cause. */
  | { ok: false; stopped: boolean; problem: Localized; file: string | null; offset: number | null };

export interface DiskFile {
  /** With its folder, as in `appendonlydir/appendonly.aof.manifest`. */
  name: string;
  size: number;
  format: 'rdb' | 'aof' | 'text';
}

/** A `text` file has no spans. */
export interface FileWindow extends Annotation, DiskFile {
  from: number;
  /** At most 16,384. */
  bytes: Uint8Array;
  /** Of a `text` file, less its passwords. `text` has a character for each byte. */
  lines: { start: number; end: number; text: string }[];
  /** Where the file stops making sense, and why. */
  fault: { offset: number; problem: Localized } | null;
}
