/** Why a skiplist search moves right or drops a level. */
import type { SkiplistGoal, StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { n, q, score } from './words';

type Comparison = StepVars['skiplist.advance'];

/** A range's bound as it was typed: `20`, `(20`, `[b`, `(b`, `-` or `+`. */
function bound(typed: string): Catalogue<string> {
  const rest = typed.replace(/^[([]/, '');
  const isNumber = /^[-+]?(inf|\d[\d.e+-]*|\.\d+)?$/i.test(rest) && rest !== '' && !typed.startsWith('[');
  const en = isNumber ? rest : q(rest);
  const zh = isNumber ? ` ${rest}` : q(rest);
  return typed.startsWith('(') ? catalogue(`${en} (exclusive)`, `${zh}（不含）`) : catalogue(en, zh);
}

/** What a search is for, as the object of "To …". */
export function purpose({ goal, target, member }: StepVars['skiplist.start']): Catalogue<string> {
  const who = q(member ?? '');
  const limit = bound(target);
  const purposes: Record<SkiplistGoal, Catalogue<string>> = {
    insert: catalogue(`find the place for ${who} (${target})`, `为${who}（${target}）找位置`),
    delete: catalogue(`find the links that lead to ${who} (${target})`, `找出指向${who}（${target}）的指针`),
    rescore: catalogue(`find ${who} by its old score, ${target}`, `按旧分值 ${target} 找到${who}`),
    rank: catalogue(`add up the rank of ${who} (${target})`, `算出${who}（${target}）的排名`),
    byRank: catalogue(`reach rank ${target}, counting from 1`, `找到排名第 ${target} 的成员（从 1 数起）`),
    rangeStart: catalogue(
      `find the start of the range from ${limit.en}`,
      `找到范围的起点，即下界${limit.zh}`,
    ),
    rangeEnd: catalogue(`find the end of the range up to ${limit.en}`, `找到范围的终点，即上界${limit.zh}`),
  };
  return purposes[goal];
}

function againstBound(v: Comparison, next: string, moves: boolean): Catalogue<string> {
  const value = v.by === 'score' ? score(v.nextScore ?? 0) : null;
  const en = value === null ? next : `${next} (${value})`;
  const zh = value === null ? next : `${next}（${value}）`;
  const limit = bound(v.target);
  if (v.goal === 'rangeStart') {
    return moves
      ? catalogue(`${en} falls short of the lower bound ${limit.en}`, `${zh}还没到下界${limit.zh}`)
      : catalogue(`${en} meets the lower bound ${limit.en}`, `${zh}已满足下界${limit.zh}`);
  }
  return moves
    ? catalogue(`${en} is within the upper bound ${limit.en}`, `${zh}没超出上界${limit.zh}`)
    : catalogue(`${en} is past the upper bound ${limit.en}`, `${zh}超出了上界${limit.zh}`);
}

/** What the comparison showed. */
function finding(v: Comparison, moves: boolean): Catalogue<string> {
  if (v.next === null) return catalogue('there is no next node', '后面没有节点了');
  const next = q(v.next);
  if (v.by === 'rank') {
    // A search for the start of a range stops just short of it.
    const [within, beyond] = v.goal === 'byRank' ? '≤>' : '<≥';
    const sum = `${moves ? v.rank - v.span : v.rank} + ${v.span} ${moves ? within : beyond} ${v.target}`;
    return catalogue(`rank plus span is ${sum}`, `排名加跨度 ${sum}`);
  }
  if (v.goal === 'rangeStart' || v.goal === 'rangeEnd') return againstBound(v, next, moves);
  if (v.by === 'score') {
    const order = `${score(v.nextScore ?? 0)} ${moves ? '<' : '>'} ${v.target}`;
    return moves
      ? catalogue(order, order)
      : catalogue(`${next} is too far (${order})`, `再走到${next}就过头了（${order}）`);
  }
  if (v.next === v.member) return catalogue(`the next node is ${next} itself`, `下一个节点正是${next}`);
  const member = q(v.member ?? '');
  return catalogue(
    `the scores tie and ${next} sorts ${moves ? 'before' : 'after'} ${member}`,
    `分值相同，而${next}按字节序排在${member}${moves ? '之前' : '之后'}`,
  );
}

export function advance(v: Comparison): Catalogue<string> {
  const { en, zh } = finding(v, true);
  const next = q(v.next ?? '');
  const named = en.includes(next);
  const counts = v.goal === 'rank';
  return catalogue(
    `Level ${v.level}: ${en}, so move to ${named ? 'it' : next}.${counts ? ` The span of ${n(v.span)} brings the rank to ${n(v.rank)}.` : ''}`,
    `第 ${v.level} 层：${zh}，${named ? '走过去' : `前进到${next}`}。${counts ? `加上跨度 ${n(v.span)}，排名累计为 ${n(v.rank)}。` : ''}`,
  );
}

export function drop(v: StepVars['skiplist.drop']): Catalogue<string> {
  const { en, zh } = finding(v, false);
  const at = v.at === null ? catalogue('the header', '表头') : catalogue(q(v.at), q(v.at));
  return v.level === 1
    ? catalogue(`Level 1: ${en}, so the search ends at ${at.en}.`, `第 1 层：${zh}，查找停在${at.zh}。`)
    : catalogue(
        `Level ${v.level}: ${en}, so stay at ${at.en} and drop a level.`,
        `第 ${v.level} 层：${zh}，所以留在${at.zh}，下降一层。`,
      );
}
