import { algorithm, type Narrations } from './narration';
import { bytes, count, n, q } from './words';

const add = algorithm('hllAdd', 'hyperloglog.c', {
  each: ['for each element:', '对每个元素：'],
  hash: ['  hash it to 64 bits', '  算出 64 位哈希值'],
  index: ['  register = the low 14 bits', '  寄存器编号 = 低 14 位'],
  count: ['  count = zeros after them + 1', '  计数 = 其后连续的 0 的个数 + 1'],
  seek: ['  sparse: find its opcode', '  稀疏编码：找到它所在的操作码'],
  compare: ['  if count > the register:', '  如果计数 > 寄存器的值：'],
  raise: ['    register = count', '    寄存器 = 计数'],
});

const promote = algorithm('hllSparseToDense', 'hyperloglog.c', {
  why: ['too long, or a value over 32:', '太长了，或者有值超过 32：'],
  allocate: ['  allocate 16,384 × 6 bits', '  分配 16,384 × 6 位'],
  copy: ['  write out every run', '  把每一段逐个写入'],
  free: ['  free the sparse string', '  释放稀疏编码的字符串'],
});

const merge = algorithm('pfmergeCommand', 'hyperloglog.c', {
  each: ['for each of the 16,384 registers:', '对 16,384 个寄存器中的每一个：'],
  max: ['  take the highest among the keys', '  取各个键中的最大值'],
  stale: ['mark the cached count stale', '把缓存的基数标记为失效'],
});

const estimate = algorithm('pfcountCommand', 'hyperloglog.c', {
  cached: ['if the cache is valid: return it', '缓存有效：直接返回'],
  union: ['several keys: merge into a copy', '多个键：先合并到临时副本'],
  histogram: ['count the registers by value', '按值统计寄存器的个数'],
  mean: ['scale the harmonic mean of 2^value', '由 2^值 的调和平均数推算'],
  keep: ['one key: cache the result', '单个键：缓存结果'],
});

export const HYPERLOGLOG: Narrations<'hll'> = {
  'hll.hash': {
    en: (v) =>
      `The low 14 bits of the hash of ${q(v.element)} choose register ${v.index}. In the bits that follow, ${count(v.count - 1, 'zero')} and then a 1 give a count of ${v.count}, as one element in ${n(2 ** v.count)} does.`,
    zh: (v) =>
      `${q(v.element)}的哈希值的低 14 位选中 ${v.index} 号寄存器。接着往高位读，${v.count - 1} 个 0 之后出现 1，计数为 ${v.count}；平均每 ${n(2 ** v.count)} 个元素才有一个这样。`,
    code: () => add('hash', 'index', 'count'),
  },
  'hll.seek': {
    en: (v) =>
      `The sparse form has no index, so read it from the start. Opcode ${n(v.passed + 1)}, ${v.opcode}, covers ${v.span === 1 ? `just register ${v.index}` : `registers ${v.first} to ${v.first + v.span - 1}`}.`,
    zh: (v) =>
      `稀疏编码没有索引，只能从头读起。第 ${n(v.passed + 1)} 个操作码 ${v.opcode} ${v.span === 1 ? `正好只管 ${v.index}` : `覆盖了 ${v.first} 到 ${v.first + v.span - 1}`} 号寄存器。`,
    code: () => add('seek'),
  },
  'hll.keep': {
    en: (v) =>
      `Register ${v.index} holds ${v.register} already, and ${v.count} is no higher, so nothing changes. An element that comes again always ends here.`,
    zh: (v) =>
      `${v.index} 号寄存器已经是 ${v.register}，${v.count} 并不比它大，所以什么都不改。重复的元素总是止步于此。`,
    code: () => add('compare'),
  },
  'hll.raise': {
    en: (v) =>
      `${v.to} > ${v.from}, so register ${v.index} becomes ${v.to}. ` +
      (v.sparse && v.grown > 0 ? `Splitting its run takes ${count(v.grown, 'more byte')}; the` : 'The') +
      ' element itself is not stored.',
    zh: (v) =>
      `${v.to} > ${v.from}，${v.index} 号寄存器改为 ${v.to}。` +
      (v.sparse && v.grown > 0 ? `拆开它所在的那一段，多用了 ${n(v.grown)} 字节；` : '') +
      '元素本身并不保存。',
    code: () => add('compare', 'raise'),
  },
  'hll.rest': {
    en: (v) =>
      `Do the same for ${count(v.elements, 'more element')}, of which ${n(v.raised)} raised a register.`,
    zh: (v) => `其余 ${n(v.elements)} 个元素也照此处理，其中 ${n(v.raised)} 个抬高了寄存器。`,
    code: () => add('each'),
  },
  'hll.outgrow': {
    en: (v) =>
      ({
        size: `The sparse form is ${bytes(v.length)} long, and this edit would leave it over hll-sparse-max-bytes (${n(v.limit)})`,
        value: 'A sparse opcode cannot hold a value above 32',
        merge: 'One of the sources is dense',
        debug: 'PFDEBUG asks for the dense form',
      })[v.reason] + ', so the HyperLogLog turns dense.',
    zh: (v) =>
      ({
        size: `稀疏编码已有 ${n(v.length)} 字节，这次修改后会超过 hll-sparse-max-bytes（${n(v.limit)}）`,
        value: '稀疏编码的操作码存不下大于 32 的值',
        merge: '有一个源是密集编码',
        debug: 'PFDEBUG 要求使用密集编码',
      })[v.reason] + '，所以要转成密集编码。',
    code: () => promote('why'),
  },
  'hll.dense': {
    en: (v) =>
      `Every register now has 6 bits of its own: ${bytes(v.to)}, where the sparse form took ${n(v.from)}. It will never grow again, whatever is added.`,
    zh: (v) =>
      `现在每个寄存器各占 6 位，共 ${n(v.to)} 字节（稀疏编码时是 ${n(v.from)} 字节）。以后无论加多少元素，都不会再变大。`,
    code: () => promote('allocate', 'copy', 'free'),
  },
  'hll.merge': {
    en: (v) =>
      `Each register takes its highest value among ${count(v.keys, 'key')}, which raises ${n(v.raised)} of them. The result is as if all their elements had been added here.`,
    zh: (v) =>
      `每个寄存器取 ${n(v.keys)} 个键中的最大值，有 ${n(v.raised)} 个因此变大。结果与把所有元素都加到这个键里完全一样。`,
    code: () => merge('each', 'max'),
  },
  'hll.cached': {
    en: (v) =>
      `No register has changed since the last count, so the header’s cached ${n(v.estimate)} is the answer.`,
    zh: (v) => `上次统计之后寄存器没有变过，直接返回头部缓存的 ${n(v.estimate)}。`,
    code: () => estimate('cached'),
  },
  'hll.estimate': {
    en: (v) =>
      `${v.keys > 1 ? `Merge ${n(v.keys)} keys into a scratch copy. Of its` : 'Of the'} 16,384 registers, ${n(v.empty)} are empty. How many hold each value gives an estimate of ${n(v.estimate)}. ` +
      (v.truth === null
        ? 'The true count is unknown.'
        : `The true count, which Redis does not know, is ${n(v.truth)}.`),
    zh: (v) =>
      `${v.keys > 1 ? `${n(v.keys)} 个键先合并到临时副本，它的 ` : ''}16,384 个寄存器中，空着的有 ${n(v.empty)} 个。由各个值的分布估算出基数为 ${n(v.estimate)}。` +
      (v.truth === null ? '真实数量未知。' : `真实数量是 ${n(v.truth)}，Redis 自己并不知道。`),
    code: (v) => estimate(v.keys > 1 ? 'union' : 'keep', 'histogram', 'mean'),
  },
};
