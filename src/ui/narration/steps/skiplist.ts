/** Searching a skiplist, and splicing nodes in and out. */
import type { StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import type { Narrations } from './narration';
import { insert, range, remove, rescore, reverseRank, searchLine } from './skiplist-code';
import { advance, drop, purpose } from './skiplist-search';
import { count, n, q, score } from './words';

const nodeEn = (member: string | null): string => (member === null ? 'the header' : q(member));
const nodeZh = (member: string | null): string => (member === null ? '表头' : q(member));

function reached({ goal, member, score: value, rank }: StepVars['skiplist.reach']): Catalogue<string> {
  const en = `${q(member)} (${score(value)})`;
  const zh = `${q(member)}（${score(value)}）`;
  switch (goal) {
    case 'rank':
      return catalogue(
        `Reached ${q(member)}. The spans add up to ${n(rank)}; ZRANK counts from 0, so there its rank is ${n(rank - 1)}.`,
        `到达${q(member)}。一路的跨度加起来是 ${n(rank)}；ZRANK 从 0 数起，所以它的排名是 ${n(rank - 1)}。`,
      );
    case 'byRank':
      return catalogue(
        `The spans add up to ${n(rank)}, so ${en} is the member wanted.`,
        `跨度正好累计到 ${n(rank)}，要找的就是${zh}。`,
      );
    case 'rangeStart':
      return catalogue(`${en} is the first member in the range.`, `${zh}是范围内的第一个成员。`);
    case 'rangeEnd':
      return catalogue(`${en} is the last member in the range.`, `${zh}是范围内的最后一个成员。`);
    default:
      return catalogue(`${en} is the node to take out of the skiplist.`, `要从跳表摘下的就是${zh}。`);
  }
}

export const SKIPLIST: Narrations<'skiplist' | 'rank'> = {
  'rank.reverse': {
    en: (v) =>
      `ZREVRANK counts from the other end. With ${count(v.length, 'member')}, the rank of ${q(v.member)} is ${n(v.length)} − 1 − ${n(v.rank)} = ${n(v.length - 1 - v.rank)}.`,
    zh: (v) =>
      `ZREVRANK 从另一端数起。共 ${n(v.length)} 个成员，所以${q(v.member)}的排名是 ${n(v.length)} − 1 − ${n(v.rank)} = ${n(v.length - 1 - v.rank)}。`,
    code: () => reverseRank('subtract'),
  },
  'skiplist.start': {
    en: (v) =>
      `To ${purpose(v).en}, start at the header, on ${v.level === 1 ? 'its only level' : `its top level (${v.level})`}.`,
    zh: (v) =>
      `要${purpose(v).zh}，先从表头${v.level === 1 ? '仅有的一层' : `的最高层（第 ${v.level} 层）`}出发。`,
    code: (v) => searchLine(v.goal, 'start'),
  },
  'skiplist.advance': {
    en: (v) => advance(v).en,
    zh: (v) => advance(v).zh,
    code: (v) => searchLine(v.goal, 'advance'),
  },
  'skiplist.drop': {
    en: (v) => drop(v).en,
    zh: (v) => drop(v).zh,
    code: (v) => searchLine(v.goal, 'drop'),
  },
  'skiplist.height': {
    en: (v) =>
      `Each coin toss has a 1 in 4 chance of adding a level. ${q(v.member)} ` +
      (v.height === 1 ? 'loses the first toss' : `wins ${count(v.height - 1, 'toss', 'tosses')}`) +
      `, so its node is ${count(v.height, 'level')} high${v.height > v.oldLevel ? ', taller than any other' : ''}.`,
    zh: (v) =>
      `抛硬币决定层高，每次有 1/4 的概率再加一层。${q(v.member)}` +
      (v.height === 1 ? '第一次就没中' : `中了 ${v.height - 1} 次`) +
      `，层高为 ${v.height}${v.height > v.oldLevel ? '，比其他节点都高' : ''}。`,
    code: () => insert('height'),
  },
  'skiplist.link': {
    en: (v) =>
      v.next === null
        ? `Level ${v.level}: link ${q(v.member)} in last, after ${nodeEn(v.previous)}, with a span of ${n(v.spanBefore)}.`
        : `Level ${v.level}: link ${q(v.member)} in between ${nodeEn(v.previous)} and ${q(v.next)}. One link becomes two, with spans ${n(v.spanBefore)} and ${n(v.spanAfter)}.`,
    zh: (v) =>
      v.next === null
        ? `第 ${v.level} 层：把${q(v.member)}接在${nodeZh(v.previous)}之后，跨度为 ${n(v.spanBefore)}，它成了这一层的最后一个。`
        : `第 ${v.level} 层：把${q(v.member)}接到${nodeZh(v.previous)}和${q(v.next)}之间。一条指针变成两条，跨度分别是 ${n(v.spanBefore)} 和 ${n(v.spanAfter)}。`,
    code: () => insert('each', 'link'),
  },
  'skiplist.spans': {
    en: (v) =>
      (v.from === v.to
        ? `On level ${v.from} a link passes over ${q(v.member)}, so its span`
        : `On levels ${v.from} ${v.to === v.from + 1 ? 'and' : 'to'} ${v.to} the links pass over ${q(v.member)}, so each span`) +
      ` ${v.by === 1 ? 'grows' : 'shrinks'} by 1.`,
    zh: (v) =>
      `第 ${v.from === v.to ? v.from : `${v.from} 到 ${v.to}`} 层的指针从${q(v.member)}上方越过，跨度${v.from === v.to ? '' : '各'}${v.by === 1 ? '加' : '减'} 1。`,
    code: (v) => (v.by === 1 ? insert : remove)('spans'),
  },
  'skiplist.backward': {
    en: (v) =>
      `Set the backward pointers: ${q(v.member)} ${v.previous === null ? 'is first, so it has none' : `points back to ${q(v.previous)}`}, ` +
      `and ${v.next === null ? 'it is the new tail' : `${q(v.next)} points back to it`}.`,
    zh: (v) =>
      `设置后退指针：${q(v.member)}${v.previous === null ? '排在最前，后退指针为空' : `指回${q(v.previous)}`}，` +
      `${v.next === null ? '它也是新的尾节点' : `${q(v.next)}指回${q(v.member)}`}。`,
    code: () => insert('backward'),
  },
  'skiplist.unlink': {
    en: (v) =>
      v.next === null
        ? `Level ${v.level}: ${q(v.member)} was last, so the level now ends at ${nodeEn(v.previous)}.`
        : `Level ${v.level}: ${nodeEn(v.previous)} now links past ${q(v.member)} to ${q(v.next)}, with a span of ${n(v.span)}.`,
    zh: (v) =>
      v.next === null
        ? `第 ${v.level} 层：${q(v.member)}原是最后一个，现在这一层到${nodeZh(v.previous)}为止。`
        : `第 ${v.level} 层：${nodeZh(v.previous)}绕过${q(v.member)}，直接指向${q(v.next)}，跨度为 ${n(v.span)}。`,
    code: () => remove('each', 'unlink'),
  },
  'skiplist.removed': {
    en: (v) =>
      `${q(v.member)} is out of the skiplist, which has ${v.length === 0 ? 'no members' : count(v.length, 'member')} left.` +
      (v.level < v.oldLevel
        ? ` It was the tallest node, so the top level falls from ${v.oldLevel} to ${v.level}.`
        : ''),
    zh: (v) =>
      `${q(v.member)}已从跳表摘除，${v.length === 0 ? '跳表空了' : `还剩 ${n(v.length)} 个成员`}。` +
      (v.level < v.oldLevel ? `它原是最高的节点，所以跳表从 ${v.oldLevel} 层降到 ${v.level} 层。` : ''),
    code: () => remove('backward', 'free'),
  },
  'skiplist.rescore': {
    en: (v) =>
      `${q(v.member)} goes from ${score(v.from)} to ${score(v.to)}. ` +
      (v.inPlace
        ? 'That keeps it in order, so only the score is rewritten.'
        : 'That is not strictly between its neighbours, so it is taken out and inserted anew.'),
    zh: (v) =>
      `${q(v.member)}的分值从 ${score(v.from)} 变为 ${score(v.to)}，` +
      (v.inPlace ? '顺序不受影响，原地改写即可。' : '不再严格介于前后节点之间，所以要先摘下，再重新插入。'),
    code: (v) => (v.inPlace ? rescore('fits', 'overwrite') : rescore('reinsert')),
  },
  'skiplist.reach': {
    en: (v) => reached(v).en,
    zh: (v) => reached(v).zh,
    code: (v) => searchLine(v.goal, 'reach'),
  },
  'skiplist.walk': {
    en: (v) =>
      `Take ${q(v.member)} (${score(v.score)}), walking ${v.backward ? 'along the backward pointers' : 'along level 1'}.`,
    zh: (v) => `沿${v.backward ? '后退指针' : '第 1 层'}逐个走，取出${q(v.member)}（${score(v.score)}）。`,
    code: (v) => range('take', v.backward ? 'backward' : 'forward'),
  },
};
