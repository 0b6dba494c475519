/** A key's life: stored, given a deadline, expired and freed. */
import type { Encoding, StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { bytes, duration, n, q, TYPE_NAMES } from './words';

const encode = algorithm('tryObjectEncoding', 'object.c', {
  integer: ['if the text is a 64-bit integer:', '如果内容是 64 位整数：'],
  shared: ['  0 to 9999: use the shared object', '  0 到 9999：用共享对象'],
  int: ['  else keep it in the pointer', '  否则直接存进指针字段'],
  embstr: ['else if it is 44 bytes or fewer:', '否则，如果不超过 44 字节：'],
  together: ['  one block for object and text', '  对象头和内容合用一块内存'],
  raw: ['else the object points to an SDS', '否则对象头指向单独的 SDS'],
});

const store = algorithm('dbAdd', 'db.c', {
  create: ['make an object for the value', '为值创建对象'],
  copy: ['copy the key’s name into an SDS', '把键名复制成 SDS'],
  point: ['point the key’s entry at the object', '让键的字典节点指向该对象'],
});

const expire = algorithm('expireIfNeeded', 'db.c', {
  look: ['find the key in the expires dict', '在过期字典中查找这个键'],
  late: ['if now is past its deadline:', '如果已经过了过期时刻：'],
  remove: ['  delete the key', '  删除这个键'],
  missing: ['  carry on as if it never was', '  当作它不存在，继续执行'],
});

const free = algorithm('dbDelete', 'db.c', {
  deadline: ['remove the key’s deadline, if any', '如果有过期时刻，先删掉它'],
  unlink: ['take its entry out of the keyspace', '从键空间摘下它的节点'],
  free: ['free the value, key and entry', '释放值、键名和节点'],
});

const setExpire = algorithm('setExpire', 'db.c', {
  find: ['find the key in the keyspace', '在键空间找到这个键'],
  add: ['find or add it in the expires dict', '在过期字典中找到或添加它'],
  write: ['write the deadline, in Unix ms', '写入过期时刻（Unix 毫秒）'],
});

function storedString({ key, encoding, length, shared }: StepVars['key.store']): Catalogue<string> {
  if (shared) {
    return catalogue(
      `${q(key)} points to a shared integer: 0 to 9999 are made in advance, so its value takes no new memory.`,
      `${q(key)}直接指向一个共享整数：0 到 9999 的对象早已建好，值不必再分配内存。`,
    );
  }
  if (encoding === 'int') {
    return catalogue(
      `The value of ${q(key)} is an integer, so it is stored as an int, inside the object itself.`,
      `${q(key)}的值是整数，所以用 int 编码，数值直接存在对象头里。`,
    );
  }
  if (encoding === 'embstr') {
    return catalogue(
      `The value of ${q(key)} is ${bytes(length)}, within 44, so it is an embstr: object and text share one block.`,
      `${q(key)}的值有 ${n(length)} 字节，不超过 44，所以用 embstr 编码：对象头和内容合用一块内存。`,
    );
  }
  return length > 44
    ? catalogue(
        `The value of ${q(key)} is ${bytes(length)}, over 44, so it is raw: the text gets a block of its own.`,
        `${q(key)}的值有 ${n(length)} 字节，超过了 44，所以用 raw 编码：内容单独占一块内存。`,
      )
    : catalogue(
        `The value of ${q(key)} is raw, the form that can be edited in place: the text gets a block of its own.`,
        `${q(key)}的值用可以原地修改的 raw 编码：内容单独占一块内存。`,
      );
}

const LAYOUTS: Partial<Record<Encoding, Catalogue<string>>> = {
  listpack: catalogue('a listpack, the compact form', '紧凑的 listpack'),
  intset: catalogue('an intset, the compact form for integers', '专存整数的 intset'),
  quicklist: catalogue('a quicklist, as every list is', ' quicklist（列表都是如此）'),
  hashtable: catalogue('a hashtable', ' hashtable'),
  skiplist: catalogue('a skiplist and a dict', '跳表加字典'),
  stream: catalogue('a radix tree of listpacks', '一棵挂着 listpack 的基数树'),
};

function stored(vars: StepVars['key.store']): Catalogue<string> {
  const layout = LAYOUTS[vars.encoding];
  if (!layout) return storedString(vars);
  const type = TYPE_NAMES[vars.type];
  return catalogue(
    `${q(vars.key)} now holds ${vars.length === 0 ? 'an empty' : 'a'} ${type.en}, stored as ${layout.en}.`,
    `${q(vars.key)}现在指向一个${vars.length === 0 ? '空的' : ''}${type.zh}，底层是${layout.zh}。`,
  );
}

export const KEY: Narrations<'key'> = {
  'key.store': {
    en: (v) => stored(v).en,
    zh: (v) => stored(v).zh,
    code: (v) => {
      if (v.encoding === 'int') return encode(v.shared ? 'shared' : 'int');
      if (v.encoding === 'embstr') return encode('embstr', 'together');
      return v.encoding === 'raw' && v.length > 44 ? encode('raw') : store('point');
    },
  },
  'key.expire': {
    en: (v) =>
      `The deadline of ${q(v.key)} passed ${duration(v.lateMs).en} ago. This lookup notices, and deletes the key: lazy expiry.`,
    zh: (v) =>
      `${q(v.key)}在 ${duration(v.lateMs).zh}前就已过期，这次查找才发现，于是当场删除。这就是惰性删除。`,
    code: () => expire('late', 'remove'),
  },
  'key.free': {
    en: (v) =>
      v.emptied
        ? `${q(v.key)} has lost its last element. Redis keeps no empty collection, so the key goes too, freeing ${bytes(v.bytes)}.`
        : `Free ${q(v.key)} and its value: ${bytes(v.bytes)}.`,
    zh: (v) =>
      v.emptied
        ? `${q(v.key)}的最后一个元素没了。Redis 不保留空的容器，所以连键一起删除，释放 ${n(v.bytes)} 字节。`
        : `释放${q(v.key)}和它的值，共 ${n(v.bytes)} 字节。`,
    code: () => free('free'),
  },
  'key.deadline': {
    en: (v) =>
      v.inMs > 0
        ? `The expires dict records a deadline for ${q(v.key)}, ${duration(v.inMs).en} from now. No timer is started.`
        : `The expires dict records a deadline for ${q(v.key)} that has already come.`,
    zh: (v) =>
      v.inMs > 0
        ? `过期字典记下${q(v.key)}的过期时刻：${duration(v.inMs).zh}之后。这里并不会启动定时器。`
        : `过期字典记下${q(v.key)}的过期时刻，而这个时刻已经到了。`,
    code: () => setExpire('write'),
  },
};
