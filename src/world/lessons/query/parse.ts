/**
 *     query = sum [COMPARISON sum]
 *     sum   = term [ARITHMETIC term]
 *     term  = "(" query ")" | "on" PORT term | "after" NAMES term | FUNCTION term | SOURCE word… | word…
 *
 * There is no precedence to remember: a second operator of a kind needs brackets.
 */
import { decodeUtf8 } from '../../../engine/data/bytes';
import { RELEASES, type Version } from '../../../engine/machine/profile';
import { argumentsOf } from '../../console/words';
import { LESSON_LIMITS } from '../mistakes/limits';
import { QUERY } from '../mistakes/messages';
import { Mistake } from '../mistakes/problems';
import { ARITHMETIC, COMPARISONS, FUNCTIONS } from './operators';
import { SOURCES } from './sources';

export type Query =
  | { kind: 'literal'; text: string }
  | { kind: 'source'; name: string; words: string[] }
  | { kind: 'in'; version: Version; of: Query }
  | { kind: 'after'; scripts: string[]; of: Query }
  | { kind: 'on'; port: string; of: Query }
  | { kind: 'function'; name: string; of: Query }
  | { kind: 'comparison' | 'arithmetic'; name: string; left: Query; right: Query };

/** A quote that never closes is a token of its own. */
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[()"']|[^\s()"']+/gs;

const among = (table: object, word = ''): boolean => Object.hasOwn(table, word.toLowerCase());

/** Tells `after kill key n` from a text such as `after the rain`. */
const startsQuery = (word = ''): boolean =>
  among(SOURCES, word) || among(FUNCTIONS, word) || /^(\(|on)$/i.test(word);

function fitsUsage(usage: string, count: number): boolean {
  const slots = usage.split(' ').slice(1);
  const least = slots.filter((slot) => !slot.startsWith('[')).length;
  return count >= least && (count <= slots.length || usage.endsWith('…'));
}

export function sourcesIn(query: Query): string[] {
  if (query.kind === 'literal') return [];
  if (query.kind === 'source') return [query.name];
  return 'of' in query ? sourcesIn(query.of) : [...sourcesIn(query.left), ...sourcesIn(query.right)];
}

export function parseQuery(text: string): Query {
  if (text.length > LESSON_LIMITS.queryCharacters) throw new Mistake(QUERY.tooLong);
  const tokens: string[] = text.match(TOKEN) ?? [];
  const { length } = tokens;
  const fail = (): never => {
    throw new Mistake(QUERY.syntax(text));
  };
  const isWord = (token?: string): boolean =>
    token !== undefined && !/^[()]$/.test(token) && !among(COMPARISONS, token) && !among(ARITHMETIC, token);

  function term(): Query {
    const started = tokens.length < length;
    const first = tokens.shift() ?? fail();
    const name = first.toLowerCase();
    if (first === '(') {
      const inner = comparison();
      return tokens.shift() === ')' ? inner : fail();
    }
    if (among(FUNCTIONS, name)) return { kind: 'function', name, of: term() };
    if (name === 'on' && /^\d+$/.test(tokens[0] ?? '') && (isWord(tokens[1]) || tokens[1] === '('))
      return { kind: 'on', port: tokens.shift()!, of: term() };
    if (name === 'in' && among(RELEASES, tokens[0]) && (isWord(tokens[1]) || tokens[1] === '('))
      return { kind: 'in', version: tokens.shift() as Version, of: term() };
    if (name === 'after' && isWord(tokens[0]) && startsQuery(tokens[1]))
      return { kind: 'after', scripts: tokens.shift()!.split(','), of: term() };
    if (!isWord(first)) fail();
    const words: string[] = [];
    while (isWord(tokens[0])) words.push(tokens.shift()!);
    // `==` and `>=5` would otherwise be read as part of a text.
    if ([first, ...words].some((word) => /^[=<>!≥≤≠＝＜＞]/.test(word))) fail();
    // A word such as `node` or `slots` may well be the text that a reply is compared with.
    if (!among(SOURCES, name) || (started && words.length === 0 && !fitsUsage(SOURCES[name]!.usage, 0))) {
      const parts = argumentsOf([first, ...words].join(' ')) ?? fail();
      return { kind: 'literal', text: parts.map(decodeUtf8).join(' ') };
    }
    const { usage } = SOURCES[name]!;
    if (!fitsUsage(usage, words.length)) throw new Mistake(QUERY.usage(usage));
    return { kind: 'source', name, words };
  }

  function pair(kind: 'comparison' | 'arithmetic', table: object, side: () => Query): Query {
    const left = side();
    return among(table, tokens[0])
      ? { kind, name: tokens.shift()!.toLowerCase(), left, right: side() }
      : left;
  }
  const comparison = (): Query => pair('comparison', COMPARISONS, () => pair('arithmetic', ARITHMETIC, term));

  if (tokens.includes('"') || tokens.includes("'")) fail();
  const query = comparison();
  if (tokens.length > 0) fail();
  if (sourcesIn(query).length === 0) throw new Mistake(QUERY.noSource(text, Object.keys(SOURCES)));
  return query;
}
