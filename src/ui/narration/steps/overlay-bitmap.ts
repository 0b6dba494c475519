import { algorithm, type Narrations } from './narration';
import { binary, bytes, count, n } from './words';

const pad = algorithm('lookupStringForBitCommand', 'bitops.c', {
  need: ['needed = offset ÷ 8 + 1 bytes', '所需字节数 = 偏移 ÷ 8 + 1'],
  short: ['if the string is shorter:', '如果字符串不够长：'],
  pad: ['  pad it with zero bytes', '  用零字节补齐'],
});

const single = algorithm('setbitCommand, getbitCommand', 'bitops.c', {
  byte: ['byte = offset ÷ 8', '字节 = 偏移 ÷ 8'],
  bit: ['bit = offset mod 8, from the left', '位 = 偏移 mod 8，从左数起'],
  read: ['read that bit (0 beyond the end)', '读出这一位（超出末尾为 0）'],
  write: ['SETBIT: write the byte back', 'SETBIT：改好后写回该字节'],
});

const countBits = algorithm('bitcountCommand', 'bitops.c', {
  range: ['clamp the range to the string', '把范围限制在字符串之内'],
  each: ['for each byte in the range:', '对范围内的每个字节：'],
  add: ['  add its number of 1 bits', '  累加其中 1 的个数'],
});

const findBit = algorithm('bitposCommand', 'bitops.c', {
  skip: ['skip bytes without the wanted bit', '跳过不含目标位的字节'],
  found: ['if one has it: return its offset', '找到了：返回它的偏移'],
  padding: ['seeking 0, no end: the next offset', '找 0 且未给终点：返回下一位'],
  none: ['else return -1', '否则返回 -1'],
});

const combine = algorithm('bitopCommand', 'bitops.c', {
  length: ['length = the longest source’s', '长度 = 最长的源的长度'],
  each: ['for each byte (0 if missing):', '对每个字节（缺的按 0 算）：'],
  apply: ['  apply the operator', '  做位运算'],
  store: ['store the result', '保存结果'],
});

const field = algorithm('bitfieldGeneric', 'bitops.c', {
  read: ['read the bits as an integer', '把这些位读成一个整数'],
  work: ['SET, INCRBY: find the new value', 'SET、INCRBY：算出新值'],
  overflow: ['if it does not fit:', '如果放不下：'],
  wrap: ['  WRAP: keep the low bits', '  WRAP：只保留低位'],
  sat: ['  SAT: stop at the limit', '  SAT：停在极值'],
  fail: ['  FAIL: write nothing', '  FAIL：不写入'],
  write: ['write the bits back', '把这些位写回去'],
});

export const BITMAP: Narrations<'bitmap'> = {
  'bitmap.extend': {
    en: (v) =>
      `Offset ${v.offset} needs a string of ${bytes(v.to)}, so add ${count(v.to - v.from, 'zero byte')}. The highest offset decides a bitmap’s size, however few bits are set.`,
    zh: (v) =>
      `偏移 ${v.offset} 需要 ${n(v.to)} 字节长的字符串，于是补上 ${n(v.to - v.from)} 个零字节。位图的大小取决于最大的偏移，与有几个 1 无关。`,
    code: () => pad('short', 'pad'),
  },
  'bitmap.locate': {
    en: (v) =>
      `${v.offset} = 8 × ${v.byte} + ${v.bit}, so the bit is in byte ${v.byte}, at place ${v.bit} from the left. Nothing has to be searched.`,
    zh: (v) =>
      `${v.offset} = 8 × ${v.byte} + ${v.bit}，所以这一位在 ${v.byte} 号字节里，是从左数的 ${v.bit} 号位。不需要任何查找。`,
    code: () => single('byte', 'bit'),
  },
  'bitmap.get': {
    en: (v) =>
      v.beyond
        ? `Offset ${v.offset} lies beyond the string’s end, where every bit reads as 0.`
        : `The bit at offset ${v.offset} is ${v.value}.`,
    zh: (v) =>
      v.beyond
        ? `偏移 ${v.offset} 超出了字符串末尾，那里的位一律读作 0。`
        : `偏移 ${v.offset} 处的位是 ${v.value}。`,
    code: () => single('read'),
  },
  'bitmap.set': {
    en: (v) =>
      v.from === v.to
        ? `The bit is ${v.to} already, so the byte stays as it is.`
        : `Set the bit to ${v.to}: the byte goes from ${binary(v.byteBefore, 8)} to ${binary(v.byteAfter, 8)}. The reply is the old bit, ${v.from}.`,
    zh: (v) =>
      v.from === v.to
        ? `这一位本来就是 ${v.to}，字节保持不变。`
        : `把这一位改成 ${v.to}：字节从 ${binary(v.byteBefore, 8)} 变成 ${binary(v.byteAfter, 8)}。返回的是原来的值 ${v.from}。`,
    code: (v) => (v.from === v.to ? single('read') : single('read', 'write')),
  },
  'bitmap.count': {
    en: (v) =>
      `Offsets ${v.first} to ${v.last} hold ${count(v.ones, 'set bit')}. No total is kept, so counting them means reading ${bytes(v.bytes)}.`,
    zh: (v) =>
      `偏移 ${v.first} 到 ${v.last} 之间有 ${n(v.ones)} 个 1。Redis 不保存总数，每次都得把这 ${n(v.bytes)} 字节读一遍。`,
    code: () => countBits('each', 'add'),
  },
  'bitmap.find': {
    en: (v) => {
      if (v.found < 0)
        return `There is no ${v.wanted} from offset ${v.first} to ${v.last}, so the reply is -1.`;
      return v.found > v.last
        ? `Every bit from offset ${v.first} on is 1. No end was given, so the first 0 is the one just beyond the string: ${v.found}.`
        : `Reading from offset ${v.first}, the first ${v.wanted} is at offset ${v.found}.`;
    },
    zh: (v) => {
      if (v.found < 0) return `偏移 ${v.first} 到 ${v.last} 之间没有 ${v.wanted}，返回 -1。`;
      return v.found > v.last
        ? `从偏移 ${v.first} 起全是 1。命令没有指定终点，所以第一个 0 就是紧跟在字符串之后的那一位：${v.found}。`
        : `从偏移 ${v.first} 往后读，第一个 ${v.wanted} 在偏移 ${v.found} 处。`;
    },
    code: (v) => findBit('skip', v.found < 0 ? 'none' : v.found > v.last ? 'padding' : 'found'),
  },
  'bitmap.combine': {
    en: (v) =>
      `${v.operator} works through ${count(v.sources, 'source')} bit by bit, and makes a new string of ${bytes(v.length)}.` +
      (v.padded ? ' A shorter source counts as padded with zeros.' : ''),
    zh: (v) =>
      `对 ${n(v.sources)} 个源逐位做 ${v.operator} 运算，得到一个 ${n(v.length)} 字节的新字符串。` +
      (v.padded ? '较短的源，缺少的部分按 0 计算。' : ''),
    code: () => combine('each', 'apply'),
  },
  'bitmap.readField': {
    en: (v) =>
      `Read ${count(v.width, 'bit')} from offset ${v.offset}, highest first. As ${v.type}, that is ${v.value}.`,
    zh: (v) => `从偏移 ${v.offset} 起读 ${v.width} 位，高位在前。按 ${v.type} 解释就是 ${v.value}。`,
    code: () => field('read'),
  },
  'bitmap.writeField': {
    en: (v) => {
      if (v.overflow === null)
        return `The ${v.type} at offset ${v.offset} goes from ${v.from} to ${v.value}. The bits around it are left alone.`;
      const outcome = {
        wrap: `WRAP keeps the low bits: ${v.value}`,
        sat: `SAT stops at ${v.value}`,
        fail: `FAIL leaves it at ${v.from}`,
      };
      return `${v.wanted} does not fit in the ${v.type} at offset ${v.offset}. ${outcome[v.overflow]}.`;
    },
    zh: (v) => {
      if (v.overflow === null)
        return `偏移 ${v.offset} 处的 ${v.type} 从 ${v.from} 变成 ${v.value}，两旁的位不受影响。`;
      const outcome = {
        wrap: `WRAP 只保留低位，得到 ${v.value}`,
        sat: `SAT 让它停在 ${v.value}`,
        fail: `FAIL 放弃写入，仍是 ${v.from}`,
      };
      return `偏移 ${v.offset} 处的 ${v.type} 放不下 ${v.wanted}。${outcome[v.overflow]}。`;
    },
    code: (v) => (v.overflow === null ? field('work', 'write') : field('overflow', v.overflow)),
  },
};
