/** A dict moves to its new table, a bucket at a time. */
import { algorithm, type Narrations } from './narration';
import { binary, capital, count, dictOf, entries, n, q } from './words';

const rehash = algorithm('dictRehash', 'dict.c', {
  skip: ['skip empty buckets, 10 at most', '跳过空桶，最多 10 个'],
  each: ['for each entry in bucket rehashidx:', '对 rehashidx 号桶的每个节点：'],
  hash: ['  bucket = hash & (new size − 1)', '  桶 = 哈希值 & (新表大小 − 1)'],
  move: ['  move it there, in table 1', '  把它搬到表 1 的那个桶'],
  advance: ['rehashidx += 1', 'rehashidx += 1'],
  empty: ['if table 0 is empty:', '如果表 0 已经搬空：'],
  swap: ['  free it; table 1 takes its place', '  释放它，表 1 成为表 0'],
  stop: ['  rehashidx = −1', '  rehashidx = −1'],
});

const cron = algorithm('incrementallyRehash', 'server.c', {
  pick: ['if keyspace or expires is rehashing:', '键空间或过期字典正在 rehash：'],
  loop: ['  until done, or 1 ms has passed:', '  直到搬完或用满 1 毫秒：'],
  move: ['    move 100 buckets', '    搬 100 个桶'],
});

export const REHASH: Narrations<'rehash'> = {
  'rehash.cron': {
    en: (v, step) =>
      `So that an idle server finishes too, the cron spends up to 1 ms on the rehash of ${dictOf(step).en}: ${entries(v.left)} to go.`,
    zh: (v, step) =>
      `没有命令时 rehash 也得做完，所以定时任务拿出最多 1 毫秒来搬${dictOf(step).zh}，还剩 ${n(v.left)} 个节点。`,
    code: () => cron('loop', 'move'),
  },
  'rehash.skip': {
    en: (v, step) =>
      `The rehash of ${dictOf(step).en} skips ${count(v.count, 'empty bucket')}` +
      (v.gaveUp
        ? `, and stops for now at ${v.rehashIndex} so that nobody waits long.`
        : `, to bucket ${v.rehashIndex}.`),
    zh: (v, step) =>
      `${dictOf(step).zh}的 rehash 跳过 ${n(v.count)} 个空桶，` +
      (v.gaveUp ? `为了不耽误太久，这次先停在 ${v.rehashIndex} 号桶。` : `来到 ${v.rehashIndex} 号桶。`),
    code: () => rehash('skip'),
  },
  'rehash.bucket': {
    en: (v, step) =>
      `${capital(dictOf(step).en)} is rehashing and rehashidx is ${v.rehashIndex}, so that bucket moves now, with its ${entries(v.chain)}.`,
    zh: (v, step) =>
      `${dictOf(step).zh}正在 rehash，rehashidx 是 ${v.rehashIndex}，轮到这个桶了：里面有 ${n(v.chain)} 个节点要搬。`,
    code: () => rehash('each'),
  },
  'rehash.move': {
    en: (v, step) =>
      `The hash of ${q(v.key)} ends in binary ${binary(v.hash, Math.log2(v.toSize))}, so it moves from old bucket ${v.from} to new bucket ${v.to} of ${dictOf(step).en}.`,
    zh: (v, step) =>
      `${q(v.key)}的哈希值低 ${Math.log2(v.toSize)} 位是 ${binary(v.hash, Math.log2(v.toSize))}，所以从${dictOf(step).zh}旧表的 ${v.from} 号桶搬到新表的 ${v.to} 号桶。`,
    code: () => rehash('hash', 'move'),
  },
  'rehash.advance': {
    en: (v, step) =>
      `rehashidx moves on to ${v.rehashIndex}. The old table of ${dictOf(step).en} ${v.left === 0 ? 'is now empty' : `still has ${entries(v.left)}`}.`,
    zh: (v, step) =>
      `rehashidx 前进到 ${v.rehashIndex}。${dictOf(step).zh}的旧表${v.left === 0 ? '已经搬空' : `里还有 ${n(v.left)} 个节点`}。`,
    code: () => rehash('advance'),
  },
  'rehash.done': {
    en: (v, step) =>
      `The rehash is done. The empty old table is freed, and ${dictOf(step).en} has ${entries(v.used)} in ${n(v.size)} buckets.`,
    zh: (v, step) =>
      `rehash 完成。释放空了的旧表，${dictOf(step).zh}现在有 ${n(v.size)} 个桶、${n(v.used)} 个节点。`,
    code: () => rehash('empty', 'swap', 'stop'),
  },
};
