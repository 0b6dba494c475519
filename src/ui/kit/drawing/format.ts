import type { Block } from '../../../world/api';

export { byteSize, count, duration, plural } from '../../../narrative/numbers';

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
