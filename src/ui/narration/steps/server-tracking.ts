import { algorithm, type Narrations } from './narration';
import { count, n, q } from './words';

const enable = algorithm('enableTracking', 'tracking.c', {
  on: ['mark the client as tracking', '把客户端标记为跟踪中'],
  off: ['or take the mark away', '或者去掉这个标记'],
});

const remember = algorithm('trackingRememberKeys', 'tracking.c', {
  pass: ['if the client opts out: return', '客户端选择不缓存：返回'],
  each: ['for each key that it read:', '对它读过的每个键：'],
  add: ['  table[key].add(client)', '  table[key].add(客户端)'],
});

const change = algorithm('trackingInvalidateKey', 'tracking.c', {
  match: ['note the key under its prefixes', '把键记到匹配的前缀下'],
  find: ['readers = table[key]', 'readers = table[key]'],
  tell: ['tell each reader', '逐个通知'],
  forget: ['delete table[key]', '删除 table[key]'],
});

const MODES = {
  reads: { en: 'Redis will remember each key that it reads.', zh: '它读过的每个键，Redis 都会记下。' },
  optin: {
    en: 'Redis will remember only the reads that follow CLIENT CACHING YES.',
    zh: 'Redis 只记下紧跟在 CLIENT CACHING YES 之后的读取。',
  },
  optout: {
    en: 'Redis will remember its reads, except after CLIENT CACHING NO.',
    zh: '除了紧跟在 CLIENT CACHING NO 之后的，它的读取都会被记下。',
  },
  bcast: {
    en: 'Redis remembers no reads for it, and tells it of every change under its prefixes.',
    zh: 'Redis 不记录它读了什么，前缀下的任何变化都会通知它。',
  },
};

export const TRACKING: Narrations<'tracking'> = {
  'tracking.on': {
    en: (v) => `Client ${v.client} turns tracking on. ${MODES[v.mode].en}`,
    zh: (v) => `客户端 ${v.client} 开启了跟踪。${MODES[v.mode].zh}`,
    code: () => enable('on'),
  },
  'tracking.off': {
    en: (v) =>
      `Client ${v.client} is no longer told of changes. Its ID stays in the table until those keys change.`,
    zh: (v) => `客户端 ${v.client} 不会再收到通知。它的 ID 还留在表里，直到那些键发生变化。`,
    code: () => enable('off'),
  },
  'tracking.remember': {
    en: (v) => `Client ${v.client} may now keep a copy of ${q(v.key)}, so Redis writes that down.`,
    zh: (v) => `客户端 ${v.client} 现在可能缓存了${q(v.key)}，Redis 把这件事记下来。`,
    code: () => remember('each', 'add'),
  },
  'tracking.pass': {
    en: (v) =>
      `Client ${v.client} has ${v.mode === 'optin' ? 'not opted in' : 'opted out'} for this read, so it is not remembered.`,
    zh: (v) =>
      `客户端 ${v.client} ${v.mode === 'optin' ? '没有要求缓存' : '声明了不缓存'}这次读取，所以不做记录。`,
    code: () => remember('pass'),
  },
  'tracking.find': {
    en: (v) =>
      v.cause === 'limit'
        ? `The table is over tracking-table-max-keys. ${q(v.key)} is picked at random, and treated as if it had changed.`
        : `${q(v.key)} has changed. The table says that ${count(v.readers, 'client')} may have a copy.`,
    zh: (v) =>
      v.cause === 'limit'
        ? `表的大小超过了 tracking-table-max-keys。随机挑出${q(v.key)}，当作它已经变了。`
        : `${q(v.key)}变了。查表可知，有 ${n(v.readers)} 个客户端可能缓存着它。`,
    code: () => change('find'),
  },
  'tracking.tell': {
    en: ({ client, about: key, fate }) => {
      const drop = key === null ? 'drop all its copies' : `drop its copy of ${q(key)}`;
      return {
        sent: `Tell client ${client} to ${drop}. The message carries no new value.`,
        redirected: `Tell client ${client} to ${drop}, over the connection that it named with REDIRECT.`,
        held: `Client ${client} made this change itself. Its message waits until its reply is whole.`,
        noloop: `Client ${client} made this change itself and asked for NOLOOP, so it is not told.`,
        gone: `Client ${client} has left, or no longer tracks its reads. Nothing is sent.`,
        deaf: `Client ${client} cannot be told: that takes RESP3, or a REDIRECT to a subscriber. Its copy goes stale.`,
        broken: `The connection that client ${client} redirects to has closed, so the message is lost.`,
      }[fate];
    },
    zh: ({ client, about: key, fate }) => {
      const drop = key === null ? '丢掉全部缓存' : `丢掉缓存的${q(key)}`;
      return {
        sent: `通知客户端 ${client} ${drop}。消息里不带新值。`,
        redirected: `通过 REDIRECT 指定的连接，通知客户端 ${client} ${drop}。`,
        held: `这是客户端 ${client} 自己改的。等它的回复写完，再发通知。`,
        noloop: `这是客户端 ${client} 自己改的，而它指定了 NOLOOP，所以不通知它。`,
        gone: `客户端 ${client} 已经断开，或不再跟踪读取，什么也不发。`,
        deaf: `没法通知客户端 ${client}：这需要 RESP3，或用 REDIRECT 转给订阅者。它的缓存就此过时。`,
        broken: `客户端 ${client} 指定的转发连接已经关闭，通知丢失了。`,
      }[fate];
    },
    code: () => change('tell'),
  },
  'tracking.forget': {
    en: (v) => `${q(v.key)} leaves the table. Nobody hears of its next change unless they read it again.`,
    zh: (v) => `${q(v.key)}从表中删除。除非再读一次，否则它下次变化时不会通知任何人。`,
    code: () => change('forget'),
  },
  'tracking.match': {
    en: (v) =>
      `${q(v.key)} is under ${v.prefix ? `the prefix ${q(v.prefix)}` : 'the empty prefix'}, which ${count(v.clients, 'client follows', 'clients follow')}. The message leaves at the end of this pass.`,
    zh: (v) =>
      `${q(v.key)}属于${v.prefix ? `前缀${q(v.prefix)}` : '空前缀'}，有 ${n(v.clients)} 个客户端关注它。通知会在这一轮事件循环结束时发出。`,
    code: () => change('match'),
  },
};
