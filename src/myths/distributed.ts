import type { Claim } from './claim';

const LONE_SENTINEL = [':connect 26379', 'SENTINEL SET mymaster quorum 1', ':crash 26380 26381'];

export const DISTRIBUTED: Claim[] = [
  {
    id: 'sentinel-timers',
    says: {
      en: 'A Sentinel pings every 2 seconds, and an election times out after 15.',
      zh: '哨兵每 2 秒 PING 一次，选举 15 秒后超时。',
    },
    answer: 'never',
    keywords: 'failover-timeout heartbeat 心跳',
    lesson: 'failover',
    on: {
      '7.0': {
        topology: 'sentinel',
        setup: [...LONE_SENTINEL, ':wait 1s'],
        parts: [
          {
            run: [':on 6379 CONFIG RESETSTAT', ':wait 20s', ':on 6379 INFO commandstats'],
            show: { view: 'network' },
            says: {
              en: 'In 20 s, one Sentinel sent the master {{on 6379 info cmdstat_ping.calls >= 18}} `PING`s, about one a second. It is the hello that goes every 2 s: {{on 6379 info cmdstat_publish.calls <= 10}} of them.',
              zh: '20 秒里，一个哨兵向主节点发了 {{on 6379 info cmdstat_ping.calls >= 18}} 次 `PING`，大约每秒一次。每 2 秒一次的是 hello 消息，共 {{on 6379 info cmdstat_publish.calls <= 10}} 条。',
            },
          },
          {
            run: [':crash 6379', ':wait 18s'],
            show: { view: 'sentinel', event: 'sentinel.not-elected' },
            assert: ['event sentinel.not-elected at - event sentinel.try at >= 10000'],
            says: {
              en: 'With nobody to vote for it, it gave up after {{event sentinel.not-elected at - event sentinel.try at < 11200}} ms. The limit is 10 s, from a start that is put off by up to a second at random.',
              zh: '没有别的哨兵给它投票，它在 {{event sentinel.not-elected at - event sentinel.try at < 11200}} 毫秒后放弃了。时限是 10 秒，计时起点会随机推后，最多一秒。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'odown',
    says: {
      en: 'A master is objectively down when a majority of the Sentinels say so.',
      zh: '超过半数的哨兵认为主节点下线，它才算客观下线。',
    },
    answer: 'partly',
    holds: { en: 'It holds if the quorum is set to a majority.', zh: 'quorum 设为过半数时成立。' },
    keywords: 'ODOWN SDOWN CKQUORUM 主观下线',
    lesson: 'quorum',
    on: {
      '7.0': {
        topology: 'sentinel',
        parts: [
          {
            run: [...LONE_SENTINEL, ':crash 6379', ':wait 7s'],
            show: { view: 'sentinel' },
            says: {
              en: '{{event sentinel.odown agree = 1}} Sentinel of {{event sentinel.try voters = 3}} was enough, because ODOWN needs only the quorum, here {{event sentinel.odown quorum = 1}}. The claim holds only if the quorum is set to a majority.',
              zh: '{{event sentinel.try voters = 3}} 个哨兵里有 {{event sentinel.odown agree = 1}} 个这么认为就够了，因为客观下线只看 quorum，这里是 {{event sentinel.odown quorum = 1}}。只有 quorum 恰好设成过半数，这种说法才成立。',
            },
          },
          {
            run: [':wait 11s'],
            show: { view: 'sentinel', event: 'sentinel.not-elected' },
            assert: ['count events sentinel.promoted = 0', 'node 26379 sentinel.masters.0.odown = true'],
            says: {
              en: 'The majority comes after that. To lead the failover takes {{event sentinel.not-elected needed = 2}} votes, so the master stays down and nobody is promoted.',
              zh: '过半数是下一步的要求：当选领头哨兵需要 {{event sentinel.not-elected needed = 2}} 票，所以主节点虽然客观下线了，故障转移却没有发生。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'promotion',
    says: {
      en: 'Sentinel promotes the replica with the largest offset.',
      zh: '哨兵会把复制偏移量最大的从节点提升为主节点。',
    },
    answer: 'partly',
    holds: { en: 'It holds among replicas of equal priority.', zh: '从节点的优先级相同时成立。' },
    keywords: 'slave-priority failover 故障转移 选主',
    lesson: 'replica-choice',
    on: {
      '7.0': {
        topology: 'sentinel',
        setup: [':on 6380 CONFIG SET replica-priority 10', ':wait 11s'],
        parts: [
          {
            run: [':partition 6379 / 6380', 'SET order:1 tea', ':wait 100ms'],
            show: { view: 'network' },
            assert: ['node 6381 offset > node 6380 offset'],
            says: {
              en: '6380 has missed a write. Its offset is {{node 6380 offset}}, and that of 6381 is {{node 6381 offset}}.',
              zh: '6380 漏掉了一次写入：它的偏移量是 {{node 6380 offset}}，而 6381 是 {{node 6381 offset}}。',
            },
          },
          {
            run: [':crash 6379', ':wait 9s'],
            show: { view: 'sentinel', event: 'sentinel.selected' },
            assert: ['event sentinel.selected rule = priority'],
            says: {
              en: 'Yet {{event sentinel.selected port = 6380}} is chosen, for its `replica-priority` of {{event sentinel.selected priority = 10}}. The lowest priority comes first. The offset decides only between equals, and after it the run ID.',
              zh: '选中的却是 {{event sentinel.selected port = 6380}}，因为它的 `replica-priority` 是 {{event sentinel.selected priority = 10}}。先比优先级，数值小的胜出；优先级相同才比偏移量，最后比 run ID。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'sentinel-proxy',
    says: {
      en: 'Clients send their commands through Sentinel.',
      zh: '客户端的命令是经过哨兵转发给主节点的。',
    },
    answer: 'never',
    keywords: 'proxy 代理',
    lesson: 'failover',
    except: ['6.2'],
    on: {
      '7.0': {
        topology: 'sentinel',
        parts: [
          {
            run: [':on 26379 GET pet', ':on 26379 SENTINEL get-master-addr-by-name mymaster'],
            errors: true,
            prints: ["unknown command 'GET'"],
            says: {
              en: 'A Sentinel does not even know `GET`. It only tells where the master is: on port {{reply 1 = 6379}}.',
              zh: '哨兵连 `GET` 都不认识，它只负责告诉你主节点在哪里：端口 {{reply 1 = 6379}}。',
            },
          },
          {
            run: [':app', ':wait 2s'],
            show: { view: 'network' },
            says: {
              en: 'An application asks once, and then talks to {{ledger target = 6379}} itself. All {{ledger acknowledged > 0}} of its writes went straight there.',
              zh: '应用问过一次之后，就直接连接 {{ledger target = 6379}}。它的 {{ledger acknowledged > 0}} 次写入都是直接发过去的。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'slot-mask',
    says: { en: 'A key’s slot is `CRC16(key) & 16384`.', zh: '键所在的槽是 `CRC16(key) & 16384`。' },
    answer: 'never',
    keywords: 'hash slot 哈希槽',
    lesson: 'slots',
    on: {
      '7.0': {
        topology: 'cluster',
        parts: [
          {
            run: ['CLUSTER KEYSLOT user:1'],
            show: { view: 'slots', picture: 'key' },
            says: {
              en: 'The slot is {{reply = 10778}}. 16384 has a single bit set, so that mask could give only 0 or 16384. The real one is `& 16383`, which keeps the low 14 bits and equals `% 16384`.',
              zh: '槽号是 {{reply = 10778}}。16384 的二进制里只有一个 1，按位与的结果只能是 0 或 16384。正确的写法是 `& 16383`，保留低 14 位，等价于 `% 16384`。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'slot-numbers',
    says: {
      en: '`user:1` is in slot 1234, `product:1` in slot 9999 and `user:1001` in slot 12360.',
      zh: '`user:1` 在 1234 号槽，`product:1` 在 9999 号槽，`user:1001` 在 12360 号槽。',
    },
    answer: 'never',
    keywords: 'CRC16 哈希槽',
    lesson: 'slots',
    on: {
      '7.0': {
        topology: 'cluster',
        parts: [
          {
            run: ['CLUSTER KEYSLOT user:1', 'CLUSTER KEYSLOT user:1001', 'CLUSTER KEYSLOT product:1'],
            show: { view: 'slots', picture: 'key' },
            says: {
              en: '`user:1` is in {{replies 1 0 = 10778}}, `user:1001` in {{replies 1 1 = 5712}}, and `product:1` really is in {{reply = 0}}. A slot depends on the key’s bytes alone, so it is the same in every cluster. Those numbers were made up.',
              zh: '`user:1` 在 {{replies 1 0 = 10778}} 号槽，`user:1001` 在 {{replies 1 1 = 5712}} 号槽，`product:1` 真的就在 {{reply = 0}} 号槽。槽号只取决于键的字节，在任何集群里都一样。那几个数字是随手编的。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'cluster-reads',
    says: {
      en: 'In a cluster, a master passes reads on to its replicas.',
      zh: '集群里，主节点会把读请求转发给它的从节点。',
    },
    answer: 'never',
    keywords: '读写分离 redirect 重定向',
    lesson: 'redirects',
    on: {
      '7.0': {
        topology: 'cluster',
        setup: ['SET bar tea', ':wait 100ms'],
        parts: [
          {
            run: [':connect 6382', 'READONLY', 'GET bar'],
            says: {
              en: 'A replica answers {{reply = tea}} only to a client that has come to it, and said `READONLY`.',
              zh: '客户端必须自己连上从节点，并且先发 `READONLY`，从节点才会回答 {{reply = tea}}。',
            },
            assert: ['count slots journeys.0.hops = 1'],
          },
          {
            run: ['READWRITE', 'GET bar'],
            show: { view: 'slots', picture: 'request' },
            assert: ['count slots journeys.0.hops = 2', 'on 6379 info cmdstat_get.calls = 1'],
            says: {
              en: 'Otherwise reads go the other way. The replica answers `MOVED`, the client asks {{slots journeys.0.hops.0.to = 6379}}, and the master serves the read itself. No node ever forwards a command.',
              zh: '否则方向正好相反：从节点回复 `MOVED`，客户端改问 {{slots journeys.0.hops.0.to = 6379}}，由主节点自己处理。节点之间从不转发命令。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'multi-key',
    says: {
      en: 'Multi-key commands and transactions cannot be used in a cluster.',
      zh: '集群里不能使用多键命令和事务。',
    },
    answer: 'partly',
    holds: { en: 'It holds for keys in different slots.', zh: '键不在同一个槽时成立。' },
    keywords: 'hash tag hashtag MGET 哈希标签',
    lesson: 'slots',
    on: {
      '7.0': {
        topology: 'cluster',
        parts: [
          {
            run: ['MSET a 1 b 2'],
            errors: true,
            prints: ['CROSSSLOT'],
            says: {
              en: 'Slots {{ask CLUSTER KEYSLOT a}} and {{ask CLUSTER KEYSLOT b}} differ, so this gets `CROSSSLOT`.',
              zh: '两个键分别在 {{ask CLUSTER KEYSLOT a}} 号和 {{ask CLUSTER KEYSLOT b}} 号槽，所以得到 `CROSSSLOT`。',
            },
          },
          {
            run: ['MSET {u}a 1 {u}b 2', 'MULTI', 'INCR {u}a', 'INCR {u}b', 'EXEC', 'MGET {u}a {u}b'],
            show: { view: 'slots', picture: 'key' },
            assert: ['reply = 2 3'],
            says: {
              en: 'Only the part in braces is hashed, so these keys share slot {{ask CLUSTER KEYSLOT u}}. Both `MSET` and the transaction work.',
              zh: '只有花括号里的部分参与哈希，所以这两个键都在 {{ask CLUSTER KEYSLOT u}} 号槽，`MSET` 和事务都能正常执行。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'migrate',
    says: {
      en: 'A slot is moved with `CLUSTER MIGRATE` and `CLUSTER SETSLOT <slot> <id>`.',
      zh: '迁移槽用的是 `CLUSTER MIGRATE` 和 `CLUSTER SETSLOT <slot> <id>`。',
    },
    answer: 'never',
    keywords: 'reshard 扩容 槽迁移',
    lesson: 'scaling',
    except: ['6.2'],
    on: {
      '7.0': {
        topology: 'cluster',
        setup: ['MSET {bar}1 a {bar}2 b'],
        parts: [
          {
            run: ['CLUSTER MIGRATE 5061', 'CLUSTER SETSLOT 5061 some-node-id'],
            errors: true,
            prints: ["unknown subcommand 'MIGRATE'", 'Invalid CLUSTER SETSLOT action'],
            says: { en: 'Neither form exists.', zh: '这两种写法都不存在。' },
          },
          {
            run: [':cluster move 5061 6380'],
            show: { view: 'slots', picture: 'migration' },
            says: {
              en: 'This is how slot 5061 really got to {{slot 5061 holders.0.owner = 6380}}: `SETSLOT` with `IMPORTING` and `MIGRATING`, then `MIGRATE`, a command of its own, for the {{slot 5061 holders.0.total = 2}} keys, and last `SETSLOT` with `NODE`.',
              zh: '5061 号槽实际上是这样迁到 {{slot 5061 holders.0.owner = 6380}} 的：先用 `SETSLOT` 的 `IMPORTING` 和 `MIGRATING`，再用独立的 `MIGRATE` 命令搬走 {{slot 5061 holders.0.total = 2}} 个键，最后是 `SETSLOT` 的 `NODE`。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'redlock',
    says: {
      en: 'Redlock must lock more than N/2 + 1 of its N servers.',
      zh: 'Redlock 必须在 N 个实例中超过 N/2 + 1 个上加锁成功。',
    },
    answer: 'never',
    arithmetic: true,
    keywords: '红锁 分布式锁 distributed lock',
    lesson: 'lab-redlock',
    on: {
      '7.0': {
        parts: [
          {
            run: [':lab race redlock redlock', ':crash 6382 6383', ':lab step A A A'],
            show: { view: 'lab' },
            says: {
              en: 'Two of five servers are down, and A has the lock on the other three: {{lab steps.-2.result = "[OK OK OK nil nil]"}}. “More than N/2 + 1” would ask for four.',
              zh: '五个实例宕了两个，A 在其余三个上拿到了锁：{{lab steps.-2.result = "[OK OK OK nil nil]"}}。按“超过 N/2 + 1”的说法，得要四个才行。',
            },
          },
          {
            run: [':lab step B B'],
            assert: ['lab steps.-1.result = "[nil nil nil nil nil]"'],
            show: { view: 'lab' },
            says: {
              en: 'Three are enough, because any two majorities share a server. B gets no vote, and the count of two holders at once stays at {{lab overlap = 0}}. The rule is at least ⌊N/2⌋ + 1. It lives in the client, and Redis knows nothing of it.',
              zh: '三个就够了，因为任意两个多数派必有交集。B 一票也没拿到，同时持锁的次数是 {{lab overlap = 0}}。正确的条件是至少 ⌊N/2⌋ + 1。这个算法在客户端里，Redis 对它一无所知。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'empty-tag',
    says: {
      en: '`{}a` and `{}b` have the same braces, and are in different slots.',
      zh: '`{}a` 和 `{}b` 的花括号部分完全一样，却不在同一个槽里。',
    },
    answer: 'true',
    keywords: 'hash tag hashtag 哈希标签',
    lesson: 'slots',
    on: {
      '7.0': {
        topology: 'cluster',
        parts: [
          {
            run: ['CLUSTER KEYSLOT {u}a', 'CLUSTER KEYSLOT {u}b'],
            show: { view: 'slots', picture: 'key' },
            assert: ['replies 1 -2 = 11826'],
            says: {
              en: 'With a tag, only the tag is hashed, and both keys are in slot {{reply = 11826}}.',
              zh: '有哈希标签时只对标签求哈希，两个键都在 {{reply = 11826}} 号槽。',
            },
          },
          {
            run: ['CLUSTER KEYSLOT {}a', 'CLUSTER KEYSLOT {}b'],
            show: { view: 'slots', picture: 'key' },
            assert: ['replies 1 -2 != replies 1 -1'],
            says: {
              en: 'These are in {{replies 1 -2}} and {{reply}}. Empty braces are no tag, so the whole key is hashed. An ID that happens to be empty scatters keys that were meant to stay together.',
              zh: '这两个却分别在 {{replies 1 -2}} 号和 {{reply}} 号槽。空的花括号不算标签，参与哈希的是整个键。如果标签里的 ID 恰好为空，本该在一起的键就会被打散。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'coverage',
    says: {
      en: 'By default, a cluster node that finds one slot of the 16,384 without an owner refuses the keys of all the others.',
      zh: '默认配置下，16384 个槽里只要有一个没人负责，发现这一点的节点就会拒绝其余所有槽的键。',
    },
    answer: 'true',
    keywords: 'CLUSTERDOWN 集群不可用',
    lesson: 'cluster-failover',
    on: {
      '7.0': {
        topology: 'cluster',
        setup: ['SET bar tea'],
        parts: [
          {
            run: ['CLUSTER DELSLOTS 0', ':wait 200ms', 'GET bar'],
            errors: true,
            show: { view: 'slots', picture: 'map' },
            prints: ['CLUSTERDOWN'],
            says: {
              en: 'Only slot 0 is gone, and `bar` is in slot {{ask CLUSTER KEYSLOT bar = 5061}} on this very node. It is refused because `cluster-require-full-coverage` is {{config cluster-require-full-coverage = yes}}.',
              zh: '少的只是 0 号槽，而 `bar` 在 {{ask CLUSTER KEYSLOT bar = 5061}} 号槽，就在这个节点上。它被拒绝，是因为 `cluster-require-full-coverage` 默认为 {{config cluster-require-full-coverage = yes}}。',
            },
          },
          {
            run: ['CONFIG SET cluster-require-full-coverage no', ':wait 200ms', 'GET bar'],
            show: { view: 'slots', picture: 'map' },
            says: {
              en: 'With that off, the node serves the slots that it has, and answers {{reply = tea}}.',
              zh: '关掉这项配置，节点就会继续服务自己的槽，回答 {{reply = tea}}。',
            },
          },
        ],
      },
    },
  },
];
