import { catalogue } from '../kit/text/language';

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
  },
);
