import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const quicklistText = catalogue(
  {
    name: 'quicklist',
    summary: (nodes: number, limit: string, packed: string) =>
      `${plural(nodes, 'node')} · a node holds a ${packed} of up to ${limit}`,
    items: (n: number) => plural(n, 'item'),
    depth: (n: number) => `LZF on all but ${n} at each end`,
    head: 'head',
    tail: 'tail',
    node: (index: number) => `node ${count(index)}`,
    moreNodes: (n: number) => `${plural(n, 'node')} not shown`,
    moreItems: (n: number) => `${plural(n, 'item')} not shown`,
    tip: {
      count: 'Items in this node.',
      bytes: (packed: string) => `The size of its ${packed}.`,
      compressed: 'What LZF has packed that into. It is unpacked whenever it is used.',
      block: (bytes: number) => `A quicklistNode of ${bytes} bytes, with prev and next pointers.`,
      open: 'Click or press Enter to see its bytes.',
      close: 'Click or press Enter to hide its bytes.',
    },
  },
  {
    name: 'quicklist',
    summary: (nodes, limit, packed) => `${count(nodes)} 个节点，每个节点是一个 ${packed}，上限 ${limit}`,
    items: (n) => `${count(n)} 项`,
    depth: (n) => `两端各 ${n} 个节点不压缩`,
    head: '头',
    tail: '尾',
    node: (index) => `节点 ${count(index)}`,
    moreNodes: (n) => `省略 ${count(n)} 个节点`,
    moreItems: (n) => `省略 ${count(n)} 个元素`,
    tip: {
      count: '这个节点里的元素个数。',
      bytes: (packed) => `它的 ${packed} 的大小。`,
      compressed: 'LZF 压缩后的大小。每次用到时都要先解压。',
      block: (bytes) => `一个 ${bytes} 字节的 quicklistNode，带 prev 和 next 指针。`,
      open: '点击或按回车查看它的字节。',
      close: '点击或按回车收起它的字节。',
    },
  },
);

export type QuicklistText = typeof quicklistText.en;
