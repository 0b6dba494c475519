import { charted, control, defineLab, peak, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

export const lab = defineLab(stage, {
  title: say('Rate limits', '限流'),
  problem: say(
    'A limit for each second lets in twice as many, when a burst falls across the edge between two.',
    '按整秒计数的限流，遇到跨在两秒交界处的突发流量，会放进两倍的请求。',
  ),
  race: say(
    'With a fixed window: type :wait 900ms, serve two requests, type :wait 200ms, and serve two more.',
    '在固定窗口中：输入 :wait 900ms，处理两个请求；再输入 :wait 200ms，又处理两个。',
  ),
  seconds: 12,
  keys: /^calls$/,
  search: { jobs: { A: 2, B: 1 }, rest: { ms: 600, times: 2 } },
  challenge: {
    version: 'fixed',
    races: [{ prevents: ['over'], scope: { switches: 1 } }],
    prevents: ['over'],
    work: { served: 38 },
  },
  comments: {
    "A second can see a full bucket and a second's refill.": '一秒内最多能用掉一整桶，再加一秒的补充量。',
  },
  controls: {
    limit: { ...control(say('Limit a second', '每秒限额'), [2, 10, 20], 10), byHand: 2 },
    burst: control(say('Requests in a burst', '每次突发的请求数'), [0, 10, 30, 60], 30),
  },
  counts: {
    over: violation('Over the limit', '超过限额'),
    flood: violation('Over twice the limit', '超过限额两倍'),
    recent: charted(peak('Most in any second', '任意一秒内最多放行')),
    served: sum('Served', '放行'),
    refused: charted(sum('Refused', '拒绝')),
  },
  versions: {
    none: {
      label: say('No limit', '不限流'),
      about: say('Every burst reaches the service whole.', '每次突发流量都原封不动地打到服务上。'),
      code: { handle: 'unlimited' },
      suffers: ['over', 'flood'],
    },
    fixed: {
      label: say('Fixed window', '固定窗口'),
      about: say(
        'One counter, reset every second. The end of one window and the start of the next each get a full quota.',
        '一个计数器，每秒清零。上一个窗口的末尾和下一个窗口的开头各有一份完整的额度。',
      ),
      code: { handle: 'fixed' },
      prevents: ['flood'],
      suffers: ['over'],
    },
    sliding: {
      label: say('Sliding window', '滑动窗口'),
      about: say(
        'A sorted set holds the last second’s requests. It is exact, and takes memory for each one.',
        '用有序集合记下最近一秒的请求。结果精确，但每个请求都要占内存。',
      ),
      code: { handle: 'sliding' },
      prevents: ['over', 'flood'],
    },
    bucket: {
      label: say('Token bucket', '令牌桶'),
      about: say(
        'Two numbers, whatever the rate. To keep a hard limit, size and refill must share it, so the steady rate is lower.',
        '不论速率多高都只存两个数。要守住硬上限，桶容量和补充速率就得分摊限额，所以持续速率更低。',
      ),
      code: { handle: 'bucket' },
      prevents: ['over', 'flood'],
    },
  },
});
