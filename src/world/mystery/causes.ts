/** The ways in which `:mystery` stalls a server. Each is done with real commands, so it leaves real evidence. */
import { SSD } from '../../engine/machine/disk';
import { type Localized, say } from '../common/localized';
import type { Node } from '../machines/node';
import type { CauseName } from '../console/mystery-directives';

const USERS = 10_000;
const FANS = 8000;
const SESSIONS = 5000;
const BATCH = 1000;
const FSYNC_MICROS = 900;

export type Command = string[];

const numbered = (prefix: string, count: number, from = 0): string[] =>
  Array.from({ length: count }, (_, n) => `${prefix}${from + n}`);

const bigSet = (key: string): Command[] =>
  Array.from({ length: FANS / BATCH }, (_, n) => ['SADD', key, ...numbered('u', BATCH, n * BATCH)]);

/** Every case has these. The big set is innocent: nobody touches it. */
export const COMMON_DATA: Command[] = [['DEBUG', 'POPULATE', String(USERS), 'user'], ...bigSet('fans')];

export type Area = 'commands' | 'memory' | 'fork' | 'disk';

interface Cause {
  /** Where to look, for a question that has no room for every cause. */
  area: Area;
  /** Before the statistics are reset. `deadline` is a date soon after the strike, in milliseconds. */
  prepare?(node: Node, deadline: number): Command[];
  strike?(node: Node): Command[];
  /** How it could have been found, and what to do about it. */
  verdict: Localized;
}

export const CAUSES: Record<CauseName, Cause> = {
  command: {
    area: 'commands',
    strike: () => [['KEYS', 'cart:*']],
    verdict: say(
      'SLOWLOG GET shows a KEYS, which tried every key. Use SCAN instead.',
      'SLOWLOG GET 里有一条 KEYS，它遍历了所有键。应改用 SCAN。',
    ),
  },
  bigkey: {
    area: 'commands',
    prepare: () => bigSet('visitors'),
    strike: () => [['DEL', 'visitors']],
    verdict: say(
      'SLOWLOG GET shows a DEL of one key, so that key was big. :bigkeys cannot see it any more. Use UNLINK instead.',
      'SLOWLOG GET 里有一条只删一个键的 DEL，说明那是个大 key。它已被删除，:bigkeys 是看不到的。应改用 UNLINK。',
    ),
  },
  expiry: {
    area: 'memory',
    prepare: (_, deadline) =>
      numbered('session:', SESSIONS).map((key) => ['SET', key, 'x', 'PXAT', String(deadline)]),
    verdict: say(
      'The slow log is empty, and INFO stats has thousands of expired_keys. They shared one deadline. Add jitter to their TTLs.',
      '慢查询日志是空的，而 INFO stats 里的 expired_keys 有好几千：它们在同一时刻过期。应给 TTL 加上随机抖动。',
    ),
  },
  eviction: {
    area: 'memory',
    strike: ({ server }) => [
      ['CONFIG', 'SET', 'maxmemory-policy', 'allkeys-lru'],
      ['CONFIG', 'SET', 'maxmemory', String(server.machine.heap.used + 100_000)],
      ['SETRANGE', 'report', '300000', 'x'],
    ],
    verdict: say(
      'The slow log is empty, and evicted_keys in INFO stats is above 0. One large write pushed other keys out. Leave more room below maxmemory.',
      '慢查询日志是空的，而 INFO stats 里的 evicted_keys 不为 0：一次大的写入挤掉了别的键。应在 maxmemory 之下多留余量。',
    ),
  },
  fork: {
    area: 'fork',
    prepare: () => [
      ['CONFIG', 'SET', 'rdbcompression', 'no'],
      ...numbered('video:', 6).map((key) => ['SETRANGE', key, '4000000', 'x']),
    ],
    strike: () => [['CONFIG', 'SET', 'save', '1 1']],
    verdict: say(
      'The slow log is empty, and latest_fork_usec in INFO stats is about as long as the stall. A save rule forked. Keep instances small, or save on a replica.',
      '慢查询日志是空的，而 INFO stats 里的 latest_fork_usec 和卡顿时间相当：save 规则触发了 fork。应控制实例大小，或改在从节点上保存。',
    ),
  },
  disk: {
    area: 'disk',
    prepare: () => [
      ['CONFIG', 'SET', 'appendfsync', 'always'],
      ['CONFIG', 'SET', 'appendonly', 'yes'],
    ],
    strike({ host: { disk } }) {
      disk.speed = { ...SSD, syncMicros: FSYNC_MICROS };
      return [['SET', 'order', 'paid']];
    },
    verdict: say(
      'The slow log is empty, and CONFIG GET append* shows an AOF with always. Each write holds the thread for an fsync. Use everysec, or a faster disk.',
      '慢查询日志是空的，而 CONFIG GET append* 显示 AOF 已开启且策略为 always：每次写入都让主线程等一次 fsync。应改用 everysec，或换更快的磁盘。',
    ),
  },
};

/** Undoes whatever a cause, or the search for it, may have left. */
export const RESET: Command[] = [
  ...Object.entries({
    save: '',
    appendonly: 'no',
    appendfsync: 'everysec',
    maxmemory: '0',
    'maxmemory-policy': 'noeviction',
    rdbcompression: 'yes',
    'lazyfree-lazy-user-del': 'no',
    'lazyfree-lazy-expire': 'no',
    'lazyfree-lazy-eviction': 'no',
    'slowlog-log-slower-than': '200',
  }).map((setting) => ['CONFIG', 'SET', ...setting]),
  ['FLUSHALL'],
];
