/** IDs, keys and groups as the stream commands name them, with Redis's errors. */
import { type Bytes, bytes } from '../../data/bytes';
import { parseInt64 } from '../../data/integer';
import { ReplyError } from '../../protocol/error';
import type { Call } from '../../server/call';
import type { Stream } from '../../structures/stream';
import type { Consumer, Group } from '../../structures/stream-group';
import { MAX_ID, MAX_PART, type StreamId, streamId } from '../../structures/stream-id';
import { error } from '../arguments';
import { fault } from '../../protocol/errors';

const MAX_ID_LENGTH = 127;
const INVALID_ID = error('Invalid stream ID specified as stream command argument');

/** `string2ull` falls back on C's `strtoull`, which allows leading blanks, a sign and zeros. */
export function parsePart(text: string): bigint | null {
  const exact = parseInt64(bytes(text));
  if (exact !== null) return exact < 0 ? null : BigInt(exact);
  const [, sign, digits] = /^[ \t-\r]*([+-]?)(\d+)$/.exec(text) ?? [];
  if (digits === undefined || BigInt(digits) > MAX_PART) return null;
  return BigInt.asUintN(64, sign === '-' ? -BigInt(digits) : BigInt(digits));
}

/** `ms-sequence`, or `ms` alone. */
export function parseId(text: string, missingSequence = 0n): StreamId | null {
  if (text.length > MAX_ID_LENGTH) return null;
  const [before, ...after] = text.split('\0', 1)[0]!.split('-');
  const ms = parsePart(before!);
  const sequence = after.length === 0 ? missingSequence : parsePart(after.join('-'));
  return ms === null || sequence === null ? null : streamId(ms, sequence);
}

export function strictId(text: string, missingSequence?: bigint): StreamId {
  const id = parseId(text, missingSequence);
  if (id === null) throw INVALID_ID;
  return id;
}

/** Also `-` and `+`, the least and the greatest. */
export function anyId(text: string, missingSequence?: bigint): StreamId {
  return text === '-' ? 0n : text === '+' ? MAX_ID : strictId(text, missingSequence);
}

/** One end of a range, which `(` makes exclusive. */
export function bound(text: Bytes, side: 'start' | 'end'): StreamId {
  const [missingSequence, inward] = side === 'start' ? [0n, 1n] : [MAX_PART, -1n];
  if (!text.startsWith('(')) return anyId(text, missingSequence);
  const id = strictId(text.slice(1), missingSequence) + inward;
  if (id < 0n || id > MAX_ID) throw error(`invalid ${side} ID for the interval`);
  return id;
}

export function subcommandError({ args, name }: Call): ReplyError {
  const command = name.split('|')[0]!.toUpperCase();
  return fault('wrongSubcommand', command, args[1]!);
}

export function findGroup(stream: Stream | undefined, name: Bytes): Group | null {
  return stream?.groups?.find(name) ?? null;
}

/** For a command that starts `key group`. */
export function requireGroup({ args }: Call, stream: Stream | undefined): Group {
  const group = findGroup(stream, args[2]!);
  if (!group) throw new ReplyError(`NOGROUP No such key '${args[1]}' or consumer group '${args[2]}'`);
  return group;
}

/** For a subcommand that starts `key group`. */
export function requireSubcommandGroup({ args }: Call, stream: Stream | undefined): Group {
  const group = findGroup(stream, args[3]!);
  if (!group) throw new ReplyError(`NOGROUP No such consumer group '${args[3]}' for key name '${args[2]}'`);
  return group;
}

/** A change to a stream's groups or counters. It is saved, but it neither breaks a `WATCH` nor wakes a reader. */
export function bookkeeping({ db, server }: Call, key: Bytes, event?: string): void {
  server.events.dirty++;
  if (event) db.notify(key, 't', event);
}

/** A consumer exists from the first time that it is given something or, in some releases, asks. */
export function seenConsumer(call: Call, key: Bytes, group: Group, name: Bytes): Consumer {
  const known = group.consumers.find(name);
  const consumer = known ?? group.addConsumer(name);
  consumer.seenAt = call.server.machine.date;
  call.server.machine.heap.touch(consumer.address);
  if (!known) bookkeeping(call, key, 'xgroup-createconsumer');
  return consumer;
}
