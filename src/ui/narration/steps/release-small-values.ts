/** Lists and sets that are one bare block, and conversions that 7.0 does not have. */
import type { Step, StepKind, StepVars, ValueFrame } from '../../../world/api';
import { type Narration, type Place, algorithm } from './narration';
import { TYPE_NAMES, bytes, count, n, q } from './words';

const list = algorithm('listTypeTryConversion', 't_list.c', {
  outgrown: ['if a write would overfill a node:', '如果写入后一个节点装不下：'],
  quicklist: ['  make the listpack a first node', '  把 listpack 当作第一个节点'],
  shrunk: ['if one node is left, half full:', '如果只剩一个节点且不超过半满：'],
  listpack: ['  keep its listpack; free the rest', '  留下 listpack，释放其余部分'],
});

const set = algorithm('setTypeConvertAndExpand', 't_set.c', {
  start: ['too many, too long, or no integer:', '成员太多、太长或不是整数：'],
  listpack: ['  few and short: make a listpack', '  又少又短：新建 listpack'],
  hashtable: ['  else a dict that fits them all', '  否则新建装得下的字典'],
  move: ['  copy each member into it', '  把每个成员复制过去'],
  done: ['  free the old block', '  释放旧的内存块'],
});

const batch = algorithm('setTypeMaybeConvert', 't_set.c', {
  count: ['count the command’s items', '数一数命令带了多少元素'],
  convert: ['over the limit: convert at once', '超过上限：立即转换'],
  add: ['only then add them', '然后才逐个加入'],
});

const BATCH_CODE = {
  hash: { name: 'hashTypeTryConversion', file: 't_hash.c' },
  zset: { name: 'zsetTypeMaybeConvert', file: 't_zset.c' },
};

const walk = algorithm('lpNext', 'listpack.c', {
  read: ['read the entry; jump by its size', '读出元素，按它的长度跳过去'],
  repeat: ['repeat to the end of the range', '重复，直到范围结束'],
});

const store = algorithm('dbAdd', 'db.c', {
  create: ['make an object for the value', '为值创建对象'],
  point: ['point the key’s entry at the object', '让键的字典节点指向该对象'],
});

function told(en: string, zh: string, place: Place): Narration<StepKind> {
  return { en: () => en, zh: () => zh, code: () => place };
}

function ofList(v: Extract<StepVars['convert.start'], { unit: unknown }>): Narration<StepKind> {
  const amount = v.unit === 'bytes' ? bytes(v.actual) : count(v.actual, 'item');
  const unit = v.unit === 'bytes' ? '字节' : '个元素';
  return v.reason === 'outgrown'
    ? told(
        `With this write the list would have ${amount}, and a node holds ${n(v.limit)}. So the listpack becomes the first node of a quicklist.`,
        `算上这次写入，列表将有 ${n(v.actual)} ${unit}，而一个节点的上限是 ${n(v.limit)}。于是 listpack 变成 quicklist 的第一个节点。`,
        list('outgrown'),
      )
    : told(
        `One node is left, with ${amount}: no more than ${n(v.limit)}, half its limit. So the list goes back to a bare listpack.`,
        `只剩一个节点，有 ${n(v.actual)} ${unit}，没超过上限的一半（${n(v.limit)}）。于是列表变回单独的 listpack。`,
        list('shrunk'),
      );
}

function ofStart(v: StepVars['convert.start']): Narration<StepKind> | null {
  if ('unit' in v) return ofList(v);
  if (v.reason === 'batch') {
    const place = batch('count', 'convert');
    const own = v.type === 'hash' || v.type === 'zset' ? BATCH_CODE[v.type] : {};
    return told(
      `The command brings ${count(v.actual, 'item')}, over ${v.setting} (${n(v.limit)}). Without looking for duplicates, the ${v.from} becomes a ${v.to} first.`,
      `命令带了 ${n(v.actual)} 个元素，超过了 ${v.setting}（${n(v.limit)}）。不管其中有没有重复，先从 ${v.from} 转成 ${v.to}。`,
      { ...place, algorithm: { ...place.algorithm, ...own } },
    );
  }
  if (v.reason !== 'notInteger' || v.to !== 'listpack') return null;
  return told(
    `${q(v.member)} is not a plain 64-bit integer, but the set is small, so the intset becomes a listpack.`,
    `${q(v.member)}不是规范的 64 位整数，不过集合还很小，所以从 intset 转成 listpack。`,
    set('start', 'listpack'),
  );
}

function ofWalk(v: StepVars['walk.item']): Narration<StepKind> {
  return v.covers === 1
    ? told(
        `Read ${q(v.element)}, at byte ${v.offset} of the listpack.`,
        `读出 listpack 偏移 ${v.offset} 处的${q(v.element)}。`,
        walk('read'),
      )
    : told(
        `Read ${n(v.covers)} more in the same way, ending at ${q(v.element)}. That is ${n(v.taken)} in all, and each one takes time.`,
        `照这样再读 ${n(v.covers)} 个，最后一个是${q(v.element)}。一共 ${n(v.taken)} 个，每个都要花时间。`,
        walk('repeat'),
      );
}

function ofStore({ key, type, encoding }: StepVars['key.store']): Narration<StepKind> | null {
  if (type !== 'list' && encoding !== 'ziplist') return null;
  const name =
    encoding === 'linkedlist' ? { en: 'linked list', zh: '双向链表' } : { en: encoding, zh: ` ${encoding}` };
  return told(
    `${q(key)} now holds a ${TYPE_NAMES[type].en}, stored as a ${name.en}.`,
    `${q(key)}现在指向一个${TYPE_NAMES[type].zh}，底层是${name.zh}。`,
    store('point'),
  );
}

/** A set on its way to a listpack or from one. The usual pseudo-code knows only the intset and the dict. */
function isPackedSet({ type, parts }: ValueFrame): boolean {
  return type === 'set' && parts.some(({ part }) => part === 'listpack');
}

/** Null where the usual narration holds. */
export function narrateSmall(step: Step, usual: Narration<StepKind>): Narration<StepKind> | null {
  const value = step.frame.view === 'key' ? step.frame.value : null;
  if (!value) return null;
  const inSetCode = (...lines: Parameters<typeof set>): Narration<StepKind> | null =>
    isPackedSet(value) ? { ...usual, code: () => set(...lines) } : null;
  switch (step.kind) {
    case 'key.store':
      return ofStore(step.vars);
    case 'walk.item':
      return value.encoding === 'quicklist' ? null : ofWalk(step.vars);
    case 'convert.start':
      return ofStart(step.vars) ?? inSetCode('start', 'hashtable');
    case 'convert.move': {
      const { element, position, total, to } = step.vars;
      if (to !== 'listpack') return inSetCode('move');
      return told(
        `Copy ${q(element)} into the new listpack (${n(position)} of ${n(total)}).`,
        `把${q(element)}复制到新的 listpack 里（第 ${n(position)} 个，共 ${n(total)} 个）。`,
        set('move'),
      );
    }
    case 'convert.rest':
      return inSetCode('move');
    case 'convert.done': {
      const { from, to } = step.vars;
      if (value.type === 'list') return { ...usual, code: () => list(to === 'listpack' ? to : 'quicklist') };
      return value.type === 'set' && [from, to].includes('listpack')
        ? { ...usual, code: () => set('done') }
        : null;
    }
    default:
      return null;
  }
}
