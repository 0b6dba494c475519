/** The start of a rewrite's old log, sorted by key, beside what the new base says of each key. */
import { type Bytes, foldCase } from '../data/bytes';
import { label } from '../data/display';
import type { Rewrite } from '../persistence/aof-rewrite';
import { FileError, isRdb, readAof } from '../persistence/formats';
import { commandLine } from '../persistence/propagation';
import type { KeyHistory, RewriteFrame } from './disk-frames';

const MAX_KEYS = 4;
const MAX_COMMANDS = 5;
/** Where the key is, in the logged commands that do not have it first. At 0 there is none. */
const KEY_AT = new Map<string, number>([
  ...['select', 'swapdb', 'flushdb', 'flushall', 'function', 'script', 'eval', 'evalsha'].map(
    (name) => [name, 0] as const,
  ),
  ['xgroup', 2],
  ['bitop', 2],
]);

interface Tally {
  commands: string[];
  count: number;
  /** Where its first command ends. */
  end: number;
}

type Tallies = Map<Bytes, Tally>;

/** Returns how many bytes it could read. */
function tally(log: Uint8Array, into: Tallies): number {
  let read = 0;
  try {
    for (const entry of readAof(log)) {
      read = entry.end;
      if (entry.kind !== 'command') continue;
      const at = KEY_AT.get(foldCase(entry.args[0]!)) ?? 1;
      const key = at > 0 ? entry.args[at] : undefined;
      if (key === undefined) continue;
      const own = into.get(key) ?? { commands: [], count: 0, end: read };
      if (own.count++ < MAX_COMMANDS) own.commands.push(label(commandLine(entry.args)));
      into.set(key, own);
    }
  } catch (thrown) {
    // A damaged file counts as far as it can be read.
    if (!(thrown instanceof FileError)) throw thrown;
  }
  return read;
}

/** Every step of the disk is framed, and these bytes never change. */
const tallied = new WeakMap<Rewrite, { before: Tallies; after: Tallies; unread: number }>();

export function frameHistories(rewrite: Rewrite): RewriteFrame['histories'] {
  const { old, preamble, snapshot } = rewrite;
  if (!tallied.has(rewrite)) {
    const [before, after]: [Tallies, Tallies] = [new Map(), new Map()];
    const unread = old.reduce(
      (sum, { size, head }) => sum + (isRdb(head) ? 0 : size - tally(head, before)),
      0,
    );
    if (!preamble) tally(snapshot.head, after);
    tallied.set(rewrite, { before, after, unread });
  }
  const { before, after, unread } = tallied.get(rewrite)!;
  const { firstKeys, keys, keysWritten, written } = snapshot;
  const busiest = [...before.values()].sort((a, b) => b.count - a.count).slice(0, MAX_KEYS);
  const shown = [...before]
    .filter(([, own]) => busiest.includes(own))
    .map(([key, { commands, count }]): KeyHistory => {
      const history = { key: label(key), commands, count, result: [] };
      const [now, index] = [after.get(key), firstKeys.indexOf(key)];
      if (now) return { ...history, fate: 'commands', result: now.commands, written: now.end <= written };
      if (preamble && index >= 0) return { ...history, fate: 'rdb', written: index < keysWritten };
      const fate = index < 0 && firstKeys.length === keys ? 'gone' : 'unknown';
      return { ...history, fate, written: keysWritten === keys && written > 0 };
    });
  return { shown, keys: before.size, unread };
}
