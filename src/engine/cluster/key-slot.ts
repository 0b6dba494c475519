/** From a key to its slot (`keyHashSlot`). Clients and servers must agree on this to the bit. */
import { type Bytes, bytes } from '../data/bytes';

export const SLOTS = 16_384;

const POLYNOMIAL = 0x1021;

const CRC_TABLE = Uint16Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 8;
  for (let bit = 0; bit < 8; bit++) crc = crc & 0x8000 ? (crc << 1) ^ POLYNOMIAL : crc << 1;
  return crc;
});

/** The XMODEM variant. */
export function crc16(text: Bytes): number {
  let crc = 0;
  for (let i = 0; i < text.length; i++)
    crc = ((crc << 8) & 0xffff) ^ CRC_TABLE[(crc >> 8) ^ text.charCodeAt(i)]!;
  return crc;
}

/** Where the hash tag is: what lies between the first `{` and the next `}`, unless that is nothing. */
export function hashTag(key: Bytes): { start: number; end: number } | null {
  const start = key.indexOf('{') + 1;
  const end = start > 0 ? key.indexOf('}', start) : -1;
  return end > start ? { start, end } : null;
}

export function keySlot(key: Bytes): number {
  const tag = hashTag(key);
  return crc16(tag ? bytes(key.slice(tag.start, tag.end)) : key) % SLOTS;
}
