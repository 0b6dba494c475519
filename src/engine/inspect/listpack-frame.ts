import { fromArray } from '../data/bytes';
import { label } from '../data/display';
import type { Address } from '../machine/heap';
import type { StepEvent } from '../steps';
import type { PackedFormat } from '../structures/packed';
import type { ByteField, ByteRun, ListpackFrame, Mark } from './frames';
import { type Lens, between, block, dataField, indexes, pageOf, run, uniqueIds, unusedField } from './lens';

const WINDOW_ENTRIES = 16;
/** More than a label shows, so that a long entry is not read whole. */
const LABEL_SOURCE_BYTES = 64;

/** What the entries mean, in turn. */
export type Roles =
  | readonly ['item' | 'member']
  | readonly ['field', 'value']
  | readonly ['field', 'value', 'deadline']
  | readonly ['member', 'score'];

/** Where each entry starts. A hole's bytes mean nothing yet, so it is stepped over by its size. */
export function entryOffsets(
  format: PackedFormat,
  data: Uint8Array,
  hole?: { offset: number; size: number },
): number[] {
  const offsets: number[] = [];
  for (
    let at = format.headerBytes;
    at < data.length - 1;
    at += at === hole?.offset ? hole.size : format.entrySize(data, at)
  ) {
    offsets.push(at);
  }
  return offsets;
}

export function entryLabel(format: PackedFormat, data: Uint8Array, at: number): string {
  if (!format.encodingAt(data, at).startsWith('str')) return format.readText(data, at);
  return label(fromArray(format.runsAt(data, at).data.subarray(0, LABEL_SOURCE_BYTES)));
}

/** What a step says about the entry at `offset`, which is the `index`th of groups of `stride`. */
export function entryMark(
  event: StepEvent | undefined,
  offset: number,
  index: number,
  stride: number,
): Mark | undefined {
  const leads = index % stride === 0;
  switch (event?.kind) {
    case 'listpack.pass':
    case 'listpack.found':
      return offset === event.vars.offset
        ? 'current'
        : leads && offset < event.vars.offset
          ? 'visited'
          : undefined;
    case 'listpack.absent':
      return leads ? 'visited' : undefined;
    case 'listpack.place':
      return offset === event.vars.offset
        ? 'current'
        : !leads && offset < event.vars.offset
          ? 'visited'
          : undefined;
    case 'listpack.open':
    case 'listpack.write':
    case 'listpack.overwrite':
      return offset === event.vars.offset ? 'new' : undefined;
    case 'listpack.remove':
      return offset >= event.vars.offset && offset < event.vars.offset + event.vars.size
        ? 'removed'
        : undefined;
    case 'prevlen.update':
    case 'prevlen.absorb':
      return offset === event.vars.offset ? 'current' : undefined;
    case 'prevlen.overflow':
      return offset === event.vars.offset
        ? 'current'
        : offset >= event.vars.start && offset < event.vars.offset
          ? 'visited'
          : undefined;
    case 'prevlen.cascade':
      return offset >= event.vars.offset && offset < event.vars.offset + event.vars.size ? 'new' : undefined;
    case 'walk.pair':
    case 'walk.item': {
      const { start, offset: here } = event.vars;
      if (offset === here) return 'current';
      return leads && offset >= Math.min(start, here) && offset <= Math.max(start, here)
        ? 'visited'
        : undefined;
    }
    case 'quicklist.locate':
      return index === event.vars.position ? 'current' : undefined;
    case 'convert.move': {
      const position = Math.floor(index / stride) + 1;
      return position === event.vars.position
        ? 'current'
        : position < event.vars.position
          ? 'visited'
          : undefined;
    }
    case 'convert.rest':
      return 'visited';
    default:
      return undefined;
  }
}

/** The index of the entry that a step is about. */
export function focusedEntry(
  event: StepEvent | undefined,
  offsets: readonly number[],
  stride: number,
): number | undefined {
  if (event?.kind === 'convert.move') return (event.vars.position - 1) * stride;
  if (event?.kind === 'quicklist.locate') return event.vars.position;
  if (event?.kind === 'listpack.absent') return offsets.length;
  if (!event || !/^(listpack|prevlen|walk)\./.test(event.kind) || !('offset' in event.vars)) return undefined;
  const { offset } = event.vars;
  const index = offsets.findIndex((at) => at >= offset);
  return index < 0 ? offsets.length : index;
}

function entryField(
  format: PackedFormat,
  data: Uint8Array,
  offset: number,
): Pick<ByteField, 'offset' | 'size' | 'text' | 'runs' | 'encoding'> {
  const runs = Object.entries(format.runsAt(data, offset)) as [ByteRun['role'], Uint8Array][];
  return {
    offset,
    size: format.entrySize(data, offset),
    text: entryLabel(format, data, offset),
    encoding: format.encodingAt(data, offset),
    runs: runs.filter(([, part]) => part.length > 0).map(([role, part]) => run(role, part)),
  };
}

function headerFields({ header }: PackedFormat, data: Uint8Array): ByteField[] {
  let at = 0;
  return (Object.entries(header) as [ByteField['role'], number][]).map(([role, width]) => {
    const number = data.subarray(at, (at += width));
    return dataField(
      role,
      at - width,
      number,
      number.reduceRight((value, byte) => value * 256 + byte, 0),
    );
  });
}

export function listpackFrame(
  format: PackedFormat,
  data: Uint8Array,
  address: Address,
  roles: Roles,
  { heap, event, offset }: Lens,
): ListpackFrame {
  const hole = event?.kind === 'listpack.open' ? event.vars : undefined;
  const offsets = entryOffsets(format, data, hole);
  const stride = roles.length;
  const focused = focusedEntry(event, offsets, stride);
  const page = pageOf(offsets.length, WINDOW_ENTRIES, focused, offset);
  // Between the two inserts of a pair, the entries beyond it are one place out.
  const halfPairAt = offsets.length % stride === 0 ? Infinity : (focused ?? Infinity);
  const idOf = uniqueIds();

  const entries = indexes(page).map((index): ByteField => {
    const at = offsets[index]!;
    const place = index > halfPairAt ? index + 1 : index;
    const mark = entryMark(event, at, place, stride);
    if (at === hole?.offset) return { ...unusedField('hole', at, hole.size), mark };
    const role = roles[place % stride]!;
    // A value keeps its identity when it changes, since it is named after its field.
    const name = entryLabel(format, data, offsets[index - (place % stride)]!);
    return { ...entryField(format, data, at), id: idOf(`${role}:${name}`), role, index, mark };
  });

  const count = offsets.length - (hole ? 1 : 0);
  return {
    part: format.name,
    block: block(heap, address, data.length),
    count,
    fields: [
      ...headerFields(format, data),
      ...between(page, entries),
      dataField('end', data.length - 1, data.subarray(-1), ''),
    ],
    page,
  };
}
