import { LABS } from '../labs/list';

/** A lesson has a file for each language: beside this one or, if it is a lab's, in that lab's folder. */
export function lessonPath(id: string, language: string): string {
  return id.startsWith('lab-') ? `../labs/${id.slice(4)}/lesson.${language}.md` : `./${id}.${language}.md`;
}

/** The shipped lessons, in order. */
export const UNITS = [
  {
    id: 'structures',
    title: { en: 'Types and data structures', zh: '数据类型与底层结构' },
    lessons: [
      'journey',
      'types',
      'objects',
      'strings',
      'listpacks',
      'intsets',
      'quicklists',
      'dicts',
      'scan',
      'skiplists',
      'why-skiplist',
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
      'client-caching',
      'counting',
      'nearby',
    ],
  },
  {
    id: 'memory',
    title: { en: 'Expiry, eviction and memory', zh: '过期、淘汰与内存' },
    lessons: ['expiry', 'lru', 'lfu', 'policies', 'bigkeys', 'client-memory', 'fragmentation'],
  },
  {
    id: 'persistence',
    title: { en: 'Persistence and recovery', zh: '持久化与恢复' },
    lessons: ['snapshots', 'fork', 'rehash-fork', 'fsync', 'rewrite', 'hybrid', 'restore', 'mystery'],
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
      'data-loss',
    ],
  },
  {
    id: 'cluster',
    title: { en: 'Cluster', zh: '集群' },
    lessons: [
      'slots',
      'redirects',
      'scaling',
      'sharding',
      'gossip',
      'cluster-failover',
      'minority',
      'placement',
      'hot-keys',
      'choosing',
    ],
  },
  {
    id: 'labs',
    title: { en: 'Labs', zh: '实验：缓存、锁与队列' },
    lessons: ['find-the-race', ...Object.keys(LABS).flatMap((id) => (id === 'blank' ? [] : `lab-${id}`))],
  },
  {
    id: 'versions',
    title: { en: 'Versions', zh: '版本演进' },
    lessons: [
      'list-history',
      'cascade',
      'rewrite-buffer',
      'key-in-object',
      'buckets',
      'field-expiry',
      'upgrade',
    ],
  },
];
