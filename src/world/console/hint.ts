import { DEBUG_SYNTAX } from './debug-syntax';
import { commandStart, DIRECTIVES } from './directives';
import { findCommand, type Specs } from './grammar';
import { wordsOf } from './words';

/** As in `redis-cli`, each argument typed uses up a word of the syntax, until the first optional one. */
function remainder(syntax: string, used: number): string {
  const parts = syntax.split(' ');
  const optional = parts.findIndex((part) => part.startsWith('['));
  return parts.slice(optional < 0 ? used : Math.min(used, optional)).join(' ');
}

export function hint(text: string, specs?: Specs): string {
  const all = wordsOf(text);
  if (all.at(-1)?.fault) return '';
  const typed = all.map((word) => word.text.toLowerCase());
  const words = typed.slice(commandStart(typed));
  const [first = '', second = ''] = words;
  if (first === 'debug') return remainder(DEBUG_SYNTAX.get(second) ?? '', words.length - 2);

  const found = findCommand(words, specs);
  if (found) return remainder(found.spec.syntax, words.length - found.length);
  const syntax = DIRECTIVES.get(first)?.syntax ?? '';
  return words.length > 1 && syntax.startsWith('[') ? '' : remainder(syntax, words.length - 1);
}
