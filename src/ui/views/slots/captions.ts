/** One sentence for each step of the key, request and migration pictures. */
import type { Hop, Journey, KeyHash, ToolStep } from '../../../world/cluster/api';
import { count, plural } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';
import type { Named } from '../../../narrative/names';

type StepFacts = Named<Omit<ToolStep, 'slot'>> & { slot: number };

/** `cached`: whether the client has a slot cache. */
type HopFacts = Named<Hop> & { slot: number; cached: boolean };

export const captionText = catalogue(
  {
    hash: {
      key: () =>
        'A key’s slot depends on nothing but its name, so every client and node works out the same one.',
      tag: ({ tagged, tag, flaw }: KeyHash) => {
        if (tagged)
          return `Only “${tag}”, between the first { and the next }, is hashed. Keys with this tag share a slot.`;
        if (flaw === 'empty')
          return 'The first pair of braces is empty, so there is no hash tag and the whole key is hashed.';
        return `${flaw ? 'The { is never closed' : 'It has no braces'}, so the whole key is hashed.`;
      },
      crc: ({ tag, crc }: KeyHash) => `The CRC16 of “${tag}” is ${crc}, a number of 16 bits.`,
      slot: ({ crc, slot }: KeyHash) => `${crc} mod 16384 = ${slot}: the low 14 bits are the slot.`,
      node: ({ slot }: KeyHash, owner: string | null) =>
        owner
          ? `Slot ${slot} belongs to ${owner}. Only this last step changes when slots move.`
          : `No node serves slot ${slot}, so a request for this key gets CLUSTERDOWN.`,
    },
    start: ({ key, slot: { slot } }: Journey, port: string, guess: string | null, cached: boolean) => {
      if (!cached)
        return `${key} is in slot ${slot}. redis-cli keeps no slot map, and asks the node that it is on: ${port}.`;
      return guess
        ? `${key} is in slot ${slot}, and the client’s cache says that ${guess} has it.`
        : `${key} is in slot ${slot}. The cache has no owner for it yet, so the client tries ${port}.`;
    },
    hops: {
      MOVED: ({ port, slot, to, cached }: HopFacts) =>
        `${port} does not own slot ${slot}, and answers MOVED: it lives on ${to}.${cached ? ' The client corrects its cache.' : ''}`,
      ASK: ({ port, slot, to, cached }: HopFacts) =>
        `${port} is giving slot ${slot} away and lacks this key, so it answers ASK: try ${to}, this once.${cached ? ' The cache stays as it is.' : ''}`,
      TRYAGAIN: ({ port, slot }: HopFacts) =>
        `Slot ${slot} is on the move, and ${port} has only some of these keys. It answers TRYAGAIN.`,
      error: ({ port, reply }: HopFacts) => `${port} answers with an error: ${reply}`,
      lost: ({ port }: HopFacts) =>
        `No answer comes from ${port}. The client gives up, and asks for a new slot map.`,
      reply: ({ port, slot, asking, reply }: HopFacts) =>
        asking
          ? `ASKING lets ${port} serve slot ${slot}, which it does not own yet, for one command. It answers ${reply}.`
          : `${port} carries the command out, and answers ${reply}.`,
    },
    steps: {
      importing: ({ port, slot, peer }: StepFacts) =>
        `The target comes first: ${port} will import slot ${slot} from ${peer}, and serves it to clients that say ASKING.`,
      migrating: ({ port, slot, peer }: StepFacts) =>
        `${port} now migrates slot ${slot}. It serves the keys that it still has, and answers ASK ${peer} for any other.`,
      list: ({ port, slot, keys }: StepFacts) =>
        keys > 0
          ? `${port} names ${plural(keys, 'key')} of slot ${slot} to move next.`
          : `${port} has no keys in slot ${slot}.`,
      migrate: ({ port, keys }: StepFacts) =>
        keys > 0
          ? `MIGRATE: ${port} sends ${plural(keys, 'key')}, waits for the target’s OK, then deletes its own copy. It serves nobody meanwhile.`
          : `${port} has no such key, so nothing moves.`,
      node: ({ port, slot, peer }: StepFacts) =>
        port === peer
          ? `${port} takes slot ${slot} as its own, and tells the cluster. Its claim wins by having the highest epoch.`
          : `${port} is told that ${peer} owns slot ${slot}, and answers MOVED for it from now on.`,
      stable: ({ port, slot }: StepFacts) =>
        `${port} closes slot ${slot}: it neither migrates nor imports it now.`,
      other: ({ port, command }: StepFacts) => `${command} is sent to ${port}.`,
    },
    failed: ({ port, command, reply }: StepFacts) => `${command} fails on ${port}: ${reply}`,
    preamble: (commands: number) =>
      `Before it moves anything, the tool checks the cluster with ${commands} commands.`,
    skipped: (commands: number) => `(After ${plural(commands, 'command')} that are not kept.) `,
  },
  {
    hash: {
      key: () => '一个键属于哪个槽只取决于键名，所以每个客户端和节点算出的结果都一样。',
      tag: ({ tagged, tag, flaw }) => {
        if (tagged) return `只有第一个 { 和其后第一个 } 之间的“${tag}”参与计算。标签相同的键落在同一个槽。`;
        if (flaw === 'empty') return '第一对花括号是空的，不算哈希标签，所以整个键参与计算。';
        return `${flaw ? '{ 没有闭合' : '键名里没有花括号'}，所以整个键参与计算。`;
      },
      crc: ({ tag, crc }) => `“${tag}”的 CRC16 是 ${crc}，一个 16 位的数。`,
      slot: ({ crc, slot }) => `${crc} mod 16384 = ${slot}：低 14 位就是槽号。`,
      node: ({ slot }, owner) =>
        owner
          ? `槽 ${slot} 属于 ${owner}。迁移槽时，只有这最后一步会变。`
          : `没有节点负责槽 ${slot}，访问这个键会得到 CLUSTERDOWN。`,
    },
    start: ({ key, slot: { slot } }, port, guess, cached) => {
      if (!cached) return `${key} 在槽 ${slot}。redis-cli 不保存槽位表，直接问当前连着的节点 ${port}。`;
      return guess
        ? `${key} 在槽 ${slot}，客户端的缓存说它在 ${guess} 上。`
        : `${key} 在槽 ${slot}。缓存里还没有它的归属，客户端先试试 ${port}。`;
    },
    hops: {
      MOVED: ({ port, slot, to, cached }) =>
        `${port} 不负责槽 ${slot}，回复 MOVED：它在 ${to} 上。${cached ? '客户端随即更正缓存。' : ''}`,
      ASK: ({ port, slot, to, cached }) =>
        `${port} 正在迁出槽 ${slot}，手里又没有这个键，于是回复 ASK：仅这一次，去问 ${to}。${cached ? '缓存保持不变。' : ''}`,
      TRYAGAIN: ({ port, slot }) =>
        `槽 ${slot} 正在迁移，这些键只有一部分在 ${port} 上，于是它回复 TRYAGAIN。`,
      error: ({ port, reply }) => `${port} 回复了错误：${reply}`,
      lost: ({ port }) => `${port} 没有回复。客户端放弃这个请求，并重新获取槽位表。`,
      reply: ({ port, slot, asking, reply }) =>
        asking
          ? `槽 ${slot} 还不属于 ${port}，但有了 ASKING，它会破例处理一条命令，回复 ${reply}。`
          : `${port} 执行了命令，回复 ${reply}。`,
    },
    steps: {
      importing: ({ port, slot, peer }) =>
        `先通知目标节点：${port} 将从 ${peer} 迁入槽 ${slot}，并接待先发送 ASKING 的客户端。`,
      migrating: ({ port, slot, peer }) =>
        `${port} 开始迁出槽 ${slot}。还在手里的键照常处理，其余的键回复 ASK ${peer}。`,
      list: ({ port, slot, keys }) =>
        keys > 0
          ? `${port} 列出槽 ${slot} 里接下来要迁移的 ${count(keys)} 个键。`
          : `${port} 上已经没有槽 ${slot} 的键。`,
      migrate: ({ port, keys }) =>
        keys > 0
          ? `MIGRATE：${port} 发出 ${count(keys)} 个键，等目标节点回复 OK 后删除自己的那份。其间它不处理别的请求。`
          : `${port} 上没有这个键，什么也没迁移。`,
      node: ({ port, slot, peer }) =>
        port === peer
          ? `${port} 接管槽 ${slot} 并通告整个集群。它的纪元最高，所以大家以它为准。`
          : `${port} 得知槽 ${slot} 已属于 ${peer}，此后对它一律回复 MOVED。`,
      stable: ({ port, slot }) => `${port} 关闭槽 ${slot}：不再迁出，也不再迁入。`,
      other: ({ port, command }) => `向 ${port} 发送 ${command}。`,
    },
    failed: ({ port, command, reply }) => `${command} 在 ${port} 上失败：${reply}`,
    preamble: (commands) => `动手迁移之前，工具先用 ${commands} 条命令检查集群。`,
    skipped: (commands) => `（此前 ${count(commands)} 条命令未保留。）`,
  },
);
