/** The date at which people's files are opened: that of their last write. Dates are Unix milliseconds. */
import { fromArray } from '../../engine/data/bytes';
import { FileError } from '../../engine/persistence/formats';
import { Cursor } from '../../engine/persistence/formats/cursor';
import { checkedRecords, parseHeader } from '../../engine/persistence/formats/rdb-records';
import { LIMITS } from '../common/limits';

/** Files are tried in 1970, when no key has expired. A date before this one comes from a TTL given there. */
export const FIRST_REAL_DATE = Date.UTC(2000, 0, 1);
/** Redis stamps its files in whole seconds. */
const SECOND = 1000;
const [HASH, T] = [0x23, 0x54];

export interface Clues {
  /** The last date that the files hold: a snapshot's own, or a `#TS:` line's. */
  stamp: number | null;
  /** Whether writes of any later date may follow it. */
  goesOn: boolean;
  /** When the last file was changed, or else copied. */
  modified: number | undefined;
  deadlines: readonly number[];
}

const real = (date: number | null | undefined): number | null =>
  date && date >= FIRST_REAL_DATE && date <= LIMITS.date ? Math.floor(date) : null;

/** `guessed` if the files do not tell. It is then the latest date at which they had all their keys. */
export function dateOf(clues: Clues, today: number): { date: number; guessed: boolean } {
  const [stamp, modified] = [real(clues.stamp), real(clues.modified)];
  const since = stamp ?? 0;
  if (stamp !== null && !clues.goesOn) {
    const finer = modified !== null && modified > stamp && modified < stamp + SECOND;
    return { date: finer ? modified : stamp, guessed: false };
  }
  const first = clues.deadlines.reduce(
    (least, each) => (each < since ? least : Math.min(least, each)),
    Infinity,
  );
  // Redis logs the end of a key, so a file that seems to have changed after a deadline has only been copied.
  if (modified !== null && modified >= since && modified < first) return { date: modified, guessed: false };
  return { date: Math.max(since, Math.min(today, first - SECOND)), guessed: first < Infinity };
}

/** The date of an AOF's last `#TS:` line. */
export function lastStamp(data: Uint8Array): number | null {
  for (let at = data.length; at > 0;) {
    at = data.lastIndexOf(HASH, at - 1);
    if (at < 0 || data[at + 1] !== T) continue;
    const seconds = /^#TS:(\d{1,12})\r\n\*/.exec(fromArray(data.subarray(at, at + 20)))?.[1];
    if (seconds) return Number(seconds) * SECOND;
  }
  return null;
}

/** When a snapshot says that it was saved. */
export function savedAt(data: Uint8Array): number | null {
  try {
    const cursor = new Cursor(data);
    const info = parseHeader(cursor);
    for (const [{ kind }] of checkedRecords(cursor, info, false)) if (kind !== 'aux') break;
    return info.savedAt;
  } catch (thrown) {
    if (thrown instanceof FileError) return null;
    throw thrown;
  }
}
