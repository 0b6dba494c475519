import { type Bytes, bytes, toArray } from '../data/bytes';
import { show } from '../data/display';
import { writeInteger } from '../data/little-endian';
import { EMBSTR_OVERHEAD, IntValue, RawValue, SharedInteger, type StringValue } from '../values/string';
import { OBJECT_BYTES } from '../values/value';
import type { ByteField, Housing, IntFrame, SdsFrame } from './frames';
import { type Lens, RUN_BYTES, between, block, dataField, pageOf, unusedField } from './lens';

const WINDOW_BYTES = 72;

/** By the header's size. `flags` names the type, and `width` is that of `len` and `alloc`. */
const HEADERS = {
  1: { name: 'sdshdr5', flags: 0, width: 0 },
  3: { name: 'sdshdr8', flags: 1, width: 1 },
  5: { name: 'sdshdr16', flags: 2, width: 2 },
  9: { name: 'sdshdr32', flags: 3, width: 4 },
} as const;

function littleEndian(value: number | bigint, width: number): Uint8Array {
  const data = new Uint8Array(width);
  writeInteger(data, 0, width, value);
  return data;
}

function headerFields(size: keyof typeof HEADERS, length: number, capacity: number): ByteField[] {
  const { name, flags, width } = HEADERS[size];
  if (width === 0) return [dataField('flags', 0, Uint8Array.of(length << 3), name)];
  return [
    dataField('len', 0, littleEndian(length, width), length),
    dataField('alloc', width, littleEndian(capacity, width), capacity),
    dataField('flags', 2 * width, Uint8Array.of(flags), name),
  ];
}

/** Cuts the text at the edges of what was just written, and never inside a UTF-8 character. */
function textFields(
  text: Bytes,
  start: number,
  header: number,
  written: readonly [number, number],
): ByteField[] {
  const fields: ByteField[] = [];
  for (let at = 0; at < text.length;) {
    const edge = written.find((offset) => offset > start + at) ?? Infinity;
    let end = Math.min(at + RUN_BYTES, text.length, edge - start);
    const continues = (i: number): boolean => (text.charCodeAt(i) & 0xc0) === 0x80;
    if (end - at === RUN_BYTES) end = [end, end - 1, end - 2, end - 3].find((i) => !continues(i)) ?? end;
    const piece = bytes(text.slice(at, end));
    const isNew = start + at >= written[0] && start + at < written[1];
    fields.push({
      ...dataField('text', header + start + at, toArray(piece), show(piece)),
      id: `text:${start + at}`,
      mark: isNew ? 'new' : undefined,
    });
    at = end;
  }
  return fields;
}

function sdsFrame(value: StringValue, { heap, event, offset }: Lens, housing?: Housing): SdsFrame {
  const { length } = value;
  const sds = value instanceof RawValue ? value.sds : null;
  const header = sds?.header ?? 3;
  // Beside a key, the text's header claims all that the block has left.
  const rounding = housing
    ? housing.fields.reduce((left, { size }) => left - size, heap.sizeAt(value.address))
    : 0;
  const capacity = sds?.capacity ?? length + rounding;
  const write = event?.kind === 'sds.write' ? event.vars : undefined;
  const centre = write?.offset ?? (event?.kind.startsWith('sds.') ? length : undefined);
  const page = pageOf(length, WINDOW_BYTES, centre, offset);
  const written = write ? ([write.offset, write.offset + write.count] as const) : ([0, 0] as const);
  const spare = unusedField('spare', header + length + 1, capacity - length);
  if (event?.kind === 'sds.grow') spare.mark = 'new';
  if (event?.kind === 'sds.fits' || event?.kind === 'sds.full') spare.mark = 'current';

  return {
    part: 'sds',
    block: sds
      ? block(heap, sds.address, header + capacity + 1)
      : block(heap, value.address, housing?.size ?? EMBSTR_OVERHEAD + length),
    embedded: !sds,
    ...(housing && !sds && { afterKey: heap.sizeAt(value.address) - header - capacity - 1 }),
    header: HEADERS[header].name,
    length,
    capacity,
    fields: [
      ...headerFields(header, length, capacity),
      ...between(
        page,
        textFields(value.slice(page.offset, page.offset + page.size), page.offset, header, written),
      ),
      dataField('terminator', header + length, Uint8Array.of(0), ''),
      ...(spare.size > 0 ? [spare] : []),
    ],
    page,
  };
}

export function stringFrame(value: StringValue, lens: Lens, housing?: Housing): IntFrame | SdsFrame {
  if (!(value instanceof IntValue)) return sdsFrame(value, lens, housing);
  return {
    part: 'int',
    value: value.text,
    bytes: [...littleEndian(value.value, OBJECT_BYTES / 2)],
    shared: value instanceof SharedInteger,
    mark: lens.event?.kind === 'int.change' ? 'new' : undefined,
  };
}
