/** Pseudo-code for the skiplist's functions, which all begin with the same kind of search. */
import type { SkiplistGoal } from '../../../world/api';
import { algorithm, type Place } from './narration';

type Line = [en: string, zh: string];

const start: Line = ['for each level, from the top:', '从最高层起，对每一层：'];
const advance: Line = ['  move while next < (score, member)', '  下一个 < (分值, 成员) 就前进'];
const remember: Line = ['  note the node in update[]', '  把当前节点记入 update[]'];
const down: Line = ['  drop a level', '  下降一层'];

export const insert = algorithm('zslInsert', 't_zset.c', {
  start,
  advance,
  drop: ['  note update[] and rank[]', '  记下 update[] 和 rank[]'],
  height: ['height = 1 + tosses won (1 in 4)', '层高 = 1 + 连中次数（概率 1/4）'],
  each: ['for each level up to height:', '对层高以内的每一层：'],
  link: ['  splice it in, split the span', '  接入新节点，拆分跨度'],
  spans: ['add 1 to the spans above it', '更高各层的跨度加 1'],
  backward: ['set the backward pointers', '设置后退指针'],
});

export const remove = algorithm('zslDelete', 't_zset.c', {
  start,
  advance,
  drop: remember,
  each: ['for each level of the node:', '对该节点所在的每一层：'],
  unlink: ['  link around it, join the spans', '  绕过它，合并跨度'],
  spans: ['take 1 from the spans above it', '更高各层的跨度减 1'],
  backward: ['mend the backward pointer', '修正后退指针'],
  free: ['drop empty levels; free the node', '去掉空了的层，释放节点'],
});

export const rescore = algorithm('zslUpdateScore', 't_zset.c', {
  start,
  advance,
  drop: remember,
  fits: ['if still between its neighbours:', '如果新分值仍在前后节点之间：'],
  overwrite: ['  overwrite the score', '  原地改写分值'],
  reinsert: ['else delete it and insert it anew', '否则先删除，再重新插入'],
});

export const range = algorithm('genericZrangebyscoreCommand', 't_zset.c', {
  find: ['find one end of the range', '找到范围的一端'],
  loop: ['while in range:', '只要还在范围内：'],
  take: ['  take the member', '  取出这个成员'],
  forward: ['  follow level 1,', '  沿第 1 层前进，'],
  backward: ['  or backward if in reverse', '  逆序时沿后退指针走'],
});

export const reverseRank = algorithm('zsetRank', 't_zset.c', {
  find: ['find the rank from the lowest', '求出从低到高的排名'],
  subtract: ['in reverse: length − 1 − rank', '逆序时：长度 − 1 − 排名'],
});

const rank = algorithm('zslGetRank', 't_zset.c', {
  start,
  advance: ['  while next ≤ (score, member):', '  当下一个 ≤ (分值, 成员)：'],
  sum: ['    rank += span, and move', '    排名 += 跨度，并前进'],
  reach: ['  if this is the member: done', '  正是该成员：结束'],
  drop: down,
});

const byRank = algorithm('zslGetElementByRank', 't_zset.c', {
  start,
  advance: ['  while rank + span ≤ target:', '  当排名 + 跨度 ≤ 目标：'],
  sum: ['    rank += span, and move', '    排名 += 跨度，并前进'],
  reach: ['  if rank = target: done', '  排名 = 目标：结束'],
  drop: down,
});

const rangeStart = algorithm('zslFirstInRange', 't_zset.c', {
  start,
  advance: ['  move while next is below range', '  下一个还没进入范围就前进'],
  drop: down,
  reach: ['the next node is the first in range', '下一个节点就是范围的起点'],
});

const rangeEnd = algorithm('zslLastInRange', 't_zset.c', {
  start,
  advance: ['  move while next is not past range', '  下一个没超出范围就前进'],
  drop: down,
  reach: ['this node is the last in range', '当前节点就是范围的终点'],
});

const LOOKUPS = { rank, byRank, rangeStart, rangeEnd };
const CHANGES = { insert, delete: remove, rescore };

export function searchLine(goal: SkiplistGoal, line: 'start' | 'advance' | 'drop' | 'reach'): Place {
  if (goal === 'insert' || goal === 'delete' || goal === 'rescore') {
    return line === 'reach' ? remove('each') : CHANGES[goal](line);
  }
  return line === 'advance' && (goal === 'rank' || goal === 'byRank')
    ? LOOKUPS[goal]('advance', 'sum')
    : LOOKUPS[goal](line);
}
