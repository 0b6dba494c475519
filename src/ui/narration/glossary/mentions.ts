/** Finds where a text mentions the glossary's terms. */
import type { Catalogue, Language } from '../../kit/text/language';
import { TERMS, type TermId } from './terms';

export interface Piece {
  text: string;
  term?: TermId;
}

/** Users' keys and values stand in these quotes, and are never terms. */
const QUOTED = '“[^”]*”';

function vocabulary(language: Language): { ids: Map<string, TermId>; pattern: RegExp } {
  const ids = new Map<string, TermId>();
  for (const id of Object.keys(TERMS) as TermId[]) {
    for (const name of TERMS[id][language].names) ids.set(name.toLowerCase(), id);
  }
  // Longest first, so that "expires dict" wins over "dict". A hyphen joins the words of a setting's name.
  const names = [...ids.keys()]
    .toSorted((a, b) => b.length - a.length)
    .map((name) => (/^\w/.test(name) ? `(?<![\\w-])${name}(?![\\w-])` : name));
  return { ids, pattern: new RegExp(`(${QUOTED}|${names.join('|')})`, 'i') };
}

const VOCABULARY: Catalogue<ReturnType<typeof vocabulary>> = { en: vocabulary('en'), zh: vocabulary('zh') };

/** The text in pieces, of which the first mention of each term is one. */
export function findMentions(text: string, language: Language): Piece[] {
  const { ids, pattern } = VOCABULARY[language];
  const seen = new Set<TermId>();
  return text
    .split(pattern)
    .filter((piece) => piece !== '')
    .map((piece) => {
      const term = ids.get(piece.toLowerCase());
      if (term === undefined || seen.has(term)) return { text: piece };
      seen.add(term);
      return { text: piece, term };
    });
}
