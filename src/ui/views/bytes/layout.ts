/** Blocks byte by byte, under Details: listpack, intset, SDS and the int. Fields flow into rows like words. */
import type { Gap, IntFrame, IntsetFrame, ListpackFrame, SdsFrame } from '../../../world/api';
import { address, shortCount } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';
import {
  caption,
  centred,
  type Drawing,
  enclose,
  isGap,
  type Item,
  type Options,
  type Span,
} from '../../kit/drawing/shapes';
import { intTip } from './explain';
import {
  briefItem,
  byteSlots,
  fieldItem,
  type FieldStyle,
  isRuledOut,
  OBJECT_BYTES,
  stripItem,
} from './field';
import { type BytesText, bytesText } from './text';

type BytesFrame = ListpackFrame | IntsetFrame | SdsFrame | IntFrame;

const PADDING = 9;
const TITLE = 22;
const SPACE = { x: 6, y: 6 };
/** Bytes of a run that are written out, by squeeze. */
const SHOWN = { primary: [12, 12, 5, 2], secondary: [12, 3, 0, 0] };

function gapItem(gap: Gap, title: string, style: FieldStyle): Item {
  const label = `+${shortCount(gap.count)}`;
  const data = { kind: 'gap', count: gap.count };
  if (style.bytes === 0) return { ...briefItem(gap.id, label, 'empty'), title, data };
  const width = Math.max(28, textWidth(label, 'small'));
  const labels = [centred(width / 2, 25, '···', 'strong', 'muted'), centred(width / 2, 46, label, 'small')];
  return { id: gap.id, x: 0, y: 0, width, height: 53, cells: [], labels, title, data };
}

function intItem(frame: IntFrame, { text }: FieldStyle): Item {
  const slots = byteSlots(frame.bytes);
  return {
    ...stripItem('value', { above: text.pointer, slots, below: frame.value, tone: frame.mark ?? 'plain' }),
    mark: frame.mark,
    tip: intTip(frame, text),
    data: { kind: 'field', role: 'integer', text: frame.value },
  };
}

function objectItem({ bytes, details, text }: FieldStyle, { afterKey }: SdsFrame): Item {
  const name = (details ? 'robj' : text.object) + (afterKey ? ` + ${text.robj.fields.key}` : '');
  const size = `${afterKey ?? OBJECT_BYTES} B`;
  const slots = [{ text: size, width: 60 }];
  return {
    ...(bytes === 0
      ? briefItem('object', name, 'structure')
      : stripItem('object', { above: name, slots, below: '', tone: 'structure' })),
    tip: {
      heading: name,
      rows: [{ code: size, tone: 'structure', meaning: afterKey ? text.keyedMeaning : text.objectMeaning }],
    },
    data: { kind: 'field', role: 'object' },
  };
}

function itemsOf(frame: BytesFrame, style: FieldStyle): Item[] {
  if (frame.part === 'int') return [intItem(frame, style)];
  const describeGap = frame.part === 'sds' ? style.text.moreBytes : style.text.more;
  const items = frame.fields.map((field) =>
    isGap(field)
      ? gapItem(field, describeGap(field.count), style)
      : fieldItem(field, style, isRuledOut(frame, field)),
  );
  return frame.part === 'sds' && frame.embedded ? [objectItem(style, frame), ...items] : items;
}

function titleOf(frame: BytesFrame, details: boolean, text: BytesText): Span[] {
  const spans = (name: string, ...notes: (string | false)[]): Span[] => [
    { text: name, font: 'title' },
    { text: `  ${notes.filter(Boolean).join(' · ')}`, font: 'note' },
  ];
  if (frame.part === 'int') return spans(text.names.int, frame.shared ? text.shared : text.noString);
  const embedded = frame.part === 'sds' && frame.embedded;
  return spans(
    text.names[embedded ? 'embstr' : frame.part],
    frame.part === 'sds'
      ? text.oneBlock(frame.block.allocated)
      : text.usage(frame.block.size, frame.block.allocated),

    details && address(frame.block),
  );
}

/** A `secondary` block shares the stage with another part, and gives up its bytes sooner. */
export function layoutBytes(frame: BytesFrame, options: Options, rank: keyof typeof SHOWN): Drawing {
  const text = bytesText[options.language];
  // The bytes of a string are all there is to see of it.
  const bytes = SHOWN[rank][frame.part === 'sds' && rank === 'primary' ? 0 : options.squeeze]!;
  const space = bytes === 0 ? { x: 3, y: 4 } : SPACE;
  let [x, y] = [PADDING, TITLE];
  const fields = itemsOf(frame, { bytes, details: options.details, text }).map((item) => {
    if (x > PADDING && x + item.width > options.width - PADDING)
      [x, y] = [PADDING, y + item.height + space.y];
    const placed = { ...item, x, y };
    x += item.width + space.x;
    return placed;
  });
  const items = [caption('title', PADDING, 5, titleOf(frame, options.details, text)), ...fields];
  const content = enclose(items, []);
  const rect = { x: 0, y: 0, width: content.width + PADDING, height: content.height + 5 };
  const panel: Item = {
    id: 'block',
    ...rect,
    cells: [{ ...rect, tone: 'plain', look: 'panel' }],
    labels: [],
    backdrop: true,
    data: { kind: 'block' },
  };
  return { ...enclose([panel, ...items], []), wrapped: y > TITLE };
}
