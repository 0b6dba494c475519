/** Redis 8 and Valkey, where a key lies inside its object and a table points straight at it. */
import type { Housing, Step, StepKind, StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { bucketOf } from './dict';
import { algorithm, type Narration, type Narrations } from './narration';
import { bytes, capital, dictOf, duration, entries, n, q } from './words';

const house = algorithm('dbAdd', 'db.c', {
  fits: ['if key and text fit in one block:', '如果键和内容装得进一块内存：'],
  together: ['  allocate object + key + text', '  分配 对象头 + 键 + 内容'],
  apart: ['else allocate object + key', '否则分配 对象头 + 键'],
  point: ['point the keyspace at the object', '让键空间直接指向这个对象'],
});

const setExpire = algorithm('setExpire', 'db.c', {
  full: ['if the object has no deadline field:', '如果对象没有过期时刻字段：'],
  copy: ['  copy it to a block that has', '  复制到一块带该字段的内存'],
  write: ['write the deadline, in Unix ms', '写入过期时刻（Unix 毫秒）'],
  add: ['if new: list it in expires', '首次设置：登记到过期字典'],
});

const expire = algorithm('expireIfNeeded', 'db.c', {
  look: ['read the deadline in the object', '读出对象里的过期时刻'],
  late: ['if now is past it:', '如果已经过了这个时刻：'],
  remove: ['  delete the key', '  删除这个键'],
});

const free = algorithm('dbDelete', 'db.c', {
  deadline: ['take it out of expires, if there', '若在过期字典里，先摘下'],
  unlink: ['take it out of the keyspace', '从键空间摘下'],
  free: ['free the value, and its key with it', '释放值，键随之释放'],
});

const increment = algorithm('incrDecrCommand', 't_string.c', {
  add: ['sum = value + increment', '和 = 原值 + 增量'],
  overwrite: ['overwrite the number in the object', '原地改写对象里的数值'],
});

const rehashFirst = algorithm('_dictRehashStepIfNeeded', 'dict.c', {
  visited: ['if the key’s old bucket has items:', '如果键所在的旧桶还有元素：'],
  move: ['  move that bucket', '  就搬这个桶'],
  next: ['else move bucket rehashidx', '否则搬 rehashidx 号桶'],
});

const insert = algorithm('dictInsertKeyAtLink', 'dict.c', {
  table: ['use table 1 if rehashing, else 0', 'rehash 时用表 1，否则用表 0'],
  empty: ['if the bucket is empty:', '如果桶是空的：'],
  direct: ['  point it straight at the item', '  让桶直接指向元素'],
  entry: ['else put an entry first in its chain', '否则在链表最前面加一个节点'],
});

const shrink = algorithm('dictShrinkIfNeeded', 'dict.c', {
  sparse: ['if over 4 buckets, and ≤ 1/8 full:', '多于 4 个桶，且负载 ≤ 1/8：'],
  allocate: ['  table 1 = next 2ⁿ ≥ entries, ≥ 4', '  表 1 = 装得下的最小 2ⁿ，至少 4'],
  start: ['  rehashidx = 0', '  rehashidx = 0'],
});

const move = algorithm('zslUpdateScore', 't_zset.c', {
  out: ['unlink the node', '摘下节点'],
  score: ['give it the new score', '写入新的分值'],
  back: ['link the same node in again', '把同一个节点重新接入'],
});

function housingOf({ frame }: Step): Housing | undefined {
  return frame.view === 'key' ? frame.value?.housing : undefined;
}

function stored({ key, encoding, length }: StepVars['key.store'], { longest }: Housing): Catalogue<string> {
  if (encoding === 'int')
    return catalogue(
      `The key ${q(key)} and its integer both go inside one object. No integer is shared, since each object has its own key.`,
      `键${q(key)}和它的整数值放进同一个对象。每个对象都带着自己的键，所以整数不再共享。`,
    );
  if (encoding === 'embstr')
    return catalogue(
      `Beside the key ${q(key)} there is room for ${bytes(longest)} of text, and this has ${n(length)}. So it is an embstr: all in one block.`,
      `键${q(key)}旁边能放 ${n(longest)} 字节内容，这个值有 ${n(length)} 字节，所以用 embstr 编码：全在一块内存里。`,
    );
  if (encoding === 'raw' && length > longest)
    return catalogue(
      `The key ${q(key)} goes inside the object, and leaves no room for ${bytes(length)} of text. So it is raw: the text has its own block.`,
      `键${q(key)}放进对象后，装不下 ${n(length)} 字节的内容，所以用 raw 编码：内容单独占一块内存。`,
    );
  return catalogue(
    `The key ${q(key)} goes inside the object, which points to its value, encoded as ${encoding}.`,
    `键${q(key)}放进对象里，对象再指向 ${encoding} 编码的值。`,
  );
}

export const OBJECT: Narrations<'object'> = {
  'object.grow': {
    en: (v) =>
      v.split
        ? `With a deadline, ${q(v.key)} no longer fits in one block. Its text moves out, so the string is now raw.`
        : `The object of ${q(v.key)} has no field for a deadline. It is copied from a block of ${bytes(v.from)} to one of ${n(v.to)}.`,
    zh: (v) =>
      v.split
        ? `加上过期时刻，${q(v.key)}就装不进一块内存了。内容搬了出去，编码变成 raw。`
        : `${q(v.key)}的对象没有存放过期时刻的字段，于是从 ${n(v.from)} 字节的内存复制到 ${n(v.to)} 字节的新内存。`,
    code: () => setExpire('full', 'copy'),
  },
};

/** What is said differently. The rest is the usual narration's. */
const CHANGES: { [K in StepKind]?: (vars: StepVars[K]) => Partial<Narration<K>> | undefined } = {
  'key.store': () => ({
    en: (v, step) => stored(v, housingOf(step)!).en,
    zh: (v, step) => stored(v, housingOf(step)!).zh,
    code: (v) => (v.encoding === 'embstr' ? house('fits', 'together') : house('apart')),
  }),
  'key.deadline': ({ inMs }) => ({
    en: (v) =>
      `The object of ${q(v.key)} holds its deadline, ${inMs > 0 ? `${duration(inMs).en} from now` : 'which has already come'}. The expires dict only points at the object.`,
    zh: (v) =>
      `${q(v.key)}的过期时刻写在对象里：${inMs > 0 ? `${duration(inMs).zh}之后` : '这个时刻已经到了'}。过期字典只是指向这个对象。`,
    code: () => setExpire('write', 'add'),
  }),
  'key.expire': () => ({ code: () => expire('late', 'remove') }),
  'key.free': () => ({ code: () => free('free') }),
  'int.change': () => ({ code: () => increment('overwrite') }),
  'dict.link': ({ chain }) => ({
    en: (v, step) =>
      `Add ${q(v.key)} to ${bucketOf(v, step).en}. ` +
      (chain === 1
        ? 'It was empty, so it points straight at the item, with no entry.'
        : 'It has items, so this one needs an entry of 16 bytes.'),
    zh: (v, step) =>
      `把${q(v.key)}放进${bucketOf(v, step).zh}。` +
      (chain === 1
        ? '桶原来是空的，直接指向元素即可，不用节点。'
        : '桶里已有元素，所以要分配一个 16 字节的节点。'),
    code: () => (chain === 1 ? insert('empty', 'direct') : insert('entry')),
  }),
  'dict.shrink': () => ({
    en: (v, step) =>
      `${capital(dictOf(step).en)} has ${entries(v.used)} in ${n(v.from)} buckets, so it is at most an eighth full. Allocate a table of ${n(v.to)} and rehash into it.`,
    zh: (v, step) =>
      `${dictOf(step).zh}有 ${n(v.from)} 个桶，只剩 ${n(v.used)} 个元素，负载不超过 1/8。分配一张 ${n(v.to)} 个桶的小表，开始 rehash。`,
    code: () => shrink('sparse', 'allocate', 'start'),
  }),
  'rehash.bucket': ({ visited }) =>
    visited && {
      en: (v, step) =>
        `${capital(dictOf(step).en)} is rehashing, and this search is about to read old bucket ${v.rehashIndex}. So that one moves now, out of turn.`,
      zh: (v, step) =>
        `${dictOf(step).zh}正在 rehash，这次查找正好要读旧表的 ${v.rehashIndex} 号桶，于是先把它搬走，不必等轮到它。`,
      code: () => rehashFirst('visited', 'move'),
    },
  'skiplist.height': ({ kept }) =>
    kept && {
      en: (v) =>
        `${q(v.member)} lies inside its node, so the same node goes back in. No coin is tossed, and its height stays ${v.height}.`,
      zh: (v) => `${q(v.member)}就存在节点里，所以把同一个节点重新接入。不再抛硬币，层高仍是 ${v.height}。`,
      code: () => move('score', 'back'),
    },
};

export function narrateEmbedded(step: Step, usual: Narration<StepKind>): Narration<StepKind> | undefined {
  if (step.frame.view !== 'keyspace' && !housingOf(step)) return undefined;
  const change = CHANGES[step.kind] as
    ((vars: Step['vars']) => Partial<Narration<StepKind>> | undefined) | undefined;
  const own = change?.(step.vars);
  return own && { ...usual, ...own };
}
