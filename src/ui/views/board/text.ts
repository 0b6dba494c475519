import { count } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const boardText = catalogue(
  {
    picture: 'Picture',
    pictures: {
      deadlines: 'Deadlines',
      victim: 'Victim',
      counter: 'LFU counter',
      compare: 'Compare',
      bytes: 'Bytes',
      keys: 'Top keys',
      slabs: 'Slabs',
      freeing: 'Freeing',
      time: 'Over time',
    },
    estimate: (seen: number) => `estimated from ${count(seen)} keys`,
  },
  {
    picture: '图',
    pictures: {
      deadlines: '过期时刻',
      victim: '淘汰谁',
      counter: 'LFU 计数器',
      compare: '对比',
      bytes: '内存构成',
      keys: '大 key 与热 key',
      slabs: 'Slab',
      freeing: '释放',
      time: '随时间变化',
    },
    estimate: (seen) => `根据 ${count(seen)} 个键估算`,
  },
);
