import { type Narrations, algorithm } from './narration';
import { bytes, count, n, q } from './words';

const add = algorithm('listInsertNode', 'adlist.c', {
  object: ['make an object for the item', '为元素创建对象'],
  node: ['allocate a node that points to it', '分配一个指向它的节点'],
  link: ['point its neighbours to the node', '让前后节点指向这个节点'],
});

const walk = algorithm('listNext', 'adlist.c', {
  start: ['start at one end', '从一端出发'],
  hop: ['follow one pointer for each item', '每经过一个元素，跟一次指针'],
});

const remove = algorithm('listDelNode', 'adlist.c', {
  unlink: ['link its neighbours to each other', '让前后两个节点直接相连'],
  free: ['free the node and its object', '释放节点和它的对象'],
});

export const LINKED: Narrations<'linked'> = {
  'linked.link': {
    en: (v) =>
      `Link in a ${v.nodeBytes}-byte node for ${q(v.element)}, which ${v.itemBytes === 0 ? 'is a shared integer' : `takes ${bytes(v.itemBytes)} more as an object`}. No other item moves.`,
    zh: (v) =>
      `为${q(v.element)}接入一个 ${v.nodeBytes} 字节的节点，${v.itemBytes === 0 ? '元素本身是共享整数' : `元素对象另占 ${n(v.itemBytes)} 字节`}。其他元素都不用挪动。`,
    code: () => add('object', 'node', 'link'),
  },
  'linked.hop': {
    en: (v) => `After ${count(v.hops, 'pointer')} the walk is at ${q(v.element)}, index ${v.index}.`,
    zh: (v) => `跟了 ${n(v.hops)} 次指针，走到下标 ${v.index} 处的${q(v.element)}。`,
    code: () => walk('hop'),
  },
  'linked.unlink': {
    en: (v) => `Unlink the node of ${q(v.element)} and free it. No other item moves.`,
    zh: (v) => `摘下${q(v.element)}的节点并释放。其他元素都不用挪动。`,
    code: () => remove('unlink', 'free'),
  },
};
