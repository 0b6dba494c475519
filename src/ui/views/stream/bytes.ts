/** The bytes of the node in hand: its master entry, and the entry that leans on it. */
import type { StreamBytes, StreamFrame } from '../../../world/api';
import { shortCount } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';
import {
  caption,
  centred,
  enclose,
  isGap,
  type Item,
  type Options,
  type Span,
} from '../../kit/drawing/shapes';
import { briefItem, fieldItem } from '../bytes/field';
import { bytesText } from '../bytes/text';
import { streamText } from './text';

const PADDING = 7;
const TITLE = 20;
const SPACE = 4;
const NAME = 13;
/** Bytes of a run that are written out, by squeeze. */
const SHOWN = [6, 2, 0, 0];

/** A bare number would mean nothing here, so even a brief element keeps its name. */
function named(item: Item, name: string): Item {
  const width = Math.max(item.width, textWidth(name, 'note') + 2);
  return {
    ...item,
    width,
    height: item.height + NAME,
    cells: item.cells.map((cell) => ({ ...cell, y: NAME, width })),
    labels: [
      centred(width / 2, 5, name, 'note'),
      ...item.labels.map((label) => ({ ...label, x: width / 2, y: label.y + NAME })),
    ],
  };
}

function elementItem(field: StreamBytes[number], { language, squeeze }: Options): Item {
  const text = streamText[language];
  const bytes = SHOWN[squeeze]!;
  if (isGap(field)) {
    const item = briefItem(field.id, `+${shortCount(field.count)}`, 'empty');
    return { ...item, y: bytes === 0 ? NAME : 15, title: text.moreElements(field.count) };
  }
  const [name, meaning] = text.elements[field.element];
  const words = bytesText[language];
  const item = fieldItem(
    field,
    { bytes, details: false, text: { ...words, roles: { ...words.roles, item: name! } } },
    false,
  );
  return {
    ...(bytes === 0 ? named(item, name!) : item),
    tip: { ...item.tip!, note: `${meaning} ${item.tip!.note}` },
    data: { ...item.data, role: field.element },
  };
}

/** A titled panel at the origin. The panel itself comes first. */
function panel(id: string, title: Span[], fields: StreamBytes, options: Options): Item[] {
  let [x, y] = [PADDING, TITLE];
  let rowHeight = 0;
  const items = fields.map((field) => {
    const item = elementItem(field, options);
    if (x > PADDING && x + item.width > options.width - PADDING) [x, y] = [PADDING, y + rowHeight + SPACE];
    rowHeight = Math.max(rowHeight, item.height);
    const placed = { ...item, id: `${id}:${item.id}`, x, y: y + item.y };
    x += item.width + SPACE;
    return placed;
  });
  items.push(caption(`${id}:title`, PADDING, 4, title));
  const content = enclose(items, []);
  const rect = { x: 0, y: 0, width: content.width + PADDING, height: content.height + 4 };
  const cells = [{ ...rect, tone: 'plain', look: 'panel' } as const];
  return [{ id, ...rect, cells, labels: [], backdrop: true, data: { kind: 'block' } }, ...items];
}

export function layoutOpened(
  { master, entry }: NonNullable<StreamFrame['opened']>,
  masterId: string,
  top: number,
  options: Options,
): { items: Item[]; wrapped: boolean } {
  const text = streamText[options.language];
  const title = (name: string, id: string): Span[] => [
    { text: name, font: 'title' },
    { text: ` ${id}`, font: 'small' },
  ];
  const moved = (items: Item[], x: number, y: number): Item[] =>
    items.map((item) => ({ ...item, x: item.x + x, y: item.y + y }));

  const first = panel('master', title(text.master, masterId), master, options);
  const second = entry ? panel('opened', title(text.entry, entry.id), entry.bytes, options) : [];
  const { width, height } = first[0]!;
  const wrapped = width + PADDING + (second[0]?.width ?? 0) > options.width;
  const rest = wrapped ? moved(second, 0, top + height + SPACE) : moved(second, width + PADDING, top);
  return { items: [...moved(first, 0, top), ...rest], wrapped };
}
