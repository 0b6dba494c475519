import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const skiplistText = catalogue(
  {
    name: 'skiplist',
    hint: 'A number on a link is its span: how many members it moves past.',
    followed: 'Spans followed: ',
    hidden: (links: number) => ` (${plural(links, 'link')} not drawn)`,
    head: 'head',
    header: 'The header holds no member. Every search starts here, on the top level.',
    coin: 'coin, 1 in 4 to go up:',
    height: (height: number) => `height ${height}`,
    more: (n: number) => `${plural(n, 'member')} not shown`,
    score: 'Its score. Members are in order of score, then of name.',
    levels: 'Its height: the levels that it is linked on, drawn by chance when it was added.',
    block: (bytes: number) => `A node of ${bytes} bytes: 24, and 16 for each level.`,
    update: (level: number, rank: number | undefined) =>
      `The search left level ${level} here${rank === undefined ? '' : `, at rank ${count(rank)}`}.`,
  },
  {
    name: '跳表',
    hint: '箭头上的数字是跨度：这一步越过了几个成员。',
    followed: '走过的跨度：',
    hidden: (links) => `（${count(links)} 条未画出的指针）`,
    head: '表头',
    header: '表头不保存成员。每次查找都从它的最高层开始。',
    coin: '抛硬币，1/4 概率加一层：',
    height: (height) => `层高 ${height}`,
    more: (n) => `省略 ${count(n)} 个成员`,
    score: '它的分值。成员按分值排序，分值相同再按名字。',
    levels: '它的层高，在插入时随机决定。',
    block: (bytes) => `节点占 ${bytes} 字节：固定 24 字节，每层再加 16 字节。`,
    update: (level, rank) =>
      `查找在这里离开第 ${level} 层${rank === undefined ? '' : `，此时排名为 ${count(rank)}`}。`,
  },
);

export type SkiplistText = typeof skiplistText.en;
