/** The lines that Up and Ctrl+R recall. All tabs share them, and they outlast a reload. */
import * as v from 'valibot';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { localText } from '../preferences/web-storage';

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

const History = v.object({ lines: v.array(v.string()) });

const store = create<v.InferOutput<typeof History>>()(
  persist(() => ({ lines: EXAMPLES }), {
    name: 'redscope.history',
    storage: createJSONStorage(() => localText),
    partialize: ({ lines }) => ({ lines: lines.filter((line) => line.length <= MAX_STORED_LENGTH) }),
    merge: (stored, defaults) => (v.is(History, stored) ? stored : defaults),
  }),
);

export function history(): readonly string[] {
  return store.getState().lines;
}

export function remember(added: string[]): void {
  if (added.length === 0) return;
  const lines = [...history(), ...added].filter((line, index, all) => line !== all[index - 1]);
  store.setState({ lines: lines.slice(-MAX_LINES) });
}
