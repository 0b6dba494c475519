/** What a message says, in plain words. The first pattern that fits its label tells it. */
import type { Message } from '../../../../world/api';
import { labelOf } from '../../../narration/events/describe';
import type { Context } from './context';
import { concernOf } from './standing';

/** `$1` is the node whose port or ID the pattern has caught, and `$M` the master that the sending Sentinel watches. */
type Saying = [label: RegExp, en: string, zh: string];

const SAYINGS: Record<string, Saying[]> = {
  sentinel: [
    [/^is-master-down \d+ \*/, 'is $M down?', '$M 下线了吗？'],
    [/^is-master-down/, 'vote for me?', '投我一票？'],
    [/^1 \* /, 'yes, it is down', '是，下线了'],
    [/^0 \* /, 'no, not for me', '我看还没有'],
    [/^[01] (\w+)\.\. /, 'I vote for $1', '我投 $1'],
    [/^(?:slave|replica)of no one/i, 'become master', '你来当主节点'],
    [/^(?:slave|replica)of \S+ (\d+)/i, 'follow $1', '改为复制 $1'],
    [/^\+OK/, 'done', '照办了'],
    [/^hello/, 'hello', '打招呼'],
  ],
  discovery: [
    [/^SENTINEL/i, 'who is master?', '谁是主节点？'],
    [/^\S+ (\d+)$/, '$1 is master', '$1 是主节点'],
    [/^message/, 'new master!', '主节点换了！'],
  ],
  client: [
    [/^ROLE/, 'are you master?', '你是主节点吗？'],
    [/^master /, 'yes, I am', '我是'],
    [/^-READONLY/, 'I am a replica', '我是从节点'],
    [/^-(?:MOVED|ASK) \d+ \S+:(\d+)/, 'ask $1', '去找 $1'],
    [/^-CLUSTERDOWN/, 'cluster is down', '集群已下线'],
    [/^-NOREPLICAS/, 'too few replicas', '从节点不够'],
  ],
  replication: [
    [/^PSYNC \? /i, 'send me everything', '请发全部数据'],
    [/^PSYNC/i, 'what did I miss?', '我漏了什么？'],
    [/^\+FULLRESYNC/, 'start over', '从头同步'],
    [/^\+CONTINUE/, 'here is the rest', '补上缺的部分'],
    [/^REPLCONF ACK/i, 'I am this far', '我到这里了'],
    [/^REPLCONF GETACK/i, 'how far are you?', '你到哪里了？'],
    [/^REPLCONF/i, 'I am a replica', '我是从节点'],
    [/^RDB/, 'all the data', '全部数据'],
  ],
  bus: [
    [/^MEET/, 'let us meet', '认识一下'],
    [/^FAIL (\d+)/, '$1 has failed', '$1 已下线'],
    [/^AUTH-REQ/, 'vote for me?', '投我一票？'],
    [/^AUTH-ACK/, 'you have my vote', '投你一票'],
    [/^UPDATE/, 'your slots have moved', '你的槽已易主'],
  ],
};

/** Undefined for a write, and for whatever else speaks for itself. */
export function sayingOf(
  { channel, from, label }: Message,
  { frame, language, name, nodeAt }: Context,
): string | undefined {
  const saying = SAYINGS[channel === 'hello' ? 'sentinel' : channel]?.find(([pattern]) =>
    pattern.test(label),
  );
  if (!saying) return undefined;
  const [pattern, en, zh] = saying;
  const caught = pattern.exec(label)![1] ?? '';
  const sentinel = nodeAt(from)?.sentinel;
  const named = nodeAt(caught) ?? frame.nodes.find((node) => node.sentinel?.id.startsWith(caught));
  return (language === 'en' ? en : zh)
    .replace('$1', named?.name ?? caught)
    .replace('$M', name(sentinel ? (concernOf(sentinel)?.port ?? null) : null));
}

export const wordsOf = (message: Message, context: Context): string =>
  sayingOf(message, context) ?? labelOf(message, context.language);
