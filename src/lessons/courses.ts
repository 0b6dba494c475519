/** The ready courses. What a class's lessons leave of its minutes is for questions. */
export const COURSES = [
  {
    // Saved choices name it by this id.
    id: 'four-classes',
    title: { en: 'Redis in five classes', zh: '五次课讲透 Redis' },
    summary: {
      en: 'From the five types to Cluster and troubleshooting, in five classes of 90 minutes.',
      zh: '从五种类型讲到集群和故障排查，共五次课，每次 90 分钟。',
    },
    classes: [
      {
        title: { en: 'Class 1: Types and data structures', zh: '第一次课：数据类型与底层结构' },
        minutes: 90,
        lessons: [
          'journey',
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
        title: { en: 'Class 2: One thread, and limited memory', zh: '第二次课：单线程与有限的内存' },
        minutes: 90,
        lessons: [
          'event-loop',
          'slow-commands',
          'pipelining',
          'transactions',
          'lua',
          'expiry',
          'lru',
          'policies',
          'bigkeys',
          'client-memory',
        ],
      },
      {
        title: { en: 'Class 3: Persistence, caches and locks', zh: '第三次课：持久化、缓存与锁' },
        minutes: 90,
        lessons: [
          'snapshots',
          'fork',
          'fsync',
          'rewrite',
          'lab-penetration',
          'lab-breakdown',
          'lab-consistency',
          'lab-locks',
        ],
      },
      {
        title: { en: 'Class 4: Replication, Sentinel and Cluster', zh: '第四次课：主从复制、哨兵与集群' },
        minutes: 90,
        lessons: [
          'full-sync',
          'partial-resync',
          'failover',
          'split-brain',
          'slots',
          'redirects',
          'gossip',
          'choosing',
        ],
      },
      {
        title: { en: 'Class 5: Design choices and troubleshooting', zh: '第五次课：设计取舍与故障排查' },
        minutes: 90,
        lessons: [
          'objects',
          'why-skiplist',
          'rehash-fork',
          'sharding',
          'scaling',
          'lfu',
          'hot-keys',
          'fragmentation',
          'data-loss',
          'mystery',
        ],
      },
    ],
  },
  {
    id: 'interview',
    title: { en: 'Interview revision', zh: '面试冲刺' },
    summary: {
      en: 'Common interview questions and their experiments, in three and a half hours.',
      zh: '三个半小时过一遍常见考点，每课最后都有一道面试题。',
    },
    classes: [
      {
        title: { en: 'First hour: Inside one server', zh: '第一小时：单机原理' },
        minutes: 60,
        lessons: ['dicts', 'skiplists', 'event-loop', 'expiry', 'lru', 'snapshots'],
      },
      {
        title: { en: 'Second hour: When things fail', zh: '第二小时：故障与一致性' },
        minutes: 60,
        lessons: ['fsync', 'failover', 'slots', 'lab-consistency', 'lab-locks'],
      },
      {
        title: { en: 'Third hour: The follow-up questions', zh: '第三小时：面试官的追问' },
        minutes: 60,
        lessons: ['objects', 'why-skiplist', 'rehash-fork', 'data-loss', 'sharding', 'hot-keys', 'mystery'],
      },
      {
        title: { en: 'Last half hour: Races', zh: '最后半小时：竞态' },
        minutes: 30,
        lessons: ['find-the-race', 'lab-flash-sale', 'lab-breakdown'],
      },
    ],
  },
];
