/** The payload of `FUNCTION DUMP`: each library's source as in an RDB file, then a version and a checksum. */
import crc from 'js-crc';
import { error } from '../commands/arguments';
import { type Bytes, bytes, fromArray, toArray } from '../data/bytes';
import { decompress } from '../data/lzf';
import { serialize } from '../persistence/formats/rdb-value';
import type { AnyValue } from '../values/types';
import { unpackInteger } from './libraries/binary';

const FUNCTION = '\xf5';
const LZF = '\xc3';
const RDB_VERSION = 10;
const FOOTER_BYTES = 10;

const crc64 = crc.createModel({
  width: 64,
  poly: [0xad93d235, 0x94c935a9],
  init: [0, 0],
  refin: true,
  refout: true,
  xorout: [0, 0],
});

function checksum(text: string): string {
  return String.fromCharCode(...crc64.array(toArray(bytes(text))).reverse());
}

export function dumpLibraries(sources: readonly Bytes[]): string {
  const entries = sources.map((text) => FUNCTION + serialize({ type: 'string', text } as AnyValue));
  const body = entries.join('') + String.fromCharCode(RDB_VERSION, 0);
  return body + checksum(body);
}

export function readLibraries(payload: Bytes): Bytes[] {
  const end = payload.length - FOOTER_BYTES;
  const version = payload.charCodeAt(end) + 256 * payload.charCodeAt(end + 1);
  if (end < 0 || version > RDB_VERSION || checksum(payload.slice(0, -8)) !== payload.slice(-8))
    throw error('DUMP payload version or checksum are wrong');

  const damaged = error('Failed loading library payload');
  let at = 0;
  const take = (size: number): Bytes => {
    if (at + size > end) throw damaged;
    return bytes(payload.slice(at, (at += size)));
  };
  const length = (): number => {
    const first = take(1).charCodeAt(0);
    if (first > 0x80) throw damaged;
    if (first === 0x80) return unpackInteger(take(4), false);
    return first < 0x40 ? first : (first - 0x40) * 256 + take(1).charCodeAt(0);
  };
  const inflate = (): Bytes => {
    const [packedSize, size] = [length(), length()];
    const data = decompress(toArray(take(packedSize)), size);
    if (!data) throw damaged;
    return fromArray(data);
  };

  const sources: Bytes[] = [];
  while (at < end) {
    if (take(1) !== FUNCTION) throw error('given type is not a function');
    const isCompressed = payload[at] === LZF;
    if (isCompressed) at++;
    sources.push(isCompressed ? inflate() : take(length()));
  }
  return sources;
}
