import { label } from '../../data/display';
import { bytesOf } from '../../overlays/bits';
import { type Probe, estimate, histogramOf } from '../../overlays/hll-estimate';
import { REGISTERS, STALE, STALE_AT, isSparse, opcodes, unpack } from '../../overlays/hll-format';
import { Tallies } from '../../overlays/tally';
import type { Server } from '../../server/server';
import type { StringValue } from '../../values/string';
import type { Mark } from '../frames';
import { type Focus, pageOf } from '../lens';
import type { HyperLogLogFrame, OpcodeFrame } from './frames';

const WINDOW_REGISTERS = 16;
const WINDOW_OPCODES = 5;
const SLICES = 128;

const PROBE_MARKS: Partial<Record<Focus['event']['kind'], Mark>> = {
  'hll.hash': 'visited',
  'hll.seek': 'current',
  'hll.keep': 'current',
  'hll.raise': 'new',
};

function probeFrame({ element, hash, index, count }: Probe, mark: Mark): HyperLogLogFrame['probe'] {
  const bits = [hash.high, hash.low].map((half) => (half >>> 0).toString(2).padStart(32, '0')).join('');
  return { element: label(element), bits, index, count, mark };
}

/** Around the opcode that covers a register. */
function opcodeWindow(data: Uint8Array, index: number, mark?: Mark): HyperLogLogFrame['opcodes'] {
  const all = [...opcodes(data)];
  const centre = all.findLastIndex(({ first }) => first <= index);
  const { offset, size } = pageOf(all.length, WINDOW_OPCODES, undefined, centre - (WINDOW_OPCODES >> 1));
  const shown = all
    .slice(offset, offset + size)
    .map(({ name, at, size, first, span, value }, i): OpcodeFrame => ({
      name,
      bytes: [...data.subarray(at, at + size)],
      first,
      span,
      value,
      mark: offset + i === centre ? mark : undefined,
    }));
  return { before: offset, shown, after: all.length - offset - size };
}

function slicesOf(registers: Uint8Array): number[] {
  const each = REGISTERS / SLICES;
  const slices = new Array<number>(SLICES).fill(0);
  for (let index = 0; index < REGISTERS; index++)
    if (registers[index]) slices[Math.floor(index / each)]! += 1 / each;
  return slices;
}

/** `position` is the register last used. */
export function hyperLogLogFrame(
  server: Server,
  value: StringValue,
  position: number,
  focus?: Focus,
  offset?: number,
): HyperLogLogFrame {
  const data = bytesOf(value);
  const event = focus?.event;
  const union = event?.kind === 'hll.estimate' && event.vars.keys > 1 ? event.vars : undefined;
  const unpacked = union ? (focus!.node as Uint8Array) : unpack(data);
  const registers = unpacked ?? new Uint8Array(REGISTERS);
  const histogram = histogramOf(registers);
  const mark = event && PROBE_MARKS[event.kind];
  const probe = mark && probeFrame(focus.node as Probe, mark);
  const centre = probe ? probe.index : offset === undefined ? position : undefined;
  const page = pageOf(REGISTERS, WINDOW_REGISTERS, centre, offset);
  const tallies = Tallies.of(server.machine);
  const onItsWay = event?.kind === 'hll.hash' || event?.kind === 'hll.seek';
  const encoding = union ? 'union' : isSparse(data) ? 'sparse' : 'dense';
  return {
    part: 'overlay',
    overlay: 'hyperloglog',
    step: event?.kind,
    encoding,
    length: data.length,
    sparseLimit: server.config.values['hll-sparse-max-bytes'],
    registers: [...registers.subarray(page.offset, page.offset + page.size)],
    slices: slicesOf(registers),
    histogram: histogram.slice(0, histogram.findLastIndex((count) => count > 0) + 1),
    opcodes:
      encoding === 'sparse' && unpacked
        ? opcodeWindow(data, centre ?? page.offset + (page.size >> 1), mark === 'visited' ? undefined : mark)
        : undefined,
    probe,
    estimate: unpacked && estimate(histogram),
    cached: !union && !(data[STALE_AT]! & STALE),
    truth: union ? union.truth : onItsWay ? tallies.countBefore(value) : tallies.count([value]),
    counting: event?.kind === 'hll.estimate' || event?.kind === 'hll.cached',
    page,
  };
}
