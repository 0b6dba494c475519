/** A string as bits, a byte to a box. A `BITOP` sets its sources above the result, as a sum is written. */
import { binary, hex } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Cell,
  centred,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Point,
} from '../../kit/drawing/shapes';
import type { BitmapFrame } from '../../../world/api';
import { aligned, heading, overview, PADDING, panel } from './pieces';
import { bitmapText } from './text';

type Text = (typeof bitmapText)['en'];

const BIT = 10.4;
const BYTE = 8 * BIT + 2;
const PITCH = BYTE + 5;
const STRIP = 22;
/** A byte's number above it, and a note on its bits below. */
const ROW = { above: 14, height: 56 };
const TOP = 22;
const NAME = 72;

/** A byte that a short source lacks is null. */
function byteItem(id: string, [x, y]: Point, index: number, byte: number | null, text: Text): Item {
  const bits = Array.from(binary(byte ?? 0, 8), Number);
  const set = bits.flatMap((bit, place) => (bit ? [place] : []));
  const patch = (place: number): Cell => ({
    x: 1.5 + place * BIT,
    y: 2,
    width: BIT - 1,
    height: STRIP - 4,
    tone: 'structure',
    look: 'patch',
  });
  return {
    id,
    x,
    y,
    width: BYTE,
    height: STRIP,
    cells: [
      { x: 0, y: 0, width: BYTE, height: STRIP, tone: byte === null ? 'empty' : 'plain' },
      ...set.map(patch),
    ],
    labels: bits.map((bit, place) =>
      centred(
        1 + (place + 0.5) * BIT,
        STRIP / 2,
        `${bit}`,
        bit ? 'strong' : 'code',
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

/** The step's span as a bar under its bits, its one bit as a box, and a note under whichever there is. */
function markItems(frame: BitmapFrame, placeOf: (index: number) => Point, right: number, text: Text): Item[] {
  const { span, bit, field, bytes, page } = frame;
  const items: Item[] = [];
  const note = ([x, y]: Point, words: string, tone: Item['mark']): Item => {
    const width = textWidth(words, 'strong');
    const item = caption('note', clamp(x, PADDING, right - width), y + STRIP + 4, [
      { text: words, font: 'strong', tone },
    ]);
    return { ...item, height: 12, data: { kind: 'note' } };
  };
  const bitPlace = (offset: number): Point => {
    const [x, y] = placeOf(Math.floor(offset / 8));
    return [x + 1 + (offset % 8) * BIT, y];
  };
  const [first, last] = [page.offset * 8, (page.offset + page.size) * 8 - 1];
  const [from, to] = span ? [Math.max(span.from, first), Math.min(span.to, last)] : [0, -1];
  for (let start = from; start <= to; start += 8 - (start % 8)) {
    const [x, y] = bitPlace(start);
    const size = { width: (Math.min(to - start, 7 - (start % 8)) + 1) * BIT, height: 3 };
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
  if (field && from <= to) items.push(note(bitPlace(from), `${field.type} = ${field.value}`, span!.mark));
  if (bit && bit.offset >= first && bit.offset <= last) {
    const { offset, mark } = bit;
    const [x, y] = bitPlace(offset);
    const value = binary(bytes[Math.floor(offset / 8) - page.offset]!, 8)[offset % 8]!;
    const rect = { x: x - 1, y: y - 1, width: BIT + 2, height: STRIP + 2 };
    items.push(
      {
        ...box('bit', rect, mark, [[{ text: value, font: 'strong', tone: mark }]]),
        mark,
        unbadged: true,
        data: { kind: 'bit', offset, value },
      },
      note([x + BIT / 2 - textWidth(text.offset(offset), 'strong') / 2, y], text.offset(offset), mark),
    );
  }
  return items;
}

function plainItems(frame: BitmapFrame, { width }: Options, text: Text): Item[] {
  const { bytes, page, census } = frame;
  const columns = Math.min(bytes.length, width >= 8 * PITCH + 2 * PADDING ? 8 : 4);
  const placeOf = (index: number): Point => [
    PADDING + ((index - page.offset) % columns) * PITCH,
    TOP + ROW.above + Math.floor((index - page.offset) / columns) * ROW.height,
  ];
  const inner = columns * PITCH - (PITCH - BYTE);
  const bottom = TOP + Math.ceil(bytes.length / Math.max(1, columns)) * ROW.height;
  const whole = { x: PADDING, y: bottom + 3, width: inner, height: 14 };
  return [
    ...bytes.flatMap((byte, i) => {
      const index = page.offset + i;
      return [
        byteName(placeOf(index), index, text),
        byteItem(`byte:${index}`, placeOf(index), index, byte, text),
      ];
    }),
    ...markItems(frame, placeOf, PADDING + Math.max(inner, 2 * BYTE), text),
    ...(page.size < page.total
      ? overview(census?.slices ?? [], page, whole, census ? text.overview : text.uncounted)
      : []),
    // Keeps the notes' line free, so that the panel holds still from step to step.
    { id: 'floor', x: PADDING, y: bottom - 3, width: 0, height: 0, cells: [], labels: [] },
  ];
}

function operationItems({ bytes, page, operation }: BitmapFrame, { width }: Options, text: Text): Item[] {
  const { operator, sources, omitted } = operation!;
  const left = PADDING + NAME + 36;
  const columns = Math.min(bytes.length, Math.max(4, Math.floor((width - left - PADDING) / PITCH)));
  const row = (id: string, y: number, name: string, sign: string, own: number[]): Item[] => [
    {
      id: `${id}:name`,
      x: PADDING,
      y,
      width: left - PADDING - 6,
      height: STRIP,
      cells: [],
      labels: [
        aligned('start', 0, STRIP / 2, { text: sign, font: 'strong', tone: 'visited' }),
        aligned('end', left - PADDING - 8, STRIP / 2, { text: cut(name, NAME, 'code'), font: 'code' }),
      ],
      title: name,
    },
    ...Array.from({ length: columns }, (_, i) =>
      byteItem(`${id}:${page.offset + i}`, [left + i * PITCH, y], page.offset + i, own[i] ?? null, text),
    ),
  ];
  const top = TOP + ROW.above;
  const rule = top + sources.length * (STRIP + 5) + (omitted > 0 ? 16 : 0);
  const line = { width: left - PADDING + columns * PITCH - (PITCH - BYTE), height: 1.5 };
  return [
    ...Array.from({ length: columns }, (_, i) => byteName([left + i * PITCH, top], page.offset + i, text)),
    ...sources.flatMap(({ key, bytes: own }, i) =>
      row(`source${i}`, top + i * (STRIP + 5), key, i > 0 || operator === 'NOT' ? operator : '', own),
    ),
    ...(omitted > 0
      ? [caption('omitted', left, rule - 18, [{ text: text.moreSources(omitted), font: 'note' }])]
      : []),
    {
      id: 'rule',
      x: PADDING,
      y: rule,
      ...line,
      cells: [{ x: 0, y: 0, ...line, tone: 'plain', look: 'bar' }],
      labels: [],
    },
    ...row('byte', rule + 7, text.result, '=', bytes),
  ];
}

export function layoutBitmap(frame: BitmapFrame, options: Options): Drawing {
  const text = bitmapText[options.language];
  const { census, page } = frame;
  const items = [
    heading('title', 0, text.name, text.size(page.total), census !== null && text.ones(census.ones)),
    ...(frame.operation ? operationItems : plainItems)(frame, options, text),
  ];
  const { width, height } = enclose(items, []);
  const rect = { x: 0, y: 0, width: width + PADDING, height: height + 6 };
  return enclose([panel('block', rect, { kind: 'bitmap', ones: census?.ones }), ...items], []);
}
