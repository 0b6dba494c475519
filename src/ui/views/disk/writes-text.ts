import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const writesText = catalogue(
  {
    places: {
      memory: ['Only in memory', 'changed since the last snapshot'],
      buffer: ['AOF buffer', 'in Redis’s memory'],
      cache: ['Page cache', 'in the kernel’s memory'],
      disk: ['Disk', 'outlives the power'],
    },
    snapshot: ['In the snapshot', 'on the disk'],
    writes: (writes: number) => plural(writes, 'write'),
    unanswered: 'no reply',
    none: 'Type SET a 1',
    eachPass: ['before', 'replies'],
    postponed: ['held', 'back'],
    syncing: ['under', 'way'],
    policies: { always: ['before', 'replies'], everysec: ['every', 'second'], no: ['left to', 'Linux'] },
    promises: {
      always: 'a reply waits for the disk',
      everysec: 'a reply waits for the page cache, and a thread syncs once a second',
      no: 'Redis never syncs, and Linux does after about 30 s',
    },
    aof: { off: 'The AOF is off', starting: 'The AOF has no base yet', on: 'The AOF is on' },
    refusing: {
      rdb: 'Writes are refused: a save failed',
      aof: 'Writes are refused: the AOF cannot be written',
    },
    since: (seconds: number) => `${count(seconds)} s since the last save or start`,
    rules: (rules: string): string => (rules === '' ? 'no save rules' : `save ${rules}`),
    counted: '✓ acknowledged: only those count',
    risk: {
      kill: (lost: number) => `A kill would lose ${count(lost)}`,
      power: (lost: number) => `A power cut would lose ${count(lost)}`,
    },
  },
  {
    places: {
      memory: ['只在内存里', '上次快照之后的改动'],
      buffer: ['AOF 缓冲区', '在 Redis 的内存里'],
      cache: ['页缓存', '在内核的内存里'],
      disk: ['磁盘', '断电也不丢'],
    },
    snapshot: ['已进入快照', '在磁盘上'],
    writes: (writes) => `${count(writes)} 次写入`,
    unanswered: '未回复',
    none: '试试 SET a 1',
    eachPass: ['回复之前'],
    postponed: ['已推迟'],
    syncing: ['进行中'],
    policies: { always: ['回复之前'], everysec: ['每秒一次'], no: ['由内核', '决定'] },
    promises: {
      always: '落盘之后才回复',
      everysec: '写入页缓存就回复，后台线程每秒刷盘一次',
      no: 'Redis 从不刷盘，Linux 大约 30 秒后写回',
    },
    aof: { off: 'AOF 未开启', starting: 'AOF 还没有基础文件', on: 'AOF 已开启' },
    refusing: { rdb: '保存失败，拒绝写入', aof: 'AOF 写不进去，拒绝写入' },
    since: (seconds) => `距上次保存或启动 ${count(seconds)} 秒`,
    rules: (rules) => (rules === '' ? '没有保存规则' : `save ${rules}`),
    counted: '✓ 已向客户端确认，只统计这些写入',
    risk: {
      kill: (lost) => `此刻杀进程会丢 ${count(lost)} 次`,
      power: (lost) => `此刻断电会丢 ${count(lost)} 次`,
    },
  },
);
