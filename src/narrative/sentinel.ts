import type { InstanceKind, Preference, SentinelEvents } from '../engine/sentinel/event-kinds';
import { count, duration, plural } from './numbers';
import type { EventCaptions } from './caption';
import type { Named } from './names';

const seconds = (ms: number): number => Math.round(ms / 100) / 10;

const KINDS: Record<InstanceKind, [en: string, zh: string]> = {
  master: ['master', '主节点'],
  replica: ['replica', '从节点'],
  sentinel: ['Sentinel', '哨兵'],
};

type Chosen = Named<SentinelEvents['sentinel.selected']>;

const REASONS: Record<Preference | 'only', (chosen: Chosen) => [en: string, zh: string]> = {
  only: () => ['it is the only replica that is fit', '它是唯一合格的从节点'],
  priority: ({ priority }) => [
    `its replica-priority, ${priority}, is the lowest`,
    `它的 replica-priority（${priority}）最小`,
  ],
  offset: ({ offset }) => [
    `priorities tie, and its offset, ${count(offset)}, is the highest`,
    `优先级相同，而它的复制偏移量（${count(offset)}）最大`,
  ],
  runId: () => [
    'priorities and offsets tie, and its run ID is the smallest',
    '优先级和偏移量都相同，而它的运行 ID 最小',
  ],
};

export const SENTINEL_CAPTIONS: EventCaptions<SentinelEvents> = {
  'sentinel.monitor': {
    mark: ['monitor', '开始监控'],
    tone: 'plain',
    en: ({ master, name, quorum }, site) =>
      `${site} starts to watch ${master} as “${name}”, with a quorum of ${quorum}.`,
    zh: ({ master, name, quorum }, site) =>
      `${site} 开始监控 ${master}（名为 ${name}），quorum 为 ${quorum}。`,
  },
  'sentinel.found-replica': {
    mark: ['+slave', '发现从节点'],
    tone: 'plain',
    en: ({ port }, site) => `${site} finds replica ${port} in the master’s INFO, and watches it too.`,
    zh: ({ port }, site) => `${site} 从主节点的 INFO 中发现了从节点 ${port}，开始一并监控。`,
  },
  'sentinel.found-peer': {
    mark: ['+sentinel', '发现哨兵'],
    tone: 'plain',
    en: ({ known, port }, site) => `${site} hears a hello from ${port}, and now counts ${known} Sentinels.`,
    zh: ({ known, port }, site) => `${site} 收到 ${port} 的 hello 消息，现在已知共有 ${known} 个哨兵。`,
  },

  'sentinel.sdown': {
    mark: ['sdown', '主观下线'],
    tone: 'doubt',
    en: ({ downAfter, kind, port, why }, site) =>
      `${site} marks ${KINDS[kind][0]} ${port} SDOWN: ${
        {
          silent: `no good reply to PING for ${seconds(downAfter)} s`,
          role: 'it has called itself a replica for too long',
          reboot: 'it has restarted and is still not ready',
        }[why]
      }.${kind === 'master' ? ' That is only its own opinion.' : ''}`,
    zh: ({ downAfter, kind, port, why }, site) =>
      `${site} 判定${KINDS[kind][1]} ${port} 主观下线：${
        {
          silent: `PING 已有 ${seconds(downAfter)} 秒没有得到有效回复`,
          role: '它长时间自称是从节点',
          reboot: '它重启后迟迟没有就绪',
        }[why]
      }。${kind === 'master' ? '这还只是它自己的看法。' : ''}`,
  },
  'sentinel.sdown-end': {
    mark: ['back', '恢复'],
    tone: 'good',
    en: ({ kind, port }, site) =>
      `${site} no longer holds ${KINDS[kind][0]} ${port} to be down: it answers as it should.`,
    zh: ({ kind, port }, site) =>
      `${KINDS[kind][1]} ${port} 恢复了正常应答，${site} 撤销对它的主观下线判定。`,
  },
  'sentinel.odown': {
    mark: ['odown', '客观下线'],
    tone: 'bad',
    en: ({ agree, master, quorum }, site) =>
      `${site} marks ${master} ODOWN: ${plural(agree, 'Sentinel holds', 'Sentinels hold')} it to be down, and the quorum is ${quorum}.`,
    zh: ({ agree, master, quorum }, site) =>
      `${site} 判定 ${master} 客观下线：有 ${agree} 个哨兵认为它已下线，达到了 quorum（${quorum}）。`,
  },
  'sentinel.odown-end': {
    mark: ['-odown', '撤销判定'],
    tone: 'plain',
    en: ({ master }, site) =>
      `${site} no longer counts a quorum against ${master}. A failover that has begun goes on.`,
    zh: ({ master }, site) =>
      `在 ${site} 看来，认为 ${master} 下线的哨兵已不足 quorum。已经开始的故障转移不受影响。`,
  },

  'sentinel.try': {
    mark: ['stands', '参选'],
    tone: 'vote',
    en: ({ epoch, needed, voters }, site) =>
      `${site} opens epoch ${epoch} and stands for leader. An election takes ${needed} of ${plural(voters, 'vote')}.`,
    zh: ({ epoch, needed, voters }, site) =>
      `${site} 开启纪元 ${epoch}，竞选领头哨兵。当选需要 ${voters} 票中的 ${needed} 票。`,
  },
  'sentinel.vote': {
    mark: ['vote', '投票'],
    tone: 'vote',
    en: ({ epoch, leader, self }, site) =>
      self
        ? `${site} votes for itself in epoch ${epoch}.`
        : `${site} gives its one vote in epoch ${epoch} to ${leader ?? 'a Sentinel that it does not know'}, the first to ask.`,
    zh: ({ epoch, leader, self }, site) =>
      self
        ? `${site} 在纪元 ${epoch} 把票投给了自己。`
        : `${site} 把纪元 ${epoch} 唯一的一票投给了最先来拉票的${leader === null ? '陌生哨兵' : ` ${leader}`}。`,
  },
  'sentinel.elected': {
    mark: ['elected', '当选'],
    tone: 'vote',
    en: ({ epoch, forced, needed, voters, votes }, site) =>
      forced
        ? `${site} leads epoch ${epoch} without an election, because SENTINEL FAILOVER told it to.`
        : `${site} is the leader of epoch ${epoch}, with ${votes} of ${plural(voters, 'vote')}. It needed ${needed}.`,
    zh: ({ epoch, forced, needed, voters, votes }, site) =>
      forced
        ? `${site} 收到了 SENTINEL FAILOVER，不经选举就成为纪元 ${epoch} 的领头哨兵。`
        : `${site} 得到 ${voters} 票中的 ${votes} 票（需要 ${needed} 票），当选纪元 ${epoch} 的领头哨兵。`,
  },
  'sentinel.not-elected': {
    mark: ['no leader', '未当选'],
    tone: 'bad',
    en: ({ epoch, needed, split, voters, votes }, site) =>
      `${site} gives up on epoch ${epoch}: it has ${votes} of ${plural(voters, 'vote')} and needs ${needed}. ${split ? 'Others stood too, and the vote was split.' : 'Sentinels that are down still count.'}`,
    zh: ({ epoch, needed, split, voters, votes }, site) =>
      `${site} 放弃纪元 ${epoch} 的选举：${voters} 票中只得到 ${votes} 票，需要 ${needed} 票。${split ? '还有别的哨兵参选，选票分散了。' : '已下线的哨兵也计入总数。'}`,
  },
  'sentinel.wait': {
    mark: ['holds off', '暂不参选'],
    tone: 'doubt',
    en: ({ waitMs }, site) =>
      `${site} will not stand for ${duration(waitMs, 'en')}: after a vote or an attempt it waits twice the failover-timeout.`,
    zh: ({ waitMs }, site) =>
      `${site} 在 ${duration(waitMs, 'zh')}内不会参选：投过票或尝试过之后，要等两倍的 failover-timeout。`,
  },

  'sentinel.selected': {
    mark: ['selects', '选定'],
    tone: 'good',
    en: (vars, site) => `${site} chooses ${vars.port}: ${REASONS[vars.rule](vars)[0]}.`,
    zh: (vars, site) => `${site} 选中了 ${vars.port}：${REASONS[vars.rule](vars)[1]}。`,
  },
  'sentinel.no-replica': {
    mark: ['none fit', '无人可选'],
    tone: 'bad',
    en: ({ replicas }, site) =>
      `${site} gives up: ${replicas === 0 ? 'it knows of no replica' : `it knows ${plural(replicas, 'replica')}, and none is fit to be promoted`}.`,
    zh: ({ replicas }, site) =>
      `${site} 放弃故障转移：${replicas === 0 ? '它不知道任何从节点' : `已知的 ${replicas} 个从节点都不符合提升条件`}。`,
  },
  'sentinel.promote': {
    mark: ['promotes', '下令提升'],
    tone: 'plain',
    en: ({ port }, site) =>
      `${site} sends SLAVEOF NO ONE to ${port}. It will believe the result only when INFO shows it.`,
    zh: ({ port }, site) => `${site} 向 ${port} 发送 SLAVEOF NO ONE，要等 INFO 证实后才算数。`,
  },
  'sentinel.promoted': {
    mark: ['promoted', '已提升'],
    tone: 'good',
    en: ({ epoch, port }, site) =>
      `${port}’s INFO says role:master. From now on ${site} gives out that address, under epoch ${epoch}.`,
    zh: ({ epoch, port }, site) =>
      `${port} 的 INFO 显示 role:master。${site} 从此对外公布这个地址，配置纪元为 ${epoch}。`,
  },
  'sentinel.promotion-timeout': {
    mark: ['timed out', '提升超时'],
    tone: 'bad',
    en: ({ port }, site) =>
      `${site} gives up: it has not seen ${port} become a master within the failover-timeout.`,
    zh: ({ port }, site) => `${site} 放弃故障转移：在 failover-timeout 内没有看到 ${port} 成为主节点。`,
  },
  'sentinel.repoint': {
    mark: ['repoints', '从节点改向'],
    tone: 'plain',
    en: ({ master, port }, site) => `${site} tells ${port} to replicate the new master, ${master}.`,
    zh: ({ master, port }, site) => `${site} 让 ${port} 改为复制新的主节点 ${master}。`,
  },
  'sentinel.repointed': {
    mark: ['in step', '已跟上'],
    tone: 'good',
    en: ({ master, port }, site) => `${site} sees in ${port}’s INFO that its link to ${master} is up.`,
    zh: ({ master, port }, site) => `${site} 从 ${port} 的 INFO 得知，它与 ${master} 的复制连接已经建立。`,
  },
  'sentinel.end': {
    mark: ['done', '完成'],
    tone: ({ timedOut }) => (timedOut ? 'doubt' : 'good'),
    en: ({ timedOut }, site) =>
      `${site} ends the failover: ${timedOut ? 'the failover-timeout is over, though some replicas are not done' : 'it has no replica left to wait for'}.`,
    zh: ({ timedOut }, site) =>
      `${site} 结束故障转移：${timedOut ? '已到 failover-timeout，不再等待其余从节点' : '没有需要再等的从节点了'}。`,
  },
  'sentinel.switch': {
    mark: ['switch', '切换'],
    tone: 'good',
    en: ({ epoch, from, to, toldBy }, site) =>
      toldBy === null
        ? `${site} now watches ${to} as the master, and lists ${from} as a replica.`
        : `${site} switches from ${from} to ${to}: a hello from ${toldBy} carries epoch ${epoch}, and the higher epoch wins.`,
    zh: ({ epoch, from, to, toldBy }, site) =>
      toldBy === null
        ? `${site} 改为把 ${to} 当作主节点监控，并把 ${from} 记为从节点。`
        : `${site} 把主节点从 ${from} 换成 ${to}：${toldBy} 的 hello 消息带着配置纪元 ${epoch}，以纪元大的为准。`,
  },

  'sentinel.demote': {
    mark: ['demotes', '降级'],
    tone: 'doubt',
    en: ({ master, port }, site) =>
      `${port} still calls itself a master, so ${site} tells it to replicate ${master}. Writes that only it has will be lost.`,
    zh: ({ master, port }, site) =>
      `${port} 仍自称主节点，${site} 让它去复制 ${master}。只存在于它上面的写入将会丢失。`,
  },
  'sentinel.correct': {
    mark: ['corrects', '纠正'],
    tone: 'plain',
    en: ({ master, port }, site) =>
      `${port} has followed the wrong master for a whole failover-timeout, so ${site} points it at ${master}.`,
    zh: ({ master, port }, site) =>
      `${port} 跟错主节点已超过 failover-timeout，${site} 让它改为复制 ${master}。`,
  },
  'sentinel.reboot': {
    mark: ['reboot', '发现重启'],
    tone: 'plain',
    en: ({ kind, port }, site) =>
      `${site} sees a new run ID in the INFO of ${KINDS[kind][0]} ${port}: it has restarted.`,
    zh: ({ kind, port }, site) => `${site} 发现${KINDS[kind][1]} ${port} 的运行 ID 变了：它重启过。`,
  },
  'sentinel.tilt': {
    mark: ['TILT', 'TILT'],
    tone: 'doubt',
    en: ({ forMs, gapMs }, site) =>
      `${site} finds ${seconds(gapMs)} s between two ticks and distrusts its timers. For ${seconds(forMs)} s it only watches.`,
    zh: ({ forMs, gapMs }, site) =>
      `${site} 发现两次定时任务之间隔了 ${seconds(gapMs)} 秒，不再相信自己的计时。接下来 ${seconds(forMs)} 秒只观察，不行动。`,
  },
  'sentinel.tilt-end': {
    mark: ['TILT over', '退出 TILT'],
    tone: 'good',
    en: ({ afterMs }, site) =>
      `${site} has run steadily for ${seconds(afterMs)} s, and acts on what it sees again.`,
    zh: ({ afterMs }, site) => `${site} 已平稳运行 ${seconds(afterMs)} 秒，恢复正常工作。`,
  },
};
