import type { DiffSteps } from '../releases/6.2/diff-steps';

/**
 * What happens between memory and the disk. These reach a tracer through `disk`, since most come after their
 * command has ended, or from a child. A step is heard after its change. Times are microseconds.
 */
type Purpose = 'rdb' | 'aof';

export interface DiskSteps extends DiffSteps {
  /** A save rule has been met. */
  'save.due': { changes: number; seconds: number; ruleChanges: number; ruleSeconds: number };
  /** A snapshot's temporary file is complete, and not yet synced. Without `child`, the server itself wrote it. */
  'save.written': { file: string; keys: number; bytes: number; child: boolean };
  'save.rename': { from: string; to: string };
  'save.failed': { file: string; bytes: number };

  'fork.start': { purpose: Purpose; pages: number; micros: number; keys: number };
  /** The first write to a page since the fork. */
  'fork.copy': { page: number; copied: number; pages: number };
  'fork.progress': { keys: number; total: number; bytes: number };
  /** The cron has found that the child has ended. */
  'fork.reap': { purpose: Purpose; ok: boolean; copied: number; pages: number };

  /** `command` is the first of `commands` that stand for one client's command. */
  'aof.feed': { command: string; commands: number; buffered: number };
  'aof.postpone': { buffered: number };
  'aof.write': { bytes: number; policy: 'always' | 'everysec' | 'no'; late: boolean };
  'aof.full': { buffered: number; fatal: boolean };
  /** An fsync has begun. */
  'aof.sync': { bytes: number; background: boolean };
  'aof.synced': { background: boolean; micros: number };

  'rewrite.due': { size: number; base: number; growth: number };
  /** New writes go to this file from now on. */
  'rewrite.switch': { file: string };
  /** The manifest names the new base. `before` and `after` are the log's sizes. */
  'rewrite.install': { file: string; before: number; after: number };

  /** `lost` counts the acknowledged writes that are in no file now. */
  'crash.kill': { lost: number };
  'crash.power': { lost: number; bytes: number; fragment: number };

  'load.choose': { source: 'aof' | 'rdb' | 'none'; ignoredRdb: boolean };
  'load.file': { file: string; keys: number; commands: number };
  'load.truncate': { file: string; offset: number; bytes: number };
  'load.refuse': { file: string; why: 'missing' | 'corrupt' | 'truncated' | 'notLast' | 'full' };
  'load.done': { keys: number; expired: number };
}
