/** Bitmaps, HyperLogLogs, GEO sets and `SORT`. */
import { algorithm, type Narrations } from './narration';
import { BITMAP } from './overlay-bitmap';
import { GEO } from './overlay-geo';
import { HYPERLOGLOG } from './overlay-hyperloglog';
import { count, n } from './words';

const sort = algorithm('sortCommand', 'sort.c', {
  unpack: ['a sorted set becomes a skiplist', '有序集合先转成跳表'],
  copy: ['copy the elements to an array', '把元素复制到数组里'],
  sort: ['give each a weight, and sort', '算出各自的权重，再排序'],
});

export const OVERLAY: Narrations<'bitmap' | 'hll' | 'geo' | 'sort'> = {
  ...BITMAP,
  ...HYPERLOGLOG,
  ...GEO,
  'sort.unpack': {
    en: (v) =>
      `SORT reads a sorted set only as a skiplist, so it converts this one, though it has just ${count(v.length, 'member')}.`,
    zh: (v) => `SORT 只会按跳表来读有序集合，所以即使只有 ${n(v.length)} 个成员，也要先转换编码。`,
    code: () => sort('unpack'),
  },
};
