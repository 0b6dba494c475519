/** The arithmetic behind a step, in bits: a hash against the tables' masks, or a scan's cursor counting. */
import type { DictFrame } from '../../../world/api';
import { binary } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  caption,
  type Cell,
  centred,
  type Item,
  type Label,
  type Span,
  spansWidth,
  type Tone,
} from '../../kit/drawing/shapes';
import type { DictText } from './text';

const BIT = 11;
const ROW = 18;

interface BitRow {
  id: string;
  name: string;
  /** What is done with the bits. */
  operator?: string;
  bits: string;
  /** Of the bit that is `place` from the right. */
  tone: (place: number) => Tone | undefined;
  result: string;
  /** Keeps its bits when a line has no room for all. */
  essential: boolean;
}

export interface Working {
  rows: BitRow[];
  note?: string;
}

function hashWorking(key: string, hash: number, sizes: number[], text: DictText): Working {
  const widths = sizes.map(Math.log2);
  const [few, many] = [Math.min(...widths), Math.max(...widths)];
  const toneWithin =
    (width: number): BitRow['tone'] =>
    (place) => {
      if (place >= width) return undefined;
      return place < few ? 'visited' : 'new';
    };
  const masks = sizes.map((size, table): BitRow => ({
    id: `mask${table}`,
    name: sizes.length > 1 ? text.table(table) : `& ${text.mask}`,
    operator: sizes.length > 1 ? '&' : undefined,
    bits: binary(size - 1, many),
    tone: toneWithin(widths[table]!),
    result: `→ ${hash & (size - 1)}`,
    essential: false,
  }));
  const bits = `…${binary(hash, Math.max(6, many + 1))}`;
  const name = `hash(${cut(key, 72, 'small')})`;
  const growing = widths[0] === few;
  return {
    rows: [{ id: 'hash', name, bits, tone: toneWithin(many), result: '', essential: true }, ...masks],
    note: many > few ? text[growing ? 'moreBits' : 'fewerBits'](many - few) : undefined,
  };
}

function scanWorking({ cursor, bits, next }: NonNullable<DictFrame['scan']>, text: DictText): Working {
  const reverse = (digits: string): string => Array.from(digits).reverse().join('');
  const row = (id: string, name: string, digits: string, tone?: Tone, result = ''): BitRow => ({
    id,
    name,
    bits: digits,
    tone: () => tone ?? 'muted',
    result,
    essential: result !== '',
  });
  const from = binary(cursor, bits);
  const first = row('cursor', text.cursor, from, 'visited', `= ${cursor}`);
  if (next === null) return { rows: [first] };
  const to = binary(next, bits);
  return {
    rows: [
      first,
      row('reversed', text.reversed, reverse(from)),
      row('incremented', '+1', reverse(to)),
      row('next', text.next, to, 'new', `= ${next}`),
    ],
    note: next === 0 ? text.scanDone : undefined,
  };
}

export function workingOf(frame: DictFrame, text: DictText): Working | null {
  if (frame.scan) return scanWorking(frame.scan, text);
  const { probe } = frame;
  const sizes = frame.tables.map((table) => table.size);
  return probe && sizes.length > 0 ? hashWorking(probe.key, probe.hash, sizes, text) : null;
}

function placesOf({ operator, bits }: BitRow): number {
  return bits.length + (operator ? 1 : 0);
}

/** The name ends at `nameWidth`, and the bits end `places` later, so that rows can be lined up. */
function rowItem(row: BitRow, x: number, y: number, nameWidth: number, places: number): Item {
  const end = nameWidth + 5 + places * BIT;
  const digits = places > 0 && row.operator ? row.operator + row.bits : row.bits;
  const middle = ROW / 2 - 1;
  const cells: Cell[] = [];
  const labels: Label[] = [
    { x: nameWidth, y: middle, anchor: 'end', spans: [{ text: row.name, font: 'small' }] },
  ];
  for (let place = 0; place < Math.min(places, digits.length); place++) {
    const left = end - (place + 1) * BIT;
    const tone = row.tone(place);
    // The deciding bits are outlined as well as coloured.
    const look = tone === 'new' && row.id !== 'next' ? undefined : 'patch';
    if (tone) cells.push({ x: left, y: 0.5, width: BIT - 0.5, height: ROW - 3, tone, look });
    labels.push(
      centred(left + BIT / 2, middle, digits.at(-1 - place)!, tone ? 'strong' : 'code', tone ?? 'muted'),
    );
  }
  const result: Span[] = [
    { text: row.result && (places > 0 ? ` ${row.result}` : row.result), font: 'strong' },
  ];
  labels.push({ x: end, y: middle, anchor: 'start', spans: result });
  const data = { kind: 'bits', id: row.id, bits: row.bits };
  return {
    id: `bits:${row.id}`,
    x,
    y,
    width: end + spansWidth(result),
    height: ROW - 2,
    cells,
    labels,
    data,
  };
}

function noteItem(note: string, x: number, y: number): Item {
  return caption('bits:note', x, y + 1, [{ text: note, font: 'title', tone: 'new' }]);
}

/** One row under another, as a sum is written. */
export function stackWorking({ rows, note }: Working, x: number, y: number): Item[] {
  const nameWidth = Math.max(...rows.map((row) => textWidth(row.name, 'small')));
  const places = Math.max(...rows.map(placesOf));
  const items = rows.map((row, line) => rowItem(row, x, y + line * ROW, nameWidth, places));
  if (note) items.push(noteItem(note, x + 12, y + rows.length * ROW));
  return items;
}

/** On one line that ends by `right`, leaving out what matters least until it does. */
export function lineWorking({ rows, note }: Working, left: number, y: number, right: number): Item[] {
  const attempt = (whole: boolean, noted: boolean): Item[] => {
    let x = left;
    const items = rows
      .filter((row) => whole || row.essential || row.result)
      .map((row) => {
        const item = rowItem(
          row,
          x,
          y,
          textWidth(row.name, 'small'),
          whole || row.essential ? placesOf(row) : 0,
        );
        x += item.width + 16;
        return item;
      });
    return note && noted ? [...items, noteItem(note, x, y)] : items;
  };
  const within = (item: Item): boolean => item.x + item.width <= right;
  return (
    [attempt(true, true), attempt(false, true)].find((items) => items.every(within)) ??
    attempt(false, false).filter(within)
  );
}
