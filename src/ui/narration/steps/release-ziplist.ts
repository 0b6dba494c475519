/** What a ziplist does beyond a listpack: it keeps each entry's prevlen true. */
import { type Narrations, type Place, algorithm } from './narration';
import { bytes, entries, n } from './words';

/** By the listpack function that each stands for. The lines keep their names. */
export const ZIPLIST_CODE: Partial<
  Record<string, Pick<Place['algorithm'], 'name'> & Partial<Place['algorithm']>>
> = {
  lpFind: { name: 'ziplistFind' },
  lpNext: { name: 'ziplistNext' },
  quicklistGetIteratorAtIdx: { name: 'quicklistIndex' },
  lpInsert: {
    name: '__ziplistInsert',
    lines: {
      encode: ['pick the shortest encoding', '选出最短的编码'],
      grow: ['reallocate the block, larger', '重新分配更大的内存块'],
      shift: ['shift what follows to the right', '把后面的字节向右挪'],
      write: ['write prevlen, encoding and data', '写入 prevlen、编码和数据'],
      header: ['update size, tail and count', '更新总长度、尾偏移和元素数'],
      follow: ['correct the next entry’s prevlen', '修正后一个元素的 prevlen'],
    },
  },
  lpReplace: {
    name: 'ziplistReplace',
    lines: {
      same: ['same size as before: nothing moves', '和旧元素一样长：不用挪动'],
      write: ['  write the new entry over the old', '  用新元素覆盖旧元素'],
      other: ['else delete it, and insert the new', '否则先删除旧的，再插入新的'],
    },
  },
  lpDelete: {
    name: '__ziplistDelete',
    lines: {
      measure: ['measure what is to go', '算出要删除多少字节'],
      shift: ['shift what follows to the left', '把后面的字节向左挪'],
      shrink: ['reallocate the block, smaller', '重新分配更小的内存块'],
      follow: ['correct the next entry’s prevlen', '修正后一个元素的 prevlen'],
    },
  },
};

const cascade = algorithm('__ziplistCascadeUpdate', 'ziplist.c', {
  update: ['correct the next entry’s prevlen', '修正后一个元素的 prevlen'],
  each: ['if that resized it, go on:', '如果它的大小变了，继续往后：'],
  overflow: ['  254 or more in one byte: note it', '  一字节放不下 254 以上：记下'],
  absorb: ['  it fits: write it, and stop', '  放得下：写入，到此为止'],
  grow: ['reallocate once, 4 bytes for each', '只重新分配一次，每个多 4 字节'],
  move: ['move and widen them, last first', '从后往前，逐个挪动并加宽'],
});

export const PREVLEN: Narrations<'prevlen'> = {
  'prevlen.update': {
    en: (v) =>
      `The next entry’s prevlen must now say ${n(v.length)}. ` +
      (v.to > v.from
        ? 'One byte reaches only 253, so it widens to five, and that entry is 4 bytes longer.'
        : v.to < v.from
          ? 'One byte is enough for that, so it narrows from five.'
          : `It keeps its ${bytes(v.to)}, so nothing else changes.`),
    zh: (v) =>
      `后一个元素的 prevlen 现在要记 ${n(v.length)}。` +
      (v.to > v.from
        ? '一个字节最多只能记 253，于是扩成 5 字节，这个元素也跟着长了 4 字节。'
        : v.to < v.from
          ? '一个字节就够了，于是从 5 字节缩回 1 字节。'
          : `它仍然占 ${v.to} 字节，别的都不用动。`),
    code: () => cascade('update'),
  },
  'prevlen.overflow': {
    en: (v) =>
      `This entry’s neighbour ${v.found === 1 ? 'now takes' : 'will take'} ${bytes(v.length)}, too many for a one-byte prevlen. ` +
      `So it too must grow, from ${n(v.size)} to ${n(v.size + 4)}${v.found === 1 ? '. Nothing moves yet' : ''}.`,
    zh: (v) =>
      `前一个元素${v.found === 1 ? '现在' : '将会'}占 ${n(v.length)} 字节，一字节的 prevlen 记不下。` +
      `所以它也得变长，从 ${n(v.size)} 字节到 ${n(v.size + 4)} 字节${v.found === 1 ? '。此时还不挪动任何东西' : ''}。`,
    code: () => cascade('each', 'overflow'),
  },
  'prevlen.absorb': {
    en: (v) =>
      `This entry’s prevlen can say ${n(v.length)} in the ${bytes(v.width)} that it has${v.width > 1 && v.length < 254 ? ', and is never narrowed here' : ''}. The change goes no further.`,
    zh: (v) =>
      `这个元素的 prevlen 现有 ${v.width} 字节，记得下 ${n(v.length)}${v.width > 1 && v.length < 254 ? '（这里不会把它缩短）' : ''}。改动到此为止。`,
    code: () => cascade('absorb'),
  },
  'prevlen.cascade': {
    en: (v) =>
      `A cascade update: one reallocation, and ${entries(v.entries)} rewritten 4 bytes longer. ${bytes(v.shifted)} have moved, and the ziplist takes ${n(v.total)}.`,
    zh: (v) =>
      `连锁更新：重新分配一次内存，${n(v.entries)} 个元素各加长 4 字节。一共挪动了 ${n(v.shifted)} 字节，ziplist 现在占 ${n(v.total)} 字节。`,
    code: () => cascade('grow', 'move'),
  },
};
