/** Examples are data: real commands, on a seed that makes a good picture. A test plays them all. */
import type { Frame, Version } from '../../../world/api';

export interface Example {
  id:
    | 'rehash'
    | 'skiplist'
    | 'conversion'
    | 'hashRehash'
    | 'string'
    | 'intset'
    | 'quicklist'
    | 'scan'
    | 'expiry'
    | 'stream'
    | 'bitmap'
    | 'hyperloglog'
    | 'geo';
  seed: number;
  /** The versions on which it would not show what it is for. It then runs on 7.0. */
  notOn?: Version[];
  setup: string[];
  /** The player stands at this command's first step, in `view`. */
  command: string;
  view: Frame['view'];
  /** What to type next, in order. The catalogue has a question for each. */
  next: string[];
}

/** Those of the first screen. */
export const EXAMPLES: Example[] = [
  {
    id: 'rehash',
    seed: 285,
    setup: ['MSET apple 1 banana 2 cherry 3 date 4'],
    command: 'SET elder 5',
    view: 'keyspace',
    next: ['GET apple', 'GET banana', 'GET cherry'],
  },
  {
    id: 'skiplist',
    seed: 352,
    setup: [
      'CONFIG SET zset-max-listpack-entries 4',
      'ZADD board 10 alice 20 bob 30 carol 40 dave 50 erin 70 fay',
      // Its lookups finish the rehash of the set's dict, which would distract from the skiplist.
      'ZMSCORE board erin fay',
    ],
    command: 'ZADD board 55 zoe',
    view: 'key',
    next: ['ZRANK board erin', 'ZRANGE board 25 55 BYSCORE', 'ZREM board dave'],
  },
  {
    id: 'conversion',
    seed: 11,
    setup: ['CONFIG SET hash-max-listpack-entries 3', 'HSET user name Ada age 36 city London'],
    command: 'HSET user job coder',
    view: 'key',
    next: ['HGET user city', 'HDEL user job city'],
  },
  {
    id: 'hashRehash',
    seed: 33,
    setup: ['CONFIG SET hash-max-listpack-entries 0', 'HSET cart tea 2 milk 1 rice 5 eggs 6'],
    command: 'HSET cart salt 1',
    view: 'key',
    next: ['HSET cart jam 3', 'HGET cart tea', 'HGET cart rice'],
  },
  {
    id: 'string',
    seed: 1,
    setup: ['SET greeting Hello'],
    command: 'APPEND greeting ", Redis"',
    view: 'key',
    next: ['APPEND greeting !', 'APPEND greeting " How do strings grow?"'],
  },
  {
    id: 'intset',
    seed: 1,
    setup: ['SADD ids 7 42 300 1000'],
    command: 'SADD ids 70000',
    view: 'key',
    next: ['SISMEMBER ids 42', 'SADD ids -5000000000', 'SADD ids seven'],
  },
  {
    id: 'quicklist',
    seed: 1,
    setup: ['CONFIG SET list-max-listpack-size 4', 'RPUSH queue a b c d e', 'LPUSH queue z'],
    command: 'LINSERT queue AFTER b new',
    view: 'key',
    next: ['RPUSH queue f g h', 'LINDEX queue 4', 'LPOP queue 4'],
  },
  {
    id: 'scan',
    seed: 26,
    setup: ['MSET ant 1 bee 2 cat 3 dog 4 eel 5 fox 6 gnu 7', ':wait 1s'],
    command: 'SCAN 0 COUNT 3',
    view: 'keyspace',
    next: ['SCAN 1 COUNT 3', 'SCAN 7 COUNT 3'],
  },
  {
    id: 'expiry',
    seed: 1,
    // With the cron's sweep off, only a lookup can find the dead keys.
    setup: [
      'DEBUG SET-ACTIVE-EXPIRE 0',
      'SET name Ada',
      'SET token abc EX 30',
      'SET code 4711 EX 5',
      ':wait 10s',
    ],
    command: 'GET code',
    view: 'keyspace',
    next: [':wait 30s', 'DBSIZE', 'GET token'],
  },
];

/** Only the menu has room for these. */
export const MORE_EXAMPLES: Example[] = [
  {
    id: 'stream',
    seed: 1,
    setup: [
      'XADD tasks 1-0 do wash',
      'XADD tasks 2-0 do dry',
      'XADD tasks 3-0 do fold',
      'XADD tasks 4-0 do iron',
      'XGROUP CREATE tasks workers 0',
    ],
    command: 'XREADGROUP GROUP workers alice COUNT 3 STREAMS tasks >',
    view: 'key',
    next: ['XACK tasks workers 1-0', 'XCLAIM tasks workers bob 0 2-0', 'XDEL tasks 1-0'],
  },
  {
    id: 'bitmap',
    seed: 1,
    setup: ['SETBIT seen 1 1', 'SETBIT seen 4 1', 'SETBIT seen 10 1'],
    command: 'SETBIT seen 29 1',
    view: 'key',
    next: ['BITCOUNT seen', 'GETBIT seen 500', 'SETBIT seen 500 1'],
  },
  {
    id: 'hyperloglog',
    seed: 1,
    setup: ['PFADD visitors ada ben cleo dev'],
    command: 'PFADD visitors ivy',
    view: 'key',
    next: ['PFADD visitors ivy', 'PFCOUNT visitors', 'PFDEBUG TODENSE visitors'],
  },
  {
    id: 'geo',
    seed: 1,
    setup: [
      'GEOADD people -0.0015 51.4779 ada 0.0015 51.4779 ben -0.009 51.4826 cleo',
      'GEOADD people -0.005 51.472 dev -0.02 51.49 eve 0.012 51.484 gus',
    ],
    command: 'GEOSEARCH people FROMMEMBER ada BYRADIUS 800 m ASC',
    view: 'key',
    next: ['GEODIST people ada ben', 'GEOADD people 0.003 51.481 hana', 'ZSCORE people hana'],
  },
];

export function findExample(id: string | null): Example | undefined {
  return [...EXAMPLES, ...MORE_EXAMPLES].find((example) => example.id === id);
}
