/** Fields of a hash that expire. */
import type { StepVars } from '../../../world/api';
import { catalogue } from '../../kit/text/language';
import { type Narration, type Narrations, algorithm } from './narration';
import { count, duration, n, q } from './words';

const packed = algorithm('hashTypeSetEx', 't_hash.c', {
  widen: ['give every field a time entry', '给每个字段加一项时间'],
  cut: ['cut out the field’s three entries', '取出这个字段的三项'],
  walk: ['pass the fields that expire sooner', '越过比它更早过期的字段'],
  insert: ['insert the three entries there', '把三项插到这里'],
});

const INDEX_LINES = {
  remove: ['take the field out of the index', '把字段移出索引'],
  write: ['write the time into its entry', '把时间写进字段的内存块'],
  add: ['if it has one: index it by time', '如果有时间：按时间加入索引'],
} satisfies Record<string, [string, string]>;

const ebuckets = algorithm('ebAdd', 'ebuckets.c', INDEX_LINES);
const vset = algorithm('vsetAddEntry', 'vset.c', INDEX_LINES);

const persist = algorithm('hpersistCommand', 't_hash.c', {
  remove: INDEX_LINES.remove,
  keep: ['leave it in the hash', '字段仍留在哈希里'],
});

const file = algorithm('hashTypeSetExDone', 't_hash.c', {
  find: ['find the hash’s earliest deadline', '找出哈希里最早的过期时间'],
  file: ['file the hash under that time', '按这个时间登记整个哈希'],
});

const track = algorithm('dbTrackKeyWithVolatileItems', 'db.c', {
  first: ['if this is its first deadline:', '如果这是它的第一个过期时间：'],
  add: ['  list the hash for the cron', '  登记这个哈希，供定时任务抽查'],
});

const read = algorithm('hashTypeGetValue', 't_hash.c', {
  test: ['if the field is past its deadline:', '如果字段已经过期：'],
  remove: ['  if allowed: delete it, log HDEL', '  允许的话：删除，并记录 HDEL'],
  hide: ['  answer that it is not there', '  回答“不存在”'],
});

const cycle = algorithm('activeExpireCycle', 'expire.c', {
  pick: ['for a hash that has deadlines:', '对带过期时间的哈希：'],
  take: ['  take the fields that are due', '  取出已到期的字段'],
  remove: ['  delete them, and log HDEL', '  删除，并记录 HDEL'],
});

const convert = algorithm('hashTypeSetExpire', 't_hash.c', {
  convert: ['if a listpack: convert to a table', '如果是 listpack：转成哈希表'],
  write: INDEX_LINES.write,
});

function whereIndexed({ form, count: total, reshaped }: StepVars['field.index']): { en: string; zh: string } {
  switch (form) {
    case 'list':
      return catalogue(
        `It is linked into a sorted list of ${count(total, 'deadline')}.`,
        `它被接入一条有序链表，表里共 ${n(total)} 个过期时间。`,
      );
    case 'tree':
      return reshaped
        ? catalogue(
            'The list was full at 16, so it is now cut into segments under a radix tree.',
            '链表满 16 个就放不下了，于是切成几段，挂到基数树上。',
          )
        : catalogue('The radix tree leads to the segment for that time.', '基数树按时间找到它该进的那一段。');
    case 'single':
      return catalogue(
        'It is the only deadline, so the index is just a pointer to it.',
        '这是唯一的过期时间，所以索引只是一个指向它的指针。',
      );
    case 'vector':
      return catalogue(
        `It goes into a sorted vector of ${count(total, 'pointer')}.`,
        `它被放进一个有序数组，数组里共 ${n(total)} 个指针。`,
      );
    case 'windows':
      return reshaped
        ? catalogue(
            'The vector was full at 127, so the index is now a radix tree of windows of time.',
            '数组满 127 个就放不下了，于是索引变成按时间窗口划分的基数树。',
          )
        : catalogue(
            'It joins the window for that time, which keeps no order inside.',
            '它加入对应的时间窗口，窗口内部不排序。',
          );
  }
}

/** A replica is given deadlines that have passed. */
function when(field: string, inMs: number): { en: string; zh: string } {
  return inMs < 0
    ? catalogue(`${q(field)} has a deadline that has passed.`, `${q(field)}的过期时间已经过了。`)
    : catalogue(
        `${q(field)} expires in ${duration(inMs).en}.`,
        `${q(field)}将在 ${duration(inMs).zh}后过期。`,
      );
}

export const FIELDS: Narrations<'field'> = {
  'field.widen': {
    en: (v) =>
      `The listpack becomes a listpackex: ${v.count === 1 ? 'its field gets' : `each of its ${n(v.count)} fields gets`} a third entry, a time. 0 means no deadline.`,
    zh: (v) => `listpack 变成 listpackex：${n(v.count)} 个字段各多出第三项，用来记时间。0 表示不过期。`,
    code: () => packed('widen'),
  },
  'field.place': {
    en: (v) =>
      v.inMs === null
        ? `${q(v.field)} has no deadline, so it goes at the end, with the time 0.`
        : `${when(v.field, v.inMs).en} Fields are kept soonest first, so its place is ${n(v.position)} of ${n(v.count)}.`,
    zh: (v) =>
      v.inMs === null
        ? `${q(v.field)}不会过期，所以排到末尾，时间记为 0。`
        : `${when(v.field, v.inMs).zh}字段按过期先后排列，它排在 ${n(v.count)} 个里的第 ${n(v.position)} 个。`,
    code: (v) => (v.inMs === null ? packed('insert') : packed('cut', 'walk', 'insert')),
  },
  'field.index': {
    en: (v) => `${when(v.field, v.inMs).en} ${whereIndexed(v).en}`,
    zh: (v) => when(v.field, v.inMs).zh + whereIndexed(v).zh,
    code: (v) => (v.form === 'list' || v.form === 'tree' ? ebuckets : vset)('write', 'add'),
  },
  'field.persist': {
    en: (v) =>
      `${q(v.field)} loses its deadline and leaves the index, which now holds ${count(v.count, 'field')}.`,
    zh: (v) => `${q(v.field)}不再有过期时间，被移出索引。索引里还剩 ${n(v.count)} 个字段。`,
    code: () => persist('remove', 'keep'),
  },
  'field.file': {
    en: (v) =>
      v.inMs === null
        ? `The database lists ${q(v.key)} among its hashes with deadlines, ${n(v.hashes)} in all. The cron samples that list.`
        : `The database files ${q(v.key)} under its earliest deadline, so the cron need not look at it for ${duration(Math.max(0, v.inMs)).en}.`,
    zh: (v) =>
      v.inMs === null
        ? `数据库把${q(v.key)}登记为带过期字段的哈希，这样的哈希共 ${n(v.hashes)} 个。定时任务会从中抽查。`
        : `数据库按最早的过期时间登记${q(v.key)}，所以 ${duration(Math.max(0, v.inMs)).zh}之内，定时任务不用看它。`,
    code: (v) => (v.inMs === null ? track('first', 'add') : file('find', 'file')),
  },
  'field.hide': {
    en: (v) =>
      `${q(v.field)} expired ${duration(v.lateMs).en} ago. The command acts as if it were gone, but it is still there, and HLEN counts it.`,
    zh: (v) =>
      `${q(v.field)}在 ${duration(v.lateMs).zh}前就过期了。命令当它不存在，但它其实还在，HLEN 也还算着它。`,
    code: () => read('test', 'hide'),
  },
  'field.expire': {
    en: (v) =>
      `${q(v.field)} expired ${duration(v.lateMs).en} ago, so ${v.cause === 'lazy' ? 'the command that found it' : 'the cron'} deletes it. The AOF and replicas get an HDEL.`,
    zh: (v) =>
      `${q(v.field)}在 ${duration(v.lateMs).zh}前就过期了，${v.cause === 'lazy' ? '遇到它的这条命令' : '定时任务'}把它删除。AOF 和从节点收到的是一条 HDEL。`,
    code: (v) => (v.cause === 'lazy' ? read('test', 'remove') : cycle('take', 'remove')),
  },
};

export const CONVERTS_FOR_DEADLINE: Narration<'convert.start'> = {
  en: () =>
    'Valkey’s listpack has no place for a deadline, so the hash becomes a hashtable, however small it is.',
  zh: () => 'Valkey 的 listpack 里没有地方记过期时间，所以不管哈希多小，都要转成 hashtable。',
  code: () => convert('convert'),
};
