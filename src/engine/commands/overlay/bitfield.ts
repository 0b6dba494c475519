import { type Bytes, foldCase } from '../../data/bytes';
import { INT64_MAX } from '../../data/integer';
import { type Field, type Overflow, fitField, readField, writeField } from '../../overlays/bitfield';
import { byteOf, bytesOf } from '../../overlays/bits';
import { noteString } from '../../overlays/readings';
import type { Call, Handlers } from '../../server/call';
import type { RawValue, StringValue } from '../../values/string';
import { error, int64, readOptions } from '../arguments';
import { bitOffset, editBitmap, readBitmap } from './bitmap';

interface Operation extends Field {
  action: 'get' | 'set' | 'incrby';
  type: Bytes;
  operand: bigint;
  overflow: Overflow;
}

function readOperations(call: Call): Operation[] {
  const operations: Operation[] = [];
  let overflow: Overflow = 'wrap';
  const add = (action: Operation['action'], type: Bytes, position: Bytes, amount?: Bytes): void => {
    const signed = type.startsWith('i');
    const width = Number(/^[iu]([1-9]\d?)(?:\0|$)/.exec(type)?.[1]);
    // A reply's integers are signed, so it could not hold a u64.
    if (!(width <= (signed ? 64 : 63)))
      throw error(
        'Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but i64 is.',
      );
    const offset = bitOffset(call, position, width);
    const operand = amount === undefined ? 0n : BigInt(int64(amount));
    operations.push({ action, type, signed, width, offset, operand, overflow });
  };
  readOptions(call.args, 2, {
    get: (type, position) => add('get', type, position),
    set: (type, position, amount) => add('set', type, position, amount),
    incrby: (type, position, amount) => add('incrby', type, position, amount),
    overflow: (text) => {
      const word = foldCase(text);
      if (word !== 'wrap' && word !== 'sat' && word !== 'fail')
        throw error('Invalid OVERFLOW type specified');
      overflow = word;
    },
  });
  return operations;
}

function get({ reply, server }: Call, value: StringValue | null, operation: Operation): void {
  if (!value) return reply.integer(0);
  const number = readField(bytesOf(value), operation);
  noteString(value, 'bitmap', byteOf(operation.offset));
  server.machine.trace?.step(value, 'bitmap.readField', { field: operation, number });
  reply.integer(number);
}

/** Returns whether the field changed, or null if the write was refused. */
function put({ reply, server }: Call, value: RawValue, operation: Operation): boolean | null {
  const { action, signed, offset, width, operand, overflow } = operation;
  const from = readField(value.sds.view(), operation);
  // An unsigned field takes a negative value for a very large one.
  const wanted = action === 'incrby' ? from + operand : signed ? operand : BigInt.asUintN(64, operand);
  // Redis finds the room up to the field's maximum in 64 bits. If that overflows, far too small passes for too large.
  const max = (1n << BigInt(width - 1)) - 1n;
  const misjudged = action === 'set' && overflow === 'sat' && width < 64 && max - wanted > INT64_MAX;
  const to = misjudged ? max : fitField(operation, wanted, overflow);
  const byte = byteOf(offset);
  if (to !== null) writeField(value.sds.edit(byte, byteOf(offset + width - 1) - byte + 1), operation, to);
  noteString(value, 'bitmap', byte);
  server.machine.trace?.step(value, 'bitmap.writeField', { field: operation, from, wanted, to });
  if (to === null) reply.nil();
  else reply.integer(action === 'set' ? from : to);
  return to === null ? null : to !== from;
}

function bitfield(call: Call, mayWrite: boolean): void {
  const { args, db, reply } = call;
  const operations = readOperations(call);
  const lastWritten = operations.reduce(
    (last, { action, offset, width }) => (action === 'get' ? last : Math.max(last, offset + width - 1)),
    -1,
  );
  reply.array(operations.length);
  if (lastWritten < 0) {
    const value = readBitmap(call);
    return operations.forEach((operation) => get(call, value, operation));
  }
  if (!mayWrite) throw error('BITFIELD_RO only supports the GET subcommand');

  const { value, grown } = editBitmap(call, lastWritten);
  const { countsIdleBitWrites } = call.server.machine.profile.traits;
  let changes = 0;
  for (const operation of operations) {
    if (operation.action === 'get') {
      get(call, value, operation);
      continue;
    }
    const changed = put(call, value, operation);
    if (countsIdleBitWrites || (changed !== null && (changed || grown))) changes++;
  }
  if (changes > 0) db.changed(args[1]!, '$', 'setbit', changes);
}

export const bitfieldCommands: Handlers = {
  bitfield: (call) => bitfield(call, true),
  bitfield_ro: (call) => bitfield(call, false),
};
