/** A quicklist's nodes fill, split, merge and are compressed. */
import type { StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { bytes, count, n } from './words';

const push = algorithm('quicklistPush', 'quicklist.c', {
  fits: ['if the node at that end has room:', '如果那一端的节点还有空间：'],
  add: ['  add the item to its listpack', '  把元素加入它的 listpack'],
  full: ['else:', '否则：'],
  node: ['  put the item in a new node', '  新建节点来放这个元素'],
  link: ['  link that in at the end', '  把新节点接到那一端'],
});

const insert = algorithm('_quicklistInsert', 'quicklist.c', {
  here: ['if this node has room: add it here', '本节点有空间：就放在这里'],
  full: ['else, at the edge of the node:', '否则，如果插在节点边上：'],
  neighbour: ['  use the neighbour if it has room', '  相邻节点有空间就放过去'],
  node: ['  or else link in a new node', '  不然就新建一个节点'],
  split: ['else split the node at that place', '否则在插入处把节点拆开'],
  merge: ['  add the item; try to merge nodes', '  加入元素，再尝试合并节点'],
});

const locate = algorithm('quicklistGetIteratorAtIdx', 'quicklist.c', {
  start: ['start from the nearer end', '从较近的一端出发'],
  loop: ['while the index is past this node:', '当下标不在本节点内：'],
  skip: ['  skip the node by its count', '  按元素数跳过整个节点'],
  seek: ['walk its listpack to the item', '在它的 listpack 里走到该元素'],
});

const merge = algorithm('_quicklistMergeNodes', 'quicklist.c', {
  each: ['for nearby pairs of nodes:', '对附近每一对相邻节点：'],
  fits: ['  if both would fit in one:', '  如果一个节点就装得下：'],
  join: ['    join their listpacks', '    拼接两个 listpack'],
  free: ['    free the emptied node', '    释放空出来的节点'],
});

const drop = algorithm('__quicklistDelNode', 'quicklist.c', {
  unlink: ['link its neighbours to each other', '让前后两个节点直接相连'],
  depth: ['keep the ends uncompressed', '保证两端的节点不被压缩'],
  free: ['free its listpack and the node', '释放它的 listpack 和节点'],
});

const compress = algorithm('__quicklistCompress', 'quicklist.c', {
  ends: ['near an end, or about to be used:', '靠近两端，或马上要用的节点：'],
  decompress: ['  decompress the node', '  解压'],
  inner: ['deeper in, and 48 bytes or more:', '更靠中间、至少 48 字节的节点：'],
  compress: ['  compress it, if LZF saves enough', '  LZF 省得够多就压缩'],
});

const NODES = {
  head: catalogue('The head node', '头节点'),
  tail: catalogue('The tail node', '尾节点'),
  here: catalogue('This node', '这个节点'),
  next: catalogue('The next node', '后一个节点'),
  previous: catalogue('The previous node', '前一个节点'),
};

function fill(v: StepVars['quicklist.fits']): Catalogue<string> {
  const { en, zh } = NODES[v.where];
  return v.unit === 'entries'
    ? catalogue(
        `${en} holds ${count(v.count, 'item')}, and the limit is ${n(v.limit)}`,
        `${zh}有 ${n(v.count)} 个元素，上限是 ${n(v.limit)} 个`,
      )
    : catalogue(
        `${en} has used ${n(v.bytes)} of its ${bytes(v.limit)}, and the item has ${n(v.itemBytes)}`,
        `${zh}已用 ${n(v.bytes)} 字节，上限是 ${n(v.limit)} 字节，新元素有 ${n(v.itemBytes)} 字节`,
      );
}

const atEnd = (where: string): boolean => where === 'head' || where === 'tail';
const END_ZH = { head: '表头', tail: '表尾' };

export const QUICKLIST: Narrations<'quicklist'> = {
  'quicklist.fits': {
    en: (v) => `${fill(v).en}, so there is room.`,
    zh: (v) => `${fill(v).zh}，还放得下。`,
    code: (v) => (atEnd(v.where) ? push('fits', 'add') : insert(v.where === 'here' ? 'here' : 'neighbour')),
  },
  'quicklist.full': {
    en: (v) => `${fill(v).en}, so there is no room${v.unit === 'bytes' ? ' for it and its overhead' : ''}.`,
    zh: (v) => `${fill(v).zh}，${v.unit === 'bytes' ? '算上额外开销就' : ''}放不下了。`,
    code: (v) => (atEnd(v.where) ? push('full') : insert('full')),
  },
  'quicklist.newNode': {
    en: (v) =>
      v.nodes === 1
        ? 'The quicklist gets its first node, with a listpack to hold the items.'
        : `Link in a new node ${v.where === 'between' ? 'between two others' : `at the ${v.where}`}, with a listpack of its own. That makes ${n(v.nodes)} nodes.`,
    zh: (v) =>
      v.nodes === 1
        ? '为 quicklist 建立第一个节点，元素就放在它的 listpack 里。'
        : `在${v.where === 'between' ? '两个节点之间' : END_ZH[v.where]}接入一个新节点，它有自己的 listpack。现在共有 ${n(v.nodes)} 个节点。`,
    code: (v) => (atEnd(v.where) ? push('node', 'link') : insert('node')),
  },
  'quicklist.skip': {
    en: (v) =>
      `Coming from the ${v.from}, index ${v.index} lies beyond this node, so skip the node and its ${count(v.count, 'item')} in one hop.`,
    zh: (v) =>
      `从${END_ZH[v.from]}数过来，下标 ${v.index} 不在这个节点里，一步跳过它的 ${n(v.count)} 个元素。`,
    code: () => locate('loop', 'skip'),
  },
  'quicklist.locate': {
    en: (v) =>
      `Index ${v.index} is in this node: item ${n(v.position + 1)} of the ${n(v.count)} in its listpack.`,
    zh: (v) =>
      `下标 ${v.index} 就在这个节点里：它的 listpack 有 ${n(v.count)} 个元素，要找的是第 ${n(v.position + 1)} 个。`,
    code: () => locate('seek'),
  },
  'quicklist.split': {
    en: (v) =>
      `Split the full node where the new item belongs: ${count(v.left, 'item')} on the left and ${n(v.right)} on the right.`,
    zh: (v) => `在插入位置把装满的节点一分为二：左边 ${n(v.left)} 个元素，右边 ${n(v.right)} 个。`,
    code: () => insert('split'),
  },
  'quicklist.mergeable': {
    en: (v) =>
      `These neighbours hold ${count(v.left, 'item')} and ${count(v.right, 'item')}, which would fit in one node.`,
    zh: (v) => `这两个相邻节点分别有 ${n(v.left)} 个和 ${n(v.right)} 个元素，一个节点就装得下。`,
    code: () => merge('fits'),
  },
  'quicklist.merge': {
    en: (v) =>
      `Merge the two into one listpack of ${count(v.count, 'item')} (${bytes(v.bytes)}), which leaves ${count(v.nodes, 'node')}.`,
    zh: (v) =>
      `把两个节点合并成一个 listpack（${n(v.count)} 个元素，${n(v.bytes)} 字节），还剩 ${n(v.nodes)} 个节点。`,
    code: () => merge('join', 'free'),
  },
  'quicklist.dropNode': {
    en: (v) => {
      if (v.count === 0) return 'This node is empty now, so it is unlinked and freed.';
      return v.count === 1
        ? 'This node’s only item is going, so the whole node is unlinked and freed.'
        : `${v.count === 2 ? 'Both' : `All ${n(v.count)}`} items of this node are going, so it is unlinked and freed whole.`;
    },
    zh: (v) =>
      v.count === 0
        ? '这个节点已经空了，把它摘下并释放。'
        : `这个节点${v.count === 1 ? '仅有的元素' : `的 ${n(v.count)} 个元素都`}要删除，所以把整个节点摘下并释放。`,
    code: () => drop('unlink', 'free'),
  },
  'quicklist.compress': {
    en: (v) =>
      `Only ${count(v.depth, 'node')} at each end must stay ready for use, so LZF squeezes this one from ${n(v.bytes)} to ${bytes(v.compressed)}.`,
    zh: (v) =>
      `两端各留 ${n(v.depth)} 个节点不压缩，这个节点在中间，用 LZF 把它从 ${n(v.bytes)} 字节压到 ${n(v.compressed)} 字节。`,
    code: () => compress('inner', 'compress'),
  },
  'quicklist.decompress': {
    en: (v) =>
      `A compressed node cannot be read, so LZF expands this one from ${n(v.compressed)} back to ${bytes(v.bytes)}.`,
    zh: (v) =>
      `压缩着的节点没法直接读写，所以用 LZF 把它从 ${n(v.compressed)} 字节解压回 ${n(v.bytes)} 字节。`,
    code: () => compress('ends', 'decompress'),
  },
};
