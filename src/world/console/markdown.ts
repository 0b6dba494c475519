/** Commands as notes in Markdown hold them: in backticks, in lists, and beside quoted remarks. */
import { acceptsCount } from '../../engine/commands/specs/keys';
import { findCommand } from './grammar';
import { programOf } from './shell';
import { repeatWords, wordsOf } from './words';

const LIST_MARKER = /^(?:[-*+•]\s+|\d{1,3}(?:[.)]\s+|[、．）]\s*))/;
const OWN_WORD = /^(?::[a-z-]+|help|clear|exit)$/i;

export function startsWithCommand(text: string): boolean {
  const words = text.slice(0, 80).normalize('NFKC').split(/\s+/, 2);
  const name = words[repeatWords(words)]!;
  return findCommand([name]) !== null || OWN_WORD.test(name) || programOf(text) !== null;
}

/** No reply looks like this, though one word may: `TYPE` answers `set`. */
export function isCommandWithArguments(text: string): boolean {
  const found = findCommand(text.split(/\s+/, 2));
  const count = found ? wordsOf(text).length : 0;
  return found !== null && count > 1 && acceptsCount(found.spec, count);
}

/**
 * The command in a list item or in backticks. It is `certain` only if backticks enclose all that the line
 * says: `- DEL removes a key` is a sentence, and would delete three keys.
 */
export function markedCommand(line: string): { text: string; certain: boolean } | null {
  const item = line.replace(LIST_MARKER, '');
  const [span, code] = /^`([^`]+)`/.exec(item) ?? [];
  const text = code ?? item;
  if (text === line || !startsWithCommand(text)) return null;
  return { text, certain: span === item.trimEnd() };
}
