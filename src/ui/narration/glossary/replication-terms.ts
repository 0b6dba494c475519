import { term } from './definition';

export const REPLICATION_TERMS = {
  replicationOffset: term(
    [
      ['replication offset'],
      'How many bytes of writes a master has produced, or a replica has applied. The difference is how far the replica is behind.',
    ],
    [['复制偏移量'], '主节点产生了多少字节的写入，或从节点执行了多少。两者之差就是从节点落后的程度。'],
  ),
  replicationId: term(
    [
      ['replication ID'],
      'A random name for one history of writes. Two servers with the same ID and offset hold the same data.',
    ],
    [['复制 ID'], '一段写入历史的随机名字。复制 ID 和偏移量都相同的两台服务器，数据也相同。'],
  ),
  backlog: term(
    [
      ['backlog'],
      'The newest bytes of the replication stream, kept in memory so that a replica that reconnects can be sent only what it missed.',
    ],
    [['积压缓冲区'], '保存在内存里的最新一段复制流。从节点重连时，靠它只补发缺少的部分。'],
  ),
  fullSync: term(
    [
      ['full sync'],
      'The master forks and sends a snapshot of all its data, which replaces whatever the replica had.',
    ],
    [['全量同步'], '主节点 fork 并发送全部数据的快照，从节点用它替换自己原有的一切。'],
  ),
  partialResync: term(
    [
      ['partial resync'],
      'A replica that reconnects keeps its data, and gets from the backlog only the bytes that it missed.',
    ],
    [['部分重同步'], '重连的从节点保留自己的数据，只从积压缓冲区取得缺少的那些字节。'],
  ),
};
