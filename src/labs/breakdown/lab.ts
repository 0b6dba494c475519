import { charted, control, defineLab, peak, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

const WHILE_QUERIES_ARE_QUICK = {
  prevents: ['stampede'],
  unless: { stampede: ({ query }: { query: number }) => query > 1000 },
  defeatedBy: [{ query: 3000 }],
};

export const lab = defineLab(stage, {
  title: say('Cache breakdown', '缓存击穿'),
  problem: say(
    'One hot key expires under load, and every worker runs the same slow query at once.',
    '热点键在高并发下过期，所有工作进程同时去执行同一条慢查询。',
  ),
  race: say(
    'Let 5 s pass, so that the key expires. Then step A and B in turn.',
    '先等 5 秒让键过期，再让 A 和 B 轮流走。',
  ),
  seconds: 15,
  keys: /^(hot|mutex|until)$/,
  search: { jobs: { A: 1, B: 1 }, rest: { ms: 5000, times: 1 } },
  challenge: {
    version: 'naive',
    races: [{ prevents: ['stampede'] }],
    prevents: ['stampede'],
    work: { answers: 420 },
  },
  comments: {
    'Look again: the last holder may just have filled it.': '再查一次：上一个持锁者可能刚刚填好了缓存。',
  },
  controls: {
    rate: control(say('Requests a second', '每秒请求数'), [2, 10, 30, 60], 30),
    query: control(say('The query takes', '查询耗时'), [100, 400, 1000, 3000], 400, 'ms'),
  },
  counts: {
    stampede: violation('Duplicate loads', '重复加载'),
    queries: charted(sum('Database queries', '数据库查询')),
    slowest: charted(peak('Slowest request', '最慢的请求', 'ms')),
    old: sum('Served past their time', '返回过期数据'),
  },
  versions: {
    naive: {
      label: say('Naive', '朴素写法'),
      about: say(
        'Until the first query returns, every request misses and starts another.',
        '在第一条查询返回之前，每个请求都不命中，于是又发起一条查询。',
      ),
      code: { get: 'naive', fill: 'load' },
      suffers: ['stampede'],
    },
    mutex: {
      label: say('Mutex', '互斥锁'),
      about: say(
        'One worker loads while the others wait. A query that outlasts the 2 s lock lets a second one in.',
        '一个工作进程加载，其余的等待。如果查询超过锁的 2 秒租期，就会放进第二个。',
      ),
      code: { get: 'mutex', fill: 'load' },
      ...WHILE_QUERIES_ARE_QUICK,
    },
    logical: {
      label: say('Logical expiry', '逻辑过期'),
      about: say(
        'The key never expires. Nobody waits, because the old page is served while one worker rebuilds it under the same 2 s lock.',
        '键本身永不过期。一个工作进程拿着同样 2 秒的锁在后台重建，其间返回旧页面，所以没有人等待。',
      ),
      code: { get: 'logical', fill: 'rebuild' },
      ...WHILE_QUERIES_ARE_QUICK,
    },
    ahead: {
      label: say('Refresh ahead', '提前刷新'),
      about: say(
        'A timer reloads the key before it expires, wanted or not. If the timer is late or dead, this is the naive version.',
        '定时任务在键过期之前重新加载，不管有没有人要。它一旦迟到或崩溃，就退化成朴素写法。',
      ),
      code: { get: 'naive', refresh: 'refresh', fill: 'load' },
      ...WHILE_QUERIES_ARE_QUICK,
    },
  },
});
