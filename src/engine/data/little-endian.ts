/** Signed little-endian integers of up to four bytes, or of eight. A `DataView` has no three-byte kind. */
import { type Int64, toInt64 } from './integer';

export function readInteger(data: Uint8Array, at: number, width: number): Int64 {
  if (width === 8) return toInt64(new DataView(data.buffer, data.byteOffset).getBigInt64(at, true));
  let value = (data[at + width - 1]! << 24) >> 24;
  for (let i = width - 2; i >= 0; i--) value = (value << 8) | data[at + i]!;
  return value;
}

export function writeInteger(data: Uint8Array, at: number, width: number, value: Int64): void {
  if (width === 8) return new DataView(data.buffer, data.byteOffset).setBigInt64(at, BigInt(value), true);
  for (let i = 0; i < width; i++) data[at + i] = Number(value) >> (8 * i);
}
