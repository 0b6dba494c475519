/** Counters, and an SDS that grows. */
import { algorithm, type Narrations } from './narration';
import { bytes, count, n } from './words';

const increment = algorithm('incrDecrCommand', 't_string.c', {
  add: ['sum = value + increment', '和 = 原值 + 增量'],
  shared: ['if sum is 0 to 9999:', '如果和在 0 到 9999 之间：'],
  point: ['  point to the shared object', '  改为指向共享对象'],
  own: ['else if the key has its own int:', '否则，如果键独占一个 int 对象：'],
  overwrite: ['  overwrite the number', '  原地改写数值'],
  fresh: ['else make a new int object', '否则新建一个 int 对象'],
});

const makeRoom = algorithm('sdsMakeRoomFor', 'sds.c', {
  fits: ['if spare ≥ needed: nothing to do', '空闲 ≥ 所需：不必扩容'],
  full: ['else newLength = length + needed', '否则 新长度 = 长度 + 所需'],
  double: ['  below 1 MiB: ask for double', '  小于 1 MiB：申请两倍'],
  add: ['  from 1 MiB: ask for 1 MiB more', '  达到 1 MiB：多申请 1 MiB'],
  allocate: ['  pick a header and reallocate', '  选好头部类型，重新分配'],
});

const append = algorithm('sdscatlen', 'sds.c', {
  room: ['make room for the new bytes', '为新内容腾出空间'],
  copy: ['copy them in', '把新内容复制进去'],
  length: ['update the length in the header', '更新头部记录的长度'],
  end: ['end the text with a zero byte', '在末尾补一个零字节'],
});

export const STRING: Narrations<'int' | 'sds'> = {
  'int.change': {
    en: (v) => {
      const change = `${v.from} becomes ${v.to}`;
      if (v.shared)
        return `${change}. That is a shared integer, so the key just points to the ready-made object.`;
      return v.inPlace
        ? `${change}. The number is overwritten inside its object, and nothing is allocated.`
        : `${change}. The old object is shared or holds text, so the key gets a new int of its own.`;
    },
    zh: (v) => {
      const change = `${v.from} 变成 ${v.to}`;
      if (v.shared) return `${change}。它是共享整数，让键指向现成的对象就行了。`;
      return v.inPlace
        ? `${change}。直接改写对象头里的数值，不用分配内存。`
        : `${change}。原来的对象是共享的或存的是文本，不能原地改写，所以为这个键新建一个 int 对象。`;
    },
    code: (v) => {
      if (v.shared) return increment('shared', 'point');
      return v.inPlace ? increment('own', 'overwrite') : increment('fresh');
    },
  },
  'sds.fits': {
    en: (v) =>
      `The SDS needs ${count(v.needed, 'more byte')} and has ${n(v.spare)} to spare, so nothing is allocated.`,
    zh: (v) => `还需要 ${n(v.needed)} 字节，而 SDS 有 ${n(v.spare)} 字节空闲，不用重新分配内存。`,
    code: () => makeRoom('fits'),
  },
  'sds.full': {
    en: (v) =>
      `The SDS needs ${count(v.needed, 'more byte')} but has ${v.spare === 0 ? 'none' : `only ${n(v.spare)}`} to spare, so it must grow.`,
    zh: (v) =>
      `还需要 ${n(v.needed)} 字节，可 SDS ${v.spare === 0 ? '没有空闲空间' : `只剩 ${n(v.spare)} 字节空闲`}，必须扩容。`,
    code: () => makeRoom('full'),
  },
  'sds.grow': {
    en: (v) =>
      `To make later appends cheap, ask for ${v.doubled ? `2 × ${n(v.newLength)}` : `${n(v.newLength)} + 1 MiB`} = ${bytes(v.target)}. ` +
      `The size class of ${n(v.allocated)} leaves a capacity of ${n(v.capacity)}${v.moved ? ', at a new address' : ''}.`,
    zh: (v) =>
      `为了以后追加时少扩容，一次申请 ${v.doubled ? `2 × ${n(v.newLength)}` : `${n(v.newLength)} + 1 MiB`} = ${n(v.target)} 字节。` +
      `按内存规格实得 ${n(v.allocated)} 字节，容量为 ${n(v.capacity)}${v.moved ? '，地址也变了' : ''}。`,
    code: (v) => makeRoom(v.doubled ? 'double' : 'add', 'allocate'),
  },
  'sds.write': {
    en: (v) =>
      `Write ${bytes(v.count)} at offset ${v.offset}. The string is ${bytes(v.length)} long, with ${v.spare === 0 ? 'none' : n(v.spare)} to spare.`,
    zh: (v) =>
      `在偏移 ${v.offset} 处写入 ${n(v.count)} 字节。现在字符串长 ${n(v.length)} 字节，${v.spare === 0 ? '没有空闲空间' : `还有 ${n(v.spare)} 字节空闲`}。`,
    code: () => append('copy', 'length'),
  },
};
