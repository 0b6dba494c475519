/** The lines that Up and Ctrl+R recall. All tabs share them, and they outlast a reload. */
import * as v from 'valibot';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { localText } from '../../kit/web-storage';

const MAX_LINES = 200;
/** A longer line is recalled until the page closes, but would crowd the browser's small store. */
const MAX_STORED_LENGTH = 2000;

/** So that Up offers something to try on the first visit. */
const EXAMPLES = [
  'SADD ids 3 1 2',
  'RPUSH tasks wash dry fold',
  'ZADD board 10 alice 20 bob 30 carol',
  'HSET user:1 name Alice age 25',
  'SET greeting hello',
];

/** What stands before a password. It errs on the safe side, since the text need not be a valid line. */
const BEFORE_PASSWORD = [
  /(^|[\s>;`'"])(hello|migrate|redis-cli\S*)["']?\s(.*\s)?["']?auth2?["']?\s/,
  /(^\s*(:.*\s|[^a-z]*)|[>$#%;`]\s*(\d+\s+)?)["']?auth["']?\s/,
  /(requirepass|masterauth|auth-pass|sentinel-pass|key-file-pass|rediscli_auth)["']?(\s+\S|=)/,
  /\bacl["']?\s+["']?setuser\b|(^|\\n|")[#\s]*user\s.*\s["']?[<>#!]\S/,
  /(-cli|-benchmark|:cluster)\S*\s(.*\s)?(-a|--pass|--cluster-from-pass)[\s=]/,
  /rediss?:\/\/[^\s@]*@/,
];

/** As in `redis-cli`, such a line is not remembered. Only the start of a very long one is looked at, and it is never stored. */
function holdsPassword(line: string): boolean {
  const text = line.slice(0, MAX_STORED_LENGTH).toLowerCase();
  return BEFORE_PASSWORD.some((pattern) => pattern.test(text));
}

const History = v.object({ lines: v.array(v.string()) });

const store = create<v.InferOutput<typeof History>>()(
  persist(() => ({ lines: EXAMPLES }), {
    name: 'redscope.history',
    skipHydration: true,
    storage: createJSONStorage(() => localText),
    partialize: ({ lines }) => ({ lines: lines.filter((line) => line.length <= MAX_STORED_LENGTH) }),
    merge: (stored, defaults) => (v.is(History, stored) ? stored : defaults),
  }),
);

export function startHistory(): void {
  void store.persist.rehydrate();
  // Earlier releases stored them.
  if (history().some(holdsPassword))
    store.setState({ lines: history().filter((line) => !holdsPassword(line)) });
}

export function history(): readonly string[] {
  return store.getState().lines;
}

export function remember(added: string[]): void {
  const safe = added.filter((line) => !holdsPassword(line));
  if (safe.length === 0) return;
  const lines = [...history(), ...safe].filter((line, index, all) => line !== all[index - 1]);
  store.setState({ lines: lines.slice(-MAX_LINES) });
}
