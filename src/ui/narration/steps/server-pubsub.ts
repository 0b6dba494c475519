import { algorithm, type Narrations } from './narration';
import { count, n, q } from './words';

const subscribe = algorithm('pubsubSubscribeChannel', 'pubsub.c', {
  own: ['add the name to the client’s set', '把名字记入客户端的订阅集合'],
  list: ['list the client under the name', '把客户端登记在这个名字下'],
  reply: ['confirm, and wait for messages', '回复确认，然后等待消息'],
});

const publish = algorithm('pubsubPublishMessage', 'pubsub.c', {
  find: ['find the channel’s subscribers', '找到频道的订阅者'],
  patterns: ['test every pattern on the channel', '用每个模式去匹配频道名'],
  each: ['for each subscriber found:', '对找到的每个订阅者：'],
  copy: ['  copy it to their output buffer', '  把消息复制到它的输出缓冲区'],
  done: ['reply with the count; keep nothing', '返回份数，不保存消息'],
});

export const PUBSUB: Narrations<'pubsub'> = {
  'pubsub.subscribe': {
    en: (v) =>
      `Client ${v.client} subscribes to the ${v.pattern ? 'pattern' : 'channel'} ${q(v.channel)}, which now has ${count(v.listeners, 'subscriber')}. It will hear only what is published from now on.`,
    zh: (v) =>
      `客户端 ${v.client} 订阅${v.pattern ? '模式' : '频道'}${q(v.channel)}，现在共有 ${n(v.listeners)} 个订阅者。它只能收到此后发布的消息。`,
    code: () => subscribe('own', 'list'),
  },
  'pubsub.publish': {
    en: (v) =>
      `Publish ${q(v.message)}. The channel ${q(v.channel)} has ${count(v.listeners, 'subscriber')} at this moment.`,
    zh: (v) => `发布消息${q(v.message)}。此刻频道${q(v.channel)}有 ${n(v.listeners)} 个订阅者。`,
    code: () => publish('find'),
  },
  'pubsub.match': {
    en: (v) =>
      `The pattern ${q(v.pattern)} ${v.matches ? 'matches' : 'does not match'} ${q(v.channel)}. Every pattern is tried for every message.`,
    zh: (v) =>
      `模式${q(v.pattern)}与${q(v.channel)}${v.matches ? '' : '不'}匹配。每条消息都要把所有模式试一遍。`,
    code: () => publish('patterns'),
  },
  'pubsub.deliver': {
    en: (v) => `Copy the message into the output buffer of client ${v.client}.`,
    zh: (v) => `把消息复制到客户端 ${v.client} 的输出缓冲区。`,
    code: () => publish('each', 'copy'),
  },
  'pubsub.done': {
    en: (v) =>
      v.copies === 0
        ? `Nobody listens to ${q(v.channel)}, so the message is lost. Redis keeps no copy for later.`
        : `${count(v.copies, 'copy', 'copies')} went out, and Redis keeps none. Whoever was not subscribed will never see it.`,
    zh: (v) =>
      v.copies === 0
        ? `没有人订阅${q(v.channel)}，消息就此丢失。Redis 不会为以后保留副本。`
        : `共发出 ${n(v.copies)} 份，Redis 自己一份也不留。此刻没有订阅的客户端永远收不到它。`,
    code: () => publish('done'),
  },
};
