/** A string as bits, a byte to a box. A `BITOP` sets its sources above the result, as a sum is written. */
import { binary, hex } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Cell,
  centred,
  clamp,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Item,
  type Options,
  type Point,
} from '../../kit/drawing/shapes';
import { isUpright } from '../../kit/drawing/upright';
import type { BitmapFrame } from '../../../world/api';
import { aligned, overview } from './pieces';
import { bitmapText } from './text';

type Text = (typeof bitmapText)['en'];

/** The widths of a bit and a byte, and the step from byte to byte. */
interface Grid {
  bit: number;
  byte: number;
  pitch: number;
  text: Text;
}

const COLUMNS = 4;
const STRIP = 22;
/** A byte's number stands above it. */
const ROW = { above: 14, height: 43 };
const TOP = HEADLINE_HEIGHT;
const NAME = 72;

/** A byte that a short source lacks is null. */
function byteItem(id: string, [x, y]: Point, index: number, byte: number | null, grid: Grid): Item {
  const { text } = grid;
  const bits = Array.from(binary(byte ?? 0, 8), Number);
  const set = bits.flatMap((bit, place) => (bit ? [place] : []));
  const patch = (place: number): Cell => ({
    x: 1.5 + place * grid.bit,
    y: 2,
    width: grid.bit - 1,
    height: STRIP - 4,
    tone: 'structure',
  });
  return {
    id,
    x,
    y,
    width: grid.byte,
    height: STRIP,
    cells: [
      { x: 0, y: 0, width: grid.byte, height: STRIP, tone: byte === null ? 'empty' : 'plain' },
      ...set.map(patch),
    ],
    labels: bits.map((bit, place) =>
      centred(
        1 + (place + 0.5) * grid.bit,
        STRIP / 2,
        `${bit}`,
        bit ? (grid.bit > 14 ? 'large' : 'strong') : 'code',
        bit ? 'structure' : 'muted',
      ),
    ),
    tip: {
      heading: text.byte(index),
      rows: [
        { code: bits.join(''), meaning: text.offsets(index * 8) },
        { code: `0x${hex(byte ?? 0)}`, meaning: text.setAt(set.map((place) => index * 8 + place)) },
      ],
    },
    data: { kind: id.startsWith('byte') ? 'byte' : 'operand', index, bits: bits.join('') },
  };
}

function byteName([x, y]: Point, index: number, text: Text): Item {
  return caption(`name:${index}`, x + 1, y - ROW.above - 1, [{ text: text.byte(index), font: 'note' }]);
}

/** The step's span as a bar under its bits, and its one bit as a box. */
function markItems(frame: BitmapFrame, placeOf: (index: number) => Point, grid: Grid): Item[] {
  const { span, bit, bytes, page } = frame;
  const items: Item[] = [];
  const bitPlace = (offset: number): Point => {
    const [x, y] = placeOf(Math.floor(offset / 8));
    return [x + 1 + (offset % 8) * grid.bit, y];
  };
  const [first, last] = [page.offset * 8, (page.offset + page.size) * 8 - 1];
  const [from, to] = span ? [Math.max(span.from, first), Math.min(span.to, last)] : [0, -1];
  for (let start = from; start <= to; start += 8 - (start % 8)) {
    const [x, y] = bitPlace(start);
    const size = { width: (Math.min(to - start, 7 - (start % 8)) + 1) * grid.bit, height: 3 };
    const cells: Cell[] = [{ x: 0, y: 0, ...size, tone: span!.mark, look: 'bar' }];
    items.push({
      id: `span:${start}`,
      x,
      y: y + STRIP + 1,
      ...size,
      cells,
      labels: [],
      mark: span!.mark,
      data: { kind: 'span' },
    });
  }
  if (bit && bit.offset >= first && bit.offset <= last) {
    const { offset, mark } = bit;
    const [x, y] = bitPlace(offset);
    const value = binary(bytes[Math.floor(offset / 8) - page.offset]!, 8)[offset % 8]!;
    const rect = { x, y: y - 1, width: grid.bit, height: STRIP + 2 };
    items.push({
      ...box('bit', rect, mark, [[{ text: value, font: grid.bit > 14 ? 'large' : 'strong', tone: mark }]]),
      mark,
      unbadged: true,
      data: { kind: 'bit', offset, value },
    });
  }
  return items;
}

function plainItems(frame: BitmapFrame, grid: Grid): Item[] {
  const { bytes, page, census } = frame;
  const { text } = grid;
  const numbered = page.total <= 2 * COLUMNS && grid.bit > 14;
  const rowHeight = ROW.height + (numbered ? 14 : 0);
  const placeOf = (index: number): Point => [
    ((index - page.offset) % COLUMNS) * grid.pitch,
    TOP + ROW.above + Math.floor((index - page.offset) / COLUMNS) * rowHeight,
  ];
  const bottom = TOP + Math.ceil(bytes.length / COLUMNS) * rowHeight;
  const shown = caption('shown', 0, bottom + 4, [{ text: text.shown(page.size, page.total), font: 'note' }]);
  const x = shown.width + 8;
  const whole = { x, y: bottom + 4, width: (COLUMNS - 1) * grid.pitch + grid.byte - x, height: 14 };
  return [
    ...bytes.flatMap((byte, i) => {
      const index = page.offset + i;
      const item = byteItem(`byte:${index}`, placeOf(index), index, byte, grid);
      // The marked bit has a box, and a digit, of its own.
      const labels = item.labels.filter((_, place) => index * 8 + place !== frame.bit?.offset);
      const offsets = Array.from(binary(byte, 8)).flatMap((bit, place) => {
        const offset = index * 8 + place;
        const named = numbered && (bit === '1' || offset === frame.bit?.offset);
        return named
          ? centred(1 + (place + 0.5) * grid.bit, STRIP + 12, `${offset}`, 'small', 'structure')
          : [];
      });
      return [byteName(placeOf(index), index, text), { ...item, labels: [...labels, ...offsets] }];
    }),
    ...markItems(frame, placeOf, grid),
    ...(page.size < page.total
      ? [shown, ...overview(census?.slices ?? [], page, whole, census ? text.overview : text.uncounted)]
      : []),
  ];
}

function operationItems({ bytes, page, operation }: BitmapFrame, width: number, grid: Grid): Item[] {
  const { text } = grid;
  const { operator, sources, omitted } = operation!;
  const left = NAME + 36;
  const columns = Math.min(bytes.length, Math.floor((width - left + 5) / grid.pitch));
  const row = (id: string, y: number, name: string, sign: string, own: number[]): Item[] => [
    {
      id: `${id}:name`,
      x: 0,
      y,
      width: left - 6,
      height: STRIP,
      cells: [],
      labels: [
        aligned('start', 0, STRIP / 2, { text: sign, font: 'strong', tone: 'visited' }),
        aligned('end', left - 8, STRIP / 2, { text: cut(name, NAME, 'code'), font: 'code' }),
      ],
      title: name,
    },
    ...Array.from({ length: columns }, (_, i) =>
      byteItem(`${id}:${page.offset + i}`, [left + i * grid.pitch, y], page.offset + i, own[i] ?? null, grid),
    ),
  ];
  const top = TOP + ROW.above;
  const rule = top + sources.length * (STRIP + 5) + (omitted > 0 ? 16 : 0);
  const line = { width: left + columns * grid.pitch - (grid.pitch - grid.byte), height: 1.5 };
  return [
    ...Array.from({ length: columns }, (_, i) =>
      byteName([left + i * grid.pitch, top], page.offset + i, text),
    ),
    ...sources.flatMap(({ key, bytes: own }, i) =>
      row(`source${i}`, top + i * (STRIP + 5), key, i > 0 || operator === 'NOT' ? operator : '', own),
    ),
    ...(omitted > 0
      ? [caption('omitted', left, rule - 18, [{ text: text.moreSources(omitted), font: 'note' }])]
      : []),
    {
      id: 'rule',
      x: 0,
      y: rule,
      ...line,
      cells: [{ x: 0, y: 0, ...line, tone: 'plain', look: 'bar' }],
      labels: [],
    },
    ...row('byte', rule + 7, text.result, '=', bytes),
    ...(columns < page.total
      ? [caption('shown', left, rule + STRIP + 12, [{ text: text.shown(columns, page.total), font: 'note' }])]
      : []),
  ];
}

function headlineOf(
  { step, bit, span, field, operation, census, bytes, page }: BitmapFrame,
  { says }: Text,
): string {
  if (operation) return says.combines(operation.operator);
  if (field) return `${field.type} = ${field.value}`;
  if (step === 'bitmap.extend') return says.grows(page.total);
  if (step === 'bitmap.count' && span) return says.counts(span.from, span.to);
  if (!bit) return census ? says.ones(census.ones, page.total) : says.size(page.total);
  if (step === 'bitmap.locate') return says.locate(bit.offset);
  // Beyond the string, every bit reads as 0.
  const value = Number(binary(bytes[Math.floor(bit.offset / 8) - page.offset] ?? 0, 8)[bit.offset % 8]);
  return (bit.mark === 'new' ? says.becomes : says.holds)(bit.offset, value);
}

export function layoutBitmap(frame: BitmapFrame, options: Options): Drawing {
  const text = bitmapText[options.language];
  const width = clamp(options.width, isUpright(options) ? 356 : 500, 640);
  const pitch = frame.operation
    ? Math.max(88, (width - NAME - 32) / Math.max(COLUMNS, frame.bytes.length))
    : (width + 4) / COLUMNS;
  const grid = { bit: (pitch - 8) / 8, byte: pitch - 6, pitch, text };
  const title = headline(headlineOf(frame, text), width);
  const items = frame.operation ? operationItems(frame, width, grid) : plainItems(frame, grid);
  // The floor is fixed, so that the picture holds still when a step underlines some bits.
  const floor =
    TOP + Math.ceil(frame.bytes.length / COLUMNS) * ROW.height + (frame.page.total <= 2 * COLUMNS ? 28 : 0);
  return enclose([{ ...title, data: { ...title.data, ones: frame.census?.ones } }, ...items], [], {
    height: floor,
  });
}
