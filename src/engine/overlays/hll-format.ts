/**
 * The bytes of a HyperLogLog (`hyperloglog.c`), which is an ordinary string:
 *
 *     "HYLL" [encoding] [3 unused] [cached count: 8 bytes, the top bit set if it is stale] registers…
 *
 * The dense form packs 16,384 registers of 6 bits, lowest bit first. The sparse form spells out runs:
 *
 *     ZERO   00llllll            1 to 64 empty registers
 *     XZERO  01llllll llllllll   up to 16,384 empty registers
 *     VAL    1vvvvvll            1 to 4 registers that hold the same value, of 1 to 32
 */
export const INDEX_BITS = 14;
export const REGISTERS = 1 << INDEX_BITS;
export const HEADER_BYTES = 16;
export const DENSE_BYTES = HEADER_BYTES + (REGISTERS * 6) / 8;
export const ENCODING_AT = 4;
export const CACHE_AT = 8;
export const STALE_AT = 15;
export const STALE = 0x80;
export const DENSE = 0;
const SPARSE = 1;
export const MAX_SPARSE_VALUE = 32;
export const MAX_VAL_SPAN = 4;
const MAX_ZERO_SPAN = 64;
const MAGIC = [0x48, 0x59, 0x4c, 0x4c];

export interface Opcode {
  name: 'ZERO' | 'XZERO' | 'VAL';
  size: number;
  span: number;
  value: number;
}

export function hasHeader(data: Uint8Array): boolean {
  if (data.length < HEADER_BYTES || MAGIC.some((byte, at) => data[at] !== byte)) return false;
  return isSparse(data) || (data[ENCODING_AT] === DENSE && data.length === DENSE_BYTES);
}

export function isSparse(data: Uint8Array): boolean {
  return data[ENCODING_AT] === SPARSE;
}

export function emptySparse(): Uint8Array {
  const data = new Uint8Array(HEADER_BYTES + 2);
  data.set([...MAGIC, SPARSE]);
  data.set(encodeRun(0, REGISTERS), HEADER_BYTES);
  return data;
}

export function denseRegister(data: Uint8Array, index: number): number {
  const at = denseByte(index);
  return ((data[at]! | ((data[at + 1] ?? 0) << 8)) >> ((index * 6) & 7)) & 63;
}

export function setDenseRegister(data: Uint8Array, index: number, value: number): void {
  const at = denseByte(index);
  const shift = (index * 6) & 7;
  data[at] = (data[at]! & ~(63 << shift)) | (value << shift);
  if (shift > 2) data[at + 1] = (data[at + 1]! & ~(63 >> (8 - shift))) | (value >> (8 - shift));
}

/** Where a register begins. */
export function denseByte(index: number): number {
  return HEADER_BYTES + ((index * 6) >> 3);
}

export function opcodeAt(data: Uint8Array, at: number): Opcode {
  const byte = data[at]!;
  if (byte & 0x80) return { name: 'VAL', size: 1, span: (byte & 3) + 1, value: ((byte >> 2) & 31) + 1 };
  if (byte & 0x40)
    return { name: 'XZERO', size: 2, span: (((byte & 63) << 8) | (data[at + 1] ?? 0)) + 1, value: 0 };
  return { name: 'ZERO', size: 1, span: byte + 1, value: 0 };
}

/** Each opcode with its offset, and the first register that it covers. */
export function* opcodes(data: Uint8Array): Generator<Opcode & { at: number; first: number }> {
  for (let at = HEADER_BYTES, first = 0; at < data.length;) {
    const { name, size, span, value } = opcodeAt(data, at);
    yield { name, size, span, value, at, first };
    at += size;
    first += span;
  }
}

/** The one opcode for a run, or nothing for a run of no registers. */
export function encodeRun(value: number, span: number): number[] {
  if (span === 0) return [];
  if (value > 0) return [0x80 | ((value - 1) << 2) | (span - 1)];
  return span > MAX_ZERO_SPAN ? [0x40 | ((span - 1) >> 8), (span - 1) & 0xff] : [span - 1];
}

/** One byte for each register, or null if the runs do not add up. */
export function unpack(data: Uint8Array): Uint8Array | null {
  const registers = new Uint8Array(REGISTERS);
  if (!isSparse(data)) {
    for (let index = 0; index < REGISTERS; index++) registers[index] = denseRegister(data, index);
    return registers;
  }
  let covered = 0;
  for (let at = HEADER_BYTES; at < data.length;) {
    const { size, span, value } = opcodeAt(data, at);
    if (covered + span > REGISTERS) return null;
    if (value > 0) for (let i = 0; i < span; i++) registers[covered + i] = value;
    covered += span;
    at += size;
  }
  return covered === REGISTERS ? registers : null;
}
