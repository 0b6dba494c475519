import { commandStart, DIRECTIVES } from './directives';
import { findCommand } from './grammar';
import { wordsOf } from './words';

/** As in `redis-cli`, each argument typed uses up a word of the syntax, until the first optional one. */
export function hint(text: string): string {
  const all = wordsOf(text);
  if (all.at(-1)?.fault) return '';
  const typed = all.map((word) => word.text);
  const words = typed.slice(commandStart(typed));
  const found = findCommand(words);
  const syntax = found?.spec.syntax ?? DIRECTIVES.get(words[0]?.toLowerCase() ?? '')?.syntax ?? '';

  const parts = syntax.split(' ');
  const optional = parts.findIndex((part) => part.startsWith('['));
  const used = words.length - (found?.length ?? 1);
  if (!found && used > 0 && optional >= 0) return '';
  return parts.slice(optional < 0 ? used : Math.min(used, optional)).join(' ');
}
