import type { ReplicationEvents, Resync, Verdict } from '../engine/replication/event-kinds';
import { byteSize, count, plural } from './numbers';
import type { EventCaptions } from './caption';
import type { Named } from './names';
import { overrunWords } from './overrun';

export const shortId = (id: string): string => `${id.slice(0, 6)}…`;

export const missed = ({ askedOffset, offset }: Pick<Resync, 'askedOffset' | 'offset'>): number =>
  offset + 1 - askedOffset;

/** Why a master answered as it did. "It" is the replica. */
const REASONS: Record<Verdict, (resync: Named<Resync>) => [en: string, zh: string]> = {
  continue: () => [
    'its ID matches, and the backlog has its next byte',
    '复制 ID 相同，积压缓冲区里也还有它要的下一个字节',
  ],
  continuePrevious: () => [
    'it names the ID from before the promotion, and the backlog has its next byte',
    '它报的是晋升之前的复制 ID，积压缓冲区里也还有它要的下一个字节',
  ],
  noHistory: () => ['it has no history to go on from', '它没有可以接续的历史'],
  oldCommand: () => ['SYNC cannot ask for anything less', 'SYNC 命令只能要全部数据'],
  unknownId: ({ askedId }) => [
    `its ID ${shortId(askedId!)} names a history that this master never had`,
    `它的复制 ID ${shortId(askedId!)} 不属于这个主节点的历史`,
  ],
  diverged: ({ askedOffset, previous }) => [
    `it has ${byteSize(askedOffset - previous!.upTo)} from the old master that this one never got`,
    `它有旧主节点的 ${byteSize(askedOffset - previous!.upTo)} 数据，而新主节点从未收到`,
  ],
  noBacklog: () => ['there is no backlog to serve it from', '主节点还没有积压缓冲区'],
  tooOld: ({ askedOffset, first }) => [
    `it needs byte ${count(askedOffset)}, and the backlog now starts at ${count(first!)}`,
    `它要第 ${count(askedOffset)} 字节，而积压缓冲区已经从第 ${count(first!)} 字节开始`,
  ],
  ahead: ({ askedOffset, offset }) => [
    `it asks for byte ${count(askedOffset)}, and only ${count(offset)} have been written`,
    `它要第 ${count(askedOffset)} 字节，而主节点只写到 ${count(offset)}`,
  ],
};

const reason = (resync: Named<Resync>): [en: string, zh: string] => REASONS[resync.verdict](resync);
const who = (name: string | null): [en: string, zh: string] =>
  name ? [name, name] : ['a replica', '某个从节点'];

export const REPLICATION_CAPTIONS: EventCaptions<ReplicationEvents> = {
  'repl.follow': {
    mark: ['follows', '跟随'],
    tone: 'plain',
    en: ({ master, wasMaster }, site) =>
      wasMaster
        ? `${site} is a master no longer: it connects to ${master}, to copy it.`
        : `${site} leaves its master, and connects to ${master} instead.`,
    zh: ({ master, wasMaster }, site) =>
      wasMaster
        ? `${site} 不再是主节点：它连接 ${master}，准备复制它的数据。`
        : `${site} 离开原来的主节点，改连 ${master}。`,
  },
  'repl.promote': {
    mark: ['master', '晋升'],
    tone: 'good',
    en: ({ id, offset, previousId }, site) =>
      `${site} becomes a master at offset ${count(offset)}. It takes the ID ${shortId(id)}, and remembers ${shortId(previousId)} for its siblings.`,
    zh: ({ id, offset, previousId }, site) =>
      `${site} 在偏移量 ${count(offset)} 处成为主节点。它换用复制 ID ${shortId(id)}，同时记住 ${shortId(previousId)}，方便其他从节点接续。`,
  },
  'repl.ask': {
    mark: ['PSYNC', 'PSYNC'],
    tone: 'plain',
    en: ({ id, master, offset }, site) =>
      id === null
        ? `${site} has no history, so it asks ${master} for everything: PSYNC ? -1.`
        : `${site} asks ${master} to go on with history ${shortId(id)} from byte ${count(offset)}.`,
    zh: ({ id, master, offset }, site) =>
      id === null
        ? `${site} 没有任何历史，于是向 ${master} 要全部数据：PSYNC ? -1。`
        : `${site} 请求 ${master} 从历史 ${shortId(id)} 的第 ${count(offset)} 字节接着发。`,
  },
  'repl.partial': {
    mark: ['partial', '部分同步'],
    tone: 'good',
    en: (resync, site) =>
      `${site} sends ${who(resync.replica)[0]} just the ${byteSize(missed(resync))} it missed: ${reason(resync)[0]}.`,
    zh: (resync, site) =>
      `${site} 只给 ${who(resync.replica)[1]} 补发缺少的 ${byteSize(missed(resync))}：${reason(resync)[1]}。`,
  },
  'repl.full': {
    mark: ['full sync', '全量同步'],
    tone: 'doubt',
    en: (resync, site) => `${site} must send ${who(resync.replica)[0]} all its data: ${reason(resync)[0]}.`,
    zh: (resync, site) => `${site} 只能给 ${who(resync.replica)[1]} 发送全部数据：${reason(resync)[1]}。`,
  },
  'repl.fork': {
    mark: ['fork', 'fork'],
    tone: 'plain',
    en: ({ keys, offset, replicas, target }, site) =>
      `${site} forks at offset ${count(offset)}. The child writes ${plural(keys, 'key')} ${target === 'disk' ? 'to a file for' : 'straight to'} ${plural(replicas, 'replica')}; later writes wait their turn.`,
    zh: ({ keys, offset, replicas, target }, site) =>
      `${site} 在偏移量 ${count(offset)} 处 fork。子进程把 ${count(keys)} 个键${target === 'disk' ? '写成文件，再发给' : '直接发给'} ${replicas} 个从节点，之后的写入排在快照后面。`,
  },
  'repl.loaded': {
    mark: ['loaded', '已载入'],
    tone: 'good',
    en: ({ bytes, dropped, keys, master, offset }, site) =>
      `${site} ${dropped > 0 ? `throws away its ${plural(dropped, 'key')} and ` : ''}loads ${master}’s snapshot: ${plural(keys, 'key')} in ${byteSize(bytes)}, as of offset ${count(offset)}.`,
    zh: ({ bytes, dropped, keys, master, offset }, site) =>
      `${site} ${dropped > 0 ? `丢弃自己的 ${count(dropped)} 个键，` : ''}载入 ${master} 在偏移量 ${count(offset)} 处的快照：${count(keys)} 个键，共 ${byteSize(bytes)}。`,
  },
  'repl.continued': {
    mark: ['resumed', '已接续'],
    tone: 'good',
    en: ({ master, newId, offset }, site) =>
      `${site} keeps its data, and goes on from offset ${count(offset)} with ${master}${newId ? `, under the new ID ${shortId(newId)}` : ''}.`,
    zh: ({ master, newId, offset }, site) =>
      `${site} 保留自己的数据，从偏移量 ${count(offset)} 起继续复制 ${master}${newId ? `，并换用新的复制 ID ${shortId(newId)}` : ''}。`,
  },
  'repl.online': {
    mark: ['online', '上线'],
    tone: 'plain',
    en: ({ replica, waiting }, site) =>
      `${site} has sent ${who(replica)[0]} the whole snapshot. ${waiting > 0 ? `The ${byteSize(waiting)} written since the fork follow it.` : 'From now on it sends each write.'}`,
    zh: ({ replica, waiting }, site) =>
      `${site} 已把快照全部发给 ${who(replica)[1]}。${waiting > 0 ? `fork 之后写入的 ${byteSize(waiting)} 紧随其后。` : '此后每次写入都会发过去。'}`,
  },
  'repl.masterLost': {
    mark: ['link down', '连接断开'],
    tone: 'bad',
    en: ({ master, offset, why }, site) =>
      `${why === 'timeout' ? `${site} has heard nothing from ${master} for repl-timeout` : `${site}’s connection to ${master} has closed`}. It remembers offset ${count(offset)}, and tries again.`,
    zh: ({ master, offset, why }, site) =>
      `${why === 'timeout' ? `${site} 超过 repl-timeout 没有收到 ${master} 的消息` : `${site} 与 ${master} 的连接已关闭`}。它记下偏移量 ${count(offset)}，开始重连。`,
  },
  'repl.replicaLost': {
    mark: ['dropped', '失去从节点'],
    tone: 'bad',
    en: ({ replica, ...fate }, site) =>
      fate.why === 'buffer'
        ? `${site} drops ${who(replica)[0]}: ${overrunWords(fate.overrun)[0]}`
        : fate.why === 'closed'
          ? `${site}’s connection to ${who(replica)[0]} has closed. Writes go on into the backlog.`
          : `${site} drops ${who(replica)[0]}, which has been silent for repl-timeout. Writes go on into the backlog.`,
    zh: ({ replica, ...fate }, site) =>
      fate.why === 'buffer'
        ? `${site} 断开了 ${who(replica)[1]}：${overrunWords(fate.overrun)[1]}`
        : fate.why === 'closed'
          ? `${site} 与 ${who(replica)[1]} 的连接已关闭。之后的写入照常进入积压缓冲区。`
          : `${who(replica)[1]} 超过 repl-timeout 没有回应，${site} 断开了它。之后的写入照常进入积压缓冲区。`,
  },
  'repl.refusing': {
    mark: ['no writes', '拒绝写入'],
    tone: 'bad',
    en: ({ good, wanted }, site) =>
      `${site} refuses writes: it has ${plural(good, 'replica')} in recent touch, and min-replicas-to-write is ${wanted}.`,
    zh: ({ good, wanted }, site) =>
      `${site} 开始拒绝写入：近期有回应的从节点有 ${good} 个，而 min-replicas-to-write 是 ${wanted}。`,
  },
  'repl.accepting': {
    mark: ['writable', '恢复写入'],
    tone: 'good',
    en: ({ wanted }, site) => `${site} takes writes again: min-replicas-to-write ${wanted} is met.`,
    zh: ({ wanted }, site) => `${site} 恢复接受写入：已满足 min-replicas-to-write ${wanted}。`,
  },
  'repl.backlogFreed': {
    mark: ['freed', '释放'],
    tone: 'plain',
    en: ({ seconds }, site) =>
      `${site} has had no replica for ${count(seconds)} s. It frees its backlog and takes a new ID, so the next sync is a full one.`,
    zh: ({ seconds }, site) =>
      `${site} 已有 ${count(seconds)} 秒没有从节点。它释放积压缓冲区并更换复制 ID，下一次只能全量同步。`,
  },
  'repl.handOver': {
    mark: ['FAILOVER', 'FAILOVER'],
    tone: ({ stage }) => (stage === 'done' ? 'good' : stage === 'aborted' ? 'bad' : 'doubt'),
    en: ({ stage, target }, site) =>
      ({
        waiting: `${site} holds back writes until ${who(target)[0]} has caught up.`,
        switching: `${site} steps down, and asks ${target} to take over.`,
        done: `${target} has taken over. ${site} lets the waiting writes go, and refuses them as a replica does.`,
        aborted: `${site} gives up the failover, and stays a master.`,
      })[stage],
    zh: ({ stage, target }, site) =>
      ({
        waiting: `${site} 暂停写入，等待 ${who(target)[1]} 追上进度。`,
        switching: `${site} 让出主节点身份，请 ${target} 接手。`,
        done: `${target} 已经接手。${site} 解除暂停，以从节点的身份拒绝那些等待中的写入。`,
        aborted: `${site} 放弃这次切换，仍然是主节点。`,
      })[stage],
  },
};
