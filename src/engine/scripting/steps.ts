import type { Bytes } from '../data/bytes';

/** The source of a script's steps: its text, and how far it has got. Values are written as in Lua. */
export class ScriptListing {
  /** From 1, and 0 before the first line. */
  line = 0;
  inputs: [name: 'KEYS' | 'ARGV', value: Bytes][] = [];
  /** As they were at the start of the last line that was reported. */
  locals: [name: string, value: Bytes][] = [];

  constructor(
    /** A script's SHA-1, or a function's name. */
    readonly name: string,
    readonly source: Bytes,
  ) {}
}

export interface ScriptSteps {
  'script.start': { keys: string; argv: string };
  /** The line is about to run. Only the first 200 are steps. */
  'script.line': { line: number };
  /** The command's own steps follow. */
  'script.call': { line: number; command: string };
  'script.reply': { line: number; value: string; failed: boolean };
  'script.return': { value: string };
  'script.error': { line: number; message: string };
}
