/** The examples of the first screen and the header's menu, each on a seed that makes a good picture. */
import { examplesWith } from './example';
import { structureText } from './structure-text';

const example = examplesWith(structureText);

export const STRUCTURES = [
  example('rehash', 'keyspace', ['MSET apple 1 banana 2 cherry 3 date 4', 'SET elder 5'], {
    notOn: ['valkey-9.1'],
    seed: 285,
    next: [
      ['GET apple', 'Even a read moves a bucket.', '读命令也会迁移一个桶。'],
      ['GET banana', 'Which table holds it now?', '它现在在哪张表里？'],
      ['GET cherry', 'What happens to the old table?', '旧表最后会怎样？'],
    ],
  }),
  example(
    'skiplist',
    'key',
    [
      'CONFIG SET zset-max-listpack-entries 4',
      'ZADD board 10 alice 20 bob 30 carol 40 dave 50 erin 70 fay',
      // Its lookups finish the rehash of the set's dict, which would distract from the skiplist.
      'ZMSCORE board erin fay',
      'ZADD board 55 zoe',
    ],
    {
      seed: 352,
      next: [
        ['ZRANK board erin', 'How do spans give a rank?', '跨度怎样算出排名？'],
        ['ZRANGE board 25 55 BYSCORE', 'Where does a range begin?', '范围从哪里开始？'],
        ['ZREM board dave', 'Which links are mended?', '哪些指针需要修补？'],
      ],
    },
  ),
  example(
    'conversion',
    'key',
    [
      'CONFIG SET hash-max-listpack-entries 3',
      'HSET user name Ada age 36 city London',
      'HSET user job coder',
    ],
    {
      seed: 11,
      next: [
        ['HGET user city', 'How is a field found now?', '现在怎样找到字段？'],
        ['HDEL user job city', 'Does it turn back?', '还会变回去吗？'],
      ],
    },
  ),
  example(
    'hashRehash',
    'key',
    ['CONFIG SET hash-max-listpack-entries 0', 'HSET cart tea 2 milk 1 rice 5 eggs 6', 'HSET cart salt 1'],
    {
      notOn: ['valkey-9.1'],
      seed: 33,
      next: [
        ['HSET cart jam 3', 'Which table gets a new field?', '新字段进哪张表？'],
        ['HGET cart tea', 'Does a read move a bucket too?', '读命令也会迁移桶吗？'],
        ['HGET cart rice', 'When is the old table freed?', '旧表何时释放？'],
      ],
    },
  ),
  example('string', 'key', ['SET greeting Hello', 'APPEND greeting ", Redis"'], {
    next: [
      ['APPEND greeting !', 'Does it fit the spare room?', '预留空间放得下吗？'],
      ['APPEND greeting " How do strings grow?"', 'And when the room runs out?', '空间用完了怎么办？'],
    ],
  }),
  example('intset', 'key', ['SADD ids 7 42 300 1000', 'SADD ids 70000'], {
    next: [
      ['SISMEMBER ids 42', 'How many probes does it take?', '二分查找要比较几次？'],
      ['SADD ids -5000000000', 'Which end does it go to?', '它会放在哪一端？'],
      ['SADD ids seven', 'And if it is not a number?', '如果不是整数呢？'],
    ],
  }),
  example(
    'quicklist',
    'key',
    [
      'CONFIG SET list-max-listpack-size 4',
      'RPUSH queue a b c d e',
      'LPUSH queue z',
      'LINSERT queue AFTER b new',
    ],
    {
      next: [
        ['RPUSH queue f g h', 'What if the tail is full?', '尾节点满了怎么办？'],
        ['LINDEX queue 4', 'Which nodes are skipped?', '会跳过哪些节点？'],
        ['LPOP queue 4', 'What happens to an empty node?', '节点空了会怎样？'],
      ],
    },
  ),
  example(
    'scan',
    'keyspace',
    ['MSET ant 1 bee 2 cat 3 dog 4 eel 5 fox 6 gnu 7', ':wait 1s', 'SCAN 0 COUNT 3'],
    {
      seed: 26,
      next: [
        ['SCAN 1 COUNT 3', 'Go on from the cursor it gave.', '从返回的游标继续。'],
        ['SCAN 7 COUNT 3', 'How does a scan end?', '遍历怎样结束？'],
      ],
    },
  ),
  example(
    'expiry',
    'keyspace',
    [
      // With the cron's sweep off, only a lookup can find the dead keys.
      'DEBUG SET-ACTIVE-EXPIRE 0',
      'SET name Ada',
      'SET token abc EX 30',
      'SET code 4711 EX 5',
      ':wait 10s',
      'GET code',
    ],
    {
      next: [
        [':wait 30s', 'Let the token’s time run out.', '让 token 到期。'],
        ['DBSIZE', 'Is it still counted?', '它还被计数吗？'],
        ['GET token', 'Who deletes it?', '是谁删除了它？'],
      ],
    },
  ),
  example(
    'stream',
    'key',
    [
      'XADD tasks 1-0 do wash',
      'XADD tasks 2-0 do dry',
      'XADD tasks 3-0 do fold',
      'XADD tasks 4-0 do iron',
      'XGROUP CREATE tasks workers 0',
      'XREADGROUP GROUP workers alice COUNT 3 STREAMS tasks >',
    ],
    {
      next: [
        ['XACK tasks workers 1-0', 'Does this delete the entry?', '确认会删除消息吗？'],
        ['XCLAIM tasks workers bob 0 2-0', 'Who has it after a claim?', '认领之后归谁？'],
        ['XDEL tasks 1-0', 'Are its bytes freed?', '它占的字节释放了吗？'],
      ],
    },
  ),
  example('bitmap', 'key', ['SETBIT seen 1 1', 'SETBIT seen 4 1', 'SETBIT seen 10 1', 'SETBIT seen 29 1'], {
    next: [
      ['BITCOUNT seen', 'How many bytes are read?', '要读多少字节？'],
      ['GETBIT seen 500', 'Does a read make it grow?', '读取会让它变长吗？'],
      ['SETBIT seen 500 1', 'And a write?', '写入呢？'],
    ],
  }),
  example('hyperloglog', 'key', ['PFADD visitors ada ben cleo dev', 'PFADD visitors ivy'], {
    next: [
      ['PFADD visitors ivy', 'Why is a repeat ignored?', '重复的元素为什么不算？'],
      ['PFCOUNT visitors', 'How close is the estimate?', '估计得有多准？'],
      ['PFDEBUG TODENSE visitors', 'How large is the dense form?', '密集编码有多大？'],
    ],
  }),
  example(
    'geo',
    'key',
    [
      'GEOADD people -0.0015 51.4779 ada 0.0015 51.4779 ben -0.009 51.4826 cleo',
      'GEOADD people -0.005 51.472 dev -0.02 51.49 eve 0.012 51.484 gus',
      'GEOSEARCH people FROMMEMBER ada BYRADIUS 800 m ASC',
    ],
    {
      next: [
        ['GEODIST people ada ben', 'Near on the map. And in score?', '地图上很近，分值呢？'],
        ['GEOADD people 0.003 51.481 hana', 'How does a place become bits?', '位置怎样变成二进制位？'],
        ['ZSCORE people hana', 'What is really stored?', '实际存的是什么？'],
      ],
    },
  ),
];
