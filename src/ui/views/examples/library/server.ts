/** The examples of the Event loop, Clients and Script views. */
import { catalogue } from '../../../kit/text/language';
import { examplesWith } from './example';

const text = catalogue(
  {
    request: ['Follow one request', 'From bytes on a socket to the reply'],
    slowKeys: ['KEYS stalls everyone', 'Three clients wait behind one command'],
    gentleScan: ['SCAN lets others in', 'The same keys, a slice at a time'],
    pipeline: ['Round trips or a pipeline', 'Six commands in six trips, then in one'],
    poller: ['epoll, then poll', 'What 1,000 idle connections cost'],
    ioThreads: ['Turn on io-threads', 'They read and write, but run no command'],
    wake: ['Who wakes first?', 'Three clients block, and two jobs arrive'],
    noRollback: ['No rollback', 'One command of a transaction fails'],
    watchTouch: ['Touch a watched key', 'Another client writes first'],
    watch: ['EXEC after a conflict', 'WATCH makes it run nothing'],
    fanOut: ['Fan a message out', 'To a channel, and to a pattern'],
    lost: ['Lose a message', 'The subscriber has just left'],
    stalled: ['Stall a subscriber', 'Its messages pile up in the server'],
    stock: ['Check, then take', 'Nobody can come in between'],
    sum: ['Loop over keys', 'Watch the locals change'],
    scriptError: ['Fail half way', 'What was written stays written'],
  },
  {
    request: ['跟踪一个请求', '从套接字里的字节到回复'],
    slowKeys: ['KEYS 拖住所有人', '三个客户端等一条命令'],
    gentleScan: ['SCAN 不挡别人', '同样的键，每次只看一部分'],
    pipeline: ['逐条往返与管道', '六条命令，往返六次与往返一次'],
    poller: ['从 epoll 换成 poll', '1,000 个空闲连接的代价'],
    ioThreads: ['开启 io-threads', '读写可以分担，执行命令不能'],
    wake: ['谁先被唤醒？', '三个客户端阻塞，来了两个任务'],
    noRollback: ['事务不会回滚', '事务中有一条命令出错'],
    watchTouch: ['改动被监视的键', '另一个客户端抢先写入'],
    watch: ['冲突之后的 EXEC', 'WATCH 让它一条也不执行'],
    fanOut: ['把消息分发出去', '发给频道，也发给模式'],
    lost: ['消息丢失', '订阅者刚刚离开'],
    stalled: ['订阅者卡住了', '消息积压在服务器里'],
    stock: ['先检查，再扣减', '中间没有人能插进来'],
    sum: ['遍历多个键', '观察局部变量的变化'],
    scriptError: ['执行到一半出错', '已写入的数据不会撤销'],
  },
);

const example = examplesWith(text);

const script = (lines: string[], rest: string): string => `EVAL "${lines.join('\\n')}" ${rest}`;

const BUSY_SERVER = ['DEBUG POPULATE 20000', ':wait 1s', ':crowd 3 40 GET key:1', ':wait 400us'];

/** A comparison's last line starts while a reply is still on its way, which keeps both sides on one time line. */
export const SERVER = [
  example('request', 'loop', ['SET pet cat', 'GET pet']),
  example('slowKeys', 'loop', [...BUSY_SERVER, 'KEYS key:1999?']),
  example('gentleScan', 'loop', [...BUSY_SERVER, ':scan MATCH key:1999? COUNT 1000']),
  example('pipeline', 'loop', [
    ':delay 100us',
    ':client 2',
    ':send 6 INCR a',
    ':wait 1150us',
    ':client 1',
    ':pipeline 6 INCR b',
  ]),
  example('poller', 'loop', [
    'SET pet cat',
    ':crowd 1000',
    ':client 2',
    ':send 3 GET pet',
    ':wait 290us',
    ':client 1',
    ':poller poll',
    '3 GET pet',
  ]),
  example(
    'ioThreads',
    'loop',
    [
      'SET pet cat',
      ':crowd 6 GET pet',
      ':wait 100us',
      ':io-threads 3 reads',
      // The threads stay parked until there are two replies for each, so they read only from the next burst on.
      ':crowd 6 GET pet',
      ':wait 100us',
      ':crowd 5 GET pet',
      'GET pet',
    ],
    { notOn: ['8.6', 'valkey-9.1'] },
  ),

  example('wake', 'clients', [
    ':client 2',
    'BLPOP jobs 0',
    ':client 3',
    'BLPOP jobs 0',
    ':client 4',
    'BLPOP jobs 60',
    ':client 1',
    'RPUSH jobs wash dry',
  ]),
  example('noRollback', 'clients', ['MULTI', 'SET name Ada', 'INCR name', 'INCR visits', 'EXEC'], {
    errors: true,
  }),
  example('watch', 'clients', [
    'SET seats 1',
    'WATCH seats',
    'MULTI',
    'DECR seats',
    'RPUSH guests Ada',
    ':client 2',
    'DECR seats',
    ':client 1',
    'EXEC',
  ]),
  example('watchTouch', 'clients', [
    'SET seats 1',
    'WATCH seats',
    'MULTI',
    'DECR seats',
    ':client 2',
    'DECR seats',
  ]),
  example('fanOut', 'clients', [
    ':client 2',
    'SUBSCRIBE news.tech',
    ':client 3',
    'SUBSCRIBE news.tech',
    ':client 4',
    'PSUBSCRIBE news.* sport.*',
    ':client 1',
    'PUBLISH news.tech hello',
  ]),
  example('lost', 'clients', [
    ':client 2',
    'SUBSCRIBE news',
    ':disconnect',
    ':client 1',
    'PUBLISH news "anyone there?"',
  ]),
  example('stalled', 'clients', [
    ':client 2',
    'SUBSCRIBE news',
    ':stall',
    ':client 1',
    `EVAL "for i = 1, 20 do redis.call('PUBLISH', 'news', string.rep('x', 1e6)) end" 0`,
    'PUBLISH news hello',
  ]),

  example('stock', 'script', [
    'SET stock 5',
    // Their second requests arrive while the script runs.
    ':crowd 3 2 GET stock',
    ':wait 100us',
    script(
      [
        "local left = tonumber(redis.call('GET', KEYS[1]))",
        'local wanted = tonumber(ARGV[1])',
        'if left < wanted then',
        "  return redis.error_reply('sold out')",
        'end',
        "return redis.call('DECRBY', KEYS[1], wanted)",
      ],
      '1 stock 2',
    ),
  ]),
  example('sum', 'script', [
    'MSET a 10 b 20 c 12',
    script(
      [
        'local sum = 0',
        'for i, key in ipairs(KEYS) do',
        "  sum = sum + redis.call('GET', key)",
        'end',
        'return sum',
      ],
      '3 a b c',
    ),
  ]),
  example(
    'scriptError',
    'script',
    [
      script(
        ["redis.call('SET', KEYS[1], 'Ada')", "redis.call('INCR', KEYS[1])", "return 'never reached'"],
        '1 name',
      ),
    ],
    { errors: true },
  ),
];
