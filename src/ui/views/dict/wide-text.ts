import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const wideText = catalogue(
  {
    hint: 'Each row is a bucket of 64 bytes, which is one cache line.',
    columns: { bits: 'in use', tags: 'hash bytes', slots: '7 pointers' },
    figures: (buckets: number, children: number, used: number) => [
      plural(buckets, 'bucket') + (children > 0 ? ` + ${plural(children, 'child', 'children')}` : ''),
      plural(used, 'entry', 'entries'),
    ],
    child: 'child',
    childOf: (index: number) => `a child of bucket ${index}`,
    notShown: 'More buckets lie here',
    head: {
      heading: 'The bucket’s first 8 bytes',
      chained: 'Whether the last slot points to a child bucket.',
      presence: 'One presence bit for each slot: whether it is in use.',
      tags: 'The top byte of each entry’s hash. A search reads only the keys whose byte matches.',
    },
    tag: 'The top byte of its hash, which the bucket keeps.',
  },
  {
    hint: '每行是一个 64 字节的桶，正好占一个缓存行。',
    columns: { bits: '占用位', tags: '哈希字节', slots: '7 个指针' },
    figures: (buckets, children, used) => [
      `${count(buckets)} 个桶${children > 0 ? ` + ${count(children)} 个子桶` : ''}`,
      `${count(used)} 个元素`,
    ],
    child: '子桶',
    childOf: (index) => `${index} 号桶的子桶`,
    notShown: '这里省略了一些桶',
    head: {
      heading: '桶的前 8 个字节',
      chained: '最后一个位置是否指向子桶。',
      presence: '每个位置一个占用位，表示它是否已被使用。',
      tags: '各元素哈希值的最高字节。查找时只读字节相同的键。',
    },
    tag: '哈希值的最高字节，保存在桶里。',
  },
);

export type WideText = typeof wideText.en;
