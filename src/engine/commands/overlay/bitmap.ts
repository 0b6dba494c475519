import { type Bytes, bytes } from '../../data/bytes';
import { parseInt64 } from '../../data/integer';
import { COST } from '../../machine/cpu';
import { bitAt, byteOf, bytesOf, combine, countOnes, findBit, putBit } from '../../overlays/bits';
import { noteString } from '../../overlays/readings';
import type { Call, Handlers } from '../../server/call';
import { requireStringRoom } from '../../server/room';
import type { RawValue, StringValue } from '../../values/string';
import { error, inRange, int64, keyword, long, refuseIf } from '../arguments';
import { editable, rawString } from './strings';

/** Given a `width`, `#3` means the fourth field of that width. */
export function bitOffset({ server }: Call, text: Bytes, width = 0): number {
  const counted = width > 0 && text.startsWith('#');
  const number = parseInt64(counted ? bytes(text.slice(1)) : text);
  const offset = Number(number ?? -1) * (counted ? width : 1);
  if (offset < 0 || byteOf(offset) >= server.config.values['proto-max-bulk-len'])
    throw error('bit offset is not an integer or out of range');
  return offset;
}

export function readBitmap({ args, db }: Call): StringValue | null {
  const value = db.read(args[1]!, 'string');
  if (value) noteString(value, 'bitmap');
  return value;
}

/** `lookupStringForBitCommand`: the key's string, made or padded to hold bit `offset`. */
export function editBitmap(call: Call, offset: number): { value: RawValue; grown: boolean } {
  const { args, db, server } = call;
  const length = byteOf(offset) + 1;
  const old = db.edit(args[1]!, 'string');
  requireStringRoom(server, old, length);
  const from = old?.length ?? 0;
  const value = old ? editable(call, args[1]!, old) : rawString(call, new Uint8Array(length));
  value.sds.extend(length);
  noteString(value, 'bitmap', length - 1);
  if (!old) db.add(args[1]!, value);
  if (length > from) server.machine.trace?.step(value, 'bitmap.extend', { offset, from, to: length });
  return { value, grown: length > from };
}

function locate({ server }: Call, value: StringValue, offset: number): void {
  const byte = byteOf(offset);
  server.machine.trace?.step(value, 'bitmap.locate', { offset, byte, bit: offset & 7, length: value.length });
}

function unitOf(text: Bytes | undefined): number {
  return text === undefined || keyword(text, 'bit', 'byte') === 'byte' ? 8 : 1;
}

/** The first and last bit of a range that counts in `unit` bits. As in `GETRANGE`, an end before the start is 0. */
function bitRange(value: StringValue, start: number, end: number, unit: number): [number, number] {
  const total = (value.length * 8) / unit;
  const position = (index: number): number => Math.max(0, index < 0 ? index + total : index);
  return [position(start) * unit, Math.min(position(end) + 1, total) * unit - 1];
}

function bitCount(call: Call): number {
  const { args, server } = call;
  const value = readBitmap(call);
  if (!value) return 0;
  refuseIf(args.length === 3 || args.length > 5);
  const [start, end] = args.length > 2 ? [int64(args[2]!), int64(args[3]!)] : [0, -1];
  if (end < start && start < 0) return 0;
  const [first, last] = bitRange(value, Number(start), Number(end), unitOf(args[4]));
  if (first > last) return 0;
  const ones = countOnes(bytesOf(value), first, last);
  const read = byteOf(last) - byteOf(first) + 1;
  server.machine.cpu.charge(read * COST.byte);
  noteString(value, 'bitmap', byteOf(first));
  server.machine.trace?.step(value, 'bitmap.count', { first, last, bytes: read, ones });
  return ones;
}

function bitPosition(call: Call): number {
  const { args, server } = call;
  const wanted = long(args[2]!);
  if (wanted !== 0 && wanted !== 1) throw error('The bit argument must be 1 or 0.');
  const value = readBitmap(call);
  if (!value) return wanted ? -1 : 0;
  refuseIf(args.length > 6);
  const start = args[3] === undefined ? 0 : long(args[3]);
  const unit = unitOf(args[5]);
  const [first, last] = bitRange(value, start, args[4] === undefined ? -1 : long(args[4]), unit);
  if (first > last) return -1;
  let found = findBit(bytesOf(value), wanted, first, last);
  // With no end given, the zeros beyond the string count.
  if (found < 0 && wanted === 0 && args[4] === undefined) found = last + 1;
  const reached = byteOf(found < 0 ? last : found);
  server.machine.cpu.charge((reached - byteOf(first)) * COST.byte);
  noteString(value, 'bitmap', reached);
  server.machine.trace?.step(value, 'bitmap.find', { wanted, first, last, found });
  return found;
}

function bitOperation(call: Call): number {
  const { args } = call;
  const operator = keyword(args[1]!, 'and', 'or', 'xor', 'not');
  if (operator === 'not' && args.length !== 4)
    throw error('BITOP NOT must be called with a single source key.');
  return storeCombined(call, operator, (sources) => combine(operator, sources));
}

/** Returns the result's length. */
export function storeCombined(
  call: Call,
  operator: string,
  apply: (sources: Uint8Array[]) => Uint8Array,
): number {
  const { args, db, server } = call;
  const target = args[2]!;
  const sources = args.slice(3).map((key) => {
    const value = db.read(key, 'string');
    return { key, data: value ? bytesOf(value) : new Uint8Array() };
  });
  const result = apply(sources.map(({ data }) => data));
  const { length } = result;
  server.machine.cpu.charge(length * sources.length * COST.byte);
  if (length === 0) {
    if (db.delete(target)) db.changed(target, 'g', 'del');
    return 0;
  }
  requireStringRoom(server, null, length);
  const value = rawString(call, result);
  noteString(value, 'bitmap');
  db.set(target, value);
  const padded = sources.some(({ data }) => data.length < length);
  const vars = { operator: operator.toUpperCase(), sources: sources.length, length, padded };
  server.machine.trace?.step(value, 'bitmap.combine', vars, sources);
  db.changed(target, '$', 'set');
  return length;
}

export const bitmapCommands: Handlers = {
  setbit: (call) => {
    const { args, db, reply, server } = call;
    const offset = bitOffset(call, args[2]!);
    const to = inRange(args[3]!, 0, 1, 'bit is not an integer or out of range');
    const { value, grown } = editBitmap(call, offset);
    const byte = byteOf(offset);
    locate(call, value, offset);
    const data = value.sds.view();
    const [from, byteBefore] = [bitAt(data, offset), data[byte]!];
    if (from !== to) putBit(value.sds.edit(byte, 1), offset, to);
    noteString(value, 'bitmap', byte);
    server.machine.trace?.step(value, 'bitmap.set', { offset, from, to, byteBefore, byteAfter: data[byte]! });
    if (grown || from !== to || server.machine.profile.traits.countsIdleBitWrites)
      db.changed(args[1]!, '$', 'setbit');
    reply.integer(from);
  },

  getbit: (call) => {
    const offset = bitOffset(call, call.args[2]!);
    const value = readBitmap(call);
    if (!value) return call.reply.integer(0);
    const bit = bitAt(bytesOf(value), offset);
    noteString(value, 'bitmap', byteOf(offset));
    locate(call, value, offset);
    const beyond = byteOf(offset) >= value.length;
    call.server.machine.trace?.step(value, 'bitmap.get', { offset, value: bit, beyond });
    call.reply.integer(bit);
  },

  bitcount: (call) => call.reply.integer(bitCount(call)),
  bitpos: (call) => call.reply.integer(bitPosition(call)),
  bitop: (call) => call.reply.integer(bitOperation(call)),
};
