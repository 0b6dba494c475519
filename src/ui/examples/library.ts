/** Examples are data: real commands, on a seed that makes a good picture. A test plays them all. */
import type { Frame } from '../../world/api';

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
    | 'expiry';
  seed: number;
  setup: string[];
  /** The player stands at this command's first step, in `view`. */
  command: string;
  view: Frame['view'];
  /** What to type next, in order. The catalogue has a question for each. */
  next: string[];
}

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
    // It all happens between two turns of the cron, so that only a lookup can find the dead keys.
    setup: ['SET name Ada', 'SET token abc PX 50', 'SET code 4711 PX 10', ':wait 20ms'],
    command: 'GET code',
    view: 'keyspace',
    next: [':wait 40ms', 'DBSIZE', 'GET token'],
  },
];

export function findExample(id: string | null): Example | undefined {
  return EXAMPLES.find((example) => example.id === id);
}
