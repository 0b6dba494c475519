/** The shipped lessons, in order. Each id has two files beside this one: `ID.en.md` and `ID.zh.md`. */
export const UNITS = [
  {
    id: 'structures',
    title: { en: 'Types and data structures', zh: '数据类型与底层结构' },
    lessons: [
      'types',
      'strings',
      'listpacks',
      'intsets',
      'quicklists',
      'dicts',
      'scan',
      'skiplists',
      'conversions',
    ],
  },
  {
    id: 'server',
    title: { en: 'One server at work', zh: '单机 Redis 的运行机制与应用' },
    lessons: [
      'event-loop',
      'slow-commands',
      'pipelining',
      'transactions',
      'lua',
      'queues',
      'counting',
      'nearby',
    ],
  },
  {
    id: 'memory',
    title: { en: 'Expiry, eviction and memory', zh: '过期、淘汰与内存' },
    lessons: ['expiry', 'lru', 'lfu', 'policies', 'bigkeys', 'fragmentation'],
  },
  {
    id: 'persistence',
    title: { en: 'Persistence and recovery', zh: '持久化与恢复' },
    lessons: ['snapshots', 'fork', 'fsync', 'rewrite', 'hybrid', 'restore'],
  },
  {
    id: 'replication',
    title: { en: 'Replication and Sentinel', zh: '主从复制与哨兵' },
    lessons: [
      'full-sync',
      'partial-resync',
      'stale-reads',
      'failover',
      'replica-choice',
      'quorum',
      'split-brain',
    ],
  },
  {
    id: 'cluster',
    title: { en: 'Cluster', zh: '集群' },
    lessons: [
      'slots',
      'redirects',
      'scaling',
      'gossip',
      'cluster-failover',
      'minority',
      'placement',
      'choosing',
    ],
  },
];
