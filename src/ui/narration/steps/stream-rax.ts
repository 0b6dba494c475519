/** A stream's radix tree is walked, split and compressed. */
import type { StepVars } from '../../../world/api';
import { type Catalogue, catalogue } from '../../kit/text/language';
import { algorithm, type Narrations } from './narration';
import { bytes, count, n } from './words';

const walk = algorithm('raxLowWalk', 'rax.c', {
  loop: ['from the head, along the key:', '从根节点起，沿着键的字节：'],
  run: ['  compressed: match the whole run', '  压缩节点：整段都要相同'],
  branch: ['  branch: pick the byte’s child', '  分支节点：按字节选子节点'],
  stop: ['  stop if there is no match', '  对不上就停下'],
});

const insert = algorithm('raxInsert', 'rax.c', {
  walk: ['walk as far as the key matches', '沿着键走到对不上的地方'],
  inside: ['if that is inside a run:', '如果停在压缩节点中间：'],
  split: ['  cut it, and put a branch there', '  把它切开，放入一个分支'],
  add: ['add nodes for the rest of the key', '为键剩下的字节添加节点'],
  value: ['point the last at the listpack', '让末端节点指向 listpack'],
});

const remove = algorithm('raxRemove', 'rax.c', {
  free: ['free nodes that lead to no key', '释放不再通向任何键的节点'],
  single: ['if a branch has one child left:', '如果分支只剩一个子节点：'],
  merge: ['  merge its chain into one run', '  把这一串合并成压缩节点'],
});

function walked({ wanted, depth, compressed, matches }: StepVars['rax.walk']): Catalogue<string> {
  const hex = wanted.replace(/..(?=.)/g, '$& ');
  const start =
    depth === 0 ? catalogue('The tree’s key is the ID as 16 bytes. ', '树的键是 ID 的 16 个字节。') : null;
  const { en, zh } = compressed
    ? catalogue(
        matches
          ? `The run ${hex} matches this node, so go on.`
          : `The run ${hex} differs from this node’s, so stop.`,
        matches ? `${hex} 与这个压缩节点相同，继续往下走。` : `${hex} 与这个压缩节点不同，在此停下。`,
      )
    : catalogue(
        matches
          ? `This branch has a child for the byte ${hex}: follow it.`
          : `This branch has no child for the byte ${hex}, so stop.`,
        matches
          ? `这个分支有字节 ${hex} 对应的子节点，走过去。`
          : `这个分支没有字节 ${hex} 对应的子节点，在此停下。`,
      );
  return catalogue((start?.en ?? '') + en, (start?.zh ?? '') + zh);
}

export const RAX: Narrations<'rax'> = {
  'rax.walk': {
    en: (v) => walked(v).en,
    zh: (v) => walked(v).zh,
    code: (v) => walk(v.compressed ? 'run' : 'branch', ...(v.matches ? [] : (['stop'] as const))),
  },
  'rax.split': {
    en: (v) =>
      `The new key shares ${n(v.shared)} of this run’s ${bytes(v.length)}. Cut the run there, and put a branch where they part.`,
    zh: (v) =>
      `这段 ${n(v.length)} 个字节里，新键只有前 ${n(v.shared)} 个相同。从那里切开，在分岔处放一个分支节点。`,
    code: () => insert('inside', 'split'),
  },
  'rax.add': {
    en: (v) =>
      v.shared === 0
        ? `The ID becomes a key of ${bytes(v.added)} in the radix tree, and leads to a new listpack.`
        : `The key shares ${bytes(v.shared)} with its neighbour. The rest takes ${count(v.nodes, 'new tree node')}, and leads to a new listpack.`,
    zh: (v) =>
      v.shared === 0
        ? `这个 ID 作为 ${n(v.added)} 字节的键加入基数树，指向一个新的 listpack。`
        : `新键与相邻的键共用前 ${n(v.shared)} 个字节，其余部分新增 ${n(v.nodes)} 个树节点，指向一个新的 listpack。`,
    code: () => insert('add', 'value'),
  },
  'rax.remove': {
    en: (v) =>
      `Remove the node’s key from the radix tree. That frees ${count(v.freed, 'tree node')}, leaving ${n(v.nodes)}.`,
    zh: (v) => `从基数树中删除这个键，释放 ${n(v.freed)} 个树节点，还剩 ${n(v.nodes)} 个。`,
    code: () => remove('free'),
  },
  'rax.compress': {
    en: (v) =>
      `The branch offers no choice any more, so ${n(v.merged)} tree nodes merge into one run of ${bytes(v.length)}.`,
    zh: (v) =>
      `这个分支已经没有分岔了，于是 ${n(v.merged)} 个树节点合并成一个 ${n(v.length)} 字节的压缩节点。`,
    code: () => remove('single', 'merge'),
  },
};
