import { charted, control, defineLab, peak, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

export const lab = defineLab(stage, {
  title: say('Multi-level cache', '多级缓存'),
  problem: say(
    'Each server keeps a copy in its own memory, and goes on serving it after Redis has changed.',
    '每台服务器都在自己的内存里留一份副本，Redis 变了之后还在继续使用。',
  ),
  race: say(
    'Let A take a copy and Admin write. Wait 5 s and step A. To lose a message, type CLIENT KILL TYPE pubsub first.',
    '让 A 取得副本，让 Admin 写入，等 5 秒再让 A 走。想丢一条消息，就先输入 CLIENT KILL TYPE pubsub。',
  ),
  seconds: 20,
  keys: /^(price|version)$/,
  search: { jobs: { A: 2, Admin: 1 }, rest: { ms: 2000, times: 1 } },
  challenge: {
    version: 'naive',
    races: [{ prevents: ['stale'] }],
    prevents: ['stale'],
    work: { answers: 290, hits: 160, writes: 6 },
  },
  comments: {
    'The connection has closed. Try again in a while.': '连接断开了，过一会儿再试。',
  },
  controls: {
    drops: control(say('Dropped subscriptions, about', '订阅断开次数约'), [0, 1, 3], 3),
    rate: control(say('Reads a second, each', '每台每秒读取'), [2, 5, 20], 5),
  },
  counts: {
    stale: violation('Answers over 1 s old', '旧了 1 秒以上的回答'),
    age: charted(peak('Oldest answer', '最旧的回答', 'ms')),
    reads: charted(sum('Reads from Redis', '读取 Redis')),
  },
  versions: {
    naive: {
      label: say('Naive', '朴素写法'),
      about: say(
        'A copy lives for a minute, and nothing tells it of a change.',
        '副本保留一分钟，数据变了也没有人通知它。',
      ),
      code: { read: 'read', write: 'write' },
      suffers: ['stale'],
    },
    pubsub: {
      label: say('Pub/Sub', 'Pub/Sub 通知'),
      about: say(
        'Each write tells every server to drop its copy. One that is not connected at that moment never hears, and a message can come just before the old copy is stored.',
        '每次写入都通知所有服务器丢掉副本。那一刻没连着的服务器永远收不到；通知也可能恰好赶在旧副本写入之前到达。',
      ),
      code: { read: 'read', write: 'writeAndTell', listen: 'listen' },
      suffers: ['stale'],
      prevents: ['stale'],
      unless: { stale: ({ drops }) => drops > 0 },
    },
    versions: {
      label: say('Versions', '版本号'),
      about: say(
        'Every read checks a small version number. That saves sending the value, but not the round trip.',
        '每次读取都先核对一个很小的版本号。省下的是值的传输，省不下网络往返。',
      ),
      code: { read: 'readVersion', write: 'writeVersion' },
      prevents: ['stale'],
    },
    short: {
      label: say('Short TTL', '短 TTL'),
      about: say(
        'Copies are still stale, but each lasts only 800 ms. Each server reloads that often, changed or not.',
        '副本仍会过时，但每份只保留 800 毫秒。不管变没变，每台服务器都要这么频繁地重新读取。',
      ),
      code: { read: 'readBriefly', write: 'write' },
      prevents: ['stale'],
    },
  },
});
