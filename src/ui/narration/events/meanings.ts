/** What the messages of Redis's own protocols are for. The first pattern that fits a label explains it. */
import type { Message, NodeFrame } from '../../../world/api';
import type { Language } from '../../kit/text/language';

type Meaning = [label: RegExp, en: string, zh: string];

const MEANINGS: Record<string, Meaning[]> = {
  sentinel: [
    [
      /^is-master-down \d+ \*/,
      'It asks: do you think the master is down, too?',
      '它在问：你也认为主节点下线了吗？',
    ],
    [
      /^is-master-down (\d+)/,
      'With its own ID in it, this asks for a vote in epoch $1.',
      '带上自己的 ID，就是在请求纪元 $1 的选票。',
    ],
    [/^1 \* /, 'The 1 means yes, it is down.', '1 表示：是的，它下线了。'],
    [/^0 \* /, 'The 0 means no, not as far as it can tell.', '0 表示：在它看来还没有下线。'],
    [
      /^[01] (\S+?)\.\. (\d+)/,
      'Its vote in epoch $2 has gone to Sentinel $1….',
      '它在纪元 $2 的票投给了哨兵 $1…。',
    ],
    [/^(slave|replica)of no one/i, 'That makes the replica a master.', '这条命令让从节点成为主节点。'],
    [/^(slave|replica)of \S+ (\d+)/i, 'It is to replicate $2 from now on.', '让它从此复制 $2。'],
    [
      /^hello/,
      'A hello says who it is, and which master it knows in which epoch.',
      'hello 消息说明它是谁，以及它所知的主节点和纪元。',
    ],
    [/^INFO/, 'INFO is how a Sentinel learns of roles and replicas.', '哨兵靠 INFO 了解角色和从节点。'],
    [/^PING/, 'Too long without an answer means SDOWN.', '太久没有回应，就判定主观下线。'],
  ],
  discovery: [
    [/^SENTINEL/i, 'It asks where the master is.', '它在询问主节点的地址。'],
    [/^\S+ (\d+)$/, 'As far as this Sentinel knows, the master is $1.', '据这个哨兵所知，主节点是 $1。'],
    [
      /^subscribe/i,
      'That is how the application hears of a failover at once.',
      '应用靠这个订阅及时得知故障转移。',
    ],
    [/^message/, 'The master has changed.', '主节点换了。'],
  ],
  client: [
    [
      /^ROLE/,
      'It makes sure that this is a master, before it writes.',
      '写入之前，它先确认对方确实是主节点。',
    ],
    [/^-READONLY/, 'This node is a replica now.', '这个节点现在是从节点了。'],
    [/^-MOVED (\d+)/, 'Slot $1 belongs to another node.', '槽 $1 属于另一个节点。'],
    [/^-ASK (\d+)/, 'Slot $1 is on the move, and this key is not here.', '槽 $1 正在迁移，这个键不在这里。'],
  ],
  replication: [
    [/^PSYNC \? /i, 'It has no history, so it asks for everything.', '它没有复制历史，只能请求全量同步。'],
    [
      /^PSYNC \S+ (\d+)/i,
      'It asks to go on from byte $1 of that history.',
      '它请求从这段历史的第 $1 字节继续。',
    ],
    [/^\+FULLRESYNC/, 'A snapshot of all the data will follow.', '接下来会发送全部数据的快照。'],
    [/^\+CONTINUE/, 'Only the missing bytes will follow.', '接下来只补发缺失的字节。'],
    [/^REPLCONF ACK (\d+)/i, 'It has applied the stream up to offset $1.', '它已执行到偏移量 $1。'],
    [/^REPLCONF GETACK/i, 'It wants to know at once how far the replica is.', '它要立刻知道从节点的进度。'],
    [
      /^REPLCONF/i,
      'In the handshake, it says where it listens and what it can do.',
      '握手时，它报告自己的端口和能力。',
    ],
    [/^RDB/, 'This is the snapshot, or a piece of it.', '这是快照，或快照的一部分。'],
  ],
  bus: [
    [
      /^P[IO]NG/,
      'It carries the sender’s slots, and gossip about a few other nodes.',
      '其中带着发送方的槽位，以及关于其他几个节点的 gossip。',
    ],
    [/^MEET/, 'A ping that makes a stranger accept the sender.', '这种 ping 会让陌生节点接纳发送方。'],
    [/^FAIL (\d+)/, 'A majority of masters holds $1 to be down.', '多数主节点认为 $1 已下线。'],
    [/^AUTH-REQ/, 'A replica asks for a vote, to replace its master.', '从节点请求投票，以接替它的主节点。'],
    [/^AUTH-ACK/, 'That is a master’s one vote in this epoch.', '这是该主节点在本纪元唯一的一票。'],
    [/^UPDATE/, 'The other’s claim on some slots is out of date.', '对方对某些槽位的声明已经过时。'],
  ],
};

/** A Sentinel's ID is told as its name, if it is among `nodes`. */
export function meaningOf(
  { channel, label }: Message,
  language: Language,
  nodes: NodeFrame[] = [],
): string | null {
  const meaning = MEANINGS[channel === 'hello' ? 'sentinel' : channel]?.find(([pattern]) =>
    pattern.test(label),
  );
  if (!meaning) return null;
  const [pattern, en, zh] = meaning;
  const words = pattern.exec(label)![0].replace(pattern, language === 'en' ? en : zh);
  return words.replace(
    /([\da-f]{6})…/,
    (whole, id: string) => nodes.find(({ sentinel }) => sentinel?.id.startsWith(id))?.name ?? whole,
  );
}
