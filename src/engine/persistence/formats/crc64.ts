/** Redis's CRC-64 (Jones, reflected), in two 32-bit halves and a byte at a time. */
import { type Bytes, fromArray } from '../../data/bytes';

const POLYNOMIAL = 0x95ac9329ac4bc9b5n;
const HIGH = new Int32Array(256);
const LOW = new Int32Array(256);

for (let byte = 0; byte < 256; byte++) {
  let crc = BigInt(byte);
  for (let bit = 0; bit < 8; bit++) crc = crc & 1n ? (crc >> 1n) ^ POLYNOMIAL : crc >> 1n;
  HIGH[byte] = Number(crc >> 32n);
  LOW[byte] = Number(crc & 0xffffffffn);
}

export class Crc64 {
  private high = 0;
  private low = 0;

  update(data: Uint8Array): this {
    let { high, low } = this;
    for (let at = 0; at < data.length; at++) {
      const row = (low ^ data[at]!) & 0xff;
      low = ((low >>> 8) | (high << 24)) ^ LOW[row]!;
      high = (high >>> 8) ^ HIGH[row]!;
    }
    this.high = high;
    this.low = low;
    return this;
  }

  /** Eight bytes, little endian, as a file holds them. */
  get digest(): Bytes {
    const bytesOf = (half: number): number[] => [half, half >> 8, half >> 16, half >> 24];
    return fromArray(Uint8Array.from([this.low, this.high].flatMap(bytesOf)));
  }
}
