/** An intset's binary search, upgrade, insert and delete. */
import type { StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { bytes, count, n } from './words';

const search = algorithm('intsetSearch', 'intset.c', {
  ends: ['if empty, or beyond an end: absent', '为空或超出两端：不存在'],
  loop: ['while low ≤ high:', '当 low ≤ high：'],
  middle: ['  look at the middle member', '  取中间的成员'],
  right: ['  too small: low = middle + 1', '  偏小：low = middle + 1'],
  left: ['  too large: high = middle − 1', '  偏大：high = middle − 1'],
  found: ['  equal: found', '  相等：找到了'],
  absent: ['absent; it would go at low', '不存在；它应该放在 low 处'],
});

const add = algorithm('intsetAdd', 'intset.c', {
  wide: ['if the value needs more bytes:', '如果新值需要更多字节：'],
  widen: ['  widen every member, last first', '  从后往前，加宽每个成员'],
  end: ['  leave a hole at one end', '  在一端留出空位'],
  search: ['else search; if it is absent:', '否则二分查找；如果不存在：'],
  open: ['  grow; shift larger members right', '  扩容，把更大的成员右移'],
  write: ['write the value in the hole', '把新值写进空位'],
});

const remove = algorithm('intsetRemove', 'intset.c', {
  find: ['search for the value', '二分查找这个值'],
  shift: ['shift larger members left over it', '把更大的成员左移，盖住它'],
  shrink: ['shrink the block; keep the width', '缩小内存块，宽度不变'],
});

function absent({ wanted, position, why }: StepVars['intset.absent']): Catalogue<string> {
  switch (why) {
    case 'empty':
      return catalogue(
        `The intset is empty, so ${wanted} is not in it.`,
        `intset 还是空的，里面没有 ${wanted}。`,
      );
    case 'below':
      return catalogue(
        `${wanted} is below the smallest member, so it is absent: no search is needed.`,
        `${wanted} 比最小的成员还小，不用查找就知道它不存在。`,
      );
    case 'above':
      return catalogue(
        `${wanted} is above the largest member, so it is absent: no search is needed.`,
        `${wanted} 比最大的成员还大，不用查找就知道它不存在。`,
      );
    case 'searched':
      return catalogue(
        `Nothing is left to search, so ${wanted} is absent. Its place would be position ${position}.`,
        `查找范围已经为空，${wanted} 不存在。按顺序它应该在下标 ${position} 处。`,
      );
  }
}

export const INTSET: Narrations<'intset'> = {
  'intset.probe': {
    en: (v) =>
      `${v.low === v.high ? `Position ${v.middle} holds` : `Halfway from position ${v.low} to ${v.high} is position ${v.middle}, which holds`} ${v.value}. ` +
      `${v.wanted} is ${v.next === 'left' ? 'smaller' : 'larger'}, so look to its ${v.next}.`,
    zh: (v) =>
      `${v.low === v.high ? `下标 ${v.middle} 处是` : `下标 ${v.low} 到 ${v.high} 的中间是下标 ${v.middle}，那里存的是`} ${v.value}。` +
      `${v.wanted} ${v.next === 'left' ? '比它小，往左找' : '比它大，往右找'}。`,
    code: (v) => search(v.next),
  },
  'intset.found': {
    en: (v) => `The binary search finds ${v.wanted} at position ${v.position} of the intset.`,
    zh: (v) => `二分查找在 intset 的下标 ${v.position} 处找到 ${v.wanted}。`,
    code: () => search('found'),
  },
  'intset.absent': {
    en: (v) => absent(v).en,
    zh: (v) => absent(v).zh,
    code: (v) => search(v.why === 'searched' ? 'absent' : 'ends'),
  },
  'intset.tooWide': {
    en: (v) =>
      `${v.wanted} needs ${v.needed} bytes and this intset’s members have ${v.width}, so it cannot be among them.`,
    zh: (v) =>
      `${v.wanted} 需要 ${v.needed} 字节，而这个 intset 的成员只有 ${v.width} 字节宽，它肯定不在其中。`,
    code: () => add('wide'),
  },
  'intset.widen': {
    en: (v) =>
      v.count === 0
        ? `Upgrade the empty intset from ${v.from} to ${v.to} bytes a member.`
        : `Upgrade: rewrite ${v.count === 1 ? 'the one member' : `all ${n(v.count)} members`} from ${v.from} to ${v.to} bytes. ` +
          `The new value is the ${v.position === 0 ? 'smallest, so the hole is at the start' : 'largest, so the hole is at the end'}.`,
    zh: (v) =>
      v.count === 0
        ? `升级：把空 intset 的成员宽度从 ${v.from} 字节改为 ${v.to} 字节。`
        : `升级：把已有的 ${n(v.count)} 个成员从 ${v.from} 字节加宽到 ${v.to} 字节。` +
          `新值${v.position === 0 ? '最小，空位留在开头' : '最大，空位留在末尾'}。`,
    code: () => add('widen', 'end'),
  },
  'intset.open': {
    en: (v) =>
      `The intset grows to ${bytes(v.total)}. ` +
      (v.shifted === 0
        ? 'The new member goes last, so nothing shifts.'
        : `To keep the order, shift ${count(v.shifted, 'member')} right, which frees position ${v.position}.`),
    zh: (v) =>
      `intset 增长到 ${n(v.total)} 字节。` +
      (v.shifted === 0
        ? '新成员排在最后，不用挪动别的成员。'
        : `为了保持有序，后面的 ${n(v.shifted)} 个成员右移，空出下标 ${v.position}。`),
    code: () => add('open'),
  },
  'intset.write': {
    en: (v) => `Write ${v.value} at position ${v.position}. The intset now has ${count(v.count, 'member')}.`,
    zh: (v) => `把 ${v.value} 写到下标 ${v.position} 处。intset 现在有 ${n(v.count)} 个成员。`,
    code: () => add('write'),
  },
  'intset.remove': {
    en: (v) => `Remove ${v.value} from position ${v.position} of the intset.`,
    zh: (v) => `从 intset 删除下标 ${v.position} 处的 ${v.value}。`,
    code: () => remove('shift'),
  },
  'intset.close': {
    en: (v) =>
      `${v.shifted === 0 ? 'Nothing has to shift' : `Shift ${count(v.shifted, 'member')} left`}, and the intset shrinks to ${bytes(v.total)}.` +
      (v.width > 2 ? ` Members stay ${v.width} bytes wide: there is no downgrade.` : ''),
    zh: (v) =>
      `${v.shifted === 0 ? '不用挪动别的成员' : `后面的 ${n(v.shifted)} 个成员左移`}，intset 缩小到 ${n(v.total)} 字节。` +
      (v.width > 2 ? `成员仍是 ${v.width} 字节宽：intset 不会降级。` : ''),
    code: () => remove('shift', 'shrink'),
  },
};
