/** One search over lessons, terms and commands. It looks in both languages, whichever is on show. */
import type { CommandSummary, LessonHead, Unit } from '../../../world/lessons/api';
import { TERMS, type TermId } from '../../narration/glossary/terms';

/** Names for one thing that the glossary does not bring together. Redis renamed some, and books differ. */
const SYNONYMS = [
  ['replica', 'replicas', 'slave', 'slaves', '从节点', '从库', '从服务器', '从机'],
  ['master', 'primary', '主节点', '主库', '主服务器'],
  ['sorted set', 'zset', '有序集合'],
  ['skiplist', 'skip list', '跳表', '跳跃表'],
  ['hash', '哈希', '散列'],
  ['string', '字符串'],
  ['list', '列表'],
  ['set', '集合'],
  ['expire', 'expiry', 'expiration', '过期'],
  ['transaction', '事务'],
  ['memory', '内存'],
  ['data loss', '丢数据', '数据丢失', '丢失数据'],
];

/** Chinese has no spaces, so a question is cut at the words that only make it one. */
const ASKING =
  /为什么|为何|是什么|什么是|什么时候|怎么办|怎么样?|怎样|如何|会不会|有哪些|(?<=\p{Script=Han}|\w)[吗呢]|[?。]/gu;

/** Full-width letters, as an input method types them, become plain ones. */
const fold = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

const TERM_IDS = Object.keys(TERMS) as TermId[];
const namesOf = (id: TermId): string[] => [...TERMS[id].en.names, ...TERMS[id].zh.names];

/** Lists that share a name are one list, so that every name in it finds the same things. */
function join(lists: string[][]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const list of lists) {
    const group = [...new Set(list.map(fold).flatMap((name) => groups.get(name) ?? name))];
    for (const name of group) groups.set(name, group);
  }
  return groups;
}

const GROUPS = join([...SYNONYMS, ...TERM_IDS.map(namesOf)]);

/** In running text, a Latin word counts only from its beginning: `int` is not in `pointer`. */
function mentions(text: string, word: string): boolean {
  if (!/^\w/.test(word)) return text.includes(word);
  return text.split(word).some((before, index, all) => index < all.length - 1 && !/\w$/.test(before));
}

interface Fields {
  names: string[];
  text: string[];
}

/** 0 unless every part of the query is there, under one of its names. */
function score(parts: string[][], fields: Fields, inside: boolean): number {
  const names = fields.names.map(fold);
  const text = fold(fields.text.join(' '));
  const scoreOf = (word: string): number => {
    if (names.includes(word)) return 8;
    if (names.some((name) => mentions(name, word))) return 4;
    if (inside && names.some((name) => name.includes(word))) return 2;
    return mentions(text, word) ? 1 : 0;
  };
  return Math.min(...parts.map((words) => Math.max(...words.map(scoreOf))));
}

function ofLesson(heads: LessonHead[]): Fields {
  return {
    names: heads.flatMap(({ title, keywords }) => [title, ...keywords]),
    text: heads.flatMap(({ summary, interview }) => [
      summary,
      interview?.question ?? '',
      interview?.answer ?? '',
    ]),
  };
}

export interface Found {
  lessons: string[];
  terms: TermId[];
  commands: CommandSummary[];
}

function wordsOf(query: string): string[] {
  const whole = fold(query);
  if (GROUPS.has(whole)) return [whole];
  const words = whole.replace(ASKING, ' ').split(' ');
  const kept = words.map((word) => word.replace(/^会(?!话)/, '')).filter((word) => word !== '');
  return kept.length > 0 ? kept : [whole];
}

/** The items that match, the best first. With `inside`, a word may be in the middle of a name. */
export function rank<T>(query: string, items: T[], fields: (item: T) => Fields, inside = false): T[] {
  const parts = wordsOf(query).map((word) => GROUPS.get(word) ?? [word]);
  return items
    .map((item) => ({ item, points: score(parts, fields(item), inside) }))
    .filter(({ points }) => points > 0)
    .toSorted((a, b) => b.points - a.points)
    .map(({ item }) => item);
}

export function search(query: string, units: Unit[], commands: CommandSummary[]): Found {
  const lessons = units.flatMap((unit) => unit.lessons);
  return {
    lessons: rank(query, lessons, ({ en, zh }) => ofLesson([en, zh])).map(({ id }) => id),
    terms: rank(query, TERM_IDS, (id) => ({
      names: namesOf(id),
      text: [TERMS[id].en.explanation, TERMS[id].zh.explanation],
    })),
    // A command's name runs words together, as `ZRANGE` does.
    commands: rank(
      query,
      commands,
      ({ name, summary }) => ({ names: [name], text: [summary.en, summary.zh] }),
      true,
    ),
  };
}
