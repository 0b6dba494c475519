/** Where some of a command's keys stand among its arguments, and what it does to them. */
export interface KeySpec {
  /** `RO`, `RW`, `OW` (overwritten) or `RM` (removed), then what happens to the data in the key. */
  readonly flags: readonly string[];
  readonly begin:
    | { readonly type: 'index'; readonly index: number }
    | { readonly type: 'keyword'; readonly keyword: string; readonly startfrom: number }
    | { readonly type: 'unknown' };
  readonly find:
    | { readonly type: 'range'; readonly lastkey: number; readonly keystep: number; readonly limit: number }
    | { readonly type: 'keynum'; readonly keynumidx: 0; readonly firstkey: 1; readonly keystep: number }
    | { readonly type: 'unknown' };
}

/** `lastkey` counts on from the first key or, if negative, back from the end. A `limit` of 2 takes half. */
function range(lastkey: number, keystep = 1, limit = 0): KeySpec['find'] {
  return { type: 'range', lastkey, keystep, limit };
}

export function keysFrom(index: number, flags: string, lastkey = -1, keystep = 1): KeySpec {
  return { flags: flags.split(' '), begin: { type: 'index', index }, find: range(lastkey, keystep) };
}

export function keyAt(index: number, flags: string): KeySpec {
  return keysFrom(index, flags, 0);
}

/** A count at `index`, then that many keys. */
export function countedKeys(index: number, flags: string): KeySpec {
  return { ...keyAt(index, flags), find: { type: 'keynum', keynumidx: 0, firstkey: 1, keystep: 1 } };
}

/** The search for the keyword runs forwards from `startfrom` or, if that is negative, backwards. */
export function keysAfter(
  keyword: string,
  startfrom: number,
  flags: string,
  lastkey = 0,
  limit = 0,
): KeySpec {
  const begin = { type: 'keyword', keyword, startfrom } as const;
  return { flags: flags.split(' '), begin, find: range(lastkey, 1, limit) };
}

/** Keys that only parsing the whole command can find. */
export function unknownKeys(flags: string): KeySpec {
  return { flags: flags.split(' '), begin: { type: 'unknown' }, find: { type: 'unknown' } };
}

// What most commands do to their first argument.
export const MEASURES = keyAt(1, 'RO');
export const READS = keyAt(1, 'RO access');
export const INSERTS = keyAt(1, 'RW insert');
export const UPDATES = keyAt(1, 'RW update');
export const READS_AND_UPDATES = keyAt(1, 'RW access update');
export const DELETES_FROM = keyAt(1, 'RW delete');
export const TAKES_FROM = keyAt(1, 'RW access delete');
export const OVERWRITES = keyAt(1, 'OW update');
