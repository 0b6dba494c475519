/** Reading a whole structure, or a range of it. */
import type { Step, StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { algorithm, type Narrations, type Place } from './narration';
import { count, dictOf, n, q, valueType } from './words';

const pairs = algorithm('lpNext', 'listpack.c', {
  read: ['read the entry, and its partner', '读出这个元素和与它成对的元素'],
  forward: ['forwards: jump by their sizes', '正向：按它们的长度跳过去'],
  backward: ['backwards: jump by their backlens', '反向：按 backlen 跳回去'],
  repeat: ['repeat to the end of the range', '重复，直到范围结束'],
});

const items = algorithm('quicklistNext', 'quicklist.c', {
  read: ['read the item; step to the next', '读出元素，走到下一个'],
  node: ['at a node’s end, follow its link', '节点读完，就顺着指针换节点'],
  repeat: ['repeat to the end of the range', '重复，直到范围结束'],
});

const integers = algorithm('intsetGet', 'intset.c', {
  read: ['read at position × width', '在 下标 × 宽度 处读出成员'],
  repeat: ['repeat for each position', '对每个下标重复'],
});

const entries = algorithm('dictNext', 'dict.c', {
  bucket: ['go to the next bucket in use', '走到下一个非空的桶'],
  read: ['read each entry of its chain', '依次读出链上的每个节点'],
  repeat: ['repeat to the end of each table', '重复，直到走完每张表'],
});

type Walk = Extract<Step['kind'], `walk.${string}`>;
type Line = 'read' | 'repeat';

/** `stop` tells of one element. The step that stands for the rest says how many there were. */
function walk<K extends Walk>(
  code: (line: Line) => Place,
  unit: (step: Step) => [one: string, many: string, zh: string],
  name: (vars: StepVars[K]) => string,
  stop: (vars: StepVars[K], step: Step) => Catalogue<string>,
): Catalogue<(vars: StepVars[K], step: Step) => string> & { code: (vars: StepVars[K]) => Place } {
  return {
    en: (v, step) => {
      const [one, many] = unit(step);
      return v.covers === 1
        ? stop(v, step).en
        : `Read ${n(v.covers)} more in the same way, ending at ${name(v)}. That is ${count(v.taken, one, many)}, and each one takes time.`;
    },
    zh: (v, step) =>
      v.covers === 1
        ? stop(v, step).zh
        : `照这样再读 ${n(v.covers)} 个，最后一个是${name(v)}。一共 ${n(v.taken)} 个${unit(step)[2]}，每个都要花时间。`,
    code: (v) => code(v.covers === 1 ? 'read' : 'repeat'),
  };
}

export const WALK: Narrations<'walk'> = {
  'walk.pair': walk<'walk.pair'>(
    pairs,
    (step) => (valueType(step) === 'hash' ? ['field', 'fields', '字段'] : ['member', 'members', '成员']),
    (v) => q(v.element),
    (v, step) => {
      const partner = valueType(step) === 'hash' ? catalogue('value', '值') : catalogue('score', '分值');
      const how = v.backward
        ? catalogue('Jump back by the backlens, and read', '按 backlen 往回跳，读出')
        : catalogue('Jump on by the entries’ sizes, and read', '按元素的长度往后跳，读出');
      const { en, zh } = v.taken === 1 ? catalogue('Read', '读出') : how;
      return catalogue(
        `${en} ${q(v.element)} and its ${partner.en}, at byte ${v.offset} of the listpack.`,
        `${zh} listpack 偏移 ${v.offset} 处的${q(v.element)}和它的${partner.zh}。`,
      );
    },
  ),
  'walk.item': walk<'walk.item'>(
    items,
    () => ['item', 'items', '元素'],
    (v) => q(v.element),
    (v) => {
      const entered = v.taken > 1 && v.offset === v.start;
      return catalogue(
        `${entered ? 'That node is finished, so follow its link and read' : 'Read'} ${q(v.element)}, at index ${v.index}.`,
        `${entered ? '上一个节点读完了，顺着指针换到相邻节点，' : ''}读出下标 ${v.index} 处的${q(v.element)}。`,
      );
    },
  ),
  'walk.integer': walk<'walk.integer'>(
    integers,
    () => ['member', 'members', '成员'],
    (v) => q(v.value),
    (v) =>
      catalogue(
        `Read ${v.value} at position ${v.position}${v.taken === 1 ? '. An intset is sorted, so its members come out in order' : ''}.`,
        `读出下标 ${v.position} 处的 ${v.value}${v.taken === 1 ? '。intset 是有序的，所以成员从小到大依次读出' : ''}。`,
      ),
  ),
  'walk.entry': walk<'walk.entry'>(
    entries,
    ({ target }) => (target === 'keys' ? ['key', 'keys', '键'] : ['entry', 'entries', '节点']),
    (v) => q(v.key),
    (v, step) =>
      catalogue(
        `${v.taken === 1 ? `Walk ${dictOf(step).en} bucket by bucket, so the hashes decide the order. First` : 'Next'} comes ${q(v.key)}, in bucket ${v.bucket}${v.table === 1 ? ' of the new table' : ''}.`,
        `${v.taken === 1 ? `逐桶遍历${dictOf(step).zh}，所以顺序由哈希值决定。首先` : '接着'}是${v.table === 1 ? '新表' : ''} ${v.bucket} 号桶里的${q(v.key)}。`,
      ),
  ),
};
