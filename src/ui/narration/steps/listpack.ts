/** Searching a listpack, and shifting its bytes. */
import type { EntryEncoding } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { bytes, count, entries, n, q, score } from './words';

const find = algorithm('lpFind', 'listpack.c', {
  each: ['for each entry, from the first:', '从头开始，对每个元素：'],
  found: ['  if it is the one wanted: stop', '  正是要找的：结束'],
  pass: ['  else jump over it by its size', '  否则按它的长度跳过去'],
  absent: ['at the end byte: not found', '遇到结束字节：没找到'],
});

const place = algorithm('zzlInsert', 't_zset.c', {
  each: ['for each pair, from the first:', '从头开始，对每对成员和分值：'],
  stop: ['  stop if it is > (score, member)', '  大于 (分值, 成员) 就停下'],
  before: ['insert before it, or at the end', '插在它前面；没有就放到末尾'],
  write: ['write the member, then the score', '先写成员，再写分值'],
});

const insert = algorithm('lpInsert', 'listpack.c', {
  encode: ['pick the shortest encoding', '选出最短的编码'],
  grow: ['reallocate the block, larger', '重新分配更大的内存块'],
  shift: ['shift what follows to the right', '把后面的字节向右挪'],
  write: ['write encoding, data and backlen', '写入编码、数据和 backlen'],
  header: ['update the header’s size and count', '更新头部的总长度和元素数'],
});

const replace = algorithm('lpReplace', 'listpack.c', {
  same: ['same size as before: nothing moves', '和旧元素一样长：不用挪动'],
  resize: ['else reallocate the block', '否则重新分配内存块'],
  shift: ['  and shift what follows', '  并挪动后面的字节'],
  write: ['write the new entry over the old', '用新元素覆盖旧元素'],
});

const remove = algorithm('lpDelete', 'listpack.c', {
  measure: ['measure what is to go', '算出要删除多少字节'],
  shift: ['shift what follows to the left', '把后面的字节向左挪'],
  shrink: ['reallocate the block, smaller', '重新分配更小的内存块'],
  header: ['update the header’s size and count', '更新头部的总长度和元素数'],
});

function form(encoding: EntryEncoding): Catalogue<string> {
  const bits = encoding.replace(/\D/g, '');
  return encoding.startsWith('str')
    ? catalogue(`a string with a ${bits}-bit length`, `字符串（长度占 ${bits} 位）`)
    : catalogue(`a ${bits}-bit integer`, ` ${bits} 位整数`);
}

function tailShifts(shifted: number): Catalogue<string> {
  return shifted === 1
    ? catalogue('only the end byte shifts', '只需把结束字节')
    : catalogue(`${bytes(shifted)} shift`, `后面的 ${n(shifted)} 字节整体`);
}

export const LISTPACK: Narrations<'listpack'> = {
  'listpack.pass': {
    en: (v) =>
      `${q(v.entry)} is not ${q(v.wanted)}, so walk on${v.compared === 1 ? ': a listpack has no index' : ''}.`,
    zh: (v) =>
      `${q(v.entry)}不是${q(v.wanted)}，继续往后找${v.compared === 1 ? '：listpack 没有索引，只能逐个比较' : ''}。`,
    code: () => find('pass'),
  },
  'listpack.found': {
    en: (v) =>
      `Found ${q(v.wanted)} at byte ${v.offset} of the listpack, after ${count(v.compared, 'comparison')}.`,
    zh: (v) => `比较 ${n(v.compared)} 次后，在 listpack 的偏移 ${v.offset} 处找到${q(v.wanted)}。`,
    code: () => find('found'),
  },
  'listpack.absent': {
    en: (v) =>
      v.compared === 0
        ? `The listpack is empty, so ${q(v.wanted)} is not in it.`
        : `The listpack ends after ${count(v.compared, 'comparison')}: ${q(v.wanted)} is not in it.`,
    zh: (v) =>
      v.compared === 0
        ? `listpack 还是空的，里面没有${q(v.wanted)}。`
        : `比较 ${n(v.compared)} 次后走到了 listpack 末尾，里面没有${q(v.wanted)}。`,
    code: () => find('absent'),
  },
  'listpack.place': {
    en: (v) => {
      const pair = `${q(v.member)} (${score(v.score)})`;
      if (v.next !== null) return `Members are kept in order of score, so ${pair} goes before ${q(v.next)}.`;
      return v.passed === 0
        ? `There is no other member, so ${pair} goes first.`
        : `No member sorts after ${pair}, so it goes at the end.`;
    },
    zh: (v) => {
      const pair = `${q(v.member)}（${score(v.score)}）`;
      if (v.next !== null) return `成员按分值排序，所以${pair}要插在${q(v.next)}前面。`;
      return v.passed === 0
        ? `还没有别的成员，${pair}就是第一个。`
        : `没有成员排在${pair}之后，所以把它放到末尾。`;
    },
    code: () => place('before'),
  },
  'listpack.open': {
    en: (v) =>
      `Make room for ${bytes(v.size)}: the listpack grows to ${n(v.total)}${v.moved ? ` in a new ${n(v.allocated)}-byte block` : ''}, ` +
      `and ${tailShifts(v.shifted).en} right.`,
    zh: (v) =>
      `腾出 ${n(v.size)} 字节：listpack 增长到 ${n(v.total)} 字节${v.moved ? `，搬进一块 ${n(v.allocated)} 字节的新内存` : ''}，` +
      `${tailShifts(v.shifted).zh}右移。`,
    code: () => insert('grow', 'shift'),
  },
  'listpack.write': {
    en: (v) =>
      `Write ${q(v.value)} as ${form(v.encoding).en}: ${bytes(v.size)}, with its encoding and backlen.`,
    zh: (v) => `把${q(v.value)}写成${form(v.encoding).zh}，连同编码和 backlen 共 ${n(v.size)} 字节。`,
    code: () => insert('write', 'header'),
  },
  'listpack.overwrite': {
    en: (v) =>
      v.size === v.oldSize
        ? `${q(v.value)} takes ${bytes(v.size)}, just as the old entry did, so it is written over it and nothing shifts.`
        : `${q(v.value)} takes ${bytes(v.size)} where the old entry took ${n(v.oldSize)}, so ${tailShifts(v.shifted).en} ${v.size > v.oldSize ? 'right' : 'left'} to fit it.`,
    zh: (v) =>
      v.size === v.oldSize
        ? `${q(v.value)}和旧元素一样占 ${n(v.size)} 字节，直接覆盖即可，不用挪动别的字节。`
        : `${q(v.value)}占 ${n(v.size)} 字节，旧元素占 ${n(v.oldSize)} 字节，所以替换时${tailShifts(v.shifted).zh}${v.size > v.oldSize ? '右' : '左'}移。`,
    code: (v) => (v.size === v.oldSize ? replace('same', 'write') : replace('resize', 'shift', 'write')),
  },
  'listpack.remove': {
    en: (v) =>
      `Remove ${v.entries === 1 ? q(v.value) : `${entries(v.entries)}, starting with ${q(v.value)},`} from the listpack: ${bytes(v.size)} at offset ${v.offset}.`,
    zh: (v) =>
      `从 listpack 删除${v.entries === 1 ? q(v.value) : `自${q(v.value)}起的 ${n(v.entries)} 个元素`}：偏移 ${v.offset} 处的 ${n(v.size)} 字节。`,
    code: () => remove('measure'),
  },
  'listpack.close': {
    en: (v) =>
      `Close the gap: ${tailShifts(v.shifted).en} left, and the listpack shrinks to ${bytes(v.total)}.`,
    zh: (v) => `补上空隙：${tailShifts(v.shifted).zh}左移，listpack 缩小到 ${n(v.total)} 字节。`,
    code: () => remove('shift', 'shrink'),
  },
};
