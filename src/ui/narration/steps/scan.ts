/** The cursor of `SCAN` and its kin. */
import { bucketOf } from './dict';
import { algorithm, type Narrations } from './narration';
import { binary, count, entries, n } from './words';

const scan = algorithm('dictScan', 'dict.c', {
  visit: ['report bucket cursor & (size − 1)', '返回 游标 & (大小 − 1) 号桶'],
  rehashing: ['if rehashing, that was the smaller', '如果正在 rehash，那是小表的桶，'],
  larger: ['  table: add its twins in the larger', '  再返回大表里对应的各个桶'],
  reverse: ['reverse the cursor’s bits', '把游标的二进制位反转'],
  add: ['add 1, and reverse them back', '加 1，再反转回来'],
  end: ['cursor 0 ends the scan', '游标回到 0，遍历结束'],
});

const command = algorithm('scanGenericCommand', 'db.c', {
  table: ['if the value has a dict:', '如果值的底层有字典：'],
  visit: ['  visit buckets until COUNT is met', '  逐桶访问，直到凑够 COUNT'],
  whole: ['else take everything; cursor = 0', '否则全部取出，游标 = 0'],
  filter: ['drop what MATCH does not match', '去掉不符合 MATCH 的元素'],
});

export const SCAN: Narrations<'scan'> = {
  'scan.visit': {
    en: (v, step) =>
      `Cursor ${v.cursor} visits ${bucketOf(v, step).en}, ${v.found === 0 ? 'which is empty' : `and collects ${entries(v.found)}`}.`,
    zh: (v, step) =>
      `游标 ${v.cursor} 访问${bucketOf(v, step).zh}，${v.found === 0 ? '这个桶是空的' : `取到 ${n(v.found)} 个节点`}。`,
    code: () => scan('visit'),
  },
  'scan.next': {
    en: (v) =>
      `The cursor counts from its highest bit: ${binary(v.cursor, v.bits)} → ${binary(v.next, v.bits)}. ` +
      (v.next === 0 ? 'It is back at 0, so the scan is complete.' : `So ${v.next} comes after ${v.cursor}.`),
    zh: (v) =>
      `游标从最高位加 1、向低位进位：${binary(v.cursor, v.bits)} → ${binary(v.next, v.bits)}。` +
      (v.next === 0 ? '回到了 0，遍历结束。' : `所以 ${v.cursor} 之后是 ${v.next}。`),
    code: (v) => (v.next === 0 ? scan('end') : scan('reverse', 'add')),
  },
  'scan.whole': {
    en: (v) =>
      `${v.encoding === 'intset' ? 'An' : 'A'} ${v.encoding} has no buckets, so one call returns it whole (${count(v.count, 'element')}), whatever COUNT says.`,
    zh: (v) => `${v.encoding} 没有桶，所以不管 COUNT 是多少，都一次返回全部 ${n(v.count)} 个元素。`,
    code: () => command('whole'),
  },
};
