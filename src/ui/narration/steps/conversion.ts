/** A value changes its encoding. */
import type { Encoding, Step, StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { algorithm, type Narrations, type Place } from './narration';
import { bytes, count, n, q, TYPE_NAMES, valueType } from './words';

const COLLECTIONS = {
  hash: algorithm('hashTypeConvert', 't_hash.c', {
    start: ['too many fields, or one too long:', '字段太多，或内容太长：'],
    create: ['  make a dict that fits them all', '  新建一个装得下的字典'],
    each: ['  for each field in the listpack:', '  对 listpack 的每个字段：'],
    move: ['    add field → value to the dict', '    把 字段 → 值 加入字典'],
    done: ['  free the listpack', '  释放 listpack'],
  }),
  set: algorithm('setTypeConvert', 't_set.c', {
    start: ['too many members, or a non-integer:', '成员太多，或出现非整数：'],
    create: ['  make a dict that fits them all', '  新建一个装得下的字典'],
    each: ['  for each integer in the intset:', '  对 intset 的每个整数：'],
    move: ['    add it to the dict, as text', '    转成字符串，加入字典'],
    done: ['  free the intset', '  释放 intset'],
  }),
  zset: algorithm('zsetConvert', 't_zset.c', {
    start: ['too many members, or one too long:', '成员太多，或内容太长：'],
    create: ['  make an empty skiplist and dict', '  新建空的跳表和字典'],
    each: ['  for each member in the listpack:', '  对 listpack 的每个成员：'],
    move: ['    insert it into both', '    同时插入跳表和字典'],
    done: ['  free the listpack', '  释放 listpack'],
  }),
};

const unshare = algorithm('dbUnshareStringValue', 'db.c', {
  start: ['if the value is not a raw string:', '如果值不是 raw 字符串：'],
  copy: ['  copy its text into a new SDS', '  把内容复制到新的 SDS'],
  done: ['  put that in the old value’s place', '  用它替换原来的值'],
});

const recompute = algorithm('incrDecrCommand', 't_string.c', {
  read: ['read the value as a number', '把值解析成数字'],
  start: ['add the increment', '加上增量'],
  done: ['store the sum in a new object', '把结果存进新的对象'],
});

const recomputeFloat = algorithm('incrbyfloatCommand', 't_string.c', {
  read: ['read the value as a long double', '把值解析成 long double'],
  start: ['add the increment', '加上增量'],
  done: ['store the sum as text', '把结果存成文本'],
});

function collection(step: Step): (typeof COLLECTIONS)['hash'] {
  const type = valueType(step);
  return COLLECTIONS[type === 'hash' || type === 'set' ? type : 'zset'];
}

function place(line: 'start' | 'done', to: Encoding, step: Step): Place {
  if (to === 'raw') return unshare(line);
  if (to === 'int') return recompute(line);
  return to === 'embstr' ? recomputeFloat(line) : collection(step)(line);
}

function why(v: StepVars['convert.start']): Catalogue<string> {
  const type = TYPE_NAMES[v.type];
  const becomes = catalogue(`so the ${v.from} becomes a ${v.to}`, `所以从 ${v.from} 转成 ${v.to}`);
  switch (v.reason) {
    case 'entries':
      return catalogue(
        `With ${count(v.actual, v.type === 'hash' ? 'field' : 'member')} the ${type.en} is over ${v.setting} (${n(v.limit)}), ${becomes.en}.`,
        `${type.zh}的${v.type === 'hash' ? '字段' : '成员'}数达到 ${n(v.actual)}，超过了 ${v.setting}（${n(v.limit)}），${becomes.zh}。`,
      );
    case 'length':
      return catalogue(
        `${v.type === 'hash' ? 'A field or value' : 'A member'} of ${bytes(v.actual)} is over ${v.setting} (${n(v.limit)}), ${becomes.en}.`,
        `有个${v.type === 'hash' ? '字段或值' : '成员'}长 ${n(v.actual)} 字节，超过了 ${v.setting}（${n(v.limit)}），${becomes.zh}。`,
      );
    case 'notInteger':
      return catalogue(
        `${q(v.member)} is not a plain 64-bit integer, ${becomes.en}.`,
        `${q(v.member)}不是规范的 64 位整数，${becomes.zh}。`,
      );
    case 'edit':
      return catalogue(
        `An ${v.from} cannot be edited in place, so it is first copied into a raw string.`,
        `${v.from} 编码不能原地修改，所以先复制成 raw 字符串。`,
      );
    // Arithmetic. The reasons that only other releases have are told in `releases/`.
    default:
      return v.to === 'int'
        ? catalogue(
            `Integer arithmetic stores its result as a number, so the ${v.from} string becomes an int.`,
            `整数运算的结果直接按数值保存，所以从 ${v.from} 转成 int。`,
          )
        : catalogue(
            `Floating-point arithmetic stores its result as text, so the encoding goes from ${v.from} to ${v.to}.`,
            `浮点运算的结果总是按文本保存，${becomes.zh}。`,
          );
  }
}

const isCollection = (to: Encoding): boolean => to === 'hashtable' || to === 'skiplist';

export const CONVERSION: Narrations<'convert'> = {
  'convert.start': {
    en: (v) => why(v).en,
    zh: (v) => why(v).zh,
    code: (v, step) => place('start', v.to, step),
  },
  'convert.move': {
    en: (v) =>
      `Copy ${q(v.element)} into the new ${v.to === 'skiplist' ? 'skiplist and its dict' : v.to} (${n(v.position)} of ${n(v.total)}).`,
    zh: (v) =>
      `把${q(v.element)}复制到新的${v.to === 'skiplist' ? '跳表和字典' : '哈希表'}里（第 ${n(v.position)} 个，共 ${n(v.total)} 个）。`,
    code: (_, step) => collection(step)('move'),
  },
  'convert.rest': {
    en: (v) =>
      `${v.count === 1 ? 'The last one follows' : `The other ${n(v.count)} follow`} in the same way. Unlike a rehash, a conversion is done all at once.`,
    zh: (v) => `剩下的 ${n(v.count)} 个也照此复制。和 rehash 不同，编码转换是一口气做完的。`,
    code: (_, step) => collection(step)('each', 'move'),
  },
  'convert.done': {
    en: (v) =>
      `The encoding is now ${v.to}: ${bytes(v.bytesAfter)}, where ${v.from} took ${n(v.bytesBefore)}.` +
      (isCollection(v.to) ? ' Removing elements will not turn it back.' : ''),
    zh: (v) =>
      `编码现在是 ${v.to}，占 ${n(v.bytesAfter)} 字节（${v.from} 时是 ${n(v.bytesBefore)} 字节）。` +
      (isCollection(v.to) ? '以后即使删掉元素，也不会再转回去。' : ''),
    code: (v, step) => place('done', v.to, step),
  },
};
