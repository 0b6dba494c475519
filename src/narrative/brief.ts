/** What the back row reads: one plain sentence, without IDs, offsets or epochs. Details has the exact one. */
import type { NetworkEventVars } from '../world/api';
import { byteSize, count, plural } from './numbers';
import type { Named } from './names';
import { missed } from './replication';

/** Null where the exact sentence is needed. */
type Brief<Vars> = (vars: Named<Vars>, site: string) => [en: string, zh: string] | null;

const seconds = (ms: number): number => Math.round(ms / 100) / 10;

export const BRIEFS: { [Kind in keyof NetworkEventVars]?: Brief<NetworkEventVars[Kind]> } = {
  'world.crash': (_, site) => [`${site} crashes.`, `${site} 崩溃了。`],
  'world.powercut': (_, site) => [
    `${site} loses power. The others hear only silence.`,
    `${site} 断电了，其他节点只会发现它不再回应。`,
  ],
  'app.master': ({ port, via }) =>
    via === null
      ? null
      : [`${via} tells the application that ${port} is the master.`, `${via} 告诉应用：主节点是 ${port}。`],

  'repl.masterLost': ({ master, why }, site) =>
    why === 'timeout'
      ? [
          `${site} gives up on ${master}: repl-timeout has run out.`,
          `repl-timeout 到期，${site} 断开了与 ${master} 的连接。`,
        ]
      : [
          `${site} loses its connection to ${master}, and keeps trying.`,
          `${site} 与 ${master} 的连接断了，它不断重连。`,
        ],
  'repl.promote': (_, site) => [`${site} becomes a master.`, `${site} 成为主节点。`],
  'repl.ask': ({ id, master }, site) =>
    id === null
      ? [`${site} asks ${master} for all its data.`, `${site} 向 ${master} 要全部数据。`]
      : [
          `${site} asks ${master} to go on from where it stopped.`,
          `${site} 请 ${master} 从中断的地方接着发。`,
        ],
  'repl.partial': (resync, site) => {
    const [bytes, who] = [missed(resync), resync.replica];
    if (!who) return null;
    return bytes === 0
      ? [
          `${who} has missed nothing, so ${site} just carries on.`,
          `${who} 什么都没错过，${site} 直接接着发。`,
        ]
      : [
          `${site} sends ${who} just the ${byteSize(bytes)} that it missed.`,
          `${site} 只给 ${who} 补发缺少的 ${byteSize(bytes)}。`,
        ];
  },
  'repl.full': ({ replica, verdict }, site) => {
    const why = {
      unknownId: ['they share no history', '两者没有共同的历史'],
      tooOld: ['what it missed has left the backlog', '它错过的内容已不在积压缓冲区里'],
    }[verdict as string];
    if (!replica || !why) return null;
    return [
      `${site} must send ${replica} all its data: ${why[0]}.`,
      `${site} 只能给 ${replica} 发送全部数据：${why[1]}。`,
    ];
  },
  'repl.fork': ({ keys }, site) => [
    `${site} takes a snapshot of its ${plural(keys, 'key')}.`,
    `${site} 为自己的 ${count(keys)} 个键生成快照。`,
  ],
  'repl.loaded': ({ dropped, keys, master }, site) => [
    `${site} ${dropped > 0 ? `throws away its ${plural(dropped, 'key')}, and ` : ''}loads ${plural(keys, 'key')} from ${master}.`,
    `${site} ${dropped > 0 ? `丢弃自己的 ${count(dropped)} 个键，` : ''}载入 ${master} 的 ${count(keys)} 个键。`,
  ],
  'repl.continued': ({ master }, site) => [
    `${site} keeps its data, and follows ${master}.`,
    `${site} 保留自己的数据，继续复制 ${master}。`,
  ],

  'sentinel.sdown': ({ downAfter, port, why }, site) =>
    why === 'silent'
      ? [
          `${site} suspects ${port}: no answer for ${seconds(downAfter)} s (SDOWN).`,
          `${port} 已有 ${seconds(downAfter)} 秒没有回应，${site} 怀疑它下线了（主观下线）。`,
        ]
      : null,
  'sentinel.sdown-end': ({ port }, site) => [
    `${site} hears from ${port} again.`,
    `${site} 又收到了 ${port} 的回应。`,
  ],
  'sentinel.odown': ({ agree, master, quorum }, site) => [
    `${site} counts ${plural(agree, 'Sentinel')} against ${master}, and needs ${quorum}. ${master} is down (ODOWN).`,
    `${site} 得知有 ${agree} 个哨兵怀疑 ${master}，${quorum} 个就够了：${master} 客观下线。`,
  ],
  'sentinel.try': ({ needed, voters }, site) => [
    `${site} asks to lead the failover. It needs ${needed} of ${plural(voters, 'vote')}.`,
    `${site} 竞选领头哨兵，需要 ${voters} 票中的 ${needed} 票。`,
  ],
  'sentinel.vote': ({ leader, self }, site) => {
    if (self) return [`${site} votes for itself.`, `${site} 把票投给了自己。`];
    return leader
      ? [`${site} votes for ${leader}, the first to ask.`, `${site} 把票投给了最先来拉票的 ${leader}。`]
      : null;
  },
  'sentinel.elected': ({ forced, voters, votes }, site) =>
    forced
      ? null
      : [
          `${site} has ${votes} of ${plural(voters, 'vote')}, so it leads the failover.`,
          `${site} 得到 ${voters} 票中的 ${votes} 票，由它领头做故障转移。`,
        ],
  'sentinel.selected': ({ port, rule }, site) => {
    const [en, zh] = {
      only: ['the only fit replica', '它是唯一合格的从节点'],
      priority: ['the replica with the best priority', '它的优先级最高'],
      offset: ['the replica with the most data', '它的数据最新'],
      runId: ['since the replicas tie and its ID is the smallest', '各从节点不相上下，而它的 ID 最小'],
    }[rule];
    return [`${site} chooses ${port}, ${en}.`, `${site} 选中了 ${port}：${zh}。`];
  },
  'sentinel.promote': ({ port }, site) => [
    `${site} tells ${port} to become a master.`,
    `${site} 让 ${port} 成为主节点。`,
  ],
  'sentinel.promoted': ({ port }, site) => [
    `${site} sees that ${port} is a master now.`,
    `${site} 确认 ${port} 已是主节点。`,
  ],
  'sentinel.repointed': ({ master, port }, site) => [
    `${site} sees that ${port} follows ${master}.`,
    `${site} 确认 ${port} 已在复制 ${master}。`,
  ],
  'sentinel.switch': ({ to, toldBy }, site) =>
    toldBy === null
      ? [`${site} now watches ${to} as the master.`, `${site} 改为把 ${to} 当作主节点监控。`]
      : [
          `${site} learns from ${toldBy} that ${to} is the new master.`,
          `${site} 从 ${toldBy} 得知新的主节点是 ${to}。`,
        ],
  'sentinel.end': ({ timedOut }, site) =>
    timedOut ? null : [`${site} ends the failover.`, `${site} 完成了故障转移。`],
  'sentinel.demote': ({ master, port }, site) => [
    `${site} tells ${port} to follow ${master}. Writes that only ${port} has will be lost.`,
    `${site} 让 ${port} 去复制 ${master}。只有 ${port} 才有的写入将会丢失。`,
  ],

  'cluster.pfail': ({ peer, silentMs }, site) => [
    `${site} suspects ${peer}: no answer for ${seconds(silentMs)} s (PFAIL).`,
    `${peer} 已有 ${seconds(silentMs)} 秒没有回应，${site} 怀疑它下线了（PFAIL）。`,
  ],
  'cluster.report': ({ peer, from, reports, needed }, site) => [
    `${site} hears that ${from} suspects ${peer}. That makes ${plural(reports, 'master')}, and it takes ${needed}.`,
    `${site} 听说 ${from} 怀疑 ${peer}。已有 ${reports} 个主节点怀疑，需要 ${needed} 个。`,
  ],
  'cluster.fail': ({ peer, reports }, site) => [
    `${plural(reports, 'master')} cannot reach ${peer}, which is a majority. ${site} tells everyone: FAIL.`,
    `${reports} 个主节点联系不上 ${peer}，已经过半。${site} 向所有节点广播 FAIL。`,
  ],
  'cluster.failHeard': ({ peer, from }, site) => [
    `${site} takes ${from}’s word that ${peer} has failed.`,
    `${site} 听信 ${from} 的广播，认定 ${peer} 已下线。`,
  ],
  'cluster.state': ({ cause }, site) => {
    if (cause === 'minority') return null;
    return cause
      ? [
          `Some slots have no master, so ${site} answers CLUSTERDOWN.`,
          `有些槽没有主节点，${site} 回复 CLUSTERDOWN。`,
        ]
      : [`${site} serves requests again.`, `${site} 恢复服务。`];
  },
  'cluster.electionPlanned': ({ master, delayMs }, site) => [
    `${site} waits ${seconds(delayMs)} s, and will then ask to replace ${master}.`,
    `${site} 先等 ${seconds(delayMs)} 秒，再竞选接替 ${master}。`,
  ],
  'cluster.electionStarted': ({ master, needed }, site) => [
    `${site} asks the masters to let it replace ${master}. It needs ${plural(needed, 'vote')}.`,
    `${site} 请各主节点投票，让它接替 ${master}。它需要 ${needed} 票。`,
  ],
  'cluster.voteGranted': ({ candidate }, site) => [
    `${site} votes for ${candidate}.`,
    `${site} 把票投给了 ${candidate}。`,
  ],
  'cluster.promoted': ({ master, slots, voted }, site) =>
    voted
      ? [
          `${site} has won. It is a master now, with ${master}’s ${plural(slots, 'slot')}.`,
          `${site} 当选主节点，接管 ${master} 的 ${count(slots)} 个槽。`,
        ]
      : null,
  'cluster.slotsLearned': ({ owner, slots, first }, site) => [
    `${site} learns that ${owner} now has ${slots === 1 ? `slot ${first}` : `those ${count(slots)} slots`}.`,
    `${site} 得知${slots === 1 ? `槽 ${first} ` : `这 ${count(slots)} 个槽`}现在属于 ${owner}。`,
  ],
};
