/** Finding, adding and deleting in a dict, and deciding to resize it. */
import type { Step } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { binary, capital, count, dictOf, entries, n, q, tableOf } from './words';

const find = algorithm('dictFind', 'dict.c', {
  rehash: ['if rehashing: move one bucket', '正在 rehash：先搬一个桶'],
  tables: ['in table 0, then 1 if rehashing:', '先查表 0，rehash 时再查表 1：'],
  hash: ['  bucket = hash & (size − 1)', '  桶 = 哈希值 & (大小 − 1)'],
  each: ['  for each entry of its chain:', '  对链表里的每个节点：'],
  found: ['    same key: found', '    键相同：找到了'],
  pass: ['    else follow next', '    否则看下一个'],
  absent: ['not found', '没找到'],
});

const add = algorithm('dictAdd', 'dict.c', {
  rehash: ['if rehashing: move one bucket', '正在 rehash：先搬一个桶'],
  grow: ['grow the dict if it is full', '字典满了就扩容'],
  find: ['stop if the key is there already', '键已存在就结束'],
  table: ['use table 1 if rehashing, else 0', 'rehash 时用表 1，否则用表 0'],
  link: ['put the entry first in its chain', '把新节点插到链表最前面'],
});

const remove = algorithm('dictDelete', 'dict.c', {
  rehash: ['if rehashing: move one bucket', '正在 rehash：先搬一个桶'],
  find: ['find the key’s entry', '找到这个键的节点'],
  unlink: ['link the chain around it', '让链表绕过它'],
  free: ['free the entry', '释放节点'],
});

const expand = algorithm('_dictExpandIfNeeded', 'dict.c', {
  busy: ['if rehashing: leave it be', '正在 rehash：什么也不做'],
  first: ['if there is no table: 4 buckets', '还没有表：分配 4 个桶'],
  full: ['if entries ≥ buckets:', '如果节点数 ≥ 桶数：'],
  allocate: ['  table 1 = next 2ⁿ > entries', '  表 1 = 大于节点数的最小 2ⁿ'],
  start: ['  rehashidx = 0', '  rehashidx = 0'],
});

const resize = algorithm('dictResize', 'dict.c', {
  sparse: ['if over 4 buckets, under 10% full:', '多于 4 个桶，且负载低于 10%：'],
  allocate: ['  table 1 = next 2ⁿ ≥ entries, ≥ 4', '  表 1 = 装得下的最小 2ⁿ，至少 4'],
  start: ['  rehashidx = 0', '  rehashidx = 0'],
});

const isRehashing = (step: Step): boolean => tableOf(step)?.tables.length === 2;

/** A bucket by its dict and, while there are two tables, by its table. */
export function bucketOf(
  { table, bucket }: { table: number; bucket: number },
  step: Step,
): Catalogue<string> {
  const { en, zh } = dictOf(step);
  if (!isRehashing(step)) return catalogue(`bucket ${bucket} of ${en}`, `${zh}的 ${bucket} 号桶`);
  return catalogue(
    `bucket ${bucket} of the ${table === 0 ? 'old' : 'new'} table of ${en}`,
    `${zh}${table === 0 ? '旧' : '新'}表的 ${bucket} 号桶`,
  );
}

export const DICT: Narrations<'dict'> = {
  'dict.hash': {
    en: (v, step) =>
      `The hash of ${q(v.key)} ends in binary ${binary(v.hash, Math.log2(v.size))}, so look in ${bucketOf(v, step).en}. ` +
      (v.chain === 0 ? 'It is empty.' : `Its chain has ${entries(v.chain)}.`),
    zh: (v, step) =>
      `${q(v.key)}的哈希值低 ${Math.log2(v.size)} 位是 ${binary(v.hash, Math.log2(v.size))}，所以去${bucketOf(v, step).zh}找。` +
      (v.chain === 0 ? '这个桶是空的。' : `桶里有 ${n(v.chain)} 个节点。`),
    code: () => find('hash'),
  },
  'dict.pass': {
    en: (v, step) =>
      `${q(v.other)} is in the same bucket of ${dictOf(step).en}, but it is not ${q(v.key)}. Follow the chain.`,
    zh: (v, step) => `${q(v.other)}落在${dictOf(step).zh}的同一个桶里，但它不是${q(v.key)}，沿链表继续找。`,
    code: () => find('pass'),
  },
  'dict.found': {
    en: (v, step) => `Found ${q(v.key)} in ${bucketOf(v, step).en}.`,
    zh: (v, step) => `在${bucketOf(v, step).zh}找到${q(v.key)}。`,
    code: () => find('found'),
  },
  'dict.absent': {
    en: (v, step) =>
      `${q(v.key)} is ${isRehashing(step) ? 'in neither table of' : 'not in'} ${dictOf(step).en}${step.target === 'expires' ? ', so it has no TTL' : ''}.`,
    zh: (v, step) =>
      `${dictOf(step).zh}${isRehashing(step) ? '的两张表里都' : '里'}没有${q(v.key)}${step.target === 'expires' ? '，说明它没有设置 TTL' : ''}。`,
    code: () => find('absent'),
  },
  'dict.link': {
    en: (v, step) =>
      `Add ${q(v.key)} to ${bucketOf(v, step).en}${v.chain > 1 ? ', at the head of the chain' : ''}.` +
      (v.table === 1 ? ' During a rehash, the old table takes nothing new.' : ''),
    zh: (v, step) =>
      `把${q(v.key)}放进${bucketOf(v, step).zh}${v.chain > 1 ? '，插在链表最前面' : ''}。` +
      (v.table === 1 ? 'rehash 期间，新节点只进新表。' : ''),
    code: () => add('table', 'link'),
  },
  'dict.unlink': {
    en: (v, step) => `Unlink ${q(v.key)} from ${bucketOf(v, step).en}.`,
    zh: (v, step) => `把${q(v.key)}从${bucketOf(v, step).zh}里摘下。`,
    code: () => remove('unlink'),
  },
  'dict.firstTable': {
    en: (v, step) =>
      `${capital(dictOf(step).en)} has no table until it needs one. Allocate ${count(v.size, 'bucket')}.`,
    zh: (v, step) => `${dictOf(step).zh}要用到时才建表，现在分配 ${n(v.size)} 个桶。`,
    code: () => expand('first'),
  },
  'dict.grow': {
    en: (v, step) =>
      `${capital(dictOf(step).en)} has ${entries(v.used)} in ${n(v.from)} buckets${v.used >= v.from ? ', so its load factor has reached 1' : ' and expects more'}. ` +
      `Allocate a new table of ${n(v.to)} and start a rehash; nothing moves yet.`,
    zh: (v, step) =>
      `${dictOf(step).zh}有 ${n(v.used)} 个节点、${n(v.from)} 个桶，${v.used >= v.from ? '负载因子达到了 1' : '还要放入更多'}。` +
      `分配一张 ${n(v.to)} 个桶的新表，开始 rehash，但先不搬节点。`,
    code: () => expand('full', 'allocate', 'start'),
  },
  'dict.shrink': {
    en: (v, step) =>
      `${capital(dictOf(step).en)} has ${v.used === 0 ? 'no entries' : `only ${entries(v.used)}`} in ${n(v.from)} buckets, a load factor below 0.1. ` +
      `Allocate a table of ${n(v.to)} and rehash into it.`,
    zh: (v, step) =>
      `${dictOf(step).zh}有 ${n(v.from)} 个桶，却${v.used === 0 ? '没有节点了' : `只剩 ${n(v.used)} 个节点`}，负载因子低于 0.1。` +
      `分配一张 ${n(v.to)} 个桶的小表，开始 rehash。`,
    code: () => resize('sparse', 'allocate', 'start'),
  },
};
