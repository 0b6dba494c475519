import type { Claim } from './claim';

const fill = (key: string, count: number, call: string): string =>
  `EVAL "for i = 1, ${count} do redis.call(${call}) end" 1 ${key}`;

const SMALL_VALUES = ['ZADD board 1 ada', 'HSET cart tea 2', 'OBJECT ENCODING board', 'OBJECT ENCODING cart'];
const SHORT_LIST = ['RPUSH queue a b c', 'OBJECT ENCODING queue'];

export const STRUCTURES: Claim[] = [
  {
    id: 'ziplist',
    says: {
      en: 'Small hashes and sorted sets are stored as ziplists.',
      zh: '较小的哈希和有序集合用压缩列表（ziplist）存储。',
    },
    answer: 'once',
    until: '6.2',
    keywords: 'hash-max-ziplist-entries zset-max-ziplist-entries hash-max-listpack-entries',
    lesson: 'listpacks',
    on: {
      '7.0': {
        parts: [
          {
            run: SMALL_VALUES,
            show: { key: 'cart' },
            says: {
              en: 'The hash is a {{reply = listpack}}, and the sorted set a {{key board encoding = listpack}} too. The old setting names survive as aliases: `hash-max-ziplist-entries` still works.',
              zh: '哈希的编码是 {{reply = listpack}}，有序集合也是 {{key board encoding = listpack}}。旧的配置名作为别名保留了下来，`hash-max-ziplist-entries` 仍然可用。',
            },
            assert: ['count ask CONFIG GET hash-max-ziplist-entries = 2'],
          },
        ],
      },
      '6.2': {
        parts: [
          {
            run: SMALL_VALUES,
            show: { key: 'cart' },
            says: {
              en: 'Here the hash is a {{reply = ziplist}}, and the sorted set a {{key board encoding = ziplist}} too. Each entry begins with the length of the one before it, which a listpack does without.',
              zh: '在这个版本里，哈希的编码是 {{reply = ziplist}}，有序集合也是 {{key board encoding = ziplist}}。每个节点开头都记着前一个节点的长度，listpack 去掉的正是这个字段。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'hash-limit',
    says: {
      en: 'A hash turns into a hash table once it has more than 128 fields.',
      zh: '哈希的字段超过 128 个，就会转换成哈希表。',
    },
    answer: 'partly',
    holds: { en: 'It holds if the limit is lowered to 128.', zh: '把阈值调低到 128 时成立。' },
    keywords: 'hash-max-ziplist-entries hash-max-listpack-value zset-max-listpack-entries',
    lesson: 'conversions',
    except: ['6.2'],
    on: {
      '7.0': {
        parts: [
          {
            run: [fill('user', 129, "'HSET', KEYS[1], i, i"), 'OBJECT ENCODING user'],
            show: { key: 'user' },
            says: {
              en: 'With {{key user length = 129}} fields it is still a {{reply = listpack}}. By default, {{config zset-max-listpack-entries = 128}} is the limit of a sorted set.',
              zh: '有 {{key user length = 129}} 个字段时，它仍然是 {{reply = listpack}}。默认配置下，{{config zset-max-listpack-entries = 128}} 是有序集合的阈值。',
            },
          },
          {
            run: [fill('user', 512, "'HSET', KEYS[1], i, i"), 'HSET user 513 513'],
            show: { key: 'user', step: 'convert.start' },
            says: {
              en: 'Field {{key user length = 513}} makes it a {{key user encoding = hashtable}}, since `hash-max-listpack-entries` is {{config hash-max-listpack-entries = 512}}. So would a field or value over {{config hash-max-listpack-value}} bytes. The claim holds only if you lower the setting.',
              zh: '第 {{key user length = 513}} 个字段才让它变成 {{key user encoding = hashtable}}，因为 `hash-max-listpack-entries` 是 {{config hash-max-listpack-entries = 512}}。字段或值超过 {{config hash-max-listpack-value}} 字节也会触发转换。只有调低这个配置，这种说法才成立。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'linked-list',
    says: {
      en: 'A short list is a ziplist, and a long one is a linked list.',
      zh: '短列表用压缩列表存储，长列表用双向链表存储。',
    },
    answer: 'once',
    until: '3.0',
    keywords: 'linkedlist list-max-ziplist-size circular 循环链表',
    lesson: 'list-history',
    except: ['6.2', '8.6', 'valkey-9.1'],
    on: {
      '7.0': {
        parts: [
          {
            run: SHORT_LIST,
            show: { key: 'queue' },
            says: {
              en: 'Even three items make a {{reply = quicklist}}.',
              zh: '只有三个元素，编码也是 {{reply = quicklist}}。',
            },
          },
          {
            run: ['300 RPUSH queue a b c d e f g h i j', 'OBJECT ENCODING queue'],
            show: { key: 'queue' },
            says: {
              en: 'With {{key queue length}} items it is the same {{reply = quicklist}}: a chain of {{key queue quicklist.nodeCount > 1}} listpacks with two ends, not a ring. The {{config list-max-listpack-size = -2}} in `list-max-listpack-size` is no count. It stands for 8 KiB a node.',
              zh: '有 {{key queue length}} 个元素时还是 {{reply = quicklist}}：{{key queue quicklist.nodeCount > 1}} 个 listpack 串成一条有头有尾的链，并不是环。`list-max-listpack-size` 的 {{config list-max-listpack-size = -2}} 不是个数，而是表示每个节点最多 8 KiB。',
            },
          },
        ],
      },
      '7.2': {
        parts: [
          {
            run: SHORT_LIST,
            show: { key: 'queue' },
            says: {
              en: 'Half of the old idea has come back: a short list is one bare {{reply = listpack}}.',
              zh: '旧的思路回来了一半：短列表就是一个单独的 {{reply = listpack}}。',
            },
          },
          {
            run: ['300 RPUSH queue a b c d e f g h i j', 'OBJECT ENCODING queue'],
            show: { key: 'queue' },
            says: {
              en: 'A long one is a {{reply = quicklist}} of {{key queue quicklist.nodeCount > 1}} nodes, not a node for each of its {{key queue length}} items.',
              zh: '长列表则是有 {{key queue quicklist.nodeCount > 1}} 个节点的 {{reply = quicklist}}，而不是给 {{key queue length}} 个元素各建一个节点。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'intset',
    says: {
      en: 'A set needs at least 512 members to be an intset.',
      zh: '集合的元素不少于 512 个，才会使用整数集合（intset）。',
    },
    answer: 'never',
    lesson: 'intsets',
    on: {
      '7.0': {
        parts: [
          {
            run: ['SADD ids 1 2 3', 'OBJECT ENCODING ids'],
            show: { key: 'ids' },
            says: {
              en: '{{key ids length = 3}} integers already make an {{reply = intset}}.',
              zh: '只有 {{key ids length = 3}} 个整数，就已经是 {{reply = intset}} 了。',
            },
          },
          {
            run: [fill('ids', 512, "'SADD', KEYS[1], i"), 'SADD ids 513'],
            show: { key: 'ids', step: 'convert.start' },
            assert: ['key ids length = 513'],
            says: {
              en: 'The claim has it upside down. `set-max-intset-entries`, {{config set-max-intset-entries = 512}}, is the most that it holds, and one more makes it a {{key ids encoding = hashtable}}. Removing members does not turn it back.',
              zh: '这种说法正好说反了。`set-max-intset-entries` 的 {{config set-max-intset-entries = 512}} 是上限，再多一个就变成 {{key ids encoding = hashtable}}。之后即使删掉元素，也不会变回去。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'sds-header',
    says: {
      en: 'The header of an SDS is two ints, `len` and `free`.',
      zh: 'SDS 的头部是 `len` 和 `free` 两个 int。',
    },
    answer: 'once',
    until: '3.0',
    keywords: 'sdshdr 简单动态字符串',
    lesson: 'strings',
    on: {
      '7.0': {
        parts: [
          {
            run: ['DEBUG STRUCTSIZE'],
            prints: ['sdshdr5:1 sdshdr8:3 sdshdr16:5 sdshdr32:9 sdshdr64:17'],
            says: {
              en: 'The reply lists five kinds of header, and none has the 8 bytes of two ints.',
              zh: '回复里列出了五种头部，没有一种是两个 int 的 8 字节。',
            },
          },
          {
            run: ['SET pet cat', 'APPEND pet fish'],
            show: { key: 'pet' },
            says: {
              en: 'This string’s header has {{key pet sds.fields.role=len.size = 1}} byte for the length, {{key pet sds.fields.role=alloc.size = 1}} for the capacity and {{key pet sds.fields.role=flags.size = 1}} for its kind. Free space is worked out from the first two.',
              zh: '这个字符串的头部用 {{key pet sds.fields.role=len.size = 1}} 字节记长度，{{key pet sds.fields.role=alloc.size = 1}} 字节记容量，{{key pet sds.fields.role=flags.size = 1}} 字节记类型。剩余空间由前两者相减得出。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'raw',
    says: {
      en: 'A whole sentence is too long for `embstr`. It becomes `raw`, which keeps the SDS header apart from the bytes.',
      zh: '一整句话对 `embstr` 来说太长，会用 `raw` 编码，而 `raw` 的 SDS 头部和内容是分开存放的。',
    },
    answer: 'partly',
    holds: {
      en: 'A sentence of more than 44 bytes does become `raw`.',
      zh: '超过 44 字节的句子确实会用 `raw` 编码。',
    },
    keywords: '44 39',
    lesson: 'strings',
    except: ['8.6', 'valkey-9.1'],
    on: {
      '7.0': {
        parts: [
          {
            run: ['SET line "The quick brown fox jumps over the lazy dog."', 'OBJECT ENCODING line'],
            show: { key: 'line' },
            says: {
              en: 'These {{key line length = 44}} bytes are an {{reply = embstr}}: the object and its SDS share one allocation.',
              zh: '这 {{key line length = 44}} 个字节仍是 {{reply = embstr}}：对象和 SDS 共用一次内存分配。',
            },
          },
          {
            run: ['SET line "The quick brown fox jumps over the lazy dogs."', 'OBJECT ENCODING line'],
            show: { key: 'line' },
            assert: ['key line sds.fields.0.role = len'],
            says: {
              en: 'At {{key line length = 45}} bytes it is {{reply = raw}}. What has moved apart is the object. The header and the bytes are still one block, of {{key line sds.block.allocated}} bytes.',
              zh: '到 {{key line length = 45}} 字节才是 {{reply = raw}}。分开的是对象和 SDS；SDS 的头部和内容仍在同一块 {{key line sds.block.allocated}} 字节的内存里。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'string-size',
    says: {
      en: 'Out of the box, one string can hold 4 GB.',
      zh: '默认配置下，一个字符串最大可以存 4 GB。',
    },
    answer: 'never',
    keywords: 'bitmap 位图 512MB',
    lesson: 'counting',
    on: {
      '7.0': {
        parts: [
          {
            run: ['SETBIT seen 7 1', 'SETBIT seen 4294967296 1', 'SETRANGE seen 536870912 x'],
            errors: true,
            show: { key: 'seen' },
            prints: ['bit offset is not an integer or out of range', 'string exceeds maximum allowed size'],
            says: {
              en: 'Both writes past the end are refused. `proto-max-bulk-len` stops a string at {{(config proto-max-bulk-len / 1048576) = 512}} MiB. That is {{config proto-max-bulk-len * 8}} bits: the “4 G” counts the bits of a bitmap, not bytes.',
              zh: '两次越界写入都被拒绝了。`proto-max-bulk-len` 把字符串限制在 {{(config proto-max-bulk-len / 1048576) = 512}} MiB，也就是 {{config proto-max-bulk-len * 8}} 位。所谓“4 G”是位图的位数，不是字节数。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'skiplist',
    says: {
      en: 'In Redis’s skiplist, each node points down to its copy on the level below, and every second node is promoted.',
      zh: 'Redis 跳表的节点有一个指针指向它在下一层的副本，每两个节点就有一个升到上一层。',
    },
    answer: 'never',
    keywords: 'zset span 跨度 层高',
    lesson: 'skiplists',
    except: ['6.2'],
    on: {
      '7.0': {
        seed: 4758,
        setup: [
          'CONFIG SET zset-max-listpack-entries 0',
          'ZADD board 10 alice 20 bob 30 carol 40 dave 50 erin 70 fay',
        ],
        parts: [
          {
            run: ['ZADD board 25 zoe'],
            show: { key: 'board', step: 'skiplist.height' },
            says: {
              en: 'That is the textbook’s picture. Here each of the {{key board length}} members is one node, with an array of levels and no pointer down. Chance decides its height: `zoe` drew {{step skiplist.height height = 2}} levels, and each further level has odds of one in four.',
              zh: '那是教科书里的画法。这里的 {{key board length}} 个成员各只有一个节点，节点里是一个层数组，没有向下的指针。层高由随机决定：`zoe` 抽到了 {{step skiplist.height height = 2}} 层，每多一层的概率是四分之一。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'geo',
    says: {
      en: 'GEO keeps the geohash as the member, and a distance as the score.',
      zh: 'GEO 把 geohash 存为成员，把距离存为分数。',
    },
    answer: 'never',
    keywords: 'ZSCORE 地理位置 附近的人',
    lesson: 'nearby',
    on: {
      '7.0': {
        parts: [
          {
            run: ['GEOADD cities 116.4074 39.9042 Beijing', 'ZRANGE cities 0 -1 WITHSCORES'],
            show: { key: 'cities' },
            says: {
              en: 'The member is the name, {{reply 0 = Beijing}}. The score, {{reply 1 = 4069885372147137}}, is the geohash: 52 bits of longitude and latitude in turn. No distance is stored, since there is nothing to measure from until you ask.',
              zh: '成员是地名 {{reply 0 = Beijing}}，分数 {{reply 1 = 4069885372147137}} 才是 geohash：经度和纬度交错排成的 52 位整数。距离根本不会存储，因为查询之前并没有起点。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'bloom',
    says: {
      en: 'A Bloom filter for a billion items at 3% false positives takes about 900 MB, and 3 or 4 hash functions.',
      zh: '10 亿个元素、3% 误判率的布隆过滤器约占 900 MB，需要 3 到 4 个哈希函数。',
    },
    answer: 'partly',
    holds: { en: 'The size is right.', zh: '大小是对的。' },
    arithmetic: true,
    keywords: 'BF.ADD 缓存穿透 penetration',
    lesson: 'counting',
    except: ['6.2'],
    on: {
      '7.0': {
        parts: [
          {
            run: [
              'EVAL "local n, p = 1e9, 0.03 local m = -n * math.log(p) / math.log(2) ^ 2 return {m, m / n * math.log(2)}" 0',
            ],
            show: { view: 'script' },
            says: {
              en: 'The formula gives {{round (reply 0 / 8000000) = 912}} MB, so the size is right. But the best number of hash functions is {{reply 1 = 5}}. Its {{reply 0 > 4294967296}} bits are also more than one string can hold.',
              zh: '按公式算出来是 {{round (reply 0 / 8000000) = 912}} MB，大小没错；但哈希函数的最优个数是 {{reply 1 = 5}}。而且 {{reply 0 > 4294967296}} 位已经超过了一个字符串的上限。',
            },
          },
          {
            run: ['BF.ADD seen ada'],
            errors: true,
            prints: ["unknown command 'BF.ADD'"],
            says: {
              en: 'Redis 7.0 has no Bloom filter of its own. `BF.ADD` comes from a module.',
              zh: '另外，Redis 7.0 本身并没有布隆过滤器，`BF.ADD` 来自模块。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'append',
    says: {
      en: 'Append one letter to a string of one letter, and its encoding is `raw`.',
      zh: '往只有一个字母的字符串后面追加一个字母，它的编码就是 `raw`。',
    },
    answer: 'true',
    keywords: 'embstr 44',
    lesson: 'strings',
    on: {
      '7.0': {
        parts: [
          {
            run: ['SET word a', 'OBJECT ENCODING word'],
            show: { key: 'word' },
            says: {
              en: 'One letter is an {{reply = embstr}}, in one block with its object.',
              zh: '一个字母是 {{reply = embstr}}，和对象放在同一块内存里。',
            },
          },
          {
            run: ['APPEND word b', 'OBJECT ENCODING word'],
            show: { key: 'word' },
            says: {
              en: 'With {{key word length = 2}} bytes it is {{reply = raw}}. An `embstr` is never changed in place, so `APPEND` first copies it out. The limit of 44 bytes applies only when a whole value is stored.',
              zh: '只有 {{key word length = 2}} 个字节，编码却是 {{reply = raw}}。`embstr` 不能原地修改，所以 `APPEND` 会先把它复制出来。44 字节的界限只在整体写入一个值时才起作用。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'hll-string',
    says: {
      en: 'A HyperLogLog can be copied with `GET` and `SET`, and the copy still counts.',
      zh: 'HyperLogLog 可以用 `GET` 和 `SET` 复制，复制出来的照样能计数。',
    },
    answer: 'true',
    keywords: 'HLL UV 基数统计',
    lesson: 'counting',
    on: {
      '7.0': {
        parts: [
          {
            run: [
              'PFADD visitors ada bo cy',
              `EVAL "return redis.call('SET', KEYS[2], redis.call('GET', KEYS[1]))" 2 visitors copy`,
              'TYPE copy',
              'PFCOUNT copy',
            ],
            show: { key: 'copy' },
            says: {
              en: 'The copy is a {{replies 1 -2 = string}}, and it counts {{reply = 3}} visitors. HyperLogLog is no type of its own. It is a layout of bytes in a string, which begins with `HYLL`.',
              zh: '副本的类型是 {{replies 1 -2 = string}}，数出了 {{reply = 3}} 位访客。HyperLogLog 并不是独立的类型，它只是字符串里一种以 `HYLL` 开头的字节布局。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'score-precision',
    says: {
      en: 'To a sorted set, the scores 9007199254740992 and 9007199254740993 are equal.',
      zh: '在有序集合里，分数 9007199254740992 和 9007199254740993 是相等的。',
    },
    answer: 'true',
    keywords: 'zset double precision 精度 排行榜',
    lesson: 'skiplists',
    on: {
      '7.0': {
        parts: [
          {
            run: [
              'ZADD orders 9007199254740992 first 9007199254740993 second',
              'ZSCORE orders second',
              'ZCOUNT orders 9007199254740992 9007199254740992',
            ],
            show: { key: 'orders' },
            prints: ['"9007199254740992"'],
            says: {
              en: 'The last digit is lost, and {{reply = 2}} members have the one score. A score is a double, which is exact for integers only up to 2⁵³. So a 64-bit ID, such as a Snowflake, is not safe as a score.',
              zh: '最后一位丢了，{{reply = 2}} 个成员的分数完全相同。分数是 double，只能精确表示 2⁵³ 以内的整数，所以雪花 ID 这类 64 位整数不能直接当分数用。',
            },
          },
        ],
      },
    },
  },
];
