/** A string with its object opened. Each allocation is one panel, so the three encodings are three shapes. */
import type { IntFrame, SdsFrame, ValueFrame } from '../../../world/api';
import { byteSize, duration } from '../../kit/drawing/format';
import {
  caption,
  type Drawing,
  enclose,
  isGap,
  type Item,
  type Link,
  type Options,
  type Tone,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { cell, type CellStyle, fieldCell, flow, gapCell } from './cells';
import { intTip } from './explain';
import { OBJECT_BYTES } from './field';
import { bytesText } from './text';

const PADDING = 7;
/** To the left of the cells, for an allocation's name and size. */
const GUTTER = 70;
const NARROW = 420;
/** Between the object's cells and the string's. */
const DROP = 26;
/** Of a piece of text, by squeeze. */
const WIDEST = [190, 126, 116, 68];

function objectCells(
  value: ValueFrame,
  part: IntFrame | SdsFrame,
  style: CellStyle,
  options: Options,
  narrow: boolean,
): Item[] {
  const { fields, meanings } = style.text.robj;
  const { shared, lru } = value.object;
  const own = (role: keyof typeof fields, shown: string, tone: Tone = 'structure', widest = 200): Item => ({
    ...cell(role, { name: fields[role], value: shown, tone }, { ...style, widest }),
    tip: { heading: fields[role], rows: [{ code: shown, tone: 'structure', meaning: meanings[role] }] },
    data: { kind: 'field', role },
  });
  const idle = lru.value === 0 ? '0' : duration(lru.value * 1000, options.language);
  const { housing, step, ttlMs } = value;
  const header = [
    own('type', value.type),
    own('encoding', value.encoding, step?.kind === 'convert.done' ? 'new' : 'structure'),
    own(lru.as, lru.as === 'idle' ? idle : String(lru.value)),
    own('refcount', shared ? '∞' : '1'),
  ];
  const pointer: Item =
    part.part === 'sds'
      ? own('pointer', '●')
      : {
          ...own('pointer', part.value, part.mark ?? 'plain'),
          mark: part.mark,
          tip: intTip(part, style.text),
          data: { kind: 'field', role: 'integer', text: part.value },
        };
  if (!housing) return [...header, pointer];

  const left = ttlMs === null ? '—' : duration(Math.max(0, ttlMs), options.language);
  const changed = step?.kind === 'object.grow' || step?.kind === 'key.deadline';
  const cells = {
    // A phone's row has room for the key only without the last two.
    header: narrow ? header.slice(0, 2) : header,
    pointer: [pointer],
    deadline: [own('deadline', left, changed ? 'new' : ttlMs === null ? 'empty' : 'plain')],
    key: [own('key', housing.key || '""', 'plain', narrow ? 80 : 150)],
    text: [],
  };
  return housing.fields.flatMap(({ role }) => cells[role]);
}

function sdsCells({ fields }: SdsFrame, style: CellStyle): Item[] {
  const first = withoutGaps(fields).find(({ role }) => role === 'text');
  return fields.map((field) => {
    if (isGap(field)) return gapCell(field, style.text.moreBytes(field.count), style);
    const item = fieldCell(field, style);
    // The pieces are one text, which is named once.
    return field.role === 'text' && field !== first ? { ...item, labels: item.labels.slice(0, 1) } : item;
  });
}

function panel(id: string, top: number, held: Item[], tone: Tone): Item {
  const { width, height } = enclose(held, []);
  const size = { width: width + PADDING, height: height + PADDING - top };
  const cells = [{ x: 0, y: 0, ...size, tone, look: 'panel' as const }];
  return { id, x: 0, y: top, ...size, cells, labels: [], backdrop: true, data: { kind: 'block' } };
}

export function layoutString(value: ValueFrame, part: IntFrame | SdsFrame, options: Options): Drawing {
  const text = bytesText[options.language];
  const style: CellStyle = { named: true, foot: null, widest: WIDEST[options.squeeze]!, text };
  const narrow = options.width < NARROW && options.height > options.width / 2;
  const row = (id: string, name: string, bytes: number, cells: Item[], top: number): Item[] => {
    const [x, y] = narrow ? [PADDING + 48, top] : [PADDING, top + 29];
    return [
      caption(`${id}:name`, PADDING, narrow ? top : top + 14, [{ text: name, font: 'title' }]),
      caption(`${id}:size`, x, y, [{ text: byteSize(bytes), font: 'small' }]),
      ...flow(cells, narrow ? PADDING : GUTTER, narrow ? top + 15 : top, options.width - PADDING),
    ];
  };
  const embedded = part.part === 'sds' && part.embedded;
  const tone = value.mark ?? 'muted';
  const inObject = part.part === 'sds' && embedded ? (part.afterKey ?? OBJECT_BYTES) : value.object.allocated;
  const object = row('object', text.object, inObject, objectCells(value, part, style, options, narrow), 4);
  if (part.part === 'int') return enclose([panel('block', 0, object, tone), ...object], []);

  const last = object.at(-1)!;
  const bottom = last.y + last.height;
  // Valkey's embstr has none: its text simply follows.
  const pointer = object.find(({ id }) => id === 'pointer');
  const bytes = part.block.allocated - (embedded ? inObject : 0);
  const string = row('string', 'SDS', bytes, sdsCells(part, style), bottom + DROP);
  // An SDS's pointer leads to its text, with the header just before.
  const start = string.find(({ id }) => id === 'flags')!;
  const first = string[string.indexOf(start) + 1]!;
  const [from, to, lane] = [pointer ? pointer.x + pointer.width / 2 : 0, first.x + 3, bottom + DROP / 2 + 1];
  const link: Link = {
    id: 'pointer',
    points: [
      [from, bottom],
      [from, lane],
      [to, lane],
      [to, start.y + 15],
    ],
    tone: 'structure',
  };
  const panels = embedded
    ? [panel('block', 0, [...object, ...string], tone)]
    : [panel('block', 0, object, tone), panel('sds', bottom + DROP - 4, string, tone)];
  return {
    ...enclose([...panels, ...object, ...string], pointer ? [link] : []),
    wrapped: string.at(-1)!.y > start.y,
  };
}
