import { charted, control, defineLab, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

export const lab = defineLab(stage, {
  title: say('Flash sale', '秒杀'),
  problem: say(
    'A crowd wants a few items. Too many are sold, some buyers order twice, and some never pay.',
    '一大群人抢几件商品。结果是超卖、重复下单，还有人占着库存不付款。',
  ),
  race: say(
    'One item is left. Let both A and B read the stock before either takes it.',
    '只剩一件了。让 A 和 B 都先读到库存，然后再去扣减。',
  ),
  seconds: 10,
  keys: /^(stock|buyers|unpaid)$/,
  search: { jobs: { A: 2, B: 1 } },
  challenge: {
    version: 'naive',
    races: [
      { prevents: ['oversold'] },
      { prevents: ['duplicate'], controls: { stock: 5, twice: 100 }, scope: { jobs: { A: 1, B: 1 } } },
    ],
    prevents: ['oversold', 'duplicate'],
    work: { orders: 10 },
  },
  comments: {
    'Payment and release race for one ZREM, so only one happens.':
      '付款和释放争抢同一次 ZREM，所以只有一个能成功。',
  },
  controls: {
    stock: { ...control(say('Stock', '库存'), [1, 5, 10, 20], 10), byHand: 1 },
    twice: control(say('Double clicks', '重复点击'), [0, 30, 100], 30, '%'),
    unpaid: control(say('Never pay', '不付款'), [0, 30, 100], 30, '%'),
  },
  counts: {
    oversold: violation('Oversold', '超卖'),
    duplicate: violation('Duplicate orders', '重复下单'),
    unpaid: violation('Stock held unpaid', '未付款占库存'),
    orders: charted(sum('Orders', '订单')),
    paid: charted(sum('Paid', '已付款')),
    retries: sum('Retries', '重试'),
  },
  versions: {
    naive: {
      label: say('Naive', '朴素写法'),
      about: say(
        'Each command is atomic, but the pair is not: several workers see the last item.',
        '每条命令都是原子的，两条合起来却不是：好几个工作进程都看到了最后一件。',
      ),
      code: { buy: 'naive' },
      suffers: ['oversold', 'duplicate', 'unpaid'],
    },
    watch: {
      label: say('WATCH', 'WATCH'),
      about: say(
        'EXEC fails if the stock has changed since it was read. In a crowd, most attempts are wasted.',
        '只要库存在读取之后变过，EXEC 就会失败。人一多，大部分尝试都是白费。',
      ),
      code: { buy: 'watched' },
      prevents: ['oversold'],
      suffers: ['duplicate'],
    },
    lua: {
      label: say('Lua', 'Lua'),
      about: say(
        'Check and take in one script, with no retries. A double click is still two orders.',
        '检查和扣减在同一个脚本里完成，无需重试。但重复点击仍是两张订单。',
      ),
      code: { buy: 'scripted' },
      prevents: ['oversold'],
      suffers: ['duplicate'],
    },
    once: {
      label: say('Idempotency key', '幂等键'),
      about: say(
        'The script remembers each buyer. One who never pays still keeps an item from the rest.',
        '脚本记住每个买家。但不付款的人仍然占着一件，别人买不到。',
      ),
      code: { buy: 'idempotent' },
      prevents: ['oversold', 'duplicate'],
      suffers: ['unpaid'],
    },
    release: {
      label: say('Release on time-out', '超时释放'),
      about: say(
        'An item that is not paid for in 2 s goes back on sale. A timer that dies after its ZREM loses that item.',
        '2 秒内没付款的商品重新上架。如果定时任务在 ZREM 之后崩溃，这一件就丢了。',
      ),
      code: { buy: 'reserve', pay: 'pay', release: 'release' },
      prevents: ['oversold', 'duplicate', 'unpaid'],
    },
  },
});
