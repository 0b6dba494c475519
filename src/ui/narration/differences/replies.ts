/** Two versions' replies to one line, cut down to what tells them apart. */
import type { Difference, Entry, Output } from '../../../world/api';
import type { Language } from '../../kit/text/language';
import { versionText } from './text';

const SHOWN_LINES = 8;

function linesOf(outputs: Output[], language: Language): string[] {
  return outputs.flatMap((output) => {
    if (!('text' in output)) return [];
    return (typeof output.text === 'string' ? output.text : output.text[language]).split('\n');
  });
}

/** A short reply is given whole. Of a long one, only the first lines that the other reply lacks. */
export function excerpt(reply: Output[], against: Output[], language: Language): string[] {
  const text = versionText[language];
  const lines = linesOf(reply, language);
  if (lines.length <= SHOWN_LINES) return lines.length > 0 ? lines : [text.noReply];
  const shared = new Set(linesOf(against, language));
  const own = lines.filter((line) => !shared.has(line));
  if (own.length === 0) return [text.shorter(lines.length)];
  const rest = own.length - SHOWN_LINES;
  return [...own.slice(0, SHOWN_LINES), rest > 0 ? text.moreLines(rest) : text.onlyDiffering];
}

export function fails(reply: Output[]): boolean {
  return reply.some(({ kind }) => kind === 'error' || kind === 'refused');
}

export function marked(entries: Entry[]): (Entry & { differs: Difference })[] {
  return entries.filter((entry): entry is Entry & { differs: Difference } => entry.differs !== undefined);
}

/** The lines that fail only on the run's version, and the others that answer differently. */
export function tally(entries: Entry[]): { failing: number; changed: number } {
  const replies = entries.flatMap(({ differs }) => differs?.replies ?? []);
  const failing = replies.filter(({ own, other }) => fails(own) && !fails(other)).length;
  return { failing, changed: replies.length - failing };
}
