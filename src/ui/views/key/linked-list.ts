/** A linked list: a row of nodes, each above the object that it points to. */
import type { LinkedListFrame, LinkedNodeFrame } from '../../../world/api';
import { address, byteSize, count, plural, shortCount } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import {
  box,
  caption,
  clamp,
  type Drawing,
  enclose,
  isGap,
  type Item,
  type Link,
  type Options,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { catalogue } from '../../kit/text/language';

const TEXT = catalogue(
  {
    name: 'linked list',
    summary: (n: number) => `${plural(n, 'node')} · as in Redis 3.0 and earlier`,
    head: 'head',
    tail: 'tail',
    node: 'Three pointers: prev, next and the item.',
    data: 'The item itself.',
    object: 'Its string object: a header, the text, and rounding.',
    shared: 'shared',
    more: (n: number) => `${plural(n, 'node')} not shown`,
  },
  {
    name: '双向链表',
    summary: (n) => `${count(n)} 个节点 · Redis 3.0 及以前的做法`,
    head: '头',
    tail: '尾',
    node: '三个指针：prev、next，以及指向元素的指针。',
    data: '元素本身。',
    object: '它的字符串对象：对象头、内容，再加上取整。',
    shared: '共享',
    more: (n) => `省略 ${count(n)} 个节点`,
  },
);

const TOP = 24;
const HEIGHT = 42;
const DROP = 26;
const LINK = 24;
const GAP_WIDTH = 38;

function nodeItems(node: LinkedNodeFrame, x: number, width: number, total: number, options: Options): Item[] {
  const text = TEXT[options.language];
  const { id, index, block, itemBytes, mark } = node;
  const ends = [index === 0 && text.head, index === total - 1 && text.tail].filter(Boolean);
  const heading = ends.join(' · ') || `#${index}`;
  const object = itemBytes === 0 ? text.shared : byteSize(itemBytes);
  return [
    {
      ...box(id, { x, y: TOP, width, height: HEIGHT }, mark ?? 'structure', [
        [{ text: heading, font: 'title' }],
        [{ text: byteSize(block.allocated), font: 'small' }],
      ]),
      mark,
      tip: {
        heading,
        rows: [{ code: byteSize(block.size), tone: 'structure', meaning: text.node }],
        note: options.details ? address(block) : undefined,
      },
      data: { kind: 'node', id, index },
    },
    {
      ...box(`item:${id}`, { x, y: TOP + HEIGHT + DROP, width, height: HEIGHT }, mark ?? 'plain', [
        [{ text: cut(node.text, width - 10, 'code'), font: 'code' }],
        [{ text: object, font: 'small' }],
      ]),
      tip: {
        heading: node.text,
        rows: [
          { code: byteSize(node.length), meaning: text.data },
          { code: object, tone: 'structure', meaning: text.object },
        ],
      },
      data: { kind: 'item', id, node: id, text: node.text },
    },
  ];
}

export function layoutLinkedList(frame: LinkedListFrame, options: Options): Drawing {
  const text = TEXT[options.language];
  const shown = withoutGaps(frame.nodes).length;
  const taken = (frame.nodes.length - shown) * GAP_WIDTH + (frame.nodes.length - 1) * LINK;
  const nodeWidth = clamp((options.width - taken) / Math.max(1, shown), 68, 110);
  const items = [
    caption('title', 0, 1, [
      { text: text.name, font: 'title' },
      { text: `  ${text.summary(frame.count)}`, font: 'note' },
    ]),
  ];
  const links: Link[] = [];
  const y = TOP + HEIGHT / 2;
  let x = 0;
  for (const node of frame.nodes) {
    const width = isGap(node) ? GAP_WIDTH : nodeWidth;
    // prettier-ignore
    if (x > 0) links.push(
      { id: `next:${node.id}`, points: [[x - LINK, y - 6], [x, y - 6]], data: { kind: 'next' } },
      { id: `prev:${node.id}`, points: [[x, y + 6], [x - LINK, y + 6]], dashed: true, data: { kind: 'prev' } },
    );
    if (isGap(node)) {
      const label = { text: `+${shortCount(node.count)}`, font: 'small' } as const;
      const gap = box(`gap:${node.id}`, { x, y: TOP, width, height: HEIGHT }, 'empty', [[label]]);
      items.push({ ...gap, title: text.more(node.count), data: { kind: 'gap', count: node.count } });
    } else {
      items.push(...nodeItems(node, x, width, frame.count, options));
      const [middle, bottom] = [x + width / 2, TOP + HEIGHT];
      // prettier-ignore
      links.push({ id: `value:${node.id}`, points: [[middle, bottom], [middle, bottom + DROP]] });
    }
    x += width + LINK;
  }
  return enclose(items, links);
}
