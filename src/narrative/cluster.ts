import type { ClusterEvents, VoteRefusal } from '../engine/cluster/event-kinds';
import { count, plural } from './numbers';
import type { EventCaptions } from './caption';

const seconds = (ms: number): string => (ms / 1000).toFixed(1);

const REFUSALS: Record<VoteRefusal, [en: string, zh: string]> = {
  oldEpoch: ['a later epoch has begun', '已经进入更新的纪元'],
  voted: ['it has already voted in this epoch', '它在这个纪元已经投过票'],
  notReplica: ['it does not know the candidate as a replica', '它不认为对方是从节点'],
  masterUp: ['it has not marked the candidate’s master FAIL', '它还没有把对方的主节点标记为 FAIL'],
  tooSoon: ['it voted to replace that master a moment ago', '它刚为替换这个主节点投过票'],
  oldSlots: ['some of the slots now belong to a later epoch', '其中有些槽已归属更新的纪元'],
};

export const CLUSTER_CAPTIONS: EventCaptions<ClusterEvents> = {
  'cluster.met': {
    mark: ['met', '结识'],
    tone: 'plain',
    en: ({ peer, via }, site) =>
      via === null
        ? `${site} has shaken hands with ${peer}, and now knows its ID.`
        : `${site} hears of ${peer} in gossip from ${via}, and connects to it.`,
    zh: ({ peer, via }, site) =>
      via === null
        ? `${site} 与 ${peer} 握手完成，得知了它的 ID。`
        : `${site} 从 ${via} 的 gossip 中得知 ${peer}，随即与它建立连接。`,
  },
  'cluster.forgot': {
    mark: ['forget', '遗忘'],
    tone: 'plain',
    en: ({ peer }, site) => `${site} forgets ${peer}, and ignores gossip about it for a minute.`,
    zh: ({ peer }, site) => `${site} 移除了 ${peer}，一分钟内不理会有关它的 gossip。`,
  },

  'cluster.pfail': {
    mark: ['PFAIL', 'PFAIL'],
    tone: 'doubt',
    en: ({ peer, silentMs }, site) =>
      `${site} suspects ${peer}: a ping has gone unanswered for ${seconds(silentMs)} s. So far that is only its own opinion.`,
    zh: ({ peer, silentMs }, site) =>
      `${site} 认为 ${peer} 疑似下线：ping 已有 ${seconds(silentMs)} 秒没有回应。这还只是它自己的判断。`,
  },
  'cluster.pfailCleared': {
    mark: ['back', '恢复'],
    tone: 'good',
    en: ({ peer }, site) => `${site} gets a pong from ${peer}, and drops its suspicion.`,
    zh: ({ peer }, site) => `${site} 收到了 ${peer} 的 pong，不再怀疑它。`,
  },
  'cluster.report': {
    mark: ['report', '报告'],
    tone: 'doubt',
    en: ({ peer, from, reports, needed }, site) =>
      `${site} hears from master ${from} that ${peer} seems down. It now knows of ${plural(reports, 'master')} with that doubt; a majority is ${needed}.`,
    zh: ({ peer, from, reports, needed }, site) =>
      `${site} 从主节点 ${from} 得知 ${peer} 疑似下线。据它所知，已有 ${reports} 个主节点这样怀疑，过半需要 ${needed} 个。`,
  },
  'cluster.fail': {
    mark: ['FAIL', 'FAIL'],
    tone: 'bad',
    en: ({ peer, reports, needed }, site) =>
      `${site} marks ${peer} FAIL and tells every node: ${plural(reports, 'master')} cannot reach it, and a majority is ${needed}.`,
    zh: ({ peer, reports, needed }, site) =>
      `${site} 把 ${peer} 标记为 FAIL 并广播：${reports} 个主节点联系不上它，过半需要 ${needed} 个。`,
  },
  'cluster.failHeard': {
    mark: ['FAIL', 'FAIL'],
    tone: 'bad',
    en: ({ peer, from }, site) =>
      `${site} marks ${peer} FAIL on the word of ${from}, without checking for itself.`,
    zh: ({ peer, from }, site) => `${site} 收到 ${from} 的广播，不再自行核实，直接把 ${peer} 标记为 FAIL。`,
  },
  'cluster.failCleared': {
    mark: ['back', '恢复'],
    tone: 'good',
    en: ({ peer }, site) => `${site} can reach ${peer} again, and clears its FAIL.`,
    zh: ({ peer }, site) => `${site} 重新联系上了 ${peer}，撤销了它的 FAIL 标记。`,
  },
  'cluster.state': {
    mark: ({ cause }) => (cause ? ['down', '停服'] : ['ok', '正常']),
    tone: ({ cause }) => (cause ? 'bad' : 'good'),
    en: ({ cause, reachable, masters }, site) => {
      if (cause === 'uncovered')
        return `${site} answers CLUSTERDOWN, even for healthy slots: some slots have no working master.`;
      const reach = `it can reach ${reachable} of ${plural(masters, 'master')}`;
      return cause
        ? `${site} answers CLUSTERDOWN: ${reach}, which is no majority.`
        : `${site} takes the cluster to be up: ${reach}.`;
    },
    zh: ({ cause, reachable, masters }, site) => {
      if (cause === 'uncovered') return `有些槽没有可用的主节点，${site} 连正常的槽也回复 CLUSTERDOWN。`;
      const reach = `${masters} 个主节点中，${site} 能联系上 ${reachable} 个`;
      return cause ? `${reach}，没有过半，于是回复 CLUSTERDOWN。` : `${reach}，它认为集群可用。`;
    },
  },

  'cluster.electionPlanned': {
    mark: ({ rank }) => [`rank ${rank}`, `排名 ${rank}`],
    tone: 'vote',
    en: ({ master, delayMs, rank }, site) =>
      `${site} will stand for ${master}’s place in ${count(delayMs)} ms. Its rank is ${rank}: ${
        rank === 0 ? 'no sibling has more data' : 'each sibling with more data adds a second'
      }.`,
    zh: ({ master, delayMs, rank }, site) =>
      `${site} 将在 ${count(delayMs)} 毫秒后竞选接替 ${master}。它的排名是 ${rank}：${
        rank === 0 ? '没有数据比它更新的从节点' : '每有一个数据更新的从节点，就多等一秒'
      }。`,
  },
  'cluster.electionStarted': {
    mark: ['stands', '参选'],
    tone: 'vote',
    en: ({ master, epoch, needed }, site) =>
      `${site} opens epoch ${epoch} and asks to replace ${master}. It needs the votes of ${plural(needed, 'master')}.`,
    zh: ({ master, epoch, needed }, site) =>
      `${site} 开启纪元 ${epoch}，请求接替 ${master}。它需要 ${needed} 个主节点的选票。`,
  },
  'cluster.voteGranted': {
    mark: ['vote', '投票'],
    tone: 'vote',
    en: ({ candidate, epoch }, site) => `${site} gives ${candidate} its one vote of epoch ${epoch}.`,
    zh: ({ candidate, epoch }, site) => `${site} 把自己在纪元 ${epoch} 的唯一一票投给了 ${candidate}。`,
  },
  'cluster.voteRefused': {
    mark: ['no vote', '拒投'],
    tone: 'doubt',
    en: ({ candidate, epoch, reason }, site) =>
      `${site} does not vote for ${candidate} in epoch ${epoch}: ${REFUSALS[reason][0]}.`,
    zh: ({ candidate, epoch, reason }, site) =>
      `${site} 在纪元 ${epoch} 不给 ${candidate} 投票：${REFUSALS[reason][1]}。`,
  },
  'cluster.voteCounted': {
    mark: ({ votes, needed }) => [`${votes}/${needed}`, `${votes}/${needed} 票`],
    tone: 'vote',
    en: ({ from, votes, needed }, site) =>
      `${site} receives the vote of ${from}. It has ${votes}, and needs ${needed}.`,
    zh: ({ from, votes, needed }, site) =>
      `${site} 收到 ${from} 的选票，已有 ${votes} 票，需要 ${needed} 票。`,
  },
  'cluster.electionStalled': {
    mark: ({ reason }) => (reason === 'stale' ? ['too stale', '数据过旧'] : ['no winner', '未当选']),
    tone: 'bad',
    en: ({ master, reason }, site) =>
      reason === 'stale'
        ? `${site} may not stand for ${master}’s place: it has been out of touch with it for too long.`
        : `${site} did not get a majority in time. It will try again for ${master}’s place, in a new epoch.`,
    zh: ({ master, reason }, site) =>
      reason === 'stale'
        ? `${site} 与 ${master} 断开太久，没有资格接替它。`
        : `${site} 没能及时获得过半选票，稍后会在新的纪元再次竞选接替 ${master}。`,
  },
  'cluster.promoted': {
    mark: ['master', '升主'],
    tone: 'good',
    en: ({ master, epoch, slots, voted }, site) =>
      `${site} ${voted ? 'has won' : 'takes over with no vote'}. It claims ${master}’s ${plural(slots, 'slot')} under epoch ${epoch}, and tells every node.`,
    zh: ({ master, epoch, slots, voted }, site) =>
      `${site} ${voted ? '当选' : '不经投票直接接管'}，以纪元 ${epoch} 认领 ${master} 的 ${count(slots)} 个槽，并通知所有节点。`,
  },
  'cluster.handover': {
    mark: ['handover', '手动切换'],
    tone: ({ stage }) => (stage === 'timedOut' ? 'bad' : 'plain'),
    en: ({ stage }, site) =>
      ({
        paused: `${site} holds its writers back, and tells its replica where the stream ends.`,
        caughtUp: `${site} has all of its master’s writes, so it may ask for votes at once.`,
        timedOut: `${site} gives up the manual failover, which has taken more than 5 s.`,
      })[stage],
    zh: ({ stage }, site) =>
      ({
        paused: `${site} 暂停写入，并把复制流的终点告诉从节点。`,
        caughtUp: `${site} 已收到主节点的全部写入，可以立即拉票。`,
        timedOut: `手动故障转移超过了 5 秒，${site} 放弃了。`,
      })[stage],
  },

  'cluster.epochHeard': {
    mark: ({ epoch }) => [`epoch ${epoch}`, `纪元 ${epoch}`],
    tone: 'plain',
    en: ({ epoch, from }, site) => `${site} learns from ${from} that the cluster has reached epoch ${epoch}.`,
    zh: ({ epoch, from }, site) => `${site} 从 ${from} 得知集群已进入纪元 ${epoch}。`,
  },
  'cluster.slotsLearned': {
    mark: ['slots', '槽归属'],
    tone: 'plain',
    en: ({ owner, epoch, slots, first, from }, site) =>
      `${site} accepts ${owner}’s claim to ${slots === 1 ? `slot ${first}` : plural(slots, 'slot')}, under epoch ${epoch}${from === null ? '' : `, in place of ${from}’s`}.`,
    zh: ({ owner, epoch, slots, first, from }, site) =>
      `${owner} 以纪元 ${epoch} 认领${slots === 1 ? `槽 ${first}` : ` ${count(slots)} 个槽`}，${site} 接受了${
        from === null ? '' : `，不再把${slots === 1 ? '它' : '它们'}记在 ${from} 名下`
      }。`,
  },
  'cluster.updateSent': {
    mark: ['UPDATE', 'UPDATE'],
    tone: 'plain',
    en: ({ peer, owner, epoch }, site) =>
      `${site} tells ${peer} that it is out of date: ${owner} holds those slots, under epoch ${epoch}.`,
    zh: ({ peer, owner, epoch }, site) =>
      `${site} 告诉 ${peer} 它的配置已过时：这些槽现在属于 ${owner}，纪元是 ${epoch}。`,
  },
  'cluster.epochTaken': {
    mark: ({ epoch }) => [`epoch ${epoch}`, `纪元 ${epoch}`],
    tone: 'plain',
    en: ({ epoch, reason }, site) =>
      `${site} takes epoch ${epoch} with no vote, ${
        {
          collision: 'since another master has the same one and a higher ID',
          import: 'so that its claim to the imported slot beats the old owner’s',
          command: 'as it was told to',
        }[reason]
      }.`,
    zh: ({ epoch, reason }, site) =>
      `${
        {
          collision: '另一个 ID 更大的主节点与它纪元相同',
          import: '为了让迁入的槽压过原主人的认领',
          command: '按照命令',
        }[reason]
      }，${site} 不经投票就改用纪元 ${epoch}。`,
  },
  'cluster.roleHeard': {
    mark: ['role', '角色'],
    tone: 'plain',
    en: ({ peer, master }, site) =>
      `${site} learns that ${peer} is now ${master === null ? 'a master' : `a replica of ${master}`}.`,
    zh: ({ peer, master }, site) =>
      `${site} 得知 ${peer} 现在是${master === null ? '主节点' : ` ${master} 的从节点`}。`,
  },
  'cluster.following': {
    mark: ['follows', '跟随'],
    tone: 'plain',
    en: ({ master, reason }, site) =>
      `${site} becomes a replica of ${master}, ${
        {
          command: 'as it was told to',
          replaced: 'which has taken the last of its shard’s slots',
          orphan: 'which has none left, while its old master has one to spare',
        }[reason]
      }.`,
    zh: ({ master, reason }, site) =>
      `${
        {
          command: '按照命令',
          replaced: `所在分片的槽已全部归 ${master}`,
          orphan: `${master} 已没有可用的从节点，而原主节点还有富余`,
        }[reason]
      }，${site} 成为 ${master} 的从节点。`,
  },
  'cluster.keysDropped': {
    mark: ['drops keys', '删键'],
    tone: 'bad',
    en: ({ keys, owner }, site) =>
      `${site} deletes ${plural(keys, 'key')}, since ${owner} has won the slots that held them.`,
    zh: ({ keys, owner }, site) => `槽已归 ${owner} 所有，${site} 删除了其中的 ${count(keys)} 个键。`,
  },
  'cluster.setSlot': {
    mark: ({ state }) => [
      state,
      { migrating: '迁出', importing: '迁入', node: '指派', stable: '取消迁移' }[state],
    ],
    tone: 'plain',
    en: ({ slot, state, peer }, site) =>
      ({
        migrating: `${site} is moving slot ${slot} to ${peer}. For a key that it no longer has, it answers ASK.`,
        importing: `${site} is importing slot ${slot} from ${peer}. It serves that slot only after ASKING.`,
        node: `${site} is told that slot ${slot} belongs to ${peer}.`,
        stable: `${site} no longer takes slot ${slot} to be moving.`,
      })[state],
    zh: ({ slot, state, peer }, site) =>
      ({
        migrating: `${site} 正把槽 ${slot} 迁往 ${peer}。键不在本地时，它回复 ASK。`,
        importing: `${site} 正从 ${peer} 迁入槽 ${slot}，只处理跟在 ASKING 之后的请求。`,
        node: `${site} 被告知槽 ${slot} 属于 ${peer}。`,
        stable: `${site} 清除了槽 ${slot} 的迁移状态。`,
      })[state],
  },
};
