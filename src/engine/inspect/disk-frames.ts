/**
 * Frames of persistence: plain data, bounded whatever the size of the data, and made without changing anything.
 * Text is ready for display, sizes are bytes and times are microseconds.
 */
import type { Fault } from '../persistence/formats';

/** A run of neighbouring pages: one page, unless there are more pages than cells. */
export interface PageCell {
  first: number;
  pages: number;
  /** How many of them the parent has written to, so that parent and child each have their own. */
  copied: number;
}

/** One page, named by a key whose value starts on it: one that has changed since the fork, if any has. */
export interface KeyedPage {
  page: number;
  copied: boolean;
  key: string | null;
  /** How many more keys have their values here. Null if there were too many keys to tell. */
  others: number | null;
  /** The start of a string, as the child sees it and as the parent does. */
  old: string | null;
  now: string | null;
  /** The parent has deleted the key. */
  gone: boolean;
}

/** The running child, or else the last one. */
export interface ForkFrame {
  view: 'fork';
  purpose: 'rdb' | 'aof';
  parentPid: number;
  childPid: number;
  state: 'writing' | 'syncing' | 'done' | 'failed' | 'killed';
  /** For how long the fork stopped the parent. */
  pauseMicros: number;
  pageBytes: number;
  pages: number;
  copied: number;
  /** The pages that the server had before it had any data. */
  own: PageCell;
  /** The rest, in order of address. */
  cells: PageCell[];
  /** A few of all the pages, with the latest copy among them. */
  shown: KeyedPage[];
  keys: number;
  keysWritten: number;
  /** `size` is what it will be. */
  file: { name: string; written: number; size: number };
  /** Since the fork. `writes` is a running total. */
  samples: { micros: number; extraBytes: number; writes: number; writesPerSecond: number }[];
}

/** One client's command that changed something. A transaction or a script is one, and shows its first change. */
export interface WriteRow {
  /** Counts from 1 in each process. */
  number: number;
  command: string;
  acknowledged: boolean;
  /** The safest place that it has reached. Without an AOF it is in `memory` until a snapshot holds it. */
  place: 'memory' | 'buffer' | 'cache' | 'disk';
}

export interface WritesFrame {
  view: 'writes';
  /** While it is `starting`, the first rewrite has not ended and the AOF protects nothing. */
  aof: 'off' | 'starting' | 'on';
  policy: 'always' | 'everysec' | 'no';
  /** The newest few, oldest first. */
  recent: WriteRow[];
  writes: Record<WriteRow['place'], number>;
  bytes: Record<'buffer' | 'cache' | 'disk', number>;
  /** Acknowledged writes that would be lost now. */
  atRisk: { kill: number; power: number };
  syncing: boolean;
  postponed: boolean;
  /** Why writes are being refused. */
  refusing: 'rdb' | 'aof' | null;
  secondsSinceSave: number;
  saveRules: { seconds: number; changes: number }[];
}

export interface RecoveryFrame {
  source: 'aof' | 'rdb' | 'none';
  state: 'loading' | 'done' | 'refused';
  /** There is an RDB file, but with `appendonly` on it is not read. */
  ignoredRdb: boolean;
  loadedBytes: number;
  totalBytes: number;
  /** The last few. `cut` bytes of an unfinished command were taken off the end. */
  files: { name: string; size: number; keys: number; commands: number; cut: number }[];
  keys: number;
  /** Keys whose deadline had passed. */
  expired: number;
  refusal: {
    file: string;
    why: 'missing' | 'corrupt' | 'truncated' | 'notLast' | 'full';
    fault: Fault | null;
  } | null;
}

/** How the last process ended, and how the next one began. */
export interface CrashFrame {
  view: 'crash';
  running: boolean;
  ending: {
    how: 'kill' | 'power' | 'shutdown' | 'error';
    at: number;
    acknowledged: number;
    /** Of those. */
    lost: number;
    /** The last few, oldest first. */
    recent: (WriteRow & { survived: boolean })[];
    /** Whether the AOF was on. */
    logged: boolean;
    /** How many writes each place held at the end. */
    writes: WritesFrame['writes'];
    /** `fragment` bytes of a write that was cut short stayed in the file. */
    damage: { name: string; lost: number; fragment: number }[];
  } | null;
  /** Null until a process has been started after that ending. */
  recovery: RecoveryFrame | null;
}

export interface LogExcerpt {
  name: string;
  size: number;
  format: 'rdb' | 'commands';
  /** Its first commands, or the first keys of a new RDB base. */
  lines: string[];
  more: boolean;
}

/** What a rewrite makes of one key's commands. */
export interface KeyHistory {
  key: string;
  /** The first few of `count`. */
  commands: string[];
  count: number;
  /** `unknown`: the key is not in the part of the new base that was kept to be looked at. */
  fate: 'commands' | 'rdb' | 'gone' | 'unknown';
  /** Its commands in the new base. */
  result: string[];
  /** Whether the child has got that far. */
  written: boolean;
}

/** The running rewrite, or else the last one. */
export interface RewriteFrame {
  view: 'rewrite';
  /** `written`: the child has ended, and the cron has yet to notice. */
  state: 'writing' | 'written' | 'installed' | 'failed';
  /** The last few of the files that it replaces, as they were at the fork. */
  old: LogExcerpt[];
  oldSize: number;
  /** The keys with most commands in the start of the old log, of `keys` there. `unread` bytes of commands follow. */
  histories: { shown: KeyHistory[]; keys: number; unread: number };
  base: LogExcerpt;
  keys: number;
  keysWritten: number;
  /** The writes since the fork. Null while `appendonly` is off. */
  increment: LogExcerpt | null;
  manifest: string[];
  /** Where the log is one file, which has neither increments nor a manifest. */
  single?: {
    /** It goes on taking writes. */
    oldGrownBy: number;
    /** The writes since the fork, and where their bytes are now. Null while `appendonly` is off. */
    diff:
      | (Pick<LogExcerpt, 'lines' | 'more'> &
          Record<
            'total' | 'buffered' | 'piped' | 'pipeCapacity' | 'received' | 'byChild' | 'byParent',
            number
          > & { stopped: boolean })
      | null;
  };
}

export interface FileRow {
  /** The key of `Disk.files`. */
  path: string;
  name: string;
  role: 'rdb' | 'base' | 'increment' | 'manifest' | 'temporary' | 'config' | 'other';
  size: number;
  /** The rest is only in the page cache. */
  synced: number;
}

export interface FilesFrame {
  view: 'files';
  files: FileRow[];
  /** Files that are not listed. */
  more: number;
  used: number;
  capacity: number;
  speed: { writeMicros: number; syncMicros: number; bytesPerSecond: number };
}
