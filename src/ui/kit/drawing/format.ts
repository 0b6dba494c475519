import type { Block } from '../../../world/api';
import { formatCount as count, formatSize } from '../text/format';
import type { Language } from '../text/language';

export { count, formatSize as byteSize };

/** Where a Linux process's heap mappings typically lie. The engine's addresses are offsets from here. */
const HEAP_BASE = 0x7f3a_0000_0000;

export function address(block: Block): string {
  return `0x${(HEAP_BASE + block.address).toString(16)}`;
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** At most four characters. */
export function shortCount(value: number): string {
  return compact.format(value);
}

export function hex(byte: number): string {
  return byte.toString(16).padStart(2, '0');
}

/** The low `digits` bits. */
export function binary(value: number, digits: number): string {
  return value.toString(2).padStart(digits, '0').slice(-digits);
}

const UNITS = [
  { ms: 86_400_000, en: 'd', zh: '天' },
  { ms: 3_600_000, en: 'h', zh: '小时' },
  { ms: 60_000, en: 'min', zh: '分钟' },
];

export function duration(ms: number, language: Language): string {
  const unit = UNITS.find((candidate) => ms >= 2 * candidate.ms) ?? { ms: 1000, en: 's', zh: '秒' };
  return ms < 1000 ? `${ms} ms` : `${count(Math.round(ms / unit.ms))} ${unit[language]}`;
}

export function plural(value: number, one: string, many = `${one}s`): string {
  return `${count(value)} ${value === 1 ? one : many}`;
}
