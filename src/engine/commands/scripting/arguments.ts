/** What `EVAL` and `FCALL` share. */
import { type Bytes, foldCase } from '../../data/bytes';
import type { Scripting } from '../../scripting/scripting';
import type { Call, Suspension } from '../../server/call';
import { error, int64 } from '../arguments';

export type ScriptingHandler = (call: Call, scripting: Scripting) => void | Suspension;
export type ScriptingHandlers = Record<string, ScriptingHandler>;

export function keysAndArguments(args: readonly Bytes[], notInteger?: string): [Bytes[], Bytes[]] {
  const count = Number(int64(args[2]!, notInteger));
  if (count > args.length - 3) throw error("Number of keys can't be greater than number of args");
  if (count < 0) throw error("Number of keys can't be negative");
  return [args.slice(3, 3 + count), args.slice(3 + count)];
}

export function isFlushMode(words: readonly Bytes[]): boolean {
  return words.length <= 1 && words.every((word) => ['sync', 'async'].includes(foldCase(word)));
}
