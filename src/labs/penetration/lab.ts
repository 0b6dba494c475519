import { charted, control, defineLab, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

export const lab = defineLab(stage, {
  title: say('Cache penetration', '缓存穿透'),
  problem: say(
    'Requests for items that do not exist miss the cache every time, and all reach the database.',
    '请求的数据根本不存在，缓存永远不命中，每个请求都打到数据库。',
  ),
  race: say(
    'Step A through a few requests. Item 901 does not exist: how often does the database hear of it?',
    '让 A 处理几个请求。商品 901 并不存在：数据库被问了几次？',
  ),
  seconds: 15,
  keys: /^(item:\d+|bloom|cuckoo)$/,
  search: { jobs: { A: 6, B: 1 }, switches: 1 },
  challenge: {
    version: 'naive',
    races: [{ prevents: ['repeated', 'denied'], scope: { jobs: { A: 4, B: 1 } } }],
    prevents: ['repeated', 'denied'],
    work: { answers: 560 },
  },
  comments: {
    'Whoever was pushed out tries its other bucket.': '被挤出来的指纹，去试它的另一个桶。',
    'A fingerprint of one byte, in either of two buckets out of 32.':
      '一字节的指纹，放在 32 个桶中的两个候选桶之一。',
  },
  controls: {
    fresh: control(say('Absent ids never seen before', '首次出现的无效 ID'), [0, 20, 50, 100], 20, '%'),
    bits: control(say('Bloom bits, m', '布隆位数 m'), [256, 512, 1024, 2048], 1024),
    hashes: control(say('Hashes, k', '哈希个数 k'), [1, 2, 3, 5, 7], 3),
  },
  counts: {
    repeated: violation('Same absent id again', '重复查询无效 ID'),
    overload: violation('Database overloaded', '数据库过载'),
    denied: violation('Real item refused', '误拒真实商品'),
    queries: charted(sum('Database queries', '数据库查询')),
    deleted: sum('For deleted items', '查询已删商品'),
  },
  versions: {
    naive: {
      label: say('Naive', '朴素写法'),
      about: say(
        'Only rows are cached. An absent item has no row, so every request for it costs a query.',
        '只缓存查到的行。不存在的商品没有行可缓存，所以每个请求都要查一次数据库。',
      ),
      code: { get: 'naive', remove: 'remove' },
      suffers: ['repeated', 'overload'],
    },
    nulls: {
      label: say('Cached nulls', '缓存空值'),
      about: say(
        '“Not there” is cached for 30 s. That costs a key for each absent id, and is no help against ids that never repeat.',
        '把“不存在”也缓存 30 秒。每个无效 ID 要占一个键，而且挡不住从不重复的 ID。',
      ),
      code: { get: 'cacheNulls', remove: 'remove' },
      prevents: ['repeated', 'denied'],
    },
    bloom: {
      label: say('Bloom filter', '布隆过滤器'),
      about: say(
        'One clear bit proves that an item is absent. A few absent ids pass by chance, and deleted items pass for ever.',
        '只要有一位是 0，商品就一定不存在。少数无效 ID 会碰巧通过，已删除的商品则永远能通过。',
      ),
      code: { get: 'bloom', add: 'bloomAdd', remove: 'remove' },
      prevents: ['repeated', 'overload', 'denied'],
      unless: { overload: ({ bits }) => bits < 1024 },
      defeatedBy: [{ fresh: 100, bits: 256, hashes: 7 }],
    },
    cuckoo: {
      label: say('Cuckoo filter', '布谷鸟过滤器'),
      about: say(
        'Each item has a fingerprint of its own, so it can be deleted. The filter can fill up, and inserts move other items.',
        '每个商品都有自己的指纹，因此可以删除。但过滤器可能被填满，插入时还要挪动别的指纹。',
      ),
      code: { get: 'cuckoo', remove: 'cuckooRemove', add: 'cuckooAdd' },
      prevents: ['repeated', 'overload', 'denied'],
    },
  },
});
