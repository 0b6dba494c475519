/** The examples of the Expiry, Eviction and Memory views. */
import { catalogue } from '../../../kit/text/language';
import { examplesWith } from './example';
import type { Version } from '../../../../world/api';

const text = catalogue(
  {
    lazyExpiry: ['Expired, but still there', 'Only a lookup notices the deadline'],
    activeExpiry: ['Follow the expire cycle', 'A sample, a count, and a decision'],
    massExpiry: ['10,000 keys expire together', 'What the other clients feel'],
    lruVictim: ['LRU picks a victim', 'It is not always the oldest key'],
    lfuCounter: ['Count with eight bits', 'The more reads, the lower the odds'],
    outOfMemory: ['Run out of memory', 'What the default policy does'],
    scanPollution: ['A scan floods the cache', 'The hit ratio of LRU falls'],
    comparePolicies: ['Compare the policies', 'One workload, beside exact LRU'],
    byteCensus: ['Weigh a small shop', 'Data, overhead and rounding'],
    bigKeys: ['Find big and hot keys', 'With redis-cli --bigkeys'],
    unlink: ['DEL, then UNLINK', 'Two large sets, and who has to wait'],
    holes: ['Memory that stays', 'Most keys are gone, but no slab is'],
    defrag: ['Defragment', 'Survivors move in together'],
  },
  {
    lazyExpiry: ['过期了，却还在', '只有访问它时才会发现'],
    activeExpiry: ['跟踪定期删除', '抽查、计数，再决定是否继续'],
    massExpiry: ['一万个键同时过期', '其他客户端会感觉到什么'],
    lruVictim: ['LRU 挑选淘汰对象', '不一定是最久没用的那个'],
    lfuCounter: ['用 8 位来计数', '读得越多，越难加 1'],
    outOfMemory: ['内存用完了', '默认策略会怎么做'],
    scanPollution: ['一次扫描冲掉缓存', 'LRU 的命中率随之下跌'],
    comparePolicies: ['对比各种策略', '同一份流量，以精确 LRU 为参照'],
    byteCensus: ['算算一家网店的内存账', '数据、结构开销和取整'],
    bigKeys: ['找出大 key 和热 key', '用 redis-cli --bigkeys'],
    unlink: ['先 DEL，再 UNLINK', '两个大集合，看看谁得等'],
    holes: ['删了键，内存不降', '键所剩无几，slab 一个没少'],
    defrag: ['整理碎片', '把剩下的数据搬到一起'],
  },
);

const example = examplesWith(text);

/** Writes each of the keys once, in order. */
function fill(prefix: string, keys: number, rate: number, rest: string): string[] {
  return [
    `:traffic rate ${rate} keys ${keys} access scan reads 0 ${rest} prefix ${prefix}`,
    `:wait ${(1000 * keys) / rate}ms`,
    `:traffic off ${prefix}`,
  ];
}

/** Its `maxmemory` is set to the byte, and an empty 6.2 takes more. */
const EXACT: { notOn: Version[] } = { notOn: ['6.2', '8.6', 'valkey-9.1'] };

const NO_SNAPSHOTS = 'CONFIG SET save ""';

const bigSet = (key: string): string =>
  `EVAL "for i = 0, 19 do local t = {} for j = 1, 1000 do t[j] = 'u' .. (1000 * i + j) end redis.call('SADD', KEYS[1], unpack(t)) end" 1 ${key}`;

/** One key that stays is written among every four that expire, so that each slab keeps a few. */
const SPARSE_SLABS = [
  ':traffic rate 400 keys 400 access scan reads 0 size 240 prefix user:',
  ':traffic rate 1600 keys 1600 access scan reads 0 size 240 ttl 4s prefix session:',
  ':wait 1s',
  ':traffic off',
  ':wait 20s',
];

export const MEMORY = [
  example(
    'lazyExpiry',
    ['expiry', 'deadlines'],
    [
      'DEBUG SET-ACTIVE-EXPIRE 0',
      'SET code 4711 EX 2',
      'SET lock me EX 4',
      'SET token abc EX 8',
      'SET cart tea EX 40',
      ':wait 5s',
      'GET code',
    ],
  ),
  example(
    'activeExpiry',
    ['expiry', 'deadlines'],
    [
      'DEBUG SET-ACTIVE-EXPIRE 0',
      ...fill('s:', 100, 1000, 'size 8 ttl 1s jitter 30s'),
      ':wait 10s',
      'DEBUG SET-ACTIVE-EXPIRE 1',
      ':wait 100ms',
    ],
  ),
  example(
    'massExpiry',
    ['expiry', 'time'],
    [
      ':traffic rate 1000 keys 20 prefix hot:',
      ':wait 2s',
      ...fill('page:', 10_000, 100_000, 'size 8 ttl 4s'),
      ':wait 7s',
      'DBSIZE',
    ],
  ),

  example(
    'lruVictim',
    ['eviction', 'victim'],
    [
      ...fill('k:', 14, 1, 'size 8'),
      'DEBUG REPLYBUFFER RESIZING 0',
      'CONFIG SET maxmemory-policy allkeys-lru maxmemory 925680',
      'SET new hello',
      'GET new',
    ],
    EXACT,
  ),
  example(
    'lfuCounter',
    ['eviction', 'counter'],
    [
      'CONFIG SET maxmemory-policy allkeys-lfu',
      'MSET home a news b shop c help d jobs e',
      '1000 GET home',
      '100 GET news',
      '3 GET shop',
      'GET shop',
    ],
  ),
  example(
    'outOfMemory',
    ['eviction', 'victim'],
    [
      ...fill('k:', 14, 1, 'size 8'),
      'DEBUG REPLYBUFFER RESIZING 0',
      'CONFIG SET maxmemory 925680',
      'SET new hello',
      'SET more hello',
    ], // A client of 7.2 takes more than the one key that there is room for.
    { notOn: ['6.2', '7.2', '8.6', 'valkey-9.1'], errors: true },
  ),
  example(
    'scanPollution',
    ['eviction', 'time'],
    [
      'CONFIG SET maxmemory-policy allkeys-lru maxmemory 975000',
      ':traffic rate 200 keys 300 prefix hot:',
      ':wait 15s',
      ...fill('report:', 4000, 1000, 'size 100'),
      ':wait 12s',
      'DBSIZE',
    ],
  ),
  example('comparePolicies', ['eviction', 'compare'], ['CONFIG GET maxmemory-policy']),

  example(
    'byteCensus',
    ['memory', 'bytes'],
    [
      'DEBUG POPULATE 3000 flag',
      'DEBUG POPULATE 500 page 1100',
      `EVAL "for i = 1, 300 do redis.call('HSET', 'user:' .. i, 'name', 'Ada', 'age', i); redis.call('ZADD', 'rank:all', i, i) end" 0`,
      'MEMORY USAGE page:1',
    ],
  ),
  example(
    'bigKeys',
    ['memory', 'keys'],
    [
      'CONFIG SET maxmemory-policy allkeys-lfu',
      'DEBUG POPULATE 200 user',
      'DEBUG POPULATE 2 page 200000',
      bigSet('fans'),
      '3000 GET user:7',
      '200 GET user:42',
      'redis-cli --bigkeys',
    ],
  ),
  example(
    'unlink',
    ['memory', 'freeing'],
    [
      NO_SNAPSHOTS,
      bigSet('fans'),
      'COPY fans followers',
      ':wait 1m',
      ':traffic rate 200 keys 20 prefix hot:',
      ':wait 3s',
      'DEL fans',
      ':wait 3s',
      'UNLINK followers',
    ],
  ),
  example('holes', ['memory', 'slabs'], [...SPARSE_SLABS, 'DBSIZE']),
  example(
    'defrag',
    ['memory', 'slabs'],
    [...SPARSE_SLABS, 'CONFIG SET activedefrag yes active-defrag-ignore-bytes 100kb', ':wait 150ms'],
  ),
];
