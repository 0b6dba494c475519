import { plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const gossipText = catalogue(
  {
    title: 'Who suspects whom',
    diagram: (nodes: number) => `What each of ${plural(nodes, 'node')} believes about the others`,
    hint: 'Each row is one node’s own opinion. An empty cell means that all is well.',
    emptyTitle: 'There are no cluster nodes',
    emptyBody: 'Type :add cluster in the console to start one.',
    timeout: (seconds: number) => `node time-out ${seconds} s`,
    majority: (needed: number, masters: number) => `majority: ${needed} of ${plural(masters, 'master')}`,
    crash: (port: number) => `Crash ${port}`,
    restart: (port: number) => `Restart ${port}`,

    corner: 'thinks of →',
    master: 'master',
    replica: 'replica',
    replicaOf: (port: number) => `copies ${port}`,
    states: { up: '', paused: 'paused', down: 'not running', off: 'no power' },
    suspectedBy: 'doubting masters',
    columns: { state: 'cluster', epoch: 'epoch', election: 'election' },
    slot: (slot: number) => `slot ${slot}`,
    nobody: 'nobody',
    seconds: (ms: number) => `${(ms / 1000).toFixed(1)} s`,

    waits: (rank: number, delay: string) => `rank ${rank}, in ${delay}`,
    votes: (votes: number, needed: number) => `${votes} of ${needed} votes`,
    won: (votes: number) => `won: ${plural(votes, 'vote')}`,
    expired: 'timed out',
    votedFor: (port: number | null) => (port === null ? 'has voted' : `votes for ${port}`),

    opinions: {
      unknown: (who: number, whom: number) => `${who} has not met ${whom}`,
      waiting: (who: number, whom: number) => `${who} is waiting for a pong from ${whom}`,
      pfail: (who: number, whom: number) => `${who} suspects ${whom} (PFAIL)`,
      fail: (who: number, whom: number) => `${who} has marked ${whom} FAIL`,
    },
    silence: (limit: number) => `since its ping. It suspects the node after ${limit} s.`,
    reports: (ports: string) => `reports that it holds, of those needed for FAIL${ports && `: ${ports}`}`,
    claim: (who: number, slot: number, owner: number, epoch: number) =>
      `${who} believes that ${owner} owns slot ${slot}, under config epoch ${epoch}`,
  },
  {
    title: '谁怀疑谁',
    diagram: (nodes) => `${nodes} 个节点各自对其他节点的判断`,
    hint: '每一行是一个节点自己的判断，空白的格子表示一切正常。',
    emptyTitle: '还没有集群节点',
    emptyBody: '在控制台输入 :add cluster 即可启动一个。',
    timeout: (seconds) => `节点超时 ${seconds} 秒`,
    majority: (needed, masters) => `${masters} 个主节点，过半需 ${needed} 个`,
    crash: (port) => `让 ${port} 崩溃`,
    restart: (port) => `重启 ${port}`,

    corner: '眼中的 →',
    master: '主节点',
    replica: '从节点',
    replicaOf: (port) => `复制 ${port}`,
    states: { up: '', paused: '已暂停', down: '未运行', off: '已断电' },
    suspectedBy: '怀疑它的主节点',
    columns: { state: '集群', epoch: '纪元', election: '选举' },
    slot: (slot) => `槽 ${slot}`,
    nobody: '无主',
    seconds: (ms) => `${(ms / 1000).toFixed(1)} s`,

    waits: (rank, delay) => `排名 ${rank}，等 ${delay}`,
    votes: (votes, needed) => `得票 ${votes}/${needed}`,
    won: (votes) => `${votes} 票当选`,
    expired: '已超时',
    votedFor: (port) => (port === null ? '已投票' : `投给 ${port}`),

    opinions: {
      unknown: (who, whom) => `${who} 还不认识 ${whom}`,
      waiting: (who, whom) => `${who} 正在等 ${whom} 的 pong`,
      pfail: (who, whom) => `${who} 认为 ${whom} 疑似下线（PFAIL）`,
      fail: (who, whom) => `${who} 已把 ${whom} 标记为 FAIL`,
    },
    silence: (limit) => `ping 发出后已过的时间。超过 ${limit} 秒就会怀疑对方。`,
    reports: (ports) => `手中的下线报告数，以及判定 FAIL 所需的份数${ports && `：${ports}`}`,
    claim: (who, slot, owner, epoch) => `${who} 认为槽 ${slot} 属于 ${owner}，配置纪元是 ${epoch}`,
  },
);

export type GossipText = (typeof gossipText)['en'];
