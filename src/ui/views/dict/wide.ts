/** Valkey's hash table: a row for each bucket, with its children under it. During a rehash, table 1 follows table 0. */
import type { DictFrame } from '../../../world/api';
import { binary, hex } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  caption,
  type Cell,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Span,
  spansWidth,
} from '../../kit/drawing/shapes';
import { lineWorking, workingOf } from './bits';
import type { DictRole } from './layout';
import { readsItem } from './reads';
import { entriesOf, type TableStyle, wantedWidth } from './table';
import { dictText } from './text';
import { BITS_WIDTH, HEAD_HEIGHT, HEAD_WIDTH, INSET, rowItems, type RowShape } from './wide-row';
import { apart, byImportance, type Row, rowsOf, SLOTS } from './wide-rows';
import { wideText } from './wide-text';

const HEADER = 21;
const LINE = 16;
const ROW_SPACE = 3;
const GAP = 6;
const SLOT_WIDTH = { least: 46, most: 88 };

function shapeOf(frame: DictFrame, options: Options, { target, rank, open }: DictRole): RowShape {
  const { squeeze, language } = options;
  const valued = target !== 'keys' && entriesOf(frame.tables).some(({ value }) => value !== null);
  const twoLines = valued && squeeze < 2 && frame.tables.length === 1;
  const style: TableStyle = {
    metrics: twoLines ? 'twoLines' : 'oneLine',
    target,
    options,
    text: dictText[language],
    rehashIndex: frame.rehashIndex,
    binary: false,
    inline: target === 'expires',
    open,
  };
  const largest = Math.max(...frame.tables.map(({ size }) => size));
  const left = Math.max(26, textWidth(String(largest - 1), 'small') + 11);
  const room = options.width - left - INSET;
  let head: RowShape['head'] = rank === 'secondary' && squeeze >= 2 ? null : 'beside';
  if (head && squeeze === 3 && room < HEAD_WIDTH + SLOTS * SLOT_WIDTH.least)
    head = room >= HEAD_WIDTH ? 'above' : null;
  const beside = head === 'beside' ? HEAD_WIDTH : 0;
  const wanted = clamp(wantedWidth(frame.tables, style) + INSET, SLOT_WIDTH.least, SLOT_WIDTH.most);
  const least = squeeze === 3 ? 0 : SLOT_WIDTH.least;
  const slot = {
    width: squeeze === 0 ? wanted : clamp((room - beside) / SLOTS, least, wanted),
    height: twoLines ? 31 : squeeze < 2 ? 20 : 17,
  };
  return {
    left,
    head,
    slot,
    width: INSET + beside + SLOTS * slot.width,
    height: 2 * INSET + slot.height + (head === 'above' ? HEAD_HEIGHT + INSET : 0),
    style,
    words: wideText[language],
  };
}

/** A table's name and figures, as many as there is room for. */
function tableLine(
  frame: DictFrame,
  table: number,
  y: number,
  { style, words, left, width }: RowShape,
): Item {
  const { size, used, children = 0 } = frame.tables[table]!;
  const rehashing = frame.rehashIndex !== null;
  const figures = words.figures(size, children, used);
  const attempts = [figures.join(' · '), figures[0]!, ''].map((text): Span[] => [
    { text: rehashing ? `${style.text.table(table)}  ` : '', font: 'title' },
    { text, font: 'note' },
    {
      text: rehashing && table === 0 ? `  rehashidx ${frame.rehashIndex}` : '',
      font: 'small',
      tone: 'structure',
    },
  ]);
  const spans = attempts.find((each) => spansWidth(each) <= left + width) ?? attempts.at(-1)!;
  return { ...caption(`table:${size}`, 0, y, spans), data: { kind: 'table', table, size, used } };
}

function columnNames(y: number, { left, words: { columns } }: RowShape): Item[] {
  const starts = { bits: 0, tags: BITS_WIDTH, slots: HEAD_WIDTH };
  return (['bits', 'tags', 'slots'] as const).map((name) =>
    caption(`column:${name}`, left + INSET + starts[name], y, [{ text: columns[name], font: 'note' }]),
  );
}

function gapItem(id: string, y: number, { left, words }: RowShape): Item {
  const dot = (at: number): Cell => ({
    x: (left - 3) / 2 - 6 + at * 5,
    y: 0.5,
    width: 2,
    height: 2,
    tone: 'structure',
    look: 'bar',
  });
  const cells = [0, 1, 2].map(dot);
  return {
    id,
    x: 0,
    y,
    width: left - 3,
    height: GAP - 2,
    cells,
    labels: [],
    title: words.notShown,
    data: { kind: 'gap' },
  };
}

function stack(
  frame: DictFrame,
  rows: Row[],
  shape: RowShape,
  { rank, bare }: DictRole,
  named: boolean,
): Drawing {
  const items: Item[] = [];
  const gaps = rank === 'primary' || shape.style.options.squeeze < 3;
  let y = bare ? 0 : HEADER;
  for (const [table, { size }] of frame.tables.entries()) {
    if (frame.tables.length > 1 || (rank === 'primary' && !bare)) {
      items.push(tableLine(frame, table, y, shape));
      y += LINE;
    }
    if (named && table === 0 && shape.head === 'beside') {
      items.push(...columnNames(y, shape));
      y += LINE - 1;
    }
    const own = rows.filter((row) => row.table === table);
    for (let at = 0; at <= own.length; at++) {
      const row = own[at];
      if (gaps && apart(own[at - 1], row, size)) {
        items.push(gapItem(`gap:${size}:${at}`, y, shape));
        y += GAP;
      }
      if (!row) break;
      items.push(...rowItems(row, y, frame, shape));
      y += shape.height + ROW_SPACE;
    }
  }
  return enclose(items, []);
}

/** Leaves out the columns' names and then the least important rows, until the rest fit. */
function fitted(frame: DictFrame, shape: RowShape, role: DictRole): Drawing {
  const { squeeze, height } = shape.style.options;
  const all = rowsOf(frame);
  const primary = role.rank === 'primary';
  const ranked = byImportance(all, frame);
  const draw = (count: number, named: boolean): Drawing =>
    stack(
      frame,
      all.filter((row) => ranked.indexOf(row) < count),
      shape,
      role,
      named,
    );
  const least = frame.tables.length;
  if (!primary) return draw(squeeze === 0 ? all.length : Math.max(least, squeeze === 3 ? 1 : 2), false);
  if (squeeze < 2) return draw(all.length, true);
  for (let count = all.length; count > least; count--) {
    const drawing = draw(count, least === 1);
    if (drawing.height <= height) return drawing;
  }
  return draw(least, false);
}

/** The two ends of a hash: its top byte, and the low bits that are the bucket's number. */
function hashItem({ probe, tables }: DictFrame, x: number): Item[] {
  if (!probe) return [];
  const bits = Math.log2(Math.max(...tables.map(({ size }) => size)));
  const parts: Span[] = [
    { text: `hash(${cut(probe.key, 72, 'small')})`, font: 'small' },
    { text: hex(probe.tag!), font: 'strong', tone: 'new' },
    { text: '…', font: 'code', tone: 'muted' },
  ];
  if (bits > 0)
    parts.push(
      { text: binary(probe.hash, bits), font: 'strong', tone: 'visited' },
      { text: `→ ${tables.map(({ size }) => probe.hash & (size - 1)).join(', ')}`, font: 'strong' },
    );
  const item: Item = {
    id: 'bits:hash',
    x,
    y: 0,
    width: 0,
    height: 16,
    cells: [],
    labels: [],
    data: { kind: 'bits', id: 'hash' },
  };
  for (const part of parts) {
    const width = spansWidth([part]) + 6;
    if (part.font === 'strong' && part.tone)
      item.cells.push({ x: item.width, y: 0.5, width, height: 15, tone: part.tone });
    item.labels.push({ x: item.width + 3, y: 8, anchor: 'start', spans: [part] });
    item.width += width + 1;
  }
  return [item];
}

/** Beside the title go the step's arithmetic and its cost. Where both do not fit, the cost stays. */
function annotations(
  frame: DictFrame,
  left: number,
  right: number,
  { style, words }: RowShape,
  role: DictRole,
): Item[] {
  const { text } = style;
  if (frame.scan?.bits) return lineWorking(workingOf(frame, text)!, left, 0, right);
  const fits = ({ x, width }: Item): boolean => x + width <= right;
  const [hash] = hashItem(frame, left);
  if (!hash) {
    const hint = role.rank === 'primary' ? words.hint : text.hints[role.target];
    return [caption('hint', left, 1, [{ text: hint, font: 'note' }])].filter(fits);
  }
  const reads = readsItem(frame, text, left + hash.width + 16, right);
  return frame.reads?.length && reads.length === 0
    ? readsItem(frame, text, left, right)
    : [hash, ...reads].filter(fits);
}

export function layoutWide(frame: DictFrame, options: Options, role: DictRole, title: Item): Drawing {
  const shape = shapeOf(frame, options, role);
  const drawing = fitted(frame, shape, role);
  if (role.bare) return drawing;
  const right = options.squeeze === 0 ? drawing.width : options.width;
  return enclose([title, ...annotations(frame, title.width + 14, right, shape, role), ...drawing.items], []);
}
