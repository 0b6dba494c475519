import { catalogue } from '../../kit/text/language';

/** `next` has a question for each of the example's next lines. */
export const exampleText = catalogue(
  {
    menu: 'Examples',
    groups: { first: 'Structures', more: 'Streams, bits and maps' },
    note: 'Each types real commands in a new run. Yours is kept under Runs.',
    examples: {
      rehash: {
        title: 'Watch a rehash',
        about: 'The keyspace doubles, one bucket at a time',
        next: ['Even a read moves a bucket.', 'Which table holds it now?', 'What happens to the old table?'],
      },
      skiplist: {
        title: 'Insert into a skiplist',
        about: 'Search from the top, then toss a coin',
        next: ['How do spans give a rank?', 'Where does a range begin?', 'Which links are mended?'],
      },
      conversion: {
        title: 'Listpack to hash table',
        about: 'One field too many changes the encoding',
        next: ['How is a field found now?', 'Does it turn back?'],
      },
      hashRehash: {
        title: 'Grow a hash',
        about: 'HSET fills a table and starts a rehash',
        next: [
          'Which table gets a new field?',
          'Does a read move a bucket too?',
          'When is the old table freed?',
        ],
      },
      string: {
        title: 'Grow a string',
        about: 'APPEND leaves spare room for next time',
        next: ['Does it fit the spare room?', 'And when the room runs out?'],
      },
      intset: {
        title: 'Upgrade an intset',
        about: 'One big number widens every member',
        next: ['How many probes does it take?', 'Which end does it go to?', 'And if it is not a number?'],
      },
      quicklist: {
        title: 'Split a quicklist',
        about: 'A full node splits, and neighbours merge',
        next: ['What if the tail is full?', 'Which nodes are skipped?', 'What happens to an empty node?'],
      },
      scan: {
        title: 'Follow a SCAN cursor',
        about: 'Why it jumps from 0 to 4 to 2 to 6',
        next: ['Go on from the cursor it gave.', 'How does a scan end?'],
      },
      expiry: {
        title: 'Expire a key lazily',
        about: 'A lookup finds a dead key and deletes it',
        next: ['Let the token’s time run out.', 'Is it still counted?', 'Who deletes it?'],
      },
      stream: {
        title: 'Read a stream in a group',
        about: 'A cursor moves, and entries become pending',
        next: ['Does this delete the entry?', 'Who has it after a claim?', 'Are its bytes freed?'],
      },
      bitmap: {
        title: 'Set a bit',
        about: 'A string grows to reach one offset',
        next: ['How many bytes are read?', 'Does a read make it grow?', 'And a write?'],
      },
      hyperloglog: {
        title: 'Count with a HyperLogLog',
        about: 'From a hash to a register to an estimate',
        next: ['Why is a repeat ignored?', 'How close is the estimate?', 'How large is the dense form?'],
      },
      geo: {
        title: 'Find people nearby',
        about: 'A search reads the cells around a circle',
        next: ['Near on the map. And in score?', 'How does a place become bits?', 'What is really stored?'],
      },
    },
  },
  {
    menu: '示例',
    groups: { first: '底层结构', more: 'Stream、位图与地图' },
    note: '示例会在新记录里输入真实命令。你的记录保留在“记录”中。',
    examples: {
      rehash: {
        title: '观察 rehash',
        about: '键空间翻倍，逐桶迁移',
        next: ['读命令也会迁移一个桶。', '它现在在哪张表里？', '旧表最后会怎样？'],
      },
      skiplist: {
        title: '向跳表插入成员',
        about: '自顶向下查找，再抛硬币定层高',
        next: ['跨度怎样算出排名？', '范围从哪里开始？', '哪些指针需要修补？'],
      },
      conversion: {
        title: 'listpack 转哈希表',
        about: '多一个字段，编码就变了',
        next: ['现在怎样找到字段？', '还会变回去吗？'],
      },
      hashRehash: {
        title: '让哈希扩容',
        about: 'HSET 填满哈希表，触发 rehash',
        next: ['新字段进哪张表？', '读命令也会迁移桶吗？', '旧表何时释放？'],
      },
      string: {
        title: '让字符串变长',
        about: 'APPEND 会为下一次预留空间',
        next: ['预留空间放得下吗？', '空间用完了怎么办？'],
      },
      intset: {
        title: '整数集合升级',
        about: '一个大整数让所有成员变宽',
        next: ['二分查找要比较几次？', '它会放在哪一端？', '如果不是整数呢？'],
      },
      quicklist: {
        title: 'quicklist 分裂与合并',
        about: '满节点一分为二，再与邻居合并',
        next: ['尾节点满了怎么办？', '会跳过哪些节点？', '节点空了会怎样？'],
      },
      scan: {
        title: '跟踪 SCAN 游标',
        about: '为什么顺序是 0、4、2、6',
        next: ['从返回的游标继续。', '遍历怎样结束？'],
      },
      expiry: {
        title: '惰性删除过期键',
        about: '访问时发现已过期，顺手删除',
        next: ['让 token 到期。', '它还被计数吗？', '是谁删除了它？'],
      },
      stream: {
        title: '用消费组读 Stream',
        about: '游标前移，消息变为待确认',
        next: ['确认会删除消息吗？', '认领之后归谁？', '它占的字节释放了吗？'],
      },
      bitmap: {
        title: '设置位图中的一位',
        about: '字符串变长，直到够得着这一位',
        next: ['要读多少字节？', '读取会让它变长吗？', '写入呢？'],
      },
      hyperloglog: {
        title: '用 HyperLogLog 计数',
        about: '从哈希值到寄存器，再到估计值',
        next: ['重复的元素为什么不算？', '估计得有多准？', '稠密编码有多大？'],
      },
      geo: {
        title: '查找附近的人',
        about: '搜索圆周围的几个格子',
        next: ['地图上很近，分值呢？', '位置怎样变成二进制位？', '实际存的是什么？'],
      },
    },
  },
);
