/** Numbers as big-endian bytes, for `struct` and `cmsgpack`. */
import { bytes, fromArray, toArray } from '../../data/bytes';

export function packInteger(value: bigint, size: number): string {
  let text = '';
  for (let shift = 8 * (size - 1); shift >= 0; shift -= 8)
    text += String.fromCharCode(Number((value >> BigInt(shift)) & 0xffn));
  return text;
}

/** Only the low 64 bits count. */
export function unpackInteger(text: string, signed: boolean): number {
  const value = toArray(bytes(text)).reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const width = Math.min(64, 8 * text.length);
  return Number(signed ? BigInt.asIntN(width, value) : BigInt.asUintN(width, value));
}

export function packFloat(value: number, size: number): string {
  const view = new DataView(new ArrayBuffer(size));
  if (size === 4) view.setFloat32(0, value);
  else view.setFloat64(0, value);
  return fromArray(new Uint8Array(view.buffer));
}

export function unpackFloat(text: string): number {
  const view = new DataView(toArray(bytes(text)).buffer);
  return text.length === 4 ? view.getFloat32(0) : view.getFloat64(0);
}
