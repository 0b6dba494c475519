import { term } from './definition';

export const GOSSIP_TERMS = {
  gossip: term(
    [
      ['gossip'],
      'How news spreads in a cluster. Every ping and pong describes its sender and a few other nodes, so all learn everything with no central list.',
    ],
    [
      ['gossip'],
      '集群传播消息的方式：每条 ping 和 pong 都带上发送者自己和另外几个节点的状态，不需要中心节点，消息也能传遍全体。',
    ],
  ),
  clusterBus: term(
    [
      ['cluster bus'],
      'The connections on which cluster nodes talk to each other, on their port plus 10000. It carries heartbeats, votes and Pub/Sub, but no keys.',
    ],
    [
      ['集群总线'],
      '集群节点之间互相通信的连接，端口是服务端口加 10000。它传递心跳、选票和发布订阅消息，不传递键。',
    ],
  ),
  nodeTimeout: term(
    [
      ['node time-out'],
      'The setting cluster-node-timeout: how long a ping may go unanswered before its sender suspects the node. Redis’s default is 15 s.',
    ],
    [
      ['节点超时'],
      '即 cluster-node-timeout：ping 多久没有回应，就认为对方疑似下线。Redis 的默认值是 15 秒。',
    ],
  ),
  pfail: term(
    [
      ['PFAIL'],
      'One node’s own suspicion that another is down, shown as “fail?”. It becomes FAIL once that node hears that a majority of the masters share it.',
    ],
    [
      ['PFAIL', '疑似下线'],
      '单个节点自己的怀疑，显示为 “fail?”。得知过半的主节点都这样怀疑后，它才会升级为 FAIL。',
    ],
  ),
  configEpoch: term(
    [
      ['config epoch'],
      'The version number of a master’s claim to its slots. When two masters claim one slot, every node sides with the higher number.',
    ],
    [['配置纪元'], '主节点认领槽时所带的版本号。两个主节点认领同一个槽时，所有节点都以纪元大的为准。'],
  ),
  fullCoverage: term(
    [
      ['full coverage'],
      'The setting cluster-require-full-coverage. While it is on, a node refuses all keys as long as any slot has no working master.',
    ],
    [
      ['全覆盖'],
      '即 cluster-require-full-coverage。开启时，只要有一个槽没有可用的主节点，节点就拒绝所有键的请求。',
    ],
  ),
  replicaMigration: term(
    [
      ['replica migration'],
      'When a master has no working replica left, one moves to it from a master that has more than it needs.',
    ],
    [['副本迁移'], '某个主节点没有可用的从节点时，从节点有富余的主节点会自动分一个给它。'],
  ),
};
