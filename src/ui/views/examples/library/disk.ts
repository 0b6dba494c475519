/** The examples of the Disk view. */
import { catalogue } from '../../../kit/text/language';
import { examplesWith } from './example';

const text = catalogue(
  {
    everysec: ['Follow a write', 'It is answered before it is on the disk'],
    always: ['Wait for the disk', 'With appendfsync always, the reply comes last'],
    kill: ['Kill the process', 'The page cache keeps what was written'],
    powerCut: ['Cut the power', 'The same writes, and another ending'],
    lossWindow: ['Only a snapshot', 'What came after it is gone'],
    bgsave: ['Watch a BGSAVE', 'From the fork to the rename'],
    copyOnWrite: ['Copy one page', 'A small write during BGSAVE'],
    busySave: ['Save under load', 'Extra memory grows with the writes'],
    rewrite: ['Rewrite the log', 'Eight writes become two'],
    rdbBytes: ['Read a dump.rdb', 'Four keys, byte by byte'],
    aofBytes: ['Read an AOF', 'The same keys, as commands'],
  },
  {
    everysec: ['跟踪一次写入', '还没落盘，就已经回复了'],
    always: ['等磁盘写完', 'appendfsync always：最后才回复'],
    kill: ['杀死进程', '写进页缓存的内容都还在'],
    powerCut: ['切断电源', '同样的写入，不同的结局'],
    lossWindow: ['只有快照', '快照之后的写入全部丢失'],
    bgsave: ['看一次 BGSAVE', '从 fork 到改名'],
    copyOnWrite: ['复制一页', 'BGSAVE 期间的一次小改动'],
    busySave: ['高负载下保存', '写得越多，额外内存越多'],
    rewrite: ['重写日志', '八次写入变成两条命令'],
    rdbBytes: ['读一读 dump.rdb', '四个键，逐字节解释'],
    aofBytes: ['读一读 AOF', '同样的键，记成命令'],
  },
);

const example = examplesWith(text);

const AOF_ON = ['CONFIG SET appendonly yes', ':wait 1s'];
/**
 * The third has this second's fsync, so the last two stay in the page cache. If a new second begins among
 * them, the waits let its fsync end: one that is under way would hold the next write in the buffer.
 */
const ORDERS = [
  ...AOF_ON,
  'SET order:1 tea',
  'SET order:2 rice',
  ':wait 2s',
  'SET order:3 milk',
  ':wait 2ms',
  'SET order:4 eggs',
  ':wait 2ms',
  'SET order:5 jam',
];
const SLOW_SAVE = ['DEBUG POPULATE 300 key 100', 'CONFIG SET rdb-key-save-delay 10000', 'BGSAVE', ':wait 1s'];
const SHOP = ['SET name Ada', 'SET visits 300', 'SET token abc EX 3600', 'HSET cart tea 2 milk 1'];

export const DISK = [
  example('everysec', ['disk', 'writes'], ORDERS, { notOn: ['valkey-9.1'] }),
  example(
    'always',
    ['disk', 'writes'],
    ['CONFIG SET appendfsync always', ...AOF_ON, 'SET order:1 tea', 'SET order:2 rice'],
  ),
  example('kill', ['disk', 'crash'], [...ORDERS, ':crash']),
  example('powerCut', ['disk', 'crash'], [...ORDERS, ':powercut']),
  example(
    'lossWindow',
    ['disk', 'crash'],
    [
      'SET order:1 tea',
      'SET order:2 rice',
      'SAVE',
      'SET order:3 milk',
      'SET order:4 eggs',
      ':crash',
      ':restart',
    ],
  ),
  example(
    'bgsave',
    ['disk', 'fork'],
    [
      'DEBUG POPULATE 12 key 3000',
      'CONFIG SET rdb-key-save-delay 100000',
      'BGSAVE',
      ':wait 450ms',
      'SETRANGE key:2 0 fresh',
      ':wait 400ms',
      'SETRANGE key:9 0 fresh',
      ':wait 1s',
    ],
  ),
  example(
    'copyOnWrite',
    ['disk', 'fork'],
    [...SLOW_SAVE, 'SETRANGE key:7 0 fresh', ':wait 500ms', 'SETRANGE key:200 0 fresh'],
    { notOn: ['valkey-9.1'] },
  ),
  example(
    'busySave',
    ['disk', 'fork'],
    [
      'DEBUG POPULATE 5000 key 100',
      'CONFIG SET rdb-key-save-delay 600',
      'BGSAVE',
      ':traffic rate 100 keys 5000 reads 0 size 100',
      ':wait 2s',
      ':traffic off',
      'RPUSH jobs wash',
    ],
  ),
  example(
    'rewrite',
    ['disk', 'rewrite'],
    [
      ...AOF_ON,
      'SET temp 1',
      '4 INCR visits',
      'RPUSH jobs a b',
      'LPOP jobs',
      'DEL temp',
      'CONFIG SET aof-use-rdb-preamble no rdb-key-save-delay 100000',
      ':wait 10ms',
      'BGREWRITEAOF',
      ':wait 10ms',
      'INCR visits',
      ':wait 1s',
    ],
    { notOn: ['6.2'] },
  ),
  // A file is shown as it was before the last line, so that line must not be the one that writes it.
  example('rdbBytes', ['disk', 'files'], [...SHOP, 'SAVE', 'DBSIZE']),
  example(
    'aofBytes',
    ['disk', 'files'],
    [...AOF_ON, 'SET name Ada', ':wait 10ms', ...SHOP.slice(1), ':wait 10ms', 'DBSIZE'],
  ),
];
