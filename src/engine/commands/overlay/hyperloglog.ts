import { type Bytes, foldCase } from '../../data/bytes';
import { COST } from '../../machine/cpu';
import { bytesOf } from '../../overlays/bits';
import { estimate, histogramOf, probe } from '../../overlays/hll-estimate';
import { REGISTERS, emptySparse, hasHeader, isSparse, opcodes, unpack } from '../../overlays/hll-format';
import { CORRUPT, HyperLogLog } from '../../overlays/hyperloglog';
import { noteString } from '../../overlays/readings';
import { Tallies } from '../../overlays/tally';
import { ReplyError } from '../../protocol/error';
import type { Call, Handlers } from '../../server/call';
import type { RawValue, StringValue } from '../../values/string';
import { error } from '../arguments';
import { selfTest } from './hll-self-test';
import { editable, rawString } from './strings';

const NOT_HLL = new ReplyError('WRONGTYPE Key is not a valid HyperLogLog string value.');
/** The rest of a long `PFADD` is more of the same. */
const TRACED_ELEMENTS = 8;
/** Reading every register once. */
const SWEEP_COST = REGISTERS * COST.byte * 4;

function checked(value: StringValue | null): StringValue | null {
  if (value && !hasHeader(bytesOf(value))) throw NOT_HLL;
  return value;
}

function create(call: Call, key: Bytes): RawValue {
  const value = rawString(call, emptySparse());
  Tallies.of(call.server.machine).start(value);
  return call.db.add(key, value);
}

function open(call: Call, key: Bytes, value: StringValue): HyperLogLog {
  const { machine, config } = call.server;
  const raw = editable(call, key, value);
  noteString(raw, 'hyperloglog');
  return new HyperLogLog(machine, raw, config.values['hll-sparse-max-bytes']);
}

/** Runs an edit so that the true count and the diagram's window follow it. */
function edit<T>(call: Call, { value }: HyperLogLog, work: () => T, merged: StringValue[] = []): T {
  const result = Tallies.of(call.server.machine).follow(value, merged, work);
  noteString(value, 'hyperloglog');
  return result;
}

/** The highest of each register among the keys, which is what one HyperLogLog of all their elements would hold. */
function union({ args, db, server }: Call): { registers: Uint8Array; values: StringValue[] } {
  const registers = new Uint8Array(REGISTERS);
  const values = args.slice(1).flatMap((key) => {
    const value = checked(db.read(key, 'string'));
    if (!value) return [];
    const own = unpack(bytesOf(value));
    if (!own) throw CORRUPT;
    for (let index = 0; index < REGISTERS; index++)
      registers[index] = Math.max(registers[index]!, own[index]!);
    server.machine.cpu.charge(SWEEP_COST);
    return value;
  });
  return { registers, values };
}

function count({ server }: Call, registers: Uint8Array, values: StringValue[]): bigint {
  const { machine } = server;
  const histogram = histogramOf(registers);
  const result = estimate(histogram);
  machine.cpu.charge(SWEEP_COST);
  if (values[0] && machine.trace) {
    const truth = Tallies.of(machine).count(values);
    const vars = { keys: values.length, empty: histogram[0]!, estimate: result, truth };
    machine.trace.step(values[0], 'hll.estimate', vars, registers);
  }
  return BigInt.asIntN(64, BigInt(result));
}

function add(call: Call): void {
  const { args, db, reply, server } = call;
  const { machine } = server;
  const [key, elements] = [args[1]!, args.slice(2)];
  const old = checked(db.edit(key, 'string'));
  const hll = open(call, key, old ?? create(call, key));
  const { value } = hll;
  let changes = old ? 0 : 1;
  let last: number | undefined;
  Tallies.of(machine).follow(value, [], (note) => {
    let raised = 0;
    elements.forEach((element, position) => {
      const hashed = probe(element);
      const { index, count } = hashed;
      const told = position < TRACED_ELEMENTS ? hashed : undefined;
      note(hashed.hash);
      machine.cpu.charge(COST.packedEntry + element.length * COST.byte);
      if (told) machine.trace?.step(value, 'hll.hash', { element, index, count }, told);
      last = index;
      if (!hll.raise(index, count, told)) return;
      changes++;
      if (!told) raised++;
    });
    if (changes > 0) hll.cached = null;
    const rest = elements.length - TRACED_ELEMENTS;
    if (rest > 0) machine.trace?.step(value, 'hll.rest', { elements: rest, raised });
  });
  noteString(value, 'hyperloglog', last);
  if (changes > 0) db.changed(key, '$', 'pfadd', changes);
  reply.integer(Number(changes > 0));
}

function countOne(call: Call): void {
  const { args, db, reply, server } = call;
  const key = args[1]!;
  const value = checked(db.read(key, 'string'));
  if (!value) return reply.integer(0);
  const hll = open(call, key, value);
  const { cached } = hll;
  if (cached !== null) {
    server.machine.trace?.step(hll.value, 'hll.cached', { estimate: Number(cached) });
    return reply.integer(cached);
  }
  const registers = unpack(hll.data);
  if (!registers) throw CORRUPT;
  const result = count(call, registers, [hll.value]);
  edit(call, hll, () => (hll.cached = result));
  // The cache is part of the value, so this read is a change, though one with no event.
  server.events.dirty++;
  server.events.modified(db.id, key);
  reply.integer(result);
}

function merge(call: Call): void {
  const { args, db, reply, server } = call;
  const key = args[1]!;
  const { registers, values } = union(call);
  const hll = open(call, key, db.edit(key, 'string') ?? create(call, key));
  const raiseAll = (): void => {
    if (hll.sparse && values.some((value) => !isSparse(bytesOf(value)))) hll.promote('merge');
    let raised = 0;
    registers.forEach((register, index) => {
      if (register > 0 && hll.raise(index, register)) raised++;
    });
    hll.cached = null;
    server.machine.trace?.step(hll.value, 'hll.merge', { keys: values.length, raised });
  };
  edit(call, hll, raiseAll, values);
  db.changed(key, '$', 'pfadd');
  reply.ok();
}

function debug(call: Call): void {
  const { args, db, reply, server } = call;
  const value = checked(db.edit(args[2]!, 'string'));
  if (!value) throw error('The specified key does not exist');
  const hll = open(call, args[2]!, value);
  const makeDense = (): boolean => {
    if (!hll.sparse) return false;
    edit(call, hll, () => hll.promote('debug'));
    server.events.dirty++;
    return true;
  };
  switch (foldCase(args[1]!)) {
    case 'encoding':
      return reply.status(hll.sparse ? 'sparse' : 'dense');
    case 'todense':
      return reply.integer(Number(makeDense()));
    case 'getreg':
      makeDense();
      reply.array(REGISTERS);
      return unpack(hll.data)!.forEach((register) => reply.integer(register));
    case 'decode': {
      if (!hll.sparse) throw error('HLL encoding is not sparse');
      const runs = Array.from(opcodes(hll.data), ({ name, value, span }) =>
        name === 'VAL' ? `v:${value},${span}` : `${name === 'ZERO' ? 'z' : 'Z'}:${span}`,
      );
      return reply.bulk(runs.join(' '));
    }
    default:
      throw error(`Unknown PFDEBUG subcommand '${args[1]!}'`);
  }
}

export const hyperLogLogCommands: Handlers = {
  pfadd: add,
  pfcount: (call) => {
    if (call.args.length === 2) return countOne(call);
    const { registers, values } = union(call);
    call.reply.integer(count(call, registers, values));
  },
  pfmerge: merge,
  pfdebug: debug,
  pfselftest: selfTest,
};
