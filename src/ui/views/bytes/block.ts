/** A listpack, ziplist or intset without its details: one unbroken strip of values. */
import type { IntsetFrame, ListpackFrame } from '../../../world/api';
import { type Drawing, enclose, isGap, type Options } from '../../kit/drawing/shapes';
import { type CellStyle, fieldCell, flow, gapCell } from './cells';
import { isRuledOut } from './field';
import { bytesText } from './text';

/** More cells than this read better in two large rows than in one small one. */
const ONE_ROW = 8;

/** By squeeze. */
const STYLES: Omit<CellStyle, 'text'>[] = [
  { named: true, foot: 'hex', widest: 126 },
  { named: true, foot: 'hex', widest: 88 },
  { named: true, foot: 'size', widest: 78 },
  { named: false, foot: null, widest: 78 },
];

export function layoutBlock(frame: ListpackFrame | IntsetFrame, options: Options): Drawing {
  const text = bytesText[options.language];
  const style = { ...STYLES[options.squeeze]!, text };
  const cells = frame.fields.map((field) =>
    isGap(field)
      ? gapCell(field, text.more(field.count), style)
      : fieldCell(field, style, isRuledOut(frame, field)),
  );
  const items = flow(cells, 0, 0, options.width);
  const rows = new Set(items.map(({ y }) => y)).size;
  return { ...enclose(items, []), wrapped: rows > (items.length > ONE_ROW ? 2 : 1) };
}
