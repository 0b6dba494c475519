import { charted, control, defineLab, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

export const lab = defineLab(stage, {
  title: say('Locks', '分布式锁'),
  problem: say(
    'A lock that never expires, a worker that deletes another’s lock, and work that outlasts the lease.',
    '锁永不过期、误删别人的锁、业务还没做完锁就过期了。',
  ),
  race: say(
    'Step A once and crash it. Or give A the lock, let 30 s pass, and step B.',
    '让 A 走一步，然后让它崩溃。或者让 A 拿到锁，等 30 秒，再让 B 走。',
  ),
  seconds: 300,
  keys: /^lock$/,
  search: { jobs: { A: 1, B: 1 }, crashes: ['A', 'B'], pauses: true },
  challenge: {
    version: 'setnx',
    races: [
      { prevents: ['stuck', 'stolen'], scope: { crashes: ['A'] } },
      { prevents: ['overlap'], scope: { crashes: [], pauses: false } },
    ],
    prevents: ['stuck', 'stolen'],
    // Each crash costs a whole lease, so with more of them sound code of a few more lines would fall short.
    controls: { crashes: 5 },
    work: { jobs: 15, workers: 3 },
  },
  comments: {
    'The watchdog starts as soon as the lock is granted.': '一拿到锁，看门狗就开始运行。',
    'Nil means success. A number is how long to wait at most.':
      '返回 nil 表示成功；返回数字表示最多再等多久。',
    'An explicit lease is a promise to be done by then.': '自己指定租期，就等于承诺到时一定做完。',
  },
  controls: {
    crashes: control(say('Crash at a line', '每行崩溃概率'), [0, 5, 10, 20], 10, '%'),
    slow: { ...control(say('Jobs over 30 s', '超过 30 秒的任务'), [0, 20, 50, 100], 20, '%'), byHand: 0 },
    pauses: control(say('Long pause at a line', '每行长停顿概率'), [0, 10, 20], 0, '%'),
  },
  counts: {
    stuck: violation('Lock never expires', '锁永不过期'),
    stolen: violation('Deleted another’s lock', '误删别人的锁'),
    overlap: violation('Two holders', '同时持锁'),
    done: charted(sum('Jobs done', '完成的任务')),
  },
  versions: {
    setnx: {
      label: say('SETNX, EXPIRE', 'SETNX、EXPIRE'),
      about: say(
        'Two commands. A crash between them leaves a lock that nobody will ever release.',
        '两条命令。如果在两者之间崩溃，这把锁就再也没有人释放。',
      ),
      code: { run: 'setnx' },
      suffers: ['stuck'],
    },
    nxpx: {
      label: say('SET NX PX', 'SET NX PX'),
      about: say(
        'One command takes the lock and sets its lease. A worker that outlasts the lease still deletes the next one’s lock.',
        '一条命令同时加锁并设置租期。但超过租期的工作进程仍会删掉下一个人的锁。',
      ),
      code: { run: 'setNxPx' },
      prevents: ['stuck'],
      suffers: ['stolen', 'overlap'],
    },
    token: {
      label: say('Token and Lua', '标识加 Lua'),
      about: say(
        'The lock names its holder, and a script deletes it only for that holder. Slow work still outlasts the lease.',
        '锁里记下持有者，脚本只为持有者本人解锁。但慢任务仍会超过租期。',
      ),
      code: { run: 'token' },
      prevents: ['stuck', 'stolen'],
      suffers: ['overlap'],
    },
    watchdog: {
      label: say('Watchdog', '看门狗'),
      about: say(
        'As in Redisson: a hash of holder and count, renewed to 30 s every 10. A paused process renews nothing.',
        '与 Redisson 相同：用哈希记录持有者和次数，每 10 秒把租期续到 30 秒。进程停顿时则无法续期。',
      ),
      code: { run: 'watched' },
      prevents: ['stuck', 'stolen', 'overlap'],
      unless: { overlap: ({ pauses }) => pauses > 0 },
      defeatedBy: [{ pauses: 20 }],
    },
    lease: {
      label: say('Explicit lease', '指定租期'),
      about: say(
        'The same lock with a lease of your own has no watchdog, so slow work loses it again.',
        '同一把锁，一旦自己指定了租期就没有看门狗，慢任务又会丢锁。',
      ),
      code: { run: 'leased' },
      prevents: ['stuck', 'stolen'],
      suffers: ['overlap'],
    },
  },
});
