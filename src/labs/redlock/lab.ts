import { charted, control, defineLab, say, sum, violation } from '../kit/lab';
import { stage } from './scene';

/** A pause would break these versions too, and hide what they are about. */
const FAILOVER = { crashes: ['Master'], pauses: false };

export const lab = defineLab(stage, {
  title: say('Locks and failover', '锁与故障转移'),
  problem: say(
    'The master grants a lock and dies before its replica hears. After the promotion there are two holders.',
    '主节点刚发出锁就宕机，从节点还不知情。从节点升为主节点之后，就有了两个持锁者。',
  ),
  race: say(
    'Step A, type :lab crash Master, wait 5 s and step B. Under Redlock, hold A for 10 s.',
    '让 A 走一步，输入 :lab crash Master，等 5 秒再让 B 走。在 Redlock 中，让 A 持锁停 10 秒。',
  ),
  seconds: 60,
  keys: /^(lock|fence)$/,
  search: { jobs: { A: 1, B: 1 }, pauses: true },
  challenge: {
    version: 'paused',
    races: [{ prevents: ['lost'], scope: { switches: 1 } }],
    prevents: ['lost'],
    work: { deposits: 3 },
  },
  destructive: true,
  comments: {
    'The Sentinels promote the replica. The client only asks them.':
      '提升从节点的是哨兵，客户端只负责向它们询问。',
    'Two workers cannot both win a majority for one token.': '同一个令牌，不可能有两个工作进程都赢得多数。',
    "What the nodes' clocks may gain on ours during a lease.": '一个租期内，节点的时钟最多比我们快多少。',
  },
  controls: {
    failures: control(say('Nodes that fail', '宕机的节点数'), [0, 1, 2, 3], 1),
    pause: control(say('A pause lasts', '停顿时长'), [2, 12], 12, 's'),
  },
  counts: {
    overlap: violation('Two holders', '同时持锁'),
    lost: violation('Lost updates', '丢失更新'),
    done: charted(sum('Deposits written', '写入的存款')),
    fenced: sum('Writes fenced off', '被令牌挡下的写入'),
  },
  versions: {
    replica: {
      label: say('Master and replica', '主从'),
      about: say(
        'Replication is asynchronous, so the promoted replica may never have seen the lock.',
        '复制是异步的，升为主节点的从节点可能从没见过这把锁。',
      ),
      code: { run: 'single', monitor: 'monitor' },
      suffers: ['overlap', 'lost'],
      search: FAILOVER,
    },
    sentinel: {
      label: say('Sentinel', '哨兵'),
      about: say(
        'Three Sentinels agree that the master is down, and promote the replica. They cannot give it a lock that it never got.',
        '三个哨兵认定主节点下线，并提升从节点。但从节点没收到的锁，它们也补不回来。',
      ),
      code: { run: 'single', monitor: 'follow' },
      suffers: ['overlap', 'lost'],
      search: FAILOVER,
    },
    redlock: {
      label: say('Redlock', 'Redlock'),
      about: say(
        'Three of five independent nodes must agree. It outlives two failures, at five times the servers and commands.',
        '五个独立节点中要有三个同意。它能承受两个节点宕机，代价是五倍的服务器和命令。',
      ),
      code: { run: 'redlock' },
      prevents: ['overlap', 'lost'],
    },
    paused: {
      label: say('Redlock, with pauses', 'Redlock 遇到停顿'),
      about: say(
        'The same code, but a process may stand still for longer than its lease. It wakes up and writes.',
        '代码不变，但进程可能停顿得比租期还久。它醒来之后照样写入。',
      ),
      code: { run: 'redlock' },
      suffers: ['overlap', 'lost'],
    },
    fencing: {
      label: say('Fencing tokens', '防护令牌'),
      about: say(
        'With the same pauses there are still two holders, but the database refuses the older token. It has to check.',
        '同样的停顿下仍会有两个持锁者，但数据库会拒绝较旧的令牌。前提是数据库愿意检查。',
      ),
      code: { run: 'fenced' },
      suffers: ['overlap'],
      prevents: ['lost'],
    },
  },
});
