import { catalogue } from '../../kit/text/language';

export const topologyText = catalogue(
  {
    topology: 'Topology',
    topologies: { single: 'One server', replicas: 'Replicas', sentinel: 'Sentinel', cluster: 'Cluster' },
    about: {
      single: 'One Redis server.',
      replicas: 'A master and two replicas.',
      sentinel: 'A master, two replicas and three Sentinels.',
      cluster: 'Three masters, each with a replica.',
    },
    switchHint: 'It starts a new run, and this one is kept.',
    version: 'Redis version',
    node: 'Node',
    roles: { master: 'master', replica: 'replica', sentinel: 'Sentinel' },
    views: {
      network: 'Network',
      backlog: 'Backlog',
      sentinel: 'Sentinels',
      slots: 'Slots',
      gossip: 'Gossip',
      lab: 'Lab',
    },
    aboutView: {
      network: 'The nodes, and the messages between them',
      backlog: 'Where each replica is in the master’s stream',
      sentinel: 'Each Sentinel’s timers, votes and candidates',
      slots: 'Which node has which key',
      gossip: 'Who suspects whom, and the votes',
      lab: 'Applications that use Redis, and how they fail',
    },
  },
  {
    topology: '拓扑',
    topologies: { single: '单机', replicas: '主从', sentinel: '哨兵', cluster: '集群' },
    about: {
      single: '一台 Redis 服务器。',
      replicas: '一主两从。',
      sentinel: '一主两从，加三个哨兵。',
      cluster: '三个主节点，各带一个从节点。',
    },
    switchHint: '会新建一条记录，当前记录会保留。',
    version: 'Redis 版本',
    node: '节点',
    roles: { master: '主节点', replica: '从节点', sentinel: '哨兵' },
    views: {
      network: '网络',
      backlog: '积压缓冲区',
      sentinel: '哨兵',
      slots: '槽位',
      gossip: 'Gossip',
      lab: '实验',
    },
    aboutView: {
      network: '各个节点，以及它们之间的消息',
      backlog: '每个从节点在主节点复制流中的位置',
      sentinel: '每个哨兵的计时、投票和候选节点',
      slots: '哪个键在哪个节点上',
      gossip: '谁在怀疑谁，以及投票过程',
      lab: '使用 Redis 的应用，以及它们如何出错',
    },
  },
);
