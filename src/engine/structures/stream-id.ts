/** An entry's ID: 64 bits of milliseconds above 64 of sequence. As one number, IDs compare and count as they should. */
import { type Bytes, fromArray } from '../data/bytes';

export type StreamId = bigint;

export const MAX_PART = 2n ** 64n - 1n;
export const MAX_ID: StreamId = 2n ** 128n - 1n;
export const ID_BYTES = 16;

export function streamId(ms: bigint, sequence: bigint): StreamId {
  return (BigInt.asUintN(64, ms) << 64n) | BigInt.asUintN(64, sequence);
}

export function msOf(id: StreamId): bigint {
  return id >> 64n;
}

export function sequenceOf(id: StreamId): bigint {
  return id & MAX_PART;
}

export function formatId(id: StreamId): string {
  return `${msOf(id)}-${sequenceOf(id)}`;
}

const scratch = new Uint8Array(ID_BYTES);
const view = new DataView(scratch.buffer);

/** Big endian, so that a radix tree's order is the order of time, and neighbours share their first bytes. */
export function idKey(id: StreamId): Bytes {
  view.setBigUint64(0, msOf(id));
  view.setBigUint64(8, sequenceOf(id));
  return fromArray(scratch);
}
