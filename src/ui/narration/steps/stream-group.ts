/** A consumer group hands out entries, and keeps track of them until they are acknowledged. */
import type { StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { duration, n, q } from './words';

const group = algorithm('xgroupCommand', 't_stream.c', {
  create: ['CREATE: a position, nothing pending', 'CREATE：记下读取位置'],
  move: ['SETID: move the read position', 'SETID：移动读取位置'],
  consumer: ['DELCONSUMER: drop what it holds', 'DELCONSUMER：丢弃它的待确认记录'],
});

const read = algorithm('streamReplyWithRange', 't_stream.c', {
  fresh: ['with >, for each unread entry:', '用 >：对每条未读的消息：'],
  move: ['  move the read position to it', '  把读取位置移到这条消息'],
  track: ['  unless NOACK: record as pending', '  没有 NOACK 就记为待确认'],
  history: ['with an ID, for its own pending:', '用 ID：对自己的待确认消息：'],
  again: ['  count one more delivery', '  投递次数加 1'],
});

const acknowledge = algorithm('xackCommand', 't_stream.c', {
  find: ['find the ID in the pending list', '在待确认列表中找到这个 ID'],
  remove: ['take it from group and consumer', '从消费组和消费者中删除记录'],
  keep: ['leave the entry in the stream', '消息本身留在流里'],
});

const claim = algorithm('xclaimCommand', 't_stream.c', {
  gone: ['entry deleted: drop the record', '消息已被删除：丢弃记录'],
  soon: ['not idle long enough: leave it', '空闲时间不够：不动它'],
  move: ['else give it to the new consumer', '否则转给新的消费者'],
  count: ['  reset its time; count a delivery', '  重新计时，更新投递次数'],
});

function forgotten({ id, consumer, why }: StepVars['stream.forget']): Catalogue<string> {
  switch (why) {
    case 'acknowledged':
      return catalogue(
        `${id} is acknowledged, so it is no longer pending for ${q(consumer)}. The entry itself is not deleted.`,
        `${id} 已确认，从${q(consumer)}的待确认列表中删除。消息本身不会因此被删除。`,
      );
    case 'deleted':
      return catalogue(
        `${id} is pending for ${q(consumer)}, but the entry has been deleted. There is nothing to claim, so the record goes.`,
        `${id} 还在${q(consumer)}的待确认列表里，但消息已被删除，无法认领，所以丢弃这条记录。`,
      );
    case 'consumer':
      return catalogue(
        `${q(consumer)} is being removed, and its record of ${id} with it. Nobody will be given that entry again.`,
        `删除${q(consumer)}时，它对 ${id} 的待确认记录也一并丢弃，这条消息不会再被投递。`,
      );
  }
}

type Kind = `stream.${'cursor' | 'deliver' | 'redeliver' | 'forget' | 'tooSoon' | 'claim'}`;

export const GROUP: Pick<Narrations<'stream'>, Kind> = {
  'stream.cursor': {
    en: (v) =>
      v.created
        ? `The group ${q(v.group)} starts with its read position at ${v.id}. It copies no entry, and will be given those that come after.`
        : `The read position of ${q(v.group)} moves to ${v.id}. The group will be given the entries that come after.`,
    zh: (v) =>
      v.created
        ? `新建消费组${q(v.group)}，读取位置在 ${v.id}。它不复制任何消息，只会读到这之后的消息。`
        : `${q(v.group)}的读取位置移到 ${v.id}，接下来会读到它之后的消息。`,
    code: (v) => group(v.created ? 'create' : 'move'),
  },
  'stream.deliver': {
    en: (v) =>
      `${q(v.consumer)} is given ${v.id}, and the read position of ${q(v.group)} passes it. ${v.tracked ? 'It stays pending until it is acknowledged.' : 'With NOACK, no record is kept.'}`,
    zh: (v) =>
      `把 ${v.id} 投递给${q(v.consumer)}，${q(v.group)}的读取位置随之前移。${v.tracked ? '确认之前，它一直留在待确认列表里。' : '因为有 NOACK，不留任何记录。'}`,
    code: (v) => (v.tracked ? read('move', 'track') : read('move')),
  },
  'stream.redeliver': {
    en: (v) =>
      `${v.id} is still pending for ${q(v.consumer)}, who is given it again: delivery ${n(v.deliveries)}. The read position stays.`,
    zh: (v) =>
      `${q(v.consumer)}还没有确认 ${v.id}，于是再次读到它，这是第 ${n(v.deliveries)} 次投递。读取位置不动。`,
    code: () => read('history', 'again'),
  },
  'stream.forget': {
    en: (v) => forgotten(v).en,
    zh: (v) => forgotten(v).zh,
    code: (v) =>
      ({ acknowledged: acknowledge('remove'), deleted: claim('gone'), consumer: group('consumer') })[v.why],
  },
  'stream.tooSoon': {
    en: (v) =>
      `${v.id} has been idle for ${duration(v.idleMs).en}, short of the ${duration(v.minIdleMs).en} asked for, so ${q(v.consumer)} keeps it.`,
    zh: (v) =>
      `${v.id} 只空闲了 ${duration(v.idleMs).zh}，不到要求的 ${duration(v.minIdleMs).zh}，所以仍归${q(v.consumer)}。`,
    code: () => claim('soon'),
  },
  'stream.claim': {
    en: (v) =>
      `${v.from === null ? `FORCE makes ${v.id} pending for ${q(v.to)}` : `${q(v.to)} claims ${v.id} from ${q(v.from)}`}. Its delivery count is now ${n(v.deliveries)}.`,
    zh: (v) =>
      `${v.from === null ? `FORCE 把 ${v.id} 记入${q(v.to)}的待确认列表` : `${q(v.to)}从${q(v.from)}那里认领了 ${v.id}`}，投递次数现在是 ${n(v.deliveries)}。`,
    code: () => claim('move', 'count'),
  },
};
