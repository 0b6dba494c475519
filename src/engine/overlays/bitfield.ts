/** Integers of 1 to 64 bits at any offset of a bitmap, highest bit first. */
import { bitAt, putBit } from './bits';

export interface Field {
  signed: boolean;
  width: number;
  offset: number;
}

export type Overflow = 'wrap' | 'sat' | 'fail';

function wrap({ signed, width }: Field, value: bigint): bigint {
  return signed ? BigInt.asIntN(width, value) : BigInt.asUintN(width, value);
}

export function readField(data: Uint8Array, field: Field): bigint {
  let value = 0n;
  for (let i = 0; i < field.width; i++) value = (value << 1n) | BigInt(bitAt(data, field.offset + i));
  return wrap(field, value);
}

export function writeField(data: Uint8Array, { width, offset }: Field, value: bigint): void {
  for (let i = 0; i < width; i++) putBit(data, offset + i, Number((value >> BigInt(width - 1 - i)) & 1n));
}

/** What the field is to hold in place of `wanted`, or null if it is to stay as it is. */
export function fitField(field: Field, wanted: bigint, overflow: Overflow): bigint | null {
  const wrapped = wrap(field, wanted);
  if (wrapped === wanted || overflow === 'wrap') return wrapped;
  if (overflow === 'fail') return null;
  const max = (1n << BigInt(field.width - Number(field.signed))) - 1n;
  if (wanted > max) return max;
  return field.signed ? -max - 1n : 0n;
}
