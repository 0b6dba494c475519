import { COMMAND_SPECS } from '../../engine/commands/specs';
import { type Bytes, EMPTY } from '../../engine/data/bytes';
import { asArgument } from '../../engine/data/display';
import { DEFAULT_NAMES, type SettingNames } from '../../engine/releases/settings';
import type { Completion } from '../api';
import { DEBUG_SYNTAX } from './debug-syntax';
import { commandStart, DIRECTIVES } from './directives';
import { findCommand, GROUPS, readCommand, type Specs } from './grammar';
import { settingNames } from './settings';
import { argumentsOf, wordsOf } from './words';

const MAX_CANDIDATES = 50;

/** What the console's node and its world have to offer. */
interface Vocabulary {
  specs: Specs;
  settings?: SettingNames;
  laterDebug?: ReadonlySet<string>;
  /** The ports and hosts that a `:` line can name. */
  targets: readonly string[];
}

interface Choices {
  /** Offered in the case that is being typed. */
  keywords?: Iterable<string>;
  /** Offered as they are. */
  names?: Iterable<string>;
  keys?: boolean;
}

/** What may follow these whole words. */
function choicesAfter(
  words: string[],
  partial: string,
  { specs, settings = DEFAULT_NAMES, laterDebug, targets }: Vocabulary,
): Choices {
  const commands = [...new Set([...specs.keys(), 'help', 'clear', 'exit'])].sort();
  const [first = '', second = ''] = words.map((word) => word.toLowerCase());
  const directives = partial.startsWith(':') ? DIRECTIVES.keys() : [];
  if (words.length === 0) return { keywords: commands, names: directives };
  if (first === 'help' || first === ':help') {
    if (words.length === 1) return { keywords: commands, names: [...GROUPS, ...directives] };
    return words.length === 2 ? { keywords: specs.get(second)?.subcommands?.keys() } : {};
  }

  const found = findCommand(words, specs);
  if (!found) {
    const directive = DIRECTIVES.get(first);
    const choices = words.length === 1 || directive?.targets ? (directive?.choices ?? []) : [];
    return { names: [...choices, ...(directive?.targets ? targets : [])] };
  }
  const { name, subcommands } = found.spec;
  if (subcommands) return words.length === 1 ? { keywords: [...subcommands.keys()].sort() } : {};
  if (name === 'config|get' || (name === 'config|set' && words.length % 2 === 0))
    return { names: settingNames(settings) };
  if (name === 'debug') {
    return words.length === 1
      ? { keywords: [...DEBUG_SYNTAX.keys()].filter((subcommand) => !laterDebug?.has(subcommand)) }
      : { keys: DEBUG_SYNTAX.get(second)?.includes('key') };
  }

  const { next } = readCommand(found, words);
  const typed = new Set(words.slice(found.length + 1).map((word) => word.toUpperCase()));
  return { keywords: [...next.keywords].filter((word) => word !== '' && !typed.has(word)), keys: next.key };
}

/** The bytes typed so far of a word whose quote may still be open. */
function prefixOf(partial: string): Bytes | null {
  if (partial === '') return EMPTY;
  return [partial, `${partial}"`, `${partial}'`].map(argumentsOf).find(Boolean)?.[0] ?? null;
}

export function complete(
  text: string,
  findKeys: (prefix: Bytes, limit: number) => Bytes[],
  vocabulary: Vocabulary = { specs: COMMAND_SPECS, targets: [] },
): Completion {
  const all = wordsOf(text);
  const last = all.at(-1)?.end === text.length ? all.pop() : undefined;
  const from = last?.start ?? text.length;
  const partial = last?.text ?? '';
  if (all.at(-1)?.fault) return { from, candidates: [] };

  const typed = all.map((word) => word.text);
  const words = typed.slice(commandStart([...typed, partial]));
  const { keywords = [], names = [], keys = false } = choicesAfter(words, partial, vocabulary);
  const fits = (word: string): boolean => word.toLowerCase().startsWith(partial.toLowerCase());
  const lower = /^[^A-Z]*[a-z][^A-Z]*$/.test(partial || (words[0] ?? ''));
  const prefix = keys ? prefixOf(partial) : null;
  const candidates = [
    ...[...names].filter(fits),
    ...[...keywords].filter(fits).map((word) => (lower ? word.toLowerCase() : word.toUpperCase())),
    ...(prefix === null ? [] : findKeys(prefix, MAX_CANDIDATES).toSorted().map(asArgument)),
  ];
  return { from, candidates: [...new Set(candidates)].slice(0, MAX_CANDIDATES) };
}
