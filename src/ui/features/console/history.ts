/** The lines that Up and Ctrl+R recall. Each tab adds its own to those that are stored, as a shell does. */
import * as v from 'valibot';
import { suspectsIn } from '../../../secrets/suspects';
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

const KEY = 'redscope.history';
const Stored = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ state: v.object({ lines: v.array(v.string()) }) }),
);

/** As in `redis-cli`, a line with a password is not remembered. Only the start of a very long one is looked at. */
const isSafe = (line: string): boolean => suspectsIn(line.slice(0, MAX_STORED_LENGTH)).length === 0;

function read(): string[] {
  const { success, output } = v.safeParse(Stored, localText.getItem(KEY));
  return success ? output.state.lines : EXAMPLES;
}

function write(lines: string[]): void {
  localText.setItem(KEY, JSON.stringify({ state: { lines }, version: 0 }));
}

function joined(earlier: string[], added: string[]): string[] {
  return [...earlier, ...added].filter((line, index, all) => line !== all[index - 1]).slice(-MAX_LINES);
}

let recalled = EXAMPLES;

export function startHistory(): void {
  const stored = read();
  // Earlier releases stored passwords.
  recalled = stored.filter(isSafe);
  if (recalled.length < stored.length) write(recalled);
}

export function history(): readonly string[] {
  return recalled;
}

export function remember(added: string[]): void {
  const safe = added.filter(isSafe);
  if (safe.length === 0) return;
  recalled = joined(recalled, safe);
  const short = safe.filter((line) => line.length <= MAX_STORED_LENGTH);
  write(joined(read(), short));
}
