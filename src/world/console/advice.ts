/** What the console adds after an error. The error itself is always Redis's or `redis-cli`'s own. */
import { distance } from 'fastest-levenshtein';
import { COMMAND_SPECS, type CommandSpec } from '../../engine/commands/specs';
import { type Bytes, decodeUtf8, foldCase } from '../../engine/data/bytes';
import type { Localized } from '../api';
import { findCommand, type Specs, titleOf } from './grammar';
import { MESSAGES } from './messages';
import { displayLine, ODD_SPACE, wordsOf } from './words';

const sorted = (word: string): string => word.split('').sort().join('');

/** The name that was most likely meant, if any is close. */
export function nearest(typed: string, names: Iterable<string>): string | null {
  if (typed.length > 40) return null;
  const word = typed.toLowerCase();
  let best: string | null = null;
  let least = word.length > 4 ? 2.5 : 1.5;
  for (const name of names) {
    const edits = distance(word, name);
    // Two swapped letters are two edits, but one slip, and the commonest.
    const score = edits === 2 && sorted(name) === sorted(word) ? 0.5 : edits;
    if (score < least) [best, least] = [name, score];
  }
  return best;
}

const usageOf = (spec: CommandSpec): string => `${titleOf(spec)} ${spec.syntax}`.trim();

/** For a call in some client library, such as `client.hset("cart", "a", "1")`. */
function adviseOnCode(line: string): Localized | null {
  const method = /^[\w$ .=()]*?\.(\w+)\(/.exec(line.slice(0, 200))?.[1];
  const name = method && nearest(method, COMMAND_SPECS.keys());
  return name ? MESSAGES.libraryCall(usageOf(COMMAND_SPECS.get(name)!)) : null;
}

/** Editors turn `-1` into `–1`, and a Chinese keyboard types `－1`. As a key or a value, either is data. */
function adviseOnNumbers(args: readonly Bytes[]): Localized | null {
  for (const typed of args.filter((arg) => arg.length < 100).map(decodeUtf8)) {
    const plain = typed.normalize('NFKC').replace(/[\u2010-\u2015\u2212]+/g, '-');
    if (plain !== typed && /^\(?(?:[-+]?(?:[\d.]+|inf)|[-+])$/i.test(plain))
      return MESSAGES.oddNumber(typed, plain);
  }
  return null;
}

export function adviseOnError(
  args: readonly Bytes[],
  error: Bytes,
  own: Specs = COMMAND_SPECS,
): Localized | null {
  const found = findCommand(args) ?? findCommand(args, own);
  if (!found) {
    if (!error.startsWith('ERR unknown command')) return null;
    if (foldCase(args[0]!) === 'sentinel') return MESSAGES.onlyOnSentinel;
    const name = nearest(args[0]!, own.keys());
    return (
      adviseOnCode(args.slice(0, 5).join(' ')) ?? (name ? MESSAGES.nearest(usageOf(own.get(name)!)) : null)
    );
  }
  const { subcommands } = found.spec;
  if (subcommands && error.startsWith('ERR unknown subcommand')) {
    const name = nearest(args[1] ?? '', subcommands.keys());
    return name ? MESSAGES.nearest(usageOf(subcommands.get(name)!)) : null;
  }
  if (error.startsWith('UNKILLABLE')) return MESSAGES.unkillable;
  if (/^ERR .*(?:integer|float|range|invalid|not valid)/i.test(error)) return adviseOnNumbers(args);
  const miscounted = error.startsWith('ERR wrong number of arguments');
  return miscounted && args.some((arg) => ODD_SPACE.test(decodeUtf8(arg))) ? MESSAGES.oddSpace : null;
}

/** For a line that `redis-cli` cannot split. */
export function adviseOnQuotes(line: string): Localized {
  const words = wordsOf(line);
  const { start, fault, text } = words.at(-1)!;
  const rest = line.slice(start).trimEnd();
  const code = findCommand([words[0]!.text]) ? null : adviseOnCode(line);
  if (code) return code;
  if (fault === 'open' && /^["']/.test(text)) return MESSAGES.openQuote;
  const wrapped = /'|\\$/.test(rest) ? `"${rest.replace(/["\\]/g, '\\$&')}"` : `'${rest}'`;
  return MESSAGES.innerQuote(displayLine(line.slice(0, start) + wrapped));
}
