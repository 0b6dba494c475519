/** What a `:` line's entry in the table is. */
import type { Localized } from '../api';
import type { Action, Manner } from './action';
import type { Word } from './words';

export interface Call {
  /** After the directive's name. */
  words: Word[];
  /** The Redis command that follows the directive's own words, with some changes. */
  command(changes: Manner): Action | null;
  /** What these words and those between them would mean as a line of their own. */
  between(from: Word, to: Word): Action;
}

export interface Directive {
  syntax: string;
  example: string;
  summary: Localized;
  /** What Tab offers for its first argument. */
  choices?: readonly string[];
  /** Whether Tab offers ports and hosts too. */
  targets?: boolean;
  /** For a directive that goes in front of a Redis command: how many of these words are its own. */
  ownWords?: (words: readonly string[]) => number;
  /** Null if the words do not fit `syntax`. */
  parse(call: Call): Action | null;
}
