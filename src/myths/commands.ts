import type { Claim } from './claim';

export const COMMANDS: Claim[] = [
  {
    id: 'incr',
    says: {
      en: '`INCR` fails after `SET a "1"`, because the value is a string.',
      zh: '执行 `SET a "1"` 之后再 `INCR` 会报错，因为值是字符串。',
    },
    answer: 'never',
    keywords: 'rollback transaction 回滚 事务',
    lesson: 'transactions',
    on: {
      '7.0': {
        parts: [
          {
            run: ['SET a "1"', 'INCR a'],
            show: { key: 'a' },
            says: {
              en: 'The answer is {{reply = 2}}. The quotes never reach the server, and any plain 64-bit decimal can be incremented.',
              zh: '结果是 {{reply = 2}}。引号根本不会发给服务器，只要内容是规范的 64 位十进制整数就能自增。',
            },
          },
          {
            run: ['MULTI', 'SET word abc', 'INCR word', 'INCR a', 'EXEC'],
            errors: true,
            show: { key: 'a' },
            prints: ['value is not an integer'],
            says: {
              en: 'Notes use it to show an error inside a transaction. For that, the value must be no number, like {{ask GET word = abc}}. Nothing is undone, and `a` still goes on to {{reply 2 = 3}}.',
              zh: '笔记常用它来演示事务里的运行时错误，那得用 {{ask GET word = abc}} 这样不是数字的值才行。出错后什么都不会回滚，`a` 照样加到了 {{reply 2 = 3}}。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'subscribe',
    says: {
      en: '`SUBSCRIBE cache:evict:*` hears every channel that matches the pattern.',
      zh: '`SUBSCRIBE cache:evict:*` 会订阅所有匹配这个模式的频道。',
    },
    answer: 'never',
    keywords: 'pubsub Pub/Sub wildcard 发布订阅 通配符',
    lesson: 'queues',
    on: {
      '7.0': {
        parts: [
          {
            run: [':client 2', 'SUBSCRIBE cache:evict:*', ':client 1', 'PUBLISH cache:evict:a gone'],
            show: { view: 'clients' },
            says: {
              en: 'The message reached {{reply = 0}} clients. To `SUBSCRIBE`, the star is just part of a name.',
              zh: '收到消息的客户端有 {{reply = 0}} 个。对 `SUBSCRIBE` 来说，星号只是频道名里的普通字符。',
            },
          },
          {
            run: [':client 3', 'PSUBSCRIBE cache:evict:*', ':client 1', 'PUBLISH cache:evict:a gone'],
            show: { view: 'clients' },
            assert: ['replies 3 -1.3 = gone', 'count replies 2 = 1'],
            says: {
              en: 'Now it reaches {{reply = 1}}: the client that used `PSUBSCRIBE`.',
              zh: '这次有 {{reply = 1}} 个，就是用了 `PSUBSCRIBE` 的那个客户端。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'io-threads',
    says: {
      en: '`CONFIG SET io-threads 4` retunes a running server, and `redis-cli --benchmark` measures the gain.',
      zh: '`CONFIG SET io-threads 4` 可以在线开启多线程，再用 `redis-cli --benchmark` 测出效果。',
    },
    answer: 'never',
    keywords: 'io-threads-do-reads 压测',
    lesson: 'event-loop',
    except: ['6.2', '8.6', 'valkey-9.1'],
    on: {
      '7.0': {
        parts: [
          {
            run: ['CONFIG SET io-threads 4'],
            errors: true,
            prints: ["can't set immutable config"],
            says: {
              en: 'It is refused, and the setting is still {{config io-threads = 1}}.',
              zh: '命令被拒绝了，配置仍然是 {{config io-threads = 1}}。',
            },
          },
          {
            run: [':restart --io-threads 4', ':crowd 16 2 GET pet', ':wait 10ms'],
            show: { view: 'loop' },
            says: {
              en: 'It is read only at start-up. After a restart it is {{config io-threads = 4}}, and {{loop threads.write > 1}} threads share the writing. As for measuring, `redis-cli` has no such option: the tool is `redis-benchmark`.',
              zh: '这项配置只在启动时读取。重启后它是 {{config io-threads = 4}}，有 {{loop threads.write > 1}} 个线程分担写回复的工作。至于压测，`redis-cli` 没有这个选项，该用的工具是 `redis-benchmark`。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'comments',
    says: {
      en: 'A command or a line of `redis.conf` may end in a `# comment`.',
      zh: '命令和 `redis.conf` 的配置行，末尾都可以加 `# 注释`。',
    },
    answer: 'never',
    lesson: 'types',
    except: ['6.2'],
    on: {
      '7.0': {
        parts: [
          {
            run: [':literal', 'CONFIG SET maxmemory 4gb # plenty', ':literal off'],
            errors: true,
            prints: ["CONFIG SET - '#'"],
            assert: ['config maxmemory = 0'],
            says: {
              en: 'To Redis, the comment is two more arguments. On a line of `redis.conf`, they keep the server from starting: a comment needs a line of its own.',
              zh: '在 Redis 看来，注释只是多出来的两个参数。写在 `redis.conf` 的配置行里，它们会让服务器无法启动；注释必须单独占一行。',
            },
          },
          {
            run: [':literal', 'RPUSH tasks wash # first job', ':literal off'],
            show: { key: 'tasks' },
            says: {
              en: 'Here it is worse, since it is taken for data. The list has {{reply = 4}} items: {{ask LRANGE tasks 0 -1}}. This console usually drops such comments for you; `:literal` makes it send what `redis-cli` would.',
              zh: '这一次更糟，注释被当成了数据。列表里有 {{reply = 4}} 个元素：{{ask LRANGE tasks 0 -1}}。这个控制台平时会替你去掉这类注释，`:literal` 让它像 `redis-cli` 那样原样发送。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'watch-same',
    says: {
      en: '`EXEC` fails even if another client only set the watched key to the value that it already had.',
      zh: '即使别的客户端只是把被 `WATCH` 的键设成了原来的值，`EXEC` 也会失败。',
    },
    answer: 'true',
    keywords: 'CAS ABA optimistic 乐观锁 事务',
    lesson: 'transactions',
    on: {
      '7.0': {
        parts: [
          {
            run: [
              'SET stock 5',
              'WATCH stock',
              ':client 2',
              'SET stock 5',
              ':client 1',
              'MULTI',
              'DECR stock',
              'EXEC',
            ],
            show: { view: 'clients' },
            says: {
              en: '`EXEC` answers {{reply = nil}}, and the stock is still {{ask GET stock = 5}}. `WATCH` compares no values. Any write to the key marks its watchers, so it has no ABA problem either.',
              zh: '`EXEC` 返回 {{reply = nil}}，库存仍是 {{ask GET stock = 5}}。`WATCH` 并不比较值：只要键被写过，监视它的客户端就会被标记，所以它也没有 ABA 问题。',
            },
          },
        ],
      },
    },
  },
  {
    id: 'channels',
    says: {
      en: 'A message that is published in database 0 reaches a subscriber in database 1.',
      zh: '在 0 号数据库发布的消息，1 号数据库里的订阅者也能收到。',
    },
    answer: 'true',
    keywords: 'pubsub Pub/Sub 发布订阅',
    lesson: 'queues',
    on: {
      '7.0': {
        parts: [
          {
            run: [':client 2', 'SELECT 1', 'SUBSCRIBE news', ':client 1', 'PUBLISH news hello'],
            show: { view: 'clients' },
            assert: ['replies 2 -1.2 = hello'],
            says: {
              en: 'It reached {{reply = 1}} subscriber. Channels belong to the server, and not to a database. If test and production share a server, only the channels’ names can keep them apart.',
              zh: '有 {{reply = 1}} 个订阅者收到了。频道属于整个服务器，不属于某个数据库。测试和生产环境共用一台服务器时，只能靠频道名来区分。',
            },
          },
        ],
      },
    },
  },
];
