import { catalogue } from '../../../kit/text/language';

/** The first screen shows these before any script has been fetched. */
export const structureText = catalogue(
  {
    rehash: ['Watch a rehash', 'The keyspace doubles, one bucket at a time'],
    skiplist: ['Insert into a skiplist', 'Search from the top, then toss a coin'],
    conversion: ['Listpack to hash table', 'One field too many changes the encoding'],
    hashRehash: ['Grow a hash', 'HSET fills a table and starts a rehash'],
    string: ['Grow a string', 'APPEND leaves spare room for next time'],
    intset: ['Upgrade an intset', 'One big number widens every member'],
    quicklist: ['Split a quicklist', 'A full node splits, and neighbours merge'],
    scan: ['Follow a SCAN cursor', 'Why it jumps from 0 to 4 to 2 to 6'],
    expiry: ['Expire a key lazily', 'A lookup finds a dead key and deletes it'],
    childBucket: ['Overfill a Valkey bucket', 'Seven keys share a cache line'],
    fieldExpiry: ['Let a field expire', 'Redis 8.6 keeps the soonest first'],
    stream: ['Read a stream in a group', 'A cursor moves, and entries become pending'],
    bitmap: ['Set a bit', 'A string grows to reach one offset'],
    hyperloglog: ['Count with a HyperLogLog', 'From a hash to a register to an estimate'],
    geo: ['Find people nearby', 'A search reads the cells around a circle'],
  },
  {
    rehash: ['观察 rehash', '键空间翻倍，逐桶迁移'],
    skiplist: ['向跳表插入成员', '自顶向下查找，再抛硬币定层高'],
    conversion: ['listpack 转哈希表', '多一个字段，编码就变了'],
    hashRehash: ['让哈希扩容', 'HSET 填满哈希表，触发 rehash'],
    string: ['让字符串变长', 'APPEND 会为下一次预留空间'],
    intset: ['整数集合升级', '一个大整数让所有成员变宽'],
    quicklist: ['quicklist 分裂与合并', '满节点一分为二，再与邻居合并'],
    scan: ['跟踪 SCAN 游标', '为什么顺序是 0、4、2、6'],
    expiry: ['惰性删除过期键', '访问时发现已过期，顺手删除'],
    childBucket: ['塞满 Valkey 的一个桶', '七个键共用一个缓存行'],
    fieldExpiry: ['让字段过期', 'Redis 8.6 把最早过期的排在最前'],
    stream: ['用消费组读 Stream', '游标前移，消息变为待确认'],
    bitmap: ['设置位图中的一位', '字符串变长，直到够得着这一位'],
    hyperloglog: ['用 HyperLogLog 计数', '从哈希值到寄存器，再到估计值'],
    geo: ['查找附近的人', '搜索圆周围的几个格子'],
  },
);

export type StructureId = keyof (typeof structureText)['en'];
