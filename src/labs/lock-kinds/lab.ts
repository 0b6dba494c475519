import { charted, control, defineLab, peak, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

export const lab = defineLab(stage, {
  title: say('Lock kinds', '锁的种类'),
  problem: say(
    'A worker waits for its own lock, two wait for each other, or one is passed over again and again.',
    '自己等自己的锁、两个进程互相等待，或者有人一次次被插队。',
  ),
  race: say(
    'Step A until it asks for its own lock again. With two locks, give A one and B the other.',
    '让 A 一直走到再次申请自己的锁。在“两把锁”里，让 A 和 B 各拿一把。',
  ),
  seconds: 30,
  keys: /^(lock|lock:[A-D]:\d+|queue|seen|x|y|taken)$/,
  search: { jobs: { A: 1, B: 1 }, crashes: ['A'] },
  challenge: {
    version: 'two',
    races: [{ prevents: ['deadlock', 'overlap'], scope: { crashes: [], switches: 1 } }],
    prevents: ['deadlock', 'overlap'],
    work: { transfers: 30, workers: 4 },
  },
  comments: {
    'Nil means success. A number is how long to wait at most.':
      '返回 nil 表示成功；返回数字表示最多再等多久。',
    'A waiter that has not asked for 5 s is taken for dead.': '5 秒没再来问的等待者，视为已经崩溃。',
    'Each holder has a lease of its own.': '每个持有者都有自己的租期。',
    'The lock lasts as long as the longest lease that is left.': '剩下的租期里最长的还有多久，锁就还留多久。',
  },
  controls: {
    nested: { ...control(say('Nested calls', '嵌套加锁'), [0, 15, 100], 15, '%'), byHand: 100 },
    reads: control(say('Jobs that only read', '只读任务'), [0, 50, 80, 100], 80, '%'),
    crashes: control(say('Crash at a line', '每行崩溃概率'), [0, 2, 5], 0, '%'),
  },
  counts: {
    deadlock: violation('Deadlocks', '死锁'),
    starved: violation('Starved waiters', '饥饿'),
    overlap: violation('Too many inside', '进入者过多'),
    leaked: violation('Permits lost', '许可丢失'),
    done: charted(sum('Jobs done', '完成的任务')),
    wait: charted(peak('Slowest entry', '最长等锁', 'ms')),
  },
  versions: {
    plain: {
      label: say('Plain', '普通锁'),
      about: say(
        'A nested call waits for the lock that its caller holds, and the watchdog keeps that lock alive.',
        '内层调用在等外层持有的锁，而看门狗还在不停地给这把锁续期。',
      ),
      code: { run: 'plain' },
      suffers: ['deadlock'],
    },
    reentrant: {
      label: say('Re-entrant', '可重入锁'),
      about: say(
        'The hash counts how often its holder has come in. On release all waiters race, and one can lose every time.',
        '哈希里记着持有者进入了几次。释放时所有等待者一起抢，有人可能每次都抢不到。',
      ),
      code: { run: 'reentrant' },
      prevents: ['deadlock', 'overlap'],
      suffers: ['starved'],
      search: { jobs: { A: 5, B: 1 }, crashes: [] },
    },
    fair: {
      label: say('Fair', '公平锁'),
      about: say(
        'Waiters stand in a list, and only the first may enter. A dead waiter holds up the rest for 5 s or more.',
        '等待者在列表里排队，只有队首能进。一个崩溃的等待者会让后面的人多等至少 5 秒。',
      ),
      code: { run: 'fair' },
      prevents: ['deadlock', 'starved', 'overlap'],
    },
    'read-write': {
      label: say('Read-write', '读写锁'),
      about: say(
        'Readers share the lock, so more gets done. A steady stream of them starves a writer.',
        '读者共享这把锁，吞吐更高。但读者源源不断时，写者就会饥饿。',
      ),
      code: { run: 'readWrite' },
      prevents: ['deadlock', 'overlap'],
      suffers: ['starved'],
      search: { jobs: { A: 5, B: 1 }, crashes: [], switches: 1 },
    },
    two: {
      label: say('Two locks', '两把锁'),
      about: say(
        'A transfer locks one account and waits for the other. A transfer the other way does the same.',
        '转账先锁一个账户，再等另一个。反方向的转账也是这样。',
      ),
      code: { run: 'oneByOne' },
      suffers: ['deadlock'],
    },
    multi: {
      label: say('Multi-lock', '联锁'),
      about: say(
        'Take all the locks, or give back those that you got and try later. That costs retries, and is not fair.',
        '要么全部拿到，要么把已拿到的还回去，稍后再试。代价是重试，而且不公平。',
      ),
      code: { run: 'allOrNone' },
      suffers: ['starved'],
      prevents: ['deadlock', 'overlap'],
      search: { jobs: { A: 5, B: 1 }, crashes: [] },
    },
    semaphore: {
      label: say('Semaphore', '信号量'),
      about: say(
        'A counter lets two in at once. A permit has no owner and no lease, so a crash loses it for good.',
        '用计数器同时放进两个。许可既没有主人也没有租期，崩溃一次就永远少一个。',
      ),
      code: { run: 'semaphore' },
      prevents: ['deadlock', 'overlap', 'leaked'],
      unless: { leaked: ({ crashes }) => crashes > 0 },
      defeatedBy: [{ crashes: 5 }],
      search: { jobs: { A: 1, B: 1, C: 1 } },
    },
  },
});
