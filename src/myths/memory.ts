import type { Claim } from './claim';

const expiring = (count: number, prefix: string, seconds: number): string =>
  `EVAL "for i = 1, ${count} do redis.call('SET', '${prefix}' .. i, i, 'EX', ${seconds}) end" 0`;

/** Keys that were written a second apart, in a server with no room for one more. */
const FULL_CACHE = [
  ':traffic rate 1 keys 14 access scan reads 0 size 8 prefix k:',
  ':wait 14500ms',
  ':traffic off',
  'DEBUG REPLYBUFFER RESIZING 0',
  'CONFIG SET maxmemory-policy allkeys-lru',
  'CONFIG SET maxmemory 925680',
];

export const MEMORY: Claim[] = [
  {
    id: 'expiry-threshold',
    says: {
      en: 'Active expiry takes another sample only if more than 25% of the last one had expired.',
      zh: '定期删除时，只有样本里过期的键超过 25%，才会再抽一轮。',
    },
    answer: 'once',
    until: '5.0',
    keywords: 'activeExpireCycle active-expire-effort TTL 过期策略',
    lesson: 'expiry',
    except: ['8.6', 'valkey-9.1'],
    on: {
      '7.0': {
        setup: ['DEBUG SET-ACTIVE-EXPIRE 0', expiring(55, 'live:', 600), expiring(5, 'old:', 1), ':wait 2s'],
        parts: [
          {
            run: ['DEBUG SET-ACTIVE-EXPIRE 1', ':wait 100ms'],
            show: { view: 'expiry', picture: 'deadlines' },
            says: {
              en: 'Only {{expiry counts.active + expiry counts.stale = 5}} keys had expired, so no sample of {{expiry keysPerRound = 20}} could be over 25%. Yet the cycle went on to round {{expiry round.number > 1}}: the threshold is {{expiry thresholdPercent = 10}}%. Some notes add a cap of 20 rounds, but only time limits a cycle.',
              zh: '过期的键一共只有 {{expiry counts.active + expiry counts.stale = 5}} 个，所以 {{expiry keysPerRound = 20}} 个键的样本不可能超过 25%。可这一次还是抽到了第 {{expiry round.number > 1}} 轮，因为阈值是 {{expiry thresholdPercent = 10}}%。有的笔记还说最多 20 轮，其实限制它的只有时间。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'expiry-random',
    says: {
      en: 'Active expiry picks its 20 keys at random.',
      zh: '定期删除每一轮随机抽取 20 个键。',
    },
    answer: 'once',
    until: '5.0',
    keywords: 'activeExpireCycle TTL 过期策略',
    lesson: 'expiry',
    except: ['8.6', 'valkey-9.1'],
    on: {
      '7.0': {
        setup: [expiring(100, 's:', 600), 'DBSIZE', ':wait 250ms'],
        parts: [
          {
            run: [':wait 100ms'],
            show: { view: 'expiry', picture: 'deadlines' },
            says: {
              en: 'This round began at bucket {{expiry round.cursor = 43}} of the expires table, and took all {{expiry round.sampled}} keys from {{expiry round.buckets = 33}} buckets in a row.',
              zh: '这一轮从过期字典的第 {{expiry round.cursor = 43}} 号桶开始，连续走了 {{expiry round.buckets = 33}} 个桶，取出其中全部 {{expiry round.sampled}} 个键。',
            },
          },
          {
            run: [':wait 100ms'],
            says: {
              en: 'The next began at bucket {{expiry round.cursor = 43 + 33}}, just where that one stopped. A cursor walks the table, so every key gets its turn.',
              zh: '下一轮从第 {{expiry round.cursor = 43 + 33}} 号桶开始，正是上一轮停下的地方。游标顺着表往前走，每个键都会轮到。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'lru-list',
    says: {
      en: 'For LRU, Redis keeps its keys in order of use, and moves each one to the front when it is read.',
      zh: 'Redis 为 LRU 维护了一个按访问顺序排列的结构，键被访问时会移到最前面。',
    },
    answer: 'never',
    keywords: 'LRU dictionary 字典 链表 内存淘汰',
    lesson: 'lru',
    except: ['6.2', '8.6', 'valkey-9.1'],
    on: {
      '7.0': {
        seed: 4,
        setup: FULL_CACHE,
        parts: [
          {
            run: ['OBJECT IDLETIME k:0', 'GET k:0', 'OBJECT IDLETIME k:0'],
            show: { view: 'eviction', picture: 'victim' },
            says: {
              en: 'The read moved nothing. It overwrote a 24-bit clock in the value, so the idle time fell from {{replies 1 -3 > 10}} s to {{reply = 0}}.',
              zh: '这次读取没有移动任何东西，只是改写了值对象里一个 24 位的时钟，空闲时间于是从 {{replies 1 -3 > 10}} 秒变成了 {{reply = 0}}。',
            },
          },
          {
            run: ['SET new hello', 'GET new'],
            show: { step: 'evict.victim' },
            assert: ['eviction victim.better > 0'],
            says: {
              en: 'With no order to consult, Redis has to sample. It evicted {{eviction victim.key}}, though {{eviction ideal.key}} had been idle for longer.',
              zh: '既然没有顺序可查，Redis 只能抽样。它淘汰了 {{eviction victim.key}}，而 {{eviction ideal.key}} 其实空闲得更久。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'eviction-pool',
    says: {
      en: 'Eviction samples 5 keys, and drops the oldest of those 5.',
      zh: '内存淘汰时抽样 5 个键，然后删掉这 5 个里最久未使用的那个。',
    },
    answer: 'once',
    until: '2.8',
    keywords: 'maxmemory-samples LRU',
    lesson: 'lru',
    except: ['6.2', '8.6', 'valkey-9.1'],
    on: {
      '7.0': {
        seed: 3,
        setup: [...FULL_CACHE, 'SET new hello', 'GET new'],
        parts: [
          {
            run: ['SET more hello', 'GET more'],
            show: { view: 'eviction', picture: 'victim', step: 'evict.victim' },
            says: {
              en: 'The oldest of these {{count eviction sample = 5}} had been idle for {{max eviction sample.value}} s. The victim, {{eviction victim.key}}, was not among them, and had been idle for {{eviction victim.value > max eviction sample.value}} s. It came from a pool of up to {{eviction poolSize = 16}} candidates, which lasts from one eviction to the next.',
              zh: '这 {{count eviction sample = 5}} 个样本里，最久的空闲了 {{max eviction sample.value}} 秒。被淘汰的 {{eviction victim.key}} 却不在其中，它空闲了 {{eviction victim.value > max eviction sample.value}} 秒。它来自一个最多 {{eviction poolSize = 16}} 项的候选池，池子在两次淘汰之间会一直保留。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'six-policies',
    says: { en: 'There are six eviction policies.', zh: '内存淘汰策略一共有六种。' },
    answer: 'once',
    until: '3.2',
    lesson: 'policies',
    except: ['8.6'],
    on: {
      '7.0': {
        parts: [
          {
            run: ['CONFIG SET maxmemory-policy which'],
            errors: true,
            prints: [
              'volatile-lru, volatile-lfu, volatile-random, volatile-ttl, allkeys-lru, allkeys-lfu, allkeys-random, noeviction',
            ],
            says: {
              en: 'Name a wrong one, and the error lists them all. There are eight.',
              zh: '随便写一个错的，报错就会把它们全列出来：一共八种。',
            },
          },
          {
            run: ['CONFIG SET maxmemory-policy allkeys-lfu', 'MSET hot tea cold ice', '100 GET hot'],
            show: { view: 'eviction', picture: 'counter' },
            says: {
              en: 'The two that came with 4.0 are `volatile-lfu` and {{eviction policy = allkeys-lfu}}. They go by how often a key is used: the counter of `hot` is {{ask OBJECT FREQ hot > 5}}, and that of `cold` {{ask OBJECT FREQ cold = 5}}.',
              zh: '4.0 新增了 `volatile-lfu` 和 {{eviction policy = allkeys-lfu}}，它们看的是访问频率：`hot` 的计数器是 {{ask OBJECT FREQ hot > 5}}，`cold` 的是 {{ask OBJECT FREQ cold = 5}}。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'full-server',
    says: {
      en: 'Only writes set off eviction, and a full server refuses every write.',
      zh: '只有写命令才会触发淘汰；内存满了以后，所有写命令都会被拒绝。',
    },
    answer: 'partly',
    holds: {
      en: 'A full server does refuse the writes that may need more memory.',
      zh: '内存满了以后，可能增加内存的写命令确实会被拒绝。',
    },
    keywords: 'OOM noeviction',
    lesson: 'policies',
    except: ['valkey-9.1'],
    on: {
      '7.0': {
        setup: ['MSET a 1 b 2 c 3', 'CONFIG SET maxmemory 1mb', 'SETRANGE photo 300000 x'],
        parts: [
          {
            run: ['SET d 4', 'DEL a'],
            errors: true,
            prints: ['OOM command not allowed'],
            says: {
              en: 'The server is full, and refuses `SET`. But `DEL` is a write too, and it deleted {{reply = 1}} key. Only commands that may need more memory are refused.',
              zh: '内存已满，`SET` 被拒绝了。但 `DEL` 也是写命令，它照样删掉了 {{reply = 1}} 个键。被拒绝的只是可能增加内存的命令。',
            },
          },
          {
            run: ['DEL photo', 'CONFIG SET maxmemory-policy allkeys-lru', 'SETRANGE photo 300000 x', 'GET b'],
            show: { view: 'eviction', picture: 'victim', step: 'evict.victim' },
            says: {
              en: 'And the check comes before any command. It was this `GET` that evicted {{count steps evict.victim = 3}} keys.',
              zh: '而且每条命令执行前都会做这项检查。正是这条 `GET` 淘汰了 {{count steps evict.victim = 3}} 个键。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'unlink',
    says: {
      en: '`UNLINK` frees a value on a background thread, whatever its size.',
      zh: '不管值有多大，`UNLINK` 都交给后台线程去释放。',
    },
    answer: 'partly',
    holds: { en: 'It holds for a value of more than 64 pieces.', zh: '值由超过 64 块内存组成时成立。' },
    keywords: 'lazyfree lazyfreed_objects DEL 异步删除 惰性释放',
    lesson: 'bigkeys',
    except: ['7.2', '8.6', 'valkey-9.1'],
    on: {
      '7.0': {
        setup: [
          `EVAL "for i = 1, 65 do redis.call('SADD', 'tags', 't' .. i) end" 0`,
          '300 RPUSH queue a b c d e f g h i j',
        ],
        parts: [
          {
            run: ['UNLINK tags'],
            show: { view: 'memory', picture: 'freeing', step: 'lazyfree.value' },
            says: {
              en: 'This set has {{step lazyfree.value effort = 65}} pieces to free. That is more than {{step lazyfree.value threshold = 64}}, so it does go to the thread.',
              zh: '这个集合有 {{step lazyfree.value effort = 65}} 块内存要释放，超过了 {{step lazyfree.value threshold = 64}}，所以确实交给了后台线程。',
            },
          },
          {
            run: ['LLEN queue', 'UNLINK queue'],
            show: { step: 'lazyfree.small' },
            assert: ['count steps lazyfree.value = 0'],
            says: {
              en: 'This list has {{replies 1 -2 = 3000}} items, but in only {{step lazyfree.small effort}} nodes. The main thread frees it on the spot, which costs less than handing it over.',
              zh: '这个列表有 {{replies 1 -2 = 3000}} 个元素，却只有 {{step lazyfree.small effort}} 个节点。主线程当场就把它释放了，这比转交出去还省事。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'defrag',
    says: {
      en: 'Active defragmentation runs on a background thread.',
      zh: '主动碎片整理是在后台线程里进行的。',
    },
    answer: 'never',
    keywords: 'jemalloc fragmentation 内存碎片',
    lesson: 'fragmentation',
    except: ['6.2', 'valkey-9.1'],
    on: {
      '7.0': {
        setup: [
          'CONFIG SET save ""',
          'DEBUG POPULATE 4000 user 240',
          `EVAL "for i = 0, 3999 do if i % 4 > 0 then redis.call('DEL', 'user:' .. i) end end" 0`,
          'CONFIG SET active-defrag-ignore-bytes 1 active-defrag-cycle-min 25',
        ],
        parts: [
          {
            run: [':traffic rate 2000 keys 10 prefix hot:', ':wait 2s'],
            show: { view: 'memory', picture: 'slabs' },
            says: {
              en: 'The heap is full of holes, and the slowest reply takes {{round slowest 1 < 150}} µs.',
              zh: '堆里到处是空洞，此时最慢的回复用了 {{round slowest 1 < 150}} µs。',
            },
          },
          {
            run: ['CONFIG SET activedefrag yes', ':wait 2s', ':traffic off'],
            show: { picture: 'slabs' },
            says: {
              en: 'Redis moved {{memory defrag.hits > 0}} allocations, and meanwhile a reply took {{round slowest 2 > 300}} µs. The work is done on the main thread, in slices between commands, so clients wait for it.',
              zh: 'Redis 搬动了 {{memory defrag.hits > 0}} 块内存，期间有一条回复等了 {{round slowest 2 > 300}} µs。整理是主线程在命令之间分片完成的，所以客户端得等它。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'bigkeys',
    says: {
      en: '`redis-cli --bigkeys` lists the keys that are over a size threshold.',
      zh: '`redis-cli --bigkeys` 会列出超过大小阈值的所有键。',
    },
    answer: 'never',
    keywords: 'SCAN 大key 大键',
    lesson: 'bigkeys',
    on: {
      '7.0': {
        setup: [
          'SET pet cat',
          '300 RPUSH clicks 7',
          `EVAL "for i = 1, 3 do redis.call('RPUSH', 'reports', string.rep('x', 200000)) end" 0`,
        ],
        parts: [
          {
            run: ['redis-cli --bigkeys'],
            show: { view: 'memory', picture: 'keys' },
            prints: [
              `Biggest string found '"pet"' has 3 bytes`,
              `Biggest   list found '"clicks"' has 300 items`,
            ],
            assert: ['memory biggest.0.key = reports'],
            says: {
              en: 'There is no threshold. It names one winner for each type, even `pet` with its {{key pet length = 3}} bytes. Lists compete by count, so `clicks` wins with {{key clicks memory}} bytes, and the summary leaves out `reports`, with {{key reports memory}}. `--memkeys` goes by memory.',
              zh: '根本没有阈值。它只报告每种类型里最大的一个，哪怕是只有 {{key pet length = 3}} 字节的 `pet`。列表比的是元素个数，所以占 {{key clicks memory}} 字节的 `clicks` 胜出，占 {{key reports memory}} 字节的 `reports` 反而不在汇总里。想按内存比，要用 `--memkeys`。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'set-ttl',
    says: {
      en: 'A plain `SET` takes away a key’s time to live, and `INCR` leaves it.',
      zh: '不带选项的 `SET` 会清除键的过期时间，而 `INCR` 不会。',
    },
    answer: 'true',
    keywords: 'KEEPTTL EXPIRE',
    lesson: 'expiry',
    on: {
      '7.0': {
        parts: [
          {
            run: ['SET tries 1 EX 100', 'INCR tries', 'TTL tries'],
            show: { key: 'tries' },
            says: {
              en: '`INCR` changes the value that is there, and {{reply = 100}} seconds are still left.',
              zh: '`INCR` 修改的是原有的值，过期时间还剩 {{reply = 100}} 秒。',
            },
          },
          {
            run: ['SET tries 3', 'TTL tries'],
            show: { key: 'tries' },
            says: {
              en: '`SET` replaces the key, deadline and all. The TTL is {{reply = -1}}, so it will never expire. To keep the deadline, add `KEEPTTL`.',
              zh: '`SET` 会整个替换这个键，连过期时间一起。TTL 变成了 {{reply = -1}}，它再也不会过期。想保留过期时间，要加上 `KEEPTTL`。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'dbsize',
    says: {
      en: '`DBSIZE` counts keys whose time has already run out.',
      zh: '`DBSIZE` 会把已经到期的键也算进去。',
    },
    answer: 'true',
    keywords: 'TTL 惰性删除 过期策略',
    lesson: 'expiry',
    on: {
      '7.0': {
        setup: ['DEBUG SET-ACTIVE-EXPIRE 0'],
        parts: [
          {
            run: ['SET code 1234 PX 20', ':wait 50ms', 'DBSIZE'],
            show: { view: 'keyspace' },
            says: {
              en: 'The key ran out 30 ms ago, and `DBSIZE` is still {{reply = 1}}. It reads the table’s count, and looks at no deadline. Active expiry is paused here, to hold a moment that is usually short.',
              zh: '这个键 30 毫秒前就到期了，`DBSIZE` 却仍是 {{reply = 1}}。它只读取哈希表的计数，不看任何过期时间。这里暂停了定期删除，好把这个通常很短的时刻留住。',
            },
          },
          {
            run: ['GET code', 'DBSIZE'],
            show: { view: 'keyspace' },
            assert: ['replies 1 -2 = nil'],
            says: {
              en: '`GET` finds the key expired and deletes it. Only now is the count {{reply = 0}}.',
              zh: '`GET` 发现键已过期，顺手删除了它，计数这才变成 {{reply = 0}}。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'volatile-oom',
    says: {
      en: 'Under `volatile-lru`, a full server can refuse writes without evicting a single key.',
      zh: '在 `volatile-lru` 策略下，内存满了的服务器可能一个键也不淘汰，直接拒绝写入。',
    },
    answer: 'true',
    keywords: 'OOM maxmemory 内存淘汰',
    lesson: 'policies',
    except: ['6.2'],
    on: {
      '7.0': {
        setup: ['MSET a 1 b 2 c 3', 'CONFIG SET maxmemory-policy volatile-lru maxmemory 2mb'],
        parts: [
          {
            run: ['SETRANGE photo 2000000 x', 'SET d 4', 'DBSIZE'],
            errors: true,
            show: { view: 'eviction' },
            prints: ['OOM command not allowed'],
            says: {
              en: '`SET` is refused, and all {{reply = 4}} keys are still there, with {{info evicted_keys = 0}} evicted. A `volatile` policy chooses only among keys that have a TTL. With none, it acts like `noeviction`.',
              zh: '`SET` 被拒绝了，{{reply = 4}} 个键全都还在，淘汰了 {{info evicted_keys = 0}} 个。`volatile` 系列策略只在设置了过期时间的键里挑选；一个都没有时，它就和 `noeviction` 一样。',
            },
          },
        ],
      },
    },
  },
];
