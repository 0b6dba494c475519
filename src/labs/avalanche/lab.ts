import { charted, control, defineLab, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

const slowDatabase = ({ query }: { query: number }): boolean => query > 100;

export const lab = defineLab(stage, {
  title: say('Cache avalanche', '缓存雪崩'),
  problem: say(
    'Keys that were cached together expire together. Then, at 14 s, Redis restarts empty.',
    '同时写入的键会同时过期。到第 14 秒，Redis 还会重启，数据全空。',
  ),
  race: say(
    'Step A for a hit. Let 5 s pass, count the cached items, and step it again.',
    '让 A 走一步，这次会命中。等 5 秒，看看还剩几个缓存，再让它走。',
  ),
  seconds: 20,
  keys: /^(item:\d+|warm|warming|breaker|turn)$/,
  search: { jobs: { A: 1, B: 1 }, rest: { ms: 6000, times: 1 } },
  challenge: {
    version: 'naive',
    races: [{ prevents: ['expiry'], scope: { switches: 1 } }],
    prevents: ['expiry'],
    work: { answers: 1100 },
  },
  destructive: true,
  comments: {
    'The rate limit: one query in 80 ms, among all workers.':
      '限流：所有工作进程加起来，每 80 毫秒只放行一条查询。',
  },
  controls: {
    rate: control(say('Requests a second', '每秒请求数'), [10, 30, 60, 100], 60),
    query: control(say('A query takes', '查询耗时'), [20, 100, 400], 100, 'ms'),
  },
  counts: {
    expiry: violation('Overload as keys expire', '集中过期导致过载'),
    cold: violation('Overload after a restart', '冷启动导致过载'),
    queries: charted(sum('Database queries', '数据库查询')),
    refused: charted(sum('Requests turned away', '被降级的请求')),
  },
  versions: {
    naive: {
      label: say('Naive', '朴素写法'),
      about: say(
        'Every key lives 5 s, so the whole cache empties at once, again and again.',
        '每个键都是 5 秒过期，于是整个缓存一次又一次地同时失效。',
      ),
      code: { get: 'naive', store: 'store' },
      suffers: ['expiry', 'cold'],
    },
    jitter: {
      label: say('TTL jitter', '随机 TTL'),
      about: say(
        'Random TTLs spread the misses out, and let some data grow older. A restart still empties everything at once.',
        '随机的 TTL 把未命中分散开，代价是部分数据更旧。但重启仍会一下子清空所有键。',
      ),
      code: { get: 'jittered', store: 'scatter' },
      prevents: ['expiry'],
      unless: { expiry: slowDatabase },
      defeatedBy: [{ query: 400 }],
      suffers: ['cold'],
    },
    warmup: {
      label: say('Warm-up', '缓存预热'),
      about: say(
        'With jitter, and one bulk query that fills a cold cache. Requests are turned away until it is done.',
        '在随机 TTL 之上，用一次批量查询填满冷缓存。预热完成之前，请求都会被降级。',
      ),
      code: { get: 'warmed', store: 'scatter' },
      prevents: ['expiry', 'cold'],
      unless: { expiry: slowDatabase, cold: slowDatabase },
      defeatedBy: [{ query: 400 }],
    },
    breaker: {
      label: say('Limit and breaker', '限流与熔断'),
      about: say(
        'The database gets one query in 80 ms, and none for 2 s once one has been slow. The users who are turned away pay for it.',
        '每 80 毫秒只放一条查询给数据库；一旦有查询变慢，就熔断 2 秒。代价由被降级的用户承担。',
      ),
      code: { get: 'guarded', store: 'store' },
      prevents: ['expiry', 'cold'],
      unless: { expiry: slowDatabase, cold: slowDatabase },
      defeatedBy: [{ query: 400 }],
    },
  },
});
