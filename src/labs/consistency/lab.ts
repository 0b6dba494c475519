import { charted, control, defineLab, peak, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

export const lab = defineLab(stage, {
  title: say('Cache and database', '缓存与数据库一致性'),
  problem: say(
    'A write goes to two places. Some orders of events leave an old value in the cache, for good.',
    '一次写入要改两个地方。某些执行顺序会把旧值永远留在缓存里。',
  ),
  race: say(
    'Step R1 until it has read the database. Let W1 finish a write, and then step R1 again.',
    '让 R1 走到读完数据库。让 W1 完成一次写入，再让 R1 继续。',
  ),
  seconds: 40,
  keys: /^(price|version|lock)$/,
  search: { jobs: { W1: 1, W2: 1, R1: 1 }, crashes: ['W1'], pauses: true },
  challenge: {
    version: 'delete-second',
    races: [{ prevents: ['stale'], scope: { crashes: [], pauses: false, switches: 1 } }],
    prevents: ['stale'],
    controls: { stall: 1200 },
    work: { writes: 35, hits: 120 },
  },
  controls: {
    stall: control(say('Stalls of up to', '卡顿最长'), [0, 100, 300, 1200], 300, 'ms'),
    crashes: control(say('Writer crashes at a line', '写入方每行崩溃概率'), [0, 10, 30], 0, '%'),
  },
  counts: {
    stale: violation('Stale value left', '缓存留下旧值'),
    lag: peak('Longest out of step', '不一致最长持续', 'ms'),
    queries: charted(sum('Database reads', '数据库读取')),
    slowest: charted(peak('Slowest write', '最慢的写入', 'ms')),
  },
  versions: {
    'update-first': {
      label: say('Update first', '先更新缓存'),
      about: say(
        'Two writers can reach the cache in one order and the database in the other.',
        '两个写入方到达缓存的顺序，可能与到达数据库的顺序相反。',
      ),
      code: { write: 'cacheFirst', read: 'read' },
      suffers: ['stale'],
    },
    'update-second': {
      label: say('Update second', '先更新数据库，再更新缓存'),
      about: say(
        'The same race the other way round: the slower writer puts its older value on top.',
        '同样的竞争，只是方向相反：较慢的写入方会用旧值盖住新值。',
      ),
      code: { write: 'cacheSecond', read: 'read' },
      suffers: ['stale'],
    },
    'delete-first': {
      label: say('Delete first', '先删缓存'),
      about: say(
        'Any reader that comes between the two steps puts the old value back.',
        '只要有读请求插在两步之间，就会把旧值写回缓存。',
      ),
      code: { write: 'deleteFirst', read: 'read' },
      suffers: ['stale'],
    },
    'delete-second': {
      label: say('Delete second', '先更新数据库，再删缓存'),
      about: say(
        'Cache-aside, the usual choice. It fails when a reader misses and then stalls for a whole write, or a writer dies half way.',
        '即常用的旁路缓存。读请求未命中后卡过一整次写入，或者写入方中途崩溃，才会出错。',
      ),
      code: { write: 'deleteSecond', read: 'read' },
      suffers: ['stale'],
    },
    'double-delete': {
      label: say('Double delete', '延迟双删'),
      about: say(
        'A second delete sweeps up after slow readers. The 500 ms are a guess: a longer stall beats it, and so does a writer’s crash.',
        '第二次删除用来清理慢读请求写回的旧值。500 毫秒只是估计，遇到更长的卡顿或写入方崩溃，照样出错。',
      ),
      code: { write: 'deleteTwice', read: 'read' },
      prevents: ['stale'],
      unless: { stale: ({ stall, crashes }) => stall > 300 || crashes > 0 },
      defeatedBy: [{ stall: 1200 }, { crashes: 30 }],
    },
    lock: {
      label: say('Read-write lock', '读写锁'),
      about: say(
        'No reader fills the cache during a write. Writers wait, and a dead holder stops everyone for its 30 s lease. A reader that is paused for longer still leaves a stale value.',
        '写入期间没有人能回填缓存。写入方要排队；持锁者崩溃时，所有人都得等完 30 秒租期。读请求停顿得比租期还久，仍会留下旧值。',
      ),
      code: { write: 'lockedWrite', read: 'lockedRead' },
      prevents: ['stale'],
      search: { jobs: { W1: 1, R1: 1 } },
    },
    binlog: {
      label: say('Binlog', '订阅 binlog'),
      about: say(
        'The database’s log drives the deletes, and a version shuts out slow readers. The cache lags by the log’s delay.',
        '由数据库的日志驱动删除，再用版本号挡住慢读请求。缓存会落后一段日志延迟。',
      ),
      code: { write: 'writeOnly', onBinlog: 'onBinlog', read: 'versionedRead' },
      prevents: ['stale'],
      search: { jobs: { W1: 1, R1: 1, Binlog: 1 }, crashes: [] },
    },
  },
});
