/** Valkey's hash table: its own steps, and other words for those that it shares with the dict. */
import type { Step, StepKind } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { bucketOf } from './dict';
import { algorithm, type Narration, type Narrations } from './narration';
import { binary, capital, count, dictOf, entries, n, q, tableOf } from './words';

const FILE = 'hashtable.c';
const SLOTS = 7;

const find = algorithm('findBucket', FILE, {
  rehash: ['if rehashing: move one bucket', '正在 rehash：先搬一个桶'],
  hash: ['bucket = hash & (buckets − 1)', '桶 = 哈希值 & (桶数 − 1)'],
  each: ['in it, and then in each child:', '先查这个桶，再查各级子桶：'],
  match: ['  compare all hash bytes at once', '  一次比较全部哈希字节'],
  read: ['  where one matches, read the key:', '  哪个相同，就去读那个键：'],
  found: ['    same key: found', '    键相同：找到了'],
  absent: ['not found', '没找到'],
});

const insert = algorithm('insert', FILE, {
  table: ['use table 1 if rehashing, else 0', 'rehash 时用表 1，否则用表 0'],
  full: ['while the bucket is full:', '只要桶是满的：'],
  chain: ['  give it a child, if it has none', '  没有子桶就分配一个'],
  down: ['  go on to the child', '  转到子桶'],
  put: ['fill its first free slot', '占用第一个空位'],
  mark: ['set hash byte and presence bit', '写入哈希字节，置上占用位'],
});

const pop = algorithm('hashtablePop', FILE, {
  clear: ['clear the entry’s presence bit', '清除这个元素的占用位'],
  chained: ['if the bucket has a child:', '如果这个桶有子桶：'],
  fill: ['  fill the hole from the last one', '  从最后一个子桶取元素补位'],
  prune: ['  free that, if it has 0 or 1 left', '  它最多剩 1 个元素就释放'],
});

const resize = algorithm('resize', FILE, {
  when: ['when full, or at most 13% full:', '位置用满，或只用了 13% 以下：'],
  size: ['  buckets = 2ⁿ ≥ entries × 5 / 32', '  桶数 = 2ⁿ ≥ 元素数 × 5 / 32'],
  first: ['  with no table yet, that is all', '  原来没有表，就到此为止'],
  start: ['  else rehash into it, from 0', '  否则从 0 号桶开始 rehash'],
});

const reverse = algorithm('abortShrinkIfNeeded', FILE, {
  full: ['if the small table is 500% full:', '如果小表将超过容量的 5 倍：'],
  swap: ['  swap the tables, and start again', '  两张表对调，从头 rehash'],
});

const rehash = algorithm('rehashStep', FILE, {
  skip: ['if shrinking: skip ≤ 10 empty ones', '缩容时：最多跳过 10 个空桶'],
  each: ['for each entry, children’s too:', '对桶和子桶里的每个元素：'],
  move: ['  put it in its bucket of table 1', '  放进表 1 里对应的桶'],
  advance: ['free the children; rehashidx += 1', '释放子桶；rehashidx += 1'],
  done: ['if table 0 is empty, free it', '表 0 搬空了就释放它'],
});

const cron = algorithm('hashtableRehashMicroseconds', FILE, {
  loop: ['until done, or 1 ms has passed:', '直到搬完或用满 1 毫秒：'],
  move: ['  move 128 buckets', '  搬 128 个桶'],
});

const scan = algorithm('hashtableScan', FILE, {
  visit: ['report the cursor’s bucket', '返回游标所指的桶，'],
  children: ['  and all its children', '  连同它的全部子桶'],
  next: ['add 1 to the cursor’s highest bit', '从游标的最高位加 1'],
  end: ['cursor 0 ends the scan', '游标回到 0，遍历结束'],
});

const walk = algorithm('hashtableNext', FILE, {
  each: ['for each bucket and its children:', '对每个桶和它的子桶：'],
  take: ['  take each slot that is in use', '  取出每个已占用位置的元素'],
});

const hex = (tag: number): string => tag.toString(16).padStart(2, '0');
const buckets = (value: number): string => count(value, 'bucket');

function linesRead(step: Step): Catalogue<string> {
  const lines = tableOf(step)?.reads?.length ?? 0;
  return lines === 0
    ? catalogue('', '')
    : catalogue(` The search read ${count(lines, 'cache line')}.`, `这次查找读了 ${lines} 个缓存行。`);
}

export const BUCKET: Narrations<'bucket'> = {
  'bucket.match': {
    en: (v) =>
      (v.depth > 0 ? 'Go on to the child bucket. ' : '') +
      (v.filled === 0
        ? 'No presence bit is set, so there is nothing to compare.'
        : `The key’s hash byte is ${hex(v.tag)}. ` +
          (v.matches === 0
            ? 'No entry here has that byte, so no key is read.'
            : v.filled === 1
              ? 'The one entry here has it too, so its key is read.'
              : `Of ${v.filled} entries here, ${v.matches} ${v.matches === 1 ? 'has it, so only that key is' : 'have it, so only those keys are'} read.`)),
    zh: (v) =>
      (v.depth > 0 ? '接着查子桶。' : '') +
      (v.filled === 0
        ? '占用位全是 0，没有可比较的元素。'
        : `这个键的哈希字节是 ${hex(v.tag)}。` +
          (v.matches === 0
            ? '桶里没有相同的字节，所以一个键也不用读。'
            : `桶里 ${v.filled} 个元素中有 ${v.matches} 个相同，只有相同的才需要读键。`)),
    code: (v) => (v.depth > 0 ? find('each', 'match') : find('match')),
  },
  'bucket.chain': {
    en: (v, step) =>
      `${capital(bucketOf(v, step).en)} is full. Its last slot now points to a new child bucket, and ${q(v.key)} moves there.`,
    zh: (v, step) =>
      `${bucketOf(v, step).zh}满了。最后一个位置改为指向新分配的子桶，原来的${q(v.key)}挪进子桶。`,
    code: () => insert('full', 'chain'),
  },
  'bucket.fill': {
    en: (v) => `${q(v.key)} moves up from the last child into the free slot, where a search finds it sooner.`,
    zh: (v) => `把${q(v.key)}从最后一个子桶挪到空出的位置，以后能更早找到它。`,
    code: () => pop('chained', 'fill'),
  },
  'bucket.prune': {
    en: (v) =>
      v.moved === null
        ? 'The last child is empty, so its 64 bytes are freed.'
        : `Only ${q(v.moved)} is left in the last child. It takes the slot that pointed there, and the child is freed.`,
    zh: (v) =>
      v.moved === null
        ? '最后一个子桶空了，释放它的 64 字节。'
        : `最后一个子桶只剩${q(v.moved)}。把它挪回原先指向子桶的位置，再释放子桶。`,
    code: () => pop('prune'),
  },
  'bucket.reverse': {
    en: (v, step) =>
      `${capital(dictOf(step).en)} has filled up again while it shrank: ${entries(v.used)} are too many for ${buckets(v.from)}. The rehash turns back to the table of ${n(v.to)}.`,
    zh: (v, step) =>
      `${dictOf(step).zh}在缩容途中又变满了：${n(v.from)} 个桶装不下 ${n(v.used)} 个元素。rehash 掉头，搬回 ${n(v.to)} 个桶的那张表。`,
    code: () => reverse('full', 'swap'),
  },
};

/** Where only `code` is given, the dict's words hold. */
const SHARED: { [K in StepKind]?: Partial<Narration<K>> } = {
  'dict.hash': {
    en: (v, step) =>
      (v.size === 1
        ? `There is only one bucket, so look for ${q(v.key)} in ${bucketOf(v, step).en}.`
        : `The hash of ${q(v.key)} ends in binary ${binary(v.hash, Math.log2(v.size))}, so look in ${bucketOf(v, step).en}.`) +
      ' All 64 bytes come in one cache line.',
    zh: (v, step) =>
      (v.size === 1
        ? `只有一个桶，所以去${bucketOf(v, step).zh}找${q(v.key)}。`
        : `${q(v.key)}的哈希值低 ${Math.log2(v.size)} 位是 ${binary(v.hash, Math.log2(v.size))}，所以去${bucketOf(v, step).zh}找。`) +
      '整个桶 64 字节，正好是一个缓存行。',
    code: () => find('hash'),
  },
  'dict.pass': {
    en: (v) => `${q(v.other)} has the same hash byte, as 1 key in 256 does, but it is not ${q(v.key)}.`,
    zh: (v) => `${q(v.other)}的哈希字节碰巧相同（概率是 1/256），但它不是${q(v.key)}。`,
    code: () => find('read'),
  },
  'dict.found': {
    en: (v, step) => `Found ${q(v.key)} in ${bucketOf(v, step).en}.${linesRead(step).en}`,
    zh: (v, step) => `在${bucketOf(v, step).zh}找到${q(v.key)}。${linesRead(step).zh}`,
    code: () => find('read', 'found'),
  },
  'dict.absent': {
    en: (v, step) => `${q(v.key)} is not in ${dictOf(step).en}.${linesRead(step).en}`,
    zh: (v, step) => `${dictOf(step).zh}里没有${q(v.key)}。${linesRead(step).zh}`,
    code: () => find('absent'),
  },
  'dict.link': {
    en: (v, step) =>
      `${q(v.key)} takes the first free slot in ${bucketOf(v, step).en}, with its hash byte and presence bit. No entry is allocated.`,
    zh: (v, step) =>
      `${q(v.key)}占用${bucketOf(v, step).zh}的第一个空位，同时记下哈希字节和占用位，不用另外分配节点。`,
    code: () => insert('put', 'mark'),
  },
  'dict.unlink': {
    en: (v, step) => `Clear the presence bit of ${q(v.key)} in ${bucketOf(v, step).en}. That frees its slot.`,
    zh: (v, step) => `在${bucketOf(v, step).zh}里清除${q(v.key)}的占用位，这个位置就空出来了。`,
    code: () => pop('clear'),
  },
  'dict.firstTable': {
    en: (v, step) =>
      `${capital(dictOf(step).en)} has no buckets until it needs them. Allocate ${n(v.size)}, with room for ${entries(v.size * SLOTS)}.`,
    zh: (v, step) =>
      `${dictOf(step).zh}要用到时才分配桶。现在分配 ${n(v.size)} 个，能放 ${n(v.size * SLOTS)} 个元素。`,
    code: () => resize('size', 'first'),
  },
  'dict.grow': {
    en: (v, step) =>
      `${capital(dictOf(step).en)} has ${entries(v.used)} for ${n(v.from * SLOTS)} slots${v.used >= v.from * SLOTS ? ', so it is full' : ' and expects more'}. ` +
      `Allocate a new table of ${buckets(v.to)} and start a rehash; nothing moves yet.`,
    zh: (v, step) =>
      `${dictOf(step).zh}有 ${n(v.used)} 个元素、${n(v.from * SLOTS)} 个位置，${v.used >= v.from * SLOTS ? '已经满了' : '还要放入更多'}。` +
      `分配一张 ${n(v.to)} 个桶的新表，开始 rehash，但先不搬元素。`,
    code: () => resize('when', 'size', 'start'),
  },
  'dict.shrink': {
    en: (v, step) =>
      `${capital(dictOf(step).en)} uses only ${n(v.used)} of its ${n(v.from * SLOTS)} slots. Allocate a table of ${buckets(v.to)} and rehash into it.`,
    zh: (v, step) =>
      `${dictOf(step).zh}的 ${n(v.from * SLOTS)} 个位置只用了 ${n(v.used)} 个。分配一张 ${n(v.to)} 个桶的小表，开始 rehash。`,
    code: () => resize('when', 'size', 'start'),
  },
  'rehash.cron': { code: () => cron('loop', 'move') },
  'rehash.skip': { code: () => rehash('skip') },
  'rehash.bucket': {
    en: (v, step) =>
      `${capital(dictOf(step).en)} is rehashing, and it is the turn of bucket ${v.rehashIndex}, ${v.chain === 0 ? 'which is empty' : `with its ${entries(v.chain)}`}.`,
    zh: (v, step) =>
      `${dictOf(step).zh}正在 rehash，轮到 ${v.rehashIndex} 号桶了，${v.chain === 0 ? '它是空的' : `里面有 ${n(v.chain)} 个元素要搬`}。`,
    code: () => rehash('each'),
  },
  'rehash.move': {
    en: (v) =>
      v.toSize < v.fromSize
        ? `${q(v.key)} moves from old bucket ${v.from} to new bucket ${v.to}. The old number and the hash byte say enough, so its key is not read.`
        : `The hash of ${q(v.key)} ends in binary ${binary(v.hash, Math.log2(v.toSize))}, so it moves from old bucket ${v.from} to new bucket ${v.to}.`,
    zh: (v) =>
      v.toSize < v.fromSize
        ? `${q(v.key)}从旧表的 ${v.from} 号桶搬到新表的 ${v.to} 号桶。有旧桶号和哈希字节就够了，不用读键。`
        : `${q(v.key)}的哈希值低 ${Math.log2(v.toSize)} 位是 ${binary(v.hash, Math.log2(v.toSize))}，所以从旧表的 ${v.from} 号桶搬到新表的 ${v.to} 号桶。`,
    code: () => rehash('move'),
  },
  'rehash.advance': { code: () => rehash('advance') },
  'rehash.done': {
    en: (v, step) =>
      `The rehash is done. The empty old table is freed, and ${dictOf(step).en} has ${entries(v.used)} in ${buckets(v.size)}.`,
    zh: (v, step) =>
      `rehash 完成。释放空了的旧表，${dictOf(step).zh}现在有 ${n(v.size)} 个桶、${n(v.used)} 个元素。`,
    code: () => rehash('done'),
  },
  'scan.visit': { code: () => scan('visit', 'children') },
  'scan.next': { code: (v) => scan(v.next === 0 ? 'end' : 'next') },
  'walk.entry': { code: () => walk('each', 'take') },
};

const ONE_BUCKET = catalogue(
  () => 'There is no other bucket, so the cursor is 0 and the scan is complete.',
  () => '没有别的桶了，所以游标是 0，遍历结束。',
);

/** Null unless the step is a dict's, taken by Valkey's table. */
export function narrateBuckets(step: Step, usual: Narration<StepKind>): Narration<StepKind> | null {
  const own = SHARED[step.kind] as Partial<Narration<StepKind>> | undefined;
  if (!own || !tableOf(step)?.wide) return null;
  return { ...usual, ...own, ...(step.kind === 'scan.next' && step.vars.bits === 0 && ONE_BUCKET) };
}
