/** The words that explain themselves. Every explanation holds for Redis 7.0 on a 64-bit machine. */
import { term } from './definition';
import { DISK_TERMS } from './disk-terms';
import { GOSSIP_TERMS } from './gossip-terms';
import { MEMORY_TERMS } from './memory-terms';
import { REPLICATION_TERMS } from './replication-terms';
import { SENTINEL_TERMS } from './sentinel-terms';
import { SLOT_TERMS } from './slot-terms';

export const TERMS = {
  robj: term(
    [
      ['robj', 'redisObject', 'object'],
      'The 16-byte header of every value. It holds the type, the encoding, a reference count, when the value was last used, and a pointer to the data. In Redis 8 and Valkey, the key follows it.',
    ],
    [
      ['robj', 'redisObject', '对象头', '对象'],
      '每个值都有的 16 字节对象头，记录类型、编码、引用计数、最近访问信息，以及指向数据的指针。在 Redis 8 和 Valkey 里，键也紧跟在它后面。',
    ],
  ),
  encoding: term(
    [
      ['encoding', 'encodings'],
      'How a value is laid out in memory. Small values get a compact layout and large ones a fast one; commands answer alike for both. OBJECT ENCODING tells which is in use.',
    ],
    [
      ['编码'],
      '值在内存中的存放方式。数据少时用紧凑的编码，数据多时换成查找更快的编码，命令的用法不变。可以用 OBJECT ENCODING 查看。',
    ],
  ),
  sds: term(
    [
      ['SDS', 'simple dynamic string'],
      'Simple dynamic string: a header with the length and the capacity, then the bytes and a zero byte. It can hold any bytes, and spare room makes appending cheap.',
    ],
    [
      ['SDS', '简单动态字符串'],
      '简单动态字符串：头部记录长度和容量，后面是内容和一个零字节。它能存放任意字节，预留的空闲空间让追加很快。',
    ],
  ),
  int: term(
    [
      ['int'],
      'The encoding of a string that spells a 64-bit integer. The number sits in the object’s pointer field, so no text is allocated.',
    ],
    [['int'], '字符串恰好是一个 64 位整数时使用的编码。数值直接放在对象的指针字段里，不必另外分配内存。'],
  ),
  embstr: term(
    [
      ['embstr'],
      'The encoding of a short string: the object and its SDS share one allocation. The limit is 44 bytes, or in Redis 8 and Valkey what the key leaves. APPEND first turns it raw.',
    ],
    [
      ['embstr'],
      '短字符串使用的编码：对象头和 SDS 放在同一块内存里。上限是 44 字节，在 Redis 8 和 Valkey 里则取决于键长。APPEND 会先把它转成 raw。',
    ],
  ),
  raw: term(
    [
      ['raw'],
      'The encoding of a string that is too long for an embstr or has been edited in place. The object points to a separate SDS, which can grow.',
    ],
    [['raw'], 'embstr 放不下或被原地修改过的字符串使用的编码。对象头指向一块单独分配、可以扩容的 SDS。'],
  ),
  sharedInteger: term(
    [
      ['shared integer', 'shared integers'],
      'Redis makes objects for 0 to 9999 at start-up, and keys point to those instead of allocating their own. It stops doing so when maxmemory is set with an LRU or LFU policy. Redis 8 and Valkey never do.',
    ],
    [
      ['共享整数'],
      'Redis 启动时就建好了 0 到 9999 的整数对象，键直接指向它们，不再各自分配。设置了 maxmemory 且淘汰策略为 LRU 或 LFU 时不再共享。Redis 8 和 Valkey 的键从不共享整数。',
    ],
  ),
  sizeClass: term(
    [
      ['size class', 'size classes'],
      'The allocator, jemalloc, hands out blocks only in fixed sizes (… 64, 80, 96, 112, 128, 160 …). A request is rounded up to the next one.',
    ],
    [
      ['内存规格', '分配规格', '大小类'],
      '内存分配器 jemalloc 只按固定的大小分配内存（…… 64、80、96、112、128、160 ……），申请的字节数会向上取到最近的一档。',
    ],
  ),

  dict: term(
    [
      ['dict', 'dicts', 'hash table'],
      'Redis’s hash table: an array of buckets, each with a chain of entries. It has a second array while it grows or shrinks.',
    ],
    [
      ['字典', 'dict', '哈希表'],
      'Redis 的哈希表：一个桶数组，每个桶挂一条节点链表。扩容或缩容期间会同时有两张表。',
    ],
  ),
  hashtable: term(
    [
      ['hashtable'],
      'The encoding of a hash or set that has outgrown its compact form: a dict with one entry per field or member. Lookups take constant time, at the cost of more memory. Valkey has its own table instead, with seven items to a bucket.',
    ],
    [
      ['hashtable'],
      '哈希或集合不再适合紧凑编码时改用的编码：一个字典，每个字段或成员占一个节点。查找只需常数时间，但更占内存。Valkey 用的是自己的哈希表，每个桶放七个元素。',
    ],
  ),
  dictEntry: term(
    [
      ['dictEntry', 'dict entry'],
      'One 24-byte item of a dict: a pointer to the key, the value or a pointer to it, and a pointer to the next entry of the chain. Redis 8’s has no value, and takes 16.',
    ],
    [
      ['dictEntry', '字典节点'],
      '字典中的一个节点，占 24 字节：指向键的指针、值（或指向值的指针），以及指向链表中下一个节点的指针。Redis 8 的节点不存值，只占 16 字节。',
    ],
  ),
  bucket: term(
    [
      ['bucket', 'buckets'],
      'One slot of a hash table. The table’s size is a power of two, so the low bits of a key’s hash give its bucket.',
    ],
    [['桶'], '哈希表数组中的一格。表的大小总是 2 的幂，所以取哈希值的低几位就是桶的编号。'],
  ),
  cacheLine: term(
    [
      ['cache line', 'cache lines'],
      'The 64 bytes that a processor fetches from memory at once. Fetching one is far slower than comparing what is in it.',
    ],
    [['缓存行'], 'CPU 一次从内存取回的 64 字节。取一个缓存行，比比较其中的内容慢得多。'],
  ),
  chain: term(
    [
      ['chain', 'chains'],
      'The linked list of the entries that fell into one bucket. A new entry goes to its head, and a lookup compares them one by one.',
    ],
    [['冲突链', '链表'], '落在同一个桶里的节点串成的链表。新节点插在最前面，查找时逐个比较。'],
  ),
  loadFactor: term(
    [
      ['load factor'],
      'Entries divided by buckets. A dict grows when an insert finds it at 1 or more, and shrinks when it falls below 0.1, or in Redis 8 to 1/8.',
    ],
    [['负载因子'], '节点数除以桶数。插入时若已达到 1，字典就扩容；低于 0.1（Redis 8 是不超过 1/8）则缩容。'],
  ),
  rehash: term(
    [
      ['rehash', 'rehashing', 'rehashed'],
      'Moving a dict’s entries to a table of another size. Each add, find or delete moves just one bucket, so no command waits for the whole move.',
    ],
    [
      ['rehash', '渐进式 rehash'],
      '把字典的节点搬到另一张大小不同的表里。每次增、删、查只顺带搬一个桶，所以没有哪条命令需要等它全部搬完。',
    ],
  ),
  rehashidx: term(
    [
      ['rehashidx'],
      'The next bucket of the old table to be moved; all before it are already empty. It is −1 when no rehash is under way.',
    ],
    [['rehashidx'], '旧表中下一个要搬的桶的编号，它之前的桶都已搬空。没有在 rehash 时为 −1。'],
  ),
  cursor: term(
    [
      ['cursor'],
      'The number of the bucket that SCAN visits next. It counts with its bits reversed, so a scan misses no lasting key even if the table is resized between calls.',
    ],
    [
      ['游标'],
      'SCAN 下一次要访问的桶的编号。它按二进制位反转后的顺序递增，所以即使两次调用之间表扩容或缩容，一直存在的键也不会漏掉。',
    ],
  ),

  keyspace: term(
    [['keyspace'], 'A database’s main dict, which maps every key to its value.'],
    [['键空间'], '数据库的主字典，保存每个键到它的值的映射。'],
  ),
  expires: term(
    [
      ['expires dict'],
      'A database’s second dict. It maps each key that has a TTL to its deadline, and shares the key’s string with the keyspace. In Redis 8 and Valkey it points at the objects, which hold the deadlines.',
    ],
    [
      ['过期字典'],
      '数据库的第二个字典，保存设置了 TTL 的键及其过期时刻。键名字符串与键空间共用。在 Redis 8 和 Valkey 里，它只指向对象，过期时刻存在对象里。',
    ],
  ),
  ttl: term(
    [
      ['TTL', 'time to live'],
      'Time to live: how long a key has left. Redis stores the deadline, in Unix milliseconds, and works out the rest when asked.',
    ],
    [
      ['TTL', '生存时间'],
      '生存时间，即键还能存活多久。Redis 保存的是过期时刻（Unix 毫秒时间戳），查询时再算出剩余时间。',
    ],
  ),
  lazyExpiry: term(
    [
      ['lazy expiry'],
      'No timer fires at a key’s deadline. A command that looks the key up checks the deadline first, and deletes the key if it has passed.',
    ],
    [
      ['惰性删除', '惰性过期'],
      '键到期时并没有定时器触发。命令查找这个键时会先检查过期时刻，已过期就当场删除。',
    ],
  ),
  cron: term(
    [
      ['cron', 'serverCron'],
      'The server’s housekeeping, run ten times a second by default. Among other jobs it shrinks and rehashes the keyspace and expires dicts.',
    ],
    [
      ['定时任务', 'serverCron', 'cron'],
      '服务器的例行维护，默认每秒运行 10 次。键空间和过期字典的缩容、主动 rehash 都由它负责。',
    ],
  ),

  listpack: term(
    [
      ['listpack', 'listpacks'],
      'Entries packed end to end in one block, with no pointers. It is very small, but a search walks it and an insert shifts the bytes behind.',
    ],
    [
      ['listpack', '紧凑列表'],
      '紧凑列表：元素一个挨一个地放在一整块内存里，没有指针。非常省内存，但查找要逐个遍历，插入要挪动后面的字节。',
    ],
  ),
  ziplist: term(
    [
      ['ziplist', 'ziplists'],
      'The packed block before Redis 7.0. Each entry starts with the size of the one before it, so one change can cascade.',
    ],
    [
      ['ziplist', '压缩列表'],
      '压缩列表：Redis 7.0 之前的紧凑结构。每个元素开头记着前一个元素的长度，一处改动可能引发连锁更新。',
    ],
  ),
  prevlen: term(
    [
      ['prevlen'],
      'The first bytes of a ziplist entry, which give the size of the entry before: one byte up to 253, and otherwise five.',
    ],
    [['prevlen'], 'ziplist 元素开头的字节，记录前一个元素的长度：不超过 253 时占 1 字节，否则占 5 字节。'],
  ),
  listpackex: term(
    [
      ['listpackex'],
      'A small hash whose fields can expire: a listpack of field, value and time, with the soonest first.',
    ],
    [['listpackex'], '字段可以过期的小哈希：一个依次存放字段、值和时间的 listpack，最早过期的排在最前。'],
  ),
  linkedlist: term(
    [['linkedlist'], 'A long list in Redis 3.0 and earlier: a node and an object for every item.'],
    [
      ['linkedlist', '双向链表'],
      '每个节点都指向前一个和后一个节点。Redis 3.0 及以前用它保存长列表，每个元素都有自己的节点和对象。',
    ],
  ),
  backlen: term(
    [
      ['backlen'],
      'The last bytes of a listpack entry, which give the size of its encoding and data. They let the listpack be read backwards.',
    ],
    [['backlen'], 'listpack 元素末尾的几个字节，记录该元素编码和数据部分的长度，有了它才能从后往前遍历。'],
  ),
  intset: term(
    [
      ['intset', 'intsets'],
      'A set of integers kept as a sorted array, and searched by halving. All members have one width (2, 4 or 8 bytes), which only ever grows.',
    ],
    [
      ['intset', '整数集合'],
      '整数集合：用有序数组保存整数，靠二分查找。所有成员宽度相同（2、4 或 8 字节），只会升级，不会降级。',
    ],
  ),
  quicklist: term(
    [
      ['quicklist', 'quicklists'],
      'A list as doubly linked nodes, each holding a listpack (before 7.0, a ziplist) of up to 8 KiB by default. An insert shifts bytes in one node only.',
    ],
    [
      ['quicklist', '快速列表'],
      '列表的编码：一个双向链表，每个节点是一个 listpack（7.0 之前是 ziplist），默认不超过 8 KiB。插入时只需挪动一个节点里的字节。',
    ],
  ),
  stream: term(
    [
      ['radix tree', 'rax'],
      'How a stream is stored: a tree in which IDs share the nodes of their common first bytes. Each key leads to a listpack of up to 100 entries by default.',
    ],
    [
      ['基数树', 'rax'],
      '流的存储结构：开头字节相同的 ID 共用树节点。每个键指向一个 listpack，默认最多存 100 条消息。',
    ],
  ),
  lzf: term(
    [
      ['LZF'],
      'A fast compression method. With list-compress-depth set, a quicklist uses it on the nodes away from its two ends.',
    ],
    [['LZF'], '一种很快的压缩算法。设置 list-compress-depth 后，quicklist 用它压缩远离两端的节点。'],
  ),

  skiplist: term(
    [
      ['skiplist', 'skiplists', 'skip list'],
      'A sorted linked list with express lanes: higher levels skip more nodes, so a search takes about log n steps. A large sorted set pairs one with a dict.',
    ],
    [
      ['跳表', 'skiplist', '跳跃表'],
      '带“快车道”的有序链表：层越高，一步跨过的节点越多，查找大约只需 log n 步。较大的有序集合由一个跳表加一个字典组成。',
    ],
  ),
  level: term(
    [
      ['level', 'levels'],
      'One lane of a skiplist. Every node is on level 1, and reaches each further level with a chance of 1 in 4, up to 32.',
    ],
    [['层', '层高'], '跳表中的一条“车道”。每个节点都在第 1 层，之后每次有 1/4 的概率再高一层，最多 32 层。'],
  ),
  span: term(
    [
      ['span', 'spans'],
      'How many places a skiplist link moves forward. The spans along a search path add up to the rank, with no need to count nodes.',
    ],
    [['跨度', 'span'], '跳表的一条指针向前跨过的位置数。把查找路径上的跨度加起来就是排名，不必逐个数节点。'],
  ),
  backward: term(
    [
      ['backward pointer', 'backward pointers'],
      'A skiplist node’s link to the node just before it. Reverse ranges follow these, one node at a time.',
    ],
    [['后退指针', 'backward'], '跳表节点指向前一个节点的指针。逆序的范围查询沿着它逐个往回走。'],
  ),
  rank: term(
    [
      ['rank', 'ranks'],
      'A member’s place in order of score. The skiplist counts from 1; ZRANK and ZRANGE count from 0.',
    ],
    [['排名', 'rank'], '成员按分值排序后的位置。跳表内部从 1 数起，ZRANK 和 ZRANGE 从 0 数起。'],
  ),
  eventLoop: term(
    [
      ['event loop'],
      'The one thread’s round: ask which sockets are ready, read them, run their commands, run the timers, and write the replies. While it is busy with one thing, all else waits.',
    ],
    [
      ['事件循环'],
      '主线程周而复始地做的事：询问哪些套接字就绪，读取请求，执行命令，运行定时任务，写出回复。它忙于一件事时，其他事都得等。',
    ],
  ),
  socket: term(
    [
      ['socket', 'sockets'],
      'The server’s end of one connection. It is ready when bytes have arrived that have not been read yet.',
    ],
    [['套接字'], '一条连接在服务器这一端的端点。有数据到达且尚未读取时，它就处于就绪状态。'],
  ),
  epoll: term(
    [
      ['epoll'],
      'Linux’s way to wait for many sockets. The kernel keeps a list of the ready ones, so idle connections cost nothing. The older poll and select look at every socket on every call.',
    ],
    [
      ['epoll'],
      'Linux 同时等待多个套接字的机制。内核维护就绪列表，空闲连接没有开销；更早的 poll 和 select 每次调用都要检查所有套接字。',
    ],
  ),
  ioThread: term(
    [
      ['I/O thread', 'io-threads'],
      'An extra thread that shares the writing, and optionally the reading, of sockets when there are many. Commands still run on the main thread alone.',
    ],
    [
      ['I/O 线程', 'io-threads'],
      '套接字较多时，分担写操作（也可以分担读操作）的额外线程。命令仍然只在主线程上执行。',
    ],
  ),
  resp: term(
    [
      ['RESP'],
      'The protocol between clients and Redis. Each line starts with a byte that gives its type, such as * for an array or $ for a string, and ends with CR LF.',
    ],
    [
      ['RESP'],
      '客户端与 Redis 之间的协议。每行的第一个字节表示类型（如 * 是数组，$ 是字符串），以 CR LF 结尾。',
    ],
  ),
  roundTrip: term(
    [
      ['round trip', 'round trips'],
      'A request’s way to the server and its reply’s way back. For a simple command this takes far longer than running it.',
    ],
    [['往返'], '请求到达服务器、回复再返回客户端的全过程。对简单命令来说，往返远比执行本身耗时。'],
  ),
  pipeline: term(
    [
      ['pipeline', 'pipelining'],
      'Sending several commands before reading any reply, so that they share one round trip. It is not atomic.',
    ],
    [['管道', 'pipeline'], '先连续发送多条命令，再读取回复，让它们共用一次往返。管道不保证原子性。'],
  ),
  outputBuffer: term(
    [
      ['output buffer'],
      'Where a client’s replies wait to be written to its socket. A subscriber that lets it grow past a limit is disconnected.',
    ],
    [['输出缓冲区'], '回复写入套接字之前暂存的地方。订阅者的输出缓冲区超过上限，连接就会被断开。'],
  ),
  transaction: term(
    [
      ['transaction'],
      'The commands between MULTI and EXEC. They run with no other client’s in between, but one that fails undoes nothing.',
    ],
    [['事务'], 'MULTI 与 EXEC 之间的命令。它们连续执行，不会被其他客户端打断，但其中一条出错并不会回滚。'],
  ),
  channel: term(
    [
      ['channel', 'channels'],
      'A name that messages are published to. It is not a key and stores nothing: only those subscribed at that moment get a message.',
    ],
    [['频道'], '发布消息时用的名字。它不是键，也不保存任何内容，只有当时的订阅者能收到消息。'],
  ),
  consumerGroup: term(
    [
      ['consumer group', 'consumer groups'],
      'Readers that share a stream’s entries, each entry going to one of them. The group keeps the last ID that it delivered, not a copy of the entries.',
    ],
    [
      ['消费组', '消费者组'],
      '共同消费一个流的一组消费者，每条消息只交给其中一个。消费组只记录最后投递的 ID，不复制消息。',
    ],
  ),
  pendingList: term(
    [
      ['pending list', 'pending entries', 'PEL'],
      'The IDs that a group has delivered and that nobody has acknowledged yet. If their consumer fails, another can claim them.',
    ],
    [
      ['待确认列表', 'PEL'],
      '消费组已投递、但还没有被确认的消息 ID。消费者出故障后，别的消费者可以认领这些消息。',
    ],
  ),
  bitmap: term(
    [
      ['bitmap', 'bitmaps'],
      'An ordinary string, read bit by bit. Bit 0 is the highest bit of the first byte, and its size depends on the highest offset, not on how many bits are set.',
    ],
    [
      ['位图', 'bitmap'],
      '按位读写的普通字符串。第 0 位是首字节的最高位；占用的空间取决于最大偏移量，与置 1 的位数无关。',
    ],
  ),
  hyperloglog: term(
    [
      ['HyperLogLog'],
      'A string of about 12 KB at most that estimates how many distinct items it has seen, with a standard error of 0.81%. It does not keep the items.',
    ],
    [
      ['HyperLogLog'],
      '一个最多约 12 KB 的字符串，用来估算见过多少个不同的元素，标准误差 0.81%。它不保存元素本身。',
    ],
  ),
  register: term(
    [
      ['register', 'registers'],
      'One of a HyperLogLog’s 16,384 counters. It keeps the longest run of zero bits, plus one, among the hashes that fell on it.',
    ],
    [['寄存器'], 'HyperLogLog 的 16,384 个计数器之一，记录落到它上面的哈希值中最长的连续 0 的个数加 1。'],
  ),
  geohash: term(
    [
      ['geohash'],
      'A place as 52 bits, each of which halves the longitude or the latitude in turn. It is the member’s score in a sorted set, so places in one cell are a range of scores.',
    ],
    [
      ['geohash'],
      '用 52 个二进制位表示一个位置，各位轮流把经度或纬度二分。它就是成员在有序集合里的分值，所以同一格里的位置对应一段连续的分值。',
    ],
  ),
  ...SLOT_TERMS,
  ...GOSSIP_TERMS,
  ...MEMORY_TERMS,
  ...DISK_TERMS,
  ...REPLICATION_TERMS,
  ...SENTINEL_TERMS,
};

export type TermId = keyof typeof TERMS;
