/** A stream's entries are appended, found, deleted and trimmed. */
import { catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { GROUP } from './stream-group';
import { RAX } from './stream-rax';
import { bytes, count, entries, n } from './words';

const nextId = algorithm('streamNextID', 't_stream.c', {
  command: ['if the command gives an ID: use it', '命令给出了 ID：就用它'],
  later: ['else if the clock has moved on:', '否则，如果时钟已经前进：'],
  clock: ['  take the time, with sequence 0', '  用当前时间，序号为 0'],
  sequence: ['else add 1 to the last ID', '否则在上一个 ID 上加 1'],
});

const append = algorithm('streamAppendItem', 't_stream.c', {
  last: ['take the tree’s last listpack', '取树中最后一个 listpack'],
  full: ['if it is full: shrink it to fit', '如果已满：释放多余的空间'],
  node: ['  start another, keyed by this ID', '  新建一个，以这个 ID 为键'],
  delta: ['write the ID as a difference', '把 ID 写成与主 ID 的差值'],
  same: ['same fields: write only the values', '字段相同：只写入值'],
  other: ['otherwise: write fields and values', '字段不同：字段和值都写入'],
});

const iterate = algorithm('streamIteratorGetID', 't_stream.c', {
  seek: ['find the last key not above the ID', '找到不大于该 ID 的最后一个键'],
  each: ['for each entry from there on:', '从那里起，对每条消息：'],
  id: ['  add its deltas to the master ID', '  主 ID 加上差值，还原 ID'],
  skip: ['  pass it if deleted or too early', '  已删除或不在范围内就跳过'],
  take: ['  otherwise return it', '  否则返回它'],
});

const remove = algorithm('streamIteratorRemoveEntry', 't_stream.c', {
  flag: ['set the entry’s deleted flag', '给消息打上删除标记'],
  count: ['count it in the master entry', '更新主条目里的计数'],
  empty: ['if the node has no live entry:', '如果节点里已没有有效消息：'],
  free: ['  free it and remove its key', '  释放节点，从树中删除它的键'],
});

const trim = algorithm('streamTrim', 't_stream.c', {
  each: ['while there is too much:', '只要还有多余的消息：'],
  limit: ['  stop if LIMIT would be passed', '  会超过 LIMIT 就停下'],
  whole: ['  if all of the first node may go:', '  如果第一个节点可以整个删除：'],
  free: ['    free it and remove its key', '    释放它，从树中删除它的键'],
  approximate: ['  else with ~: stop', '  否则，带 ~：到此为止'],
  exact: ['  else flag its old entries; stop', '  不带 ~：标记旧消息后结束'],
});

const ID_SOURCES = {
  command: (id: string, last: string) =>
    catalogue(
      `The command asks for the ID ${id}. That is above the last one, ${last}, so it is accepted.`,
      `命令指定了 ID ${id}，比上一个 ID ${last} 大，可以使用。`,
    ),
  clock: (id: string) =>
    catalogue(
      `The new ID is ${id}: the clock in Unix milliseconds, and sequence 0 as the first of that millisecond.`,
      `新 ID 是 ${id}：前半是当前的 Unix 毫秒时间，这一毫秒里的第一条序号为 0。`,
    ),
  sequence: (id: string, last: string) =>
    catalogue(
      `The time is not past the last ID, ${last}, and IDs must rise. So the sequence counts on: ${id}.`,
      `时间没有超过上一个 ID ${last}，而 ID 必须递增，所以序号加 1，得到 ${id}。`,
    ),
};

export const STREAM: Narrations<'stream' | 'rax'> = {
  ...RAX,
  ...GROUP,
  'stream.id': {
    en: (v) => ID_SOURCES[v.from](v.id, v.last).en,
    zh: (v) => ID_SOURCES[v.from](v.id, v.last).zh,
    code: (v) => nextId(v.from),
  },
  'stream.fits': {
    en: (v) => `The last node has ${entries(v.entries)} in ${bytes(v.bytes)}, so there is room for one more.`,
    zh: (v) => `最后一个节点有 ${n(v.entries)} 条消息，共 ${n(v.bytes)} 字节，还放得下。`,
    code: () => append('last'),
  },
  'stream.full': {
    en: (v) =>
      `The last node has reached stream-node-max-${v.unit} (${n(v.limit)}). It gives back its spare room, keeping ${bytes(v.allocated)}.`,
    zh: (v) =>
      `最后一个节点达到了 stream-node-max-${v.unit}（${n(v.limit)}），于是释放多余的空间，只保留 ${n(v.allocated)} 字节。`,
    code: () => append('full'),
  },
  'stream.newNode': {
    en: (v) =>
      `The new node reserves ${bytes(v.allocated)}. Its master ID is ${v.master}, and its master entry keeps ${count(v.fields, 'field name')} for entries to share.`,
    zh: (v) =>
      `新节点预留 ${n(v.allocated)} 字节，主 ID 是 ${v.master}。主条目记下 ${n(v.fields)} 个字段名，供后面的消息共用。`,
    code: () => append('node'),
  },
  'stream.append': {
    en: (v) =>
      `Append the entry in ${bytes(v.bytes)}. Its ID is stored as differences from the master ID, ${v.msDelta} and ${v.seqDelta}. ${v.sameFields ? 'Its fields match the master entry’s, so only values are written.' : 'Its fields differ from the master entry’s, so they are written too.'}`,
    zh: (v) =>
      `追加这条消息，占 ${n(v.bytes)} 字节。ID 只存与主 ID 的差值：${v.msDelta} 和 ${v.seqDelta}。${v.sameFields ? '字段与主条目相同，所以只写入值。' : '字段与主条目不同，所以字段名也要写入。'}`,
    code: (v) => append('delta', v.sameFields ? 'same' : 'other'),
  },
  'stream.seek': {
    en: (v) => `The last key that is not above the wanted ID is ${v.master}, so the scan starts in its node.`,
    zh: (v) => `不大于目标 ID 的最后一个键是 ${v.master}，所以从它的节点开始扫描。`,
    code: () => iterate('seek'),
  },
  'stream.read': {
    en: (v) =>
      `The master ID plus this entry’s differences is ${v.id}. That is in range: result ${n(v.found)}.`,
    zh: (v) => `主 ID 加上这条消息的差值，得到 ${v.id}。它在范围内，是第 ${n(v.found)} 条结果。`,
    code: () => iterate('id', 'take'),
  },
  'stream.tombstone': {
    en: (v) =>
      `Flag ${v.count === 1 ? v.id : `${entries(v.count)}, up to ${v.id},`} as deleted. No byte is freed: the node now has ${n(v.live)} live and ${count(v.deleted, 'tombstone')}.`,
    zh: (v) =>
      `给${v.count === 1 ? ` ${v.id} ` : `截至 ${v.id} 的 ${n(v.count)} 条消息`}打上删除标记，并不释放内存。节点里现在有 ${n(v.live)} 条有效消息、${n(v.deleted)} 个墓碑。`,
    code: (v) => (v.trimming ? trim('exact') : remove('flag', 'count')),
  },
  'stream.dropNode': {
    en: (v) =>
      v.live === 0
        ? `Only tombstones are left in the node ${v.master}, so its ${bytes(v.allocated)} are freed at last.`
        : `The node ${v.master} is old enough to go whole, with ${entries(v.live)}. That frees ${bytes(v.allocated)} at once.`,
    zh: (v) =>
      v.live === 0
        ? `节点 ${v.master} 里只剩墓碑了，它的 ${n(v.allocated)} 字节这才得以释放。`
        : `节点 ${v.master} 的 ${n(v.live)} 条消息都该裁掉，所以整个删除，一次释放 ${n(v.allocated)} 字节。`,
    code: (v) => (v.live === 0 ? remove('empty', 'free') : trim('whole', 'free')),
  },
  'stream.spare': {
    en: (v) =>
      v.overLimit
        ? `Dropping this node’s ${entries(v.entries)} would pass the trim’s LIMIT, so it stops with ${n(v.length)} in the stream.`
        : `Part of this node must stay, and ~ drops only whole nodes. So the trim stops, with ${entries(v.length)} in the stream.`,
    zh: (v) =>
      v.overLimit
        ? `再删掉这个节点的 ${n(v.entries)} 条消息就会超过 LIMIT，所以裁剪到此为止，流里还有 ${n(v.length)} 条。`
        : `这个节点里有要保留的消息，而 ~ 只删除整个节点，所以裁剪到此为止，流里还有 ${n(v.length)} 条。`,
    code: (v) => trim(v.overLimit ? 'limit' : 'approximate'),
  },
};
