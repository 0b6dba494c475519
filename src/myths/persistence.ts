import type { Claim } from './claim';

const SLOW_REWRITE = [
  'CONFIG SET appendonly yes',
  ':wait 1s',
  'MSET a 1 b 2 c 3',
  'CONFIG SET rdb-key-save-delay 1000000',
];
const WRITE_DURING_REWRITE = ['BGREWRITEAOF', ':wait 1500ms', 'INCR visits', ':wait 10ms'];

const NEW_REPLICA = [':add replica 6380', ':wait 7s'];

const SMALL_BACKLOG = ['CONFIG SET repl-backlog-size 16kb'];
const OVERFLOW = ['300 INCR a-counter-with-a-name-long-enough-to-fill-the-backlog', ':wait 1s'];

export const PERSISTENCE: Claim[] = [
  {
    id: 'hybrid',
    says: {
      en: 'A hybrid AOF holds 80% of the data as RDB, and 20% as commands.',
      zh: '混合持久化把 80% 的数据存成 RDB，其余 20% 存成命令。',
    },
    answer: 'never',
    keywords: 'aof-use-rdb-preamble',
    lesson: 'hybrid',
    except: ['6.2'],
    on: {
      '7.0': {
        setup: ['CONFIG SET appendonly yes', ':wait 1s'],
        parts: [
          {
            run: ['DEBUG POPULATE 100', 'BGREWRITEAOF', ':wait 1s', 'INCR key:new', ':restart'],
            show: { view: 'disk', picture: 'crash' },
            assert: ['disk crash.recovery.files.0.commands = 0'],
            says: {
              en: 'All {{disk crash.recovery.files.0.keys = 100}} keys that were there at the rewrite came back from the RDB part. Only what came later is commands: here {{disk crash.recovery.files.1.commands = 2}}, a `SELECT` and the `INCR`. The split is a moment, not a ratio.',
              zh: '重写时已有的 {{disk crash.recovery.files.0.keys = 100}} 个键，全部是从 RDB 部分恢复的。只有之后的写入才存成命令：这里是 {{disk crash.recovery.files.1.commands = 2}} 条，一条 `SELECT` 和那条 `INCR`。分界线是一个时刻，而不是一个比例。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'rewrite-buffer',
    says: {
      en: 'The AOF is one file. Writes during a rewrite go to a rewrite buffer, which is appended at the end.',
      zh: 'AOF 是单个文件；重写期间的写入先进入重写缓冲区，最后再追加到新文件末尾。',
    },
    answer: 'once',
    until: '6.2',
    keywords: 'appenddirname appendonlydir multi-part aof_rewrite_buffer_length',
    lesson: 'rewrite-buffer',
    on: {
      '7.0': {
        setup: SLOW_REWRITE,
        parts: [
          {
            run: WRITE_DURING_REWRITE,
            show: { view: 'disk', picture: 'rewrite' },
            assert: ['disk rewrite.state = writing'],
            says: {
              en: 'The rewrite is still under way, and the `INCR` is already in a file of its own, {{disk rewrite.increment.name}}, of {{disk rewrite.increment.size > 0}} bytes. The AOF is a folder with a base, increments and a manifest, so nothing has to be buffered or appended.',
              zh: '重写还没结束，这条 `INCR` 已经写进了单独的文件 {{disk rewrite.increment.name}}，共 {{disk rewrite.increment.size > 0}} 字节。AOF 是一个目录，里面有基础文件、增量文件和清单，既不用缓冲，也不用追加。',
            },
          },
        ],
      },
      '6.2': {
        setup: SLOW_REWRITE,
        parts: [
          {
            run: WRITE_DURING_REWRITE,
            show: { view: 'disk', picture: 'rewrite' },
            assert: ['disk rewrite.state = writing'],
            says: {
              en: 'Here the write is kept twice. The one old file has grown by {{disk rewrite.single.oldGrownBy > 0}} bytes, and {{disk rewrite.single.diff.total > 0}} bytes have gone through the rewrite buffer, to be appended to the new one.',
              zh: '在这个版本里，这次写入保存了两份：唯一的旧文件增长了 {{disk rewrite.single.oldGrownBy > 0}} 字节，另有 {{disk rewrite.single.diff.total > 0}} 字节进了重写缓冲区，等着追加到新文件。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'fsync',
    says: {
      en: '`appendfsync always` syncs once for each command, and `everysec` loses at most one second.',
      zh: '`appendfsync always` 每条命令刷一次盘，`everysec` 最多丢一秒的数据。',
    },
    answer: 'partly',
    holds: {
      en: 'It holds for one command at a time, on a disk that keeps up.',
      zh: '命令逐条到达、磁盘也跟得上时成立。',
    },
    keywords: 'AOF aof_delayed_fsync',
    lesson: 'fsync',
    except: ['6.2'],
    on: {
      '7.0': {
        setup: ['CONFIG SET appendonly yes appendfsync always', ':wait 1s', ':disk slow 100ms'],
        parts: [
          {
            run: [':pipeline 5 INCR visits'],
            show: { view: 'loop' },
            assert: ['loop micros > 100000'],
            says: {
              en: 'An fsync takes 100 ms on this disk, and {{ask GET visits = 5}} commands took {{round (loop micros / 1000) < 110}} ms in all. `always` syncs once in each pass of the event loop, before the replies leave.',
              zh: '这块磁盘一次 fsync 要 100 毫秒，而 {{ask GET visits = 5}} 条命令总共只用了 {{round (loop micros / 1000) < 110}} 毫秒。`always` 是每轮事件循环刷一次盘，刷完才发出回复。',
            },
          },
          {
            run: [
              'CONFIG SET appendfsync everysec',
              ':disk slow 5s',
              'SET order:1 tea',
              ':wait 1100ms',
              'SET order:2 rice',
              ':wait 1500ms',
              ':crash',
              ':disk ok',
              ':restart',
            ],
            show: { view: 'disk', picture: 'crash' },
            assert: ['key order:2 = nil'],
            says: {
              en: 'With `everysec`, {{disk crash.ending.lost = 1}} write was lost a second and a half after its `OK`. While a slow fsync runs, Redis holds back even the `write` for up to two seconds. One second is the bound only on a disk that keeps up.',
              zh: '换成 `everysec` 后，有 {{disk crash.ending.lost = 1}} 条写入在返回 `OK` 一秒半之后仍然丢了。上一次 fsync 迟迟没完成时，Redis 连 `write` 都会推迟，最长两秒。只有磁盘跟得上，“一秒”才成立。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'save-rules',
    says: {
      en: 'The standard save rules are `900 1`, `300 10` and `60 10000`.',
      zh: 'RDB 的默认保存规则是 `900 1`、`300 10` 和 `60 10000`。',
    },
    answer: 'once',
    until: '6.0',
    keywords: 'BGSAVE snapshot 快照 rdb_changes_since_last_save',
    lesson: 'snapshots',
    on: {
      '7.0': {
        parts: [
          {
            run: ['10 INCR visits', 'CONFIG GET save'],
            show: { view: 'disk', picture: 'writes' },
            says: {
              en: 'The rules are {{reply 1 = "3600 1 300 100 60 10000"}}. The others are from the sample `redis.conf` of older releases. They count changes, not changed keys: this one key stands for {{info rdb_changes_since_last_save = 10}}.',
              zh: '默认规则是 {{reply 1 = "3600 1 300 100 60 10000"}}，那一组来自旧版本自带的 `redis.conf`。规则统计的是修改次数，而不是被修改的键数：这一个键就算了 {{info rdb_changes_since_last_save = 10}} 次。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'restore',
    says: {
      en: 'To restore a backup, put `dump.rdb` in place and start the server.',
      zh: '要恢复备份，把 `dump.rdb` 放进数据目录再启动服务器就行。',
    },
    answer: 'partly',
    holds: { en: 'It holds while the AOF is off.', zh: '没开 AOF 时成立。' },
    keywords: 'fork 数据恢复',
    lesson: 'restore',
    on: {
      '7.0': {
        setup: ['MSET user:1 Ada user:2 Bo user:3 Cy', 'SAVE'],
        parts: [
          {
            run: [':crash', ':restart', 'DBSIZE'],
            show: { view: 'disk', picture: 'crash' },
            says: {
              en: 'With the AOF off, all {{reply = 3}} keys are back. The main process loaded them itself, with {{info total_forks = 0}} forks.',
              zh: '没开 AOF 时，{{reply = 3}} 个键都回来了。加载是主进程自己做的，fork 了 {{info total_forks = 0}} 次。',
            },
          },
          {
            run: [':crash', ':restart --appendonly yes', 'DBSIZE'],
            show: { view: 'disk', picture: 'crash' },
            assert: ['disk crash.recovery.ignoredRdb = true'],
            says: {
              en: 'With `appendonly yes`, the same file gives {{reply = 0}} keys. Redis ignores it, even though there is no AOF. Start with the AOF off, and then turn it on by `CONFIG SET`.',
              zh: '开着 `appendonly yes`，同一个文件却只恢复出 {{reply = 0}} 个键：即使 AOF 并不存在，Redis 也不会读它。正确的做法是先关掉 AOF 启动，再用 `CONFIG SET` 打开。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'full-sync',
    says: {
      en: 'For a full sync, the master by default writes an RDB file to its disk, and then sends that file.',
      zh: '全量同步时，主节点默认先把 RDB 文件写到磁盘，再把文件发给从节点。',
    },
    answer: 'once',
    until: '6.2',
    keywords: 'SYNC PSYNC runid run ID REPLICAOF SLAVEOF repl-diskless-sync-delay 主从复制 无盘复制',
    lesson: 'full-sync',
    on: {
      '7.0': {
        setup: ['MSET tea 3 rice 5'],
        parts: [
          {
            run: NEW_REPLICA,
            show: { view: 'backlog', event: 'repl.fork' },
            assert: ['node 6380 keys = 2', 'count disk files.files = 0'],
            says: {
              en: '`repl-diskless-sync` is {{config repl-diskless-sync = yes}}. The master waited up to {{config repl-diskless-sync-delay = 5}} s for more replicas, and then wrote straight to the {{event repl.fork target = sockets}}. The replica had asked with `PSYNC`, which names a replication ID, not a run ID.',
              zh: '`repl-diskless-sync` 默认是 {{config repl-diskless-sync = yes}}。主节点最多等 {{config repl-diskless-sync-delay = 5}} 秒，看有没有别的从节点，然后把快照直接写进 {{event repl.fork target = sockets}}。从节点发的是 `PSYNC`，带的是复制 ID，而不是 run ID。',
            },
          },
        ],
      },
      '6.2': {
        setup: ['MSET tea 3 rice 5'],
        parts: [
          {
            run: NEW_REPLICA,
            show: { view: 'backlog', event: 'repl.fork' },
            assert: ['node 6380 keys = 2'],
            says: {
              en: 'Here `repl-diskless-sync` is {{config repl-diskless-sync = no}}. The master forked at once and wrote to its {{event repl.fork target = disk}}, where {{disk files.files.role=rdb.name = dump.rdb}} now lies.',
              zh: '在这个版本里，`repl-diskless-sync` 默认是 {{config repl-diskless-sync = no}}。主节点立刻 fork，把快照写到 {{event repl.fork target = disk}}，磁盘上因此多了一个 {{disk files.files.role=rdb.name = dump.rdb}}。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'backlog',
    says: {
      en: 'The replication backlog is a ring buffer of fixed size.',
      zh: '复制积压缓冲区是一个固定大小的环形缓冲区。',
    },
    answer: 'once',
    until: '6.2',
    keywords: 'PSYNC repl_backlog_histlen 主从复制 增量同步',
    lesson: 'partial-resync',
    on: {
      '7.0': {
        topology: 'replicas',
        setup: SMALL_BACKLOG,
        parts: [
          {
            run: OVERFLOW,
            show: { view: 'backlog' },
            assert: ['node 6379 replication.backlog.kind = blocks'],
            says: {
              en: 'It is set to {{info repl_backlog_size = 16384}} bytes and holds {{info repl_backlog_histlen > 16384}}, which no ring could. It is a list of {{count node 6379 replication.backlog.blocks > 1}} blocks, shared with the replicas’ output and trimmed a whole block at a time.',
              zh: '配置的大小是 {{info repl_backlog_size = 16384}} 字节，里面却存着 {{info repl_backlog_histlen > 16384}} 字节，环形缓冲区做不到这一点。它是由 {{count node 6379 replication.backlog.blocks > 1}} 个块组成的链表，与从节点的输出缓冲区共用，每次整块裁剪。',
            },
          },
        ],
      },
      '6.2': {
        topology: 'replicas',
        setup: SMALL_BACKLOG,
        parts: [
          {
            run: OVERFLOW,
            show: { view: 'backlog' },
            assert: ['node 6379 replication.backlog.kind = ring'],
            says: {
              en: 'Here {{info master_repl_offset > 16384}} bytes have gone through it, and it holds exactly its size, {{info repl_backlog_histlen = 16384}}. Each new byte overwrites the oldest.',
              zh: '在这个版本里，先后写入了 {{info master_repl_offset > 16384}} 字节，留下的正好是它的大小 {{info repl_backlog_histlen = 16384}}。每个新字节都会覆盖最旧的那个。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'flushall',
    says: {
      en: 'With the default settings, `FLUSHALL` empties `dump.rdb` as well.',
      zh: '默认配置下，`FLUSHALL` 会把 `dump.rdb` 也一起清空。',
    },
    answer: 'true',
    keywords: 'RDB snapshot 快照 误删',
    lesson: 'data-loss',
    on: {
      '7.0': {
        parts: [
          {
            run: ['MSET user:1 Ada user:2 Bo', 'SAVE', ':crash', ':restart', 'DBSIZE'],
            show: { view: 'disk', picture: 'crash' },
            says: {
              en: 'The snapshot brings {{reply = 2}} keys through a crash.',
              zh: '靠着快照，{{reply = 2}} 个键在崩溃后都回来了。',
            },
          },
          {
            run: ['FLUSHALL', ':crash', ':restart', 'DBSIZE'],
            show: { view: 'disk', picture: 'crash' },
            says: {
              en: 'Now it brings back {{reply = 0}}. If any save rule is set, `FLUSHALL` writes an empty snapshot before it replies. Killing the server at once is too late: only a copy of the file elsewhere helps.',
              zh: '这次恢复出 {{reply = 0}} 个。只要配置了保存规则，`FLUSHALL` 就会先写一份空快照再回复。立刻杀掉进程也来不及了，只有另存的备份才救得了。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'rewritten',
    says: {
      en: 'A replica runs commands that no client ever sent.',
      zh: '从节点会执行任何客户端都没发过的命令。',
    },
    answer: 'true',
    keywords: 'propagation 命令传播 主从复制',
    lesson: 'partial-resync',
    on: {
      '7.0': {
        topology: 'replicas',
        parts: [
          {
            run: ['SADD prizes tea', 'SPOP prizes', ':wait 100ms', ':on 6380 INFO commandstats'],
            show: { view: 'backlog' },
            prints: ['cmdstat_srem:calls=1'],
            assert: ['on 6379 info cmdstat_spop.calls = 1'],
            says: {
              en: 'The client sent `SPOP`, and the replica ran {{on 6380 info cmdstat_srem.calls = 1}} `SREM`. Left to draw for itself, a replica could pop another member. So the master passes on the effect, and writes the same to its AOF.',
              zh: '客户端发的是 `SPOP`，从节点执行的却是 {{on 6380 info cmdstat_srem.calls = 1}} 条 `SREM`。如果让从节点自己随机，弹出的可能是另一个成员。所以主节点传播的是命令的效果，写进 AOF 的也一样。',
            },
          },
        ],
      },
    },
  },
];
