import { algorithm, type Narrations } from './narration';
import { count, duration, n, q } from './words';

const block = algorithm('blockForKeys', 'blocked.c', {
  nothing: ['if no key has anything to give:', '如果所有键都取不到数据：'],
  join: ['  join the end of each key’s queue', '  排到每个键的等待队列末尾'],
  deadline: ['  note the deadline, if any', '  记下超时时刻（如果有）'],
  leave: ['  send no reply; serve the others', '  先不回复，去服务其他客户端'],
});

const signal = algorithm('signalKeyAsReady', 'blocked.c', {
  waits: ['if clients wait for this key:', '如果有客户端在等这个键：'],
  mark: ['  add it to the ready keys', '  把它加入就绪键列表'],
  finish: ['go on with the command', '继续执行当前命令'],
});

const serve = algorithm('handleClientsBlockedOnKeys', 'blocked.c', {
  keys: ['for each ready key:', '对每个就绪键：'],
  clients: ['  for each waiter, oldest first:', '  按先来后到，对每个等待者：'],
  offer: ['    if the key has data for it:', '    如果键里有它要的数据：'],
  reply: ['      take it and write the reply', '      取出数据，写入回复'],
  leave: ['      leave every queue', '      退出所有等待队列'],
});

export const BLOCKING: Narrations<'block'> = {
  'block.wait': {
    en: (v) =>
      `There is nothing to take, so client ${v.client} waits for ${q(v.key)}${v.keys > 1 ? ` and ${count(v.keys - 1, 'more key')}` : ''}, at place ${n(v.place)} in its queue, ${v.timeoutMs === null ? 'with no time limit' : `for up to ${duration(v.timeoutMs).en}`}. Only the client is blocked, not the server.`,
    zh: (v) =>
      `没有数据可取，客户端 ${v.client} 开始等待${q(v.key)}${v.keys > 1 ? `等 ${n(v.keys)} 个键` : ''}，排在第 ${n(v.place)} 位，${v.timeoutMs === null ? '不设超时' : `最多等 ${duration(v.timeoutMs).zh}`}。阻塞的只是这个客户端，不是服务器。`,
    code: () => block('join', 'deadline', 'leave'),
  },
  'block.ready': {
    en: (v) =>
      `${q(v.key)} has ${count(v.waiting, 'client')} waiting, so it is marked as ready. Nobody is served until this command has ended.`,
    zh: (v) =>
      `有 ${n(v.waiting)} 个客户端在等${q(v.key)}，于是把它标记为就绪。要等当前命令结束，才会去服务它们。`,
    code: () => signal('mark'),
  },
  'block.offer': {
    en: (v) => `Client ${v.client} is next in the queue, so see whether ${q(v.key)} has something for it.`,
    zh: (v) => `按先来后到轮到客户端 ${v.client}，看看${q(v.key)}里有没有它要的数据。`,
    code: () => serve('clients', 'offer'),
  },
  'block.wake': {
    en: (v) =>
      `Client ${v.client} has its reply and wakes. ${v.waiting === 0 ? `Nobody else waits for ${q(v.key)}` : `The queue of ${q(v.key)} still has ${count(v.waiting, 'client')}`}.`,
    zh: (v) =>
      `客户端 ${v.client} 拿到回复，被唤醒。${v.waiting === 0 ? `没有别的客户端在等${q(v.key)}了` : `还有 ${n(v.waiting)} 个客户端在等${q(v.key)}`}。`,
    code: () => serve('reply', 'leave'),
  },
};
