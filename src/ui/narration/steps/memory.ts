/** Giving memory back: on the background thread, and by defragmentation. */
import { EVICT } from './memory-eviction';
import { EXPIRE } from './memory-expiry';
import { algorithm, type Narrations } from './narration';
import { bytes, count, n, q } from './words';

const free = algorithm('freeObjAsync', 'lazyfree.c', {
  effort: ['count the value’s pieces', '数一数值由多少块组成'],
  queue: ['above 64: queue it for the thread', '超过 64：交给后台线程'],
  now: ['else free it now', '否则当场释放'],
});

const empty = algorithm('emptyDbAsync', 'lazyfree.c', {
  swap: ['give the database two empty dicts', '给数据库换上两个空字典'],
  queue: ['queue the old ones for the thread', '把旧字典交给后台线程'],
});

const defrag = algorithm('activeDefragCycle', 'defrag.c', {
  start: ['if slabs have too many holes:', '如果 slab 里的空洞太多：'],
  scan: ['  scan the keys from the cursor', '  从游标处继续扫描键'],
  hint: ['  for a block in a sparse slab:', '  对稀疏 slab 里的每一块：'],
  move: ['    copy it, and free the old one', '    复制到别处，释放原位置'],
  time: ['  stop when the time is used up', '  时间用完就停'],
});

export const MEMORY: Narrations<'expire' | 'evict' | 'lfu' | 'lazyfree' | 'defrag'> = {
  ...EXPIRE,
  ...EVICT,
  'lazyfree.small': {
    en: (v) =>
      `The value of ${q(v.key)} counts as ${count(v.effort, 'piece')}. Up to ${v.threshold}, freeing it at once is cheaper than handing it to the background thread.`,
    zh: (v) =>
      `${q(v.key)}的值只算 ${n(v.effort)} 块。不超过 ${v.threshold} 块时，当场释放比交给后台线程更省事。`,
    code: () => free('effort', 'now'),
  },
  'lazyfree.value': {
    en: (v) =>
      `The value of ${q(v.key)} has ${count(v.effort, 'piece')}, more than ${v.threshold}, so it goes to the background thread. Its ${bytes(v.bytes)} or so come back while other commands run.`,
    zh: (v) =>
      `${q(v.key)}的值有 ${n(v.effort)} 块，超过 ${v.threshold}，于是交给后台线程。约 ${n(v.bytes)} 字节会在其他命令执行的同时陆续释放。`,
    code: () => free('effort', 'queue'),
  },
  'lazyfree.database': {
    en: (v) =>
      `Database ${v.db} is empty at once. Its old tables, with ${count(v.keys, 'key')}, go to the background thread.`,
    zh: (v) => `${v.db} 号数据库立刻变空。旧的哈希表连同 ${n(v.keys)} 个键，都交给后台线程释放。`,
    code: () => empty('swap', 'queue'),
  },
  'defrag.start': {
    en: (v) =>
      `Holes in slabs take ${bytes(v.bytes)}, ${n(v.percent)}% on top of what is in use. Defragmentation may spend ${v.cpuPercent}% of this tick.`,
    zh: (v) =>
      `slab 里的空洞共 ${n(v.bytes)} 字节，相当于已用内存的 ${n(v.percent)}%。碎片整理可以占用这个周期 ${v.cpuPercent}% 的时间。`,
    code: () => defrag('start', 'scan'),
  },
  'defrag.move': {
    en: (v) =>
      `A ${n(v.size)}-byte block of ${q(v.key)} moves out of a slab with ${v.used} of ${v.regions} regions in use, into the one being filled.${v.used === 1 ? ' The old slab is now empty, and its pages are free.' : ''}`,
    zh: (v) =>
      `${q(v.key)}的一个 ${n(v.size)} 字节的块搬进了正在填充的 slab；原来那个 ${v.regions} 格里只用了 ${v.used} 格。${v.used === 1 ? '现在它空了，内存页随之释放。' : ''}`,
    code: () => defrag('hint', 'move'),
  },
  'defrag.rest': {
    en: (v) =>
      `This tick moved ${count(v.moved, 'block')}, and holes are at ${n(v.percent)}%. ${v.finished ? 'The scan is complete.' : 'The next tick goes on from the cursor.'}`,
    zh: (v) =>
      `这个周期搬动了 ${n(v.moved)} 块，空洞比例现为 ${n(v.percent)}%。${v.finished ? '这一遍扫描完成了。' : '下个周期从游标处继续。'}`,
    code: () => defrag('time'),
  },
};
