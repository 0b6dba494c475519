/** A conversion: the old block's elements fly across to the new structure, under two bars of their bytes. */
import type { ConversionFrame, Part, ValueFrame } from '../../../world/api';
import { byteSize, shortCount } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  clamp,
  combine,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Point,
  type Rect,
  type Tone,
} from '../../kit/drawing/shapes';
import { keyText } from './text';

const OLD_WIDTH = 124;
const CROSSING = 36;
/** A side's name and bar. */
const HEAD = 32;
const CHIP = 24;
const CLOSE_CHIP = 17;
/** The old side's bar is short, so that the new side's is seen to grow. */
const OLD_BAR = 44;
const LANE = 8;
/** The new side is this large before it has anything in it, so that the picture holds its scale. */
const LEAST = { width: 330, height: 100 };

const flying = (name: string): string => `flying:${name}`;

function shifted({ items, links }: Drawing, dx: number, dy: number): Drawing {
  return enclose(
    items.map((item) => ({ ...item, x: item.x + dx, y: item.y + dy })),
    links.map((link) => ({ ...link, points: link.points.map(([x, y]): Point => [x + dx, y + dy]) })),
  );
}

function sideHead(id: string, [x, y]: Point, name: string, bytes: number, scale: number, tone: Tone): Item[] {
  const size = { width: Math.max(2, bytes * scale), height: 8 };
  const title = caption(`${id}:name`, x, y, [
    { text: name, font: 'title' },
    { text: bytes > 0 ? `  ${byteSize(bytes)}` : '', font: 'strong', tone },
  ]);
  const cells = [{ x: 0, y: 0, ...size, tone, look: 'bar' as const }];
  if (bytes === 0) return [title];
  return [
    title,
    { id: `${id}:bar`, x, y: y + 16, ...size, cells, labels: [], data: { kind: 'bytes', side: id, bytes } },
  ];
}

/** An element that has been copied gives its ID to the copy, so the canvas flies it across. */
function oldElements(value: ValueFrame, { from, names, copied }: ConversionFrame, width: number): Item[] {
  const inHand = value.step?.kind === 'convert.move' ? copied - 1 : -1;
  const wanted = Math.max(0, ...names.map((name) => textWidth(name, 'strong'))) + 8;
  // Beside the new structure they stand in one column, so that an arrow leaves no doubt where it starts.
  const columns = width > OLD_WIDTH ? clamp(Math.floor(width / wanted), 4, 5) : 1;
  const height = columns === 1 && names.length > 5 ? CLOSE_CHIP : CHIP;
  const rect = { x: 0, y: 0, width: Math.floor(width / columns), height };
  const chips = names.map((name, at): Item => {
    const tone = at === inHand ? 'current' : at < copied ? 'muted' : 'plain';
    const label = cut(name || '""', rect.width - 4, 'strong');
    return {
      ...box(at < copied ? `copied:${name}` : flying(name), rect, tone, [
        [{ text: label, font: 'strong', tone }],
      ]),
      mark: at === inHand ? 'current' : undefined,
      title: name,
      data: { part: from, kind: 'element', text: name },
    };
  });
  const count = value.length - names.length;
  const rest = box('rest', rect, 'empty', [[{ text: `+${shortCount(count)}`, font: 'small' }]]);
  const all = count > 0 ? [...chips, { ...rest, data: { kind: 'gap', count } }] : chips;
  return all.map((item, at) => ({
    ...item,
    x: (at % columns) * rect.width,
    y: HEAD + Math.floor(at / columns) * height,
  }));
}

function nameIn({ data = {} }: Item): string | undefined {
  const name = data.kind === 'node' ? data.member : data.kind === 'entry' ? data.key : data.text;
  return name === undefined ? undefined : String(name);
}

/** Round the bottom of the new structure, and up into the copy. */
function flight(from: Rect, to: Rect, left: number, bottom: number): Link {
  const [side, middle] = [left - CROSSING / 2, from.y + from.height / 2];
  const x = to.x + to.width / 2;
  return {
    id: 'flight',
    points: [
      [from.x + from.width, middle],
      [side, middle],
      [side, bottom],
      [x, bottom],
      [x, to.y + to.height],
    ],
    tone: 'new',
    data: { kind: 'conversion' },
  };
}

export function layoutConversion(
  value: ValueFrame,
  conversion: ConversionFrame,
  options: Options,
  draw: (part: Part, options: Options) => Drawing,
): Drawing {
  const text = keyText[options.language];
  const { from, to, names, bytesBefore, bytesAfter } = conversion;
  const done = value.step?.kind === 'convert.done';
  const stacked = options.height > options.width * 0.6;
  const oldWidth = stacked ? options.width : OLD_WIDTH;
  const vacant = (id: string, rect: Rect, words: string): Item =>
    box(id, rect, 'empty', [[{ text: words, font: 'note' }]]);
  const old = done
    ? [vacant('freed', { x: 0, y: HEAD, width: OLD_WIDTH, height: stacked ? CHIP : 2 * CHIP }, text.freed)]
    : oldElements(value, conversion, oldWidth);

  const [left, top] = stacked ? [0, enclose(old, []).height + LANE] : [OLD_WIDTH + CROSSING, 0];
  const room = { width: options.width - left, height: options.height - top - HEAD - LANE };
  const part = value.parts[done ? 0 : 1];
  const least = { width: Math.min(LEAST.width, options.width), height: LEAST.height };
  const fresh = shifted(
    part
      ? combine([{ part: part.part, drawing: draw(part, { ...options, ...room }), y: 0 }])
      : enclose([vacant('unbuilt', { x: 0, y: 0, ...least }, text.unbuilt)], []),
    left,
    top + HEAD,
  );
  // Once the old block is gone its names are too, but the copies must keep their IDs.
  const copies = fresh.items.map((item) => {
    const name = ['node', 'entry', 'field'].includes(String(item.data?.kind)) ? nameIn(item) : undefined;
    const unborn = name !== undefined && names.indexOf(name) >= conversion.copied;
    return name === undefined || unborn || to === 'listpack' || to === 'quicklist'
      ? item
      : { ...item, id: flying(name) };
  });
  const source = old.find(({ mark }) => mark);
  const target = source && copies.find(({ id }) => id === flying(source.title!));

  const scale = Math.min(OLD_BAR / bytesBefore, least.width / Math.max(bytesBefore, bytesAfter));
  return enclose(
    [
      ...sideHead('old', [0, 0], from, bytesBefore, scale, 'structure'),
      ...sideHead('new', [left, top], to, bytesAfter, scale, 'new'),
      ...old,
      ...copies,
    ],
    [
      ...fresh.links,
      ...(source && target && !stacked ? [flight(source, target, left, fresh.height + LANE)] : []),
    ],
    { width: left + least.width, height: fresh.height + LANE },
  );
}
