import { term } from './definition';

export const MEMORY_TERMS = {
  activeExpiry: term(
    [
      ['active expiry', 'slow cycle', 'fast cycle'],
      'Ten times a second, Redis checks about 20 keys that have a TTL and deletes the expired ones. It goes on while over 10% were expired, for at most 25 ms. If that is not enough, fast cycles of 1 ms follow.',
    ],
    [
      ['定期删除', '定期清理', '快速清理'],
      'Redis 每秒 10 次检查约 20 个带过期时间的键，删除其中已过期的。过期的超过 10% 就继续，每次最多 25 ms；做不完时，再穿插每次 1 ms 的快速清理。',
    ],
  ),
  eviction: term(
    [
      ['eviction', 'evicted'],
      'Deleting keys to get back under maxmemory, whether or not they have expired. maxmemory-policy says which may go, and in what order.',
    ],
    [
      ['内存淘汰', '淘汰'],
      '为了回到 maxmemory 以内而删除键，不管它们是否过期。哪些键可以删、先删谁，由 maxmemory-policy 决定。',
    ],
  ),
  maxmemory: term(
    [
      ['maxmemory'],
      'The limit on used_memory, checked before every command. It is 0 by default, which means no limit. It does not limit RSS.',
    ],
    [['maxmemory'], 'used_memory 的上限，每条命令执行前都会检查。默认是 0，表示不限制。它管不到 RSS。'],
  ),
  lru: term(
    [
      ['LRU'],
      'Least recently used. Each value notes the second of its last use. Redis keeps no list: it samples a few keys and evicts the idlest that it has seen.',
    ],
    [
      ['LRU'],
      '最近最少使用。每个值记下最近一次被访问是在哪一秒。Redis 不维护链表，而是抽查几个键，淘汰见过的键中闲置最久的。',
    ],
  ),
  lfu: term(
    [
      ['LFU'],
      'Least frequently used. Each value has an 8-bit counter that starts at 5, rises ever less often as it grows, and falls by 1 for each idle minute.',
    ],
    [['LFU'], '最不经常使用。每个值有一个 8 位计数器，从 5 起步，越大越难增加，每闲置一分钟减 1。'],
  ),
  evictionPool: term(
    [
      ['eviction pool', 'pool'],
      'The 16 best candidates for eviction among all samples so far. A key keeps the score that it had when it was sampled.',
    ],
    [['候选池', '淘汰池'], '历次抽样中最该淘汰的 16 个键。池里记的是抽样那一刻的分数，之后不再更新。'],
  ),
  hitRatio: term(
    [
      ['hit ratio'],
      'The share of reads that found their key. Each miss is a trip to whatever the cache stands in front of.',
    ],
    [['命中率'], '读到了键的请求所占的比例。每次未命中，都要回源查一次数据库。'],
  ),
  lazyFree: term(
    [
      ['lazy freeing', 'background thread'],
      'UNLINK takes a key out of the keyspace at once. If its value has more than 64 pieces, another thread frees them while commands go on.',
    ],
    [
      ['异步释放', '后台线程'],
      'UNLINK 立刻把键从键空间摘掉。如果值由 64 块以上的内存组成，就交给另一个线程去释放，命令照常执行。',
    ],
  ),
  usedMemory: term(
    [
      ['used_memory'],
      'All the bytes that Redis has been given by its allocator and has not freed. It includes an empty server’s own.',
    ],
    [['used_memory'], 'Redis 从分配器申请、尚未释放的全部字节，包括空服务器自身的占用。'],
  ),
  rss: term(
    [
      ['RSS'],
      'Resident set size: the memory that the operating system has given the process, in whole pages. A page counts even if most of it is free.',
    ],
    [['RSS', '常驻内存'], '操作系统实际分给进程的物理内存，按整页计算。一页哪怕大半是空的，也照样计入。'],
  ),
  slab: term(
    [
      ['slab', 'slabs'],
      'A few pages that the allocator has cut into equal regions of one size class. The pages are free only when every region is.',
    ],
    [['slab'], '分配器拿出的一页或几页内存，切成同一规格的许多格子。所有格子都空了，这些页才算空闲。'],
  ),
  fragmentation: term(
    [
      ['fragmentation', 'fragmented'],
      'Memory that the process holds but Redis does not use. The ratio is RSS over used_memory. On a small server it is high only because RSS includes code and stacks.',
    ],
    [
      ['内存碎片', '碎片率'],
      '进程占着、Redis 却没在用的内存。碎片率是 RSS 除以 used_memory。数据很少时它总是偏高，因为 RSS 还包括代码和栈。',
    ],
  ),
  defrag: term(
    [
      ['active defragmentation', 'defragmentation', 'activedefrag'],
      'Copies allocations from sparse slabs to fuller ones, so that whole pages come free. It runs on the main thread, a slice of each tick.',
    ],
    [
      ['碎片整理', 'activedefrag'],
      '把稀疏 slab 里的数据搬到较满的 slab，腾出整页。它在主线程上进行，每次定时任务只做一小段。',
    ],
  ),
};
