/** A block's fields as cells that touch, as they do in memory: the value large, and its bytes small. */
import type { ByteField, ByteRun, Gap } from '../../../world/api';
import { byteSize, hex, shortCount } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  centred,
  clamp,
  type Item,
  type Label,
  type Span,
  spansWidth,
  type Tone,
} from '../../kit/drawing/shapes';
import { explain } from './explain';
import { BOOKKEEPING, RUN_TONES } from './field';
import type { BytesText } from './text';

const NAME = 15;
const VALUE = 28;
const FOOT = 14;
const PADDING = 10;
const ROW_SPACE = 5;

export interface CellStyle {
  /** Whether a cell has its role above it. */
  named: boolean;
  /** What stands under its value. */
  foot: 'hex' | 'size' | null;
  /** Of a value. */
  widest: number;
  text: BytesText;
}

interface Content {
  name: string;
  value: string;
  foot?: Span[];
  tone: Tone;
  least?: number;
}

export function cell(
  id: string,
  { name, value, foot = [], tone, least = 26 }: Content,
  style: CellStyle,
): Item {
  const top = style.named ? NAME : 0;
  const height = VALUE + (style.foot ? FOOT : 0);
  const quiet = tone === 'structure' || tone === 'empty';
  const font = quiet ? 'strong' : 'large';
  const shown = cut(value, style.widest, font);
  const width = Math.max(
    least,
    textWidth(shown, font) + PADDING,
    spansWidth(foot) + PADDING,
    style.named ? textWidth(name, 'note') + 6 : 0,
  );
  const labels: Label[] = [
    centred(width / 2, top + VALUE / 2 + (quiet ? 0 : 1), shown, font, quiet ? tone : undefined),
  ];
  if (style.named && name) labels.push(centred(width / 2, 6, name, 'note'));
  if (foot.length > 0) labels.push({ x: width / 2, y: top + VALUE + 4, anchor: 'middle', spans: foot });
  return {
    id,
    x: 0,
    y: 0,
    width,
    height: top + height,
    cells: [{ x: 0, y: top, width, height, tone }],
    labels,
  };
}

function runSpan({ role, bytes, omitted }: ByteRun, at: number, runs: ByteRun[]): Span {
  const whole = role !== 'data' || runs.length === 1 || bytes.length + omitted <= 3;
  const digits = whole ? bytes.map(hex).join('') : `${bytes.slice(0, 2).map(hex).join('')}…`;
  return { text: at > 0 ? ` ${digits}` : digits, font: 'small', tone: RUN_TONES[role] };
}

function valueOf(field: ByteField): string {
  if (field.role === 'terminator') return '\\0';
  if (field.role === 'end' || field.role === 'flags') return hex(field.runs[0]!.bytes[0]!);
  return field.text || '""';
}

/** `dimmed`: a binary search has ruled it out. */
export function fieldCell(field: ByteField, style: CellStyle, dimmed = false): Item {
  const { text } = style;
  const { role, size, mark } = field;
  const name = role === 'integer' ? `[${field.index}]` : text.roles[role];
  const feet = { hex: field.runs.map(runSpan), size: [{ text: byteSize(size), font: 'small' as const }] };
  const content: Content =
    role === 'spare' || role === 'hole'
      ? { name, value: byteSize(size), tone: mark ?? 'empty', least: clamp(size * 6, 36, style.widest) }
      : {
          name,
          value: valueOf(field),
          foot: style.foot && role !== 'end' ? feet[style.foot] : [],
          tone: mark ?? (BOOKKEEPING.has(role) ? 'structure' : dimmed ? 'muted' : 'plain'),
        };
  return {
    ...cell(field.id, content, style),
    mark,
    tip: explain(field, text),
    data: { kind: 'field', id: field.id, role, offset: field.offset, text: field.text },
  };
}

export function gapCell({ id, count }: Gap, title: string, style: CellStyle): Item {
  const item = cell(id, { name: '', value: `+${shortCount(count)}`, tone: 'empty' }, style);
  return { ...item, title, data: { kind: 'gap', count } };
}

/** These stay in one row with the cell before them. */
const FOLLOWERS = new Set<unknown>(['value', 'deadline', 'score', 'end']);

/** Cells flow into rows like words, from `left` to `right`. */
export function flow(cells: Item[], left: number, top: number, right: number): Item[] {
  const follows = (item?: Item): boolean => FOLLOWERS.has(item?.data?.role);
  const widthFrom = (at: number): number =>
    cells[at]!.width + (follows(cells[at + 1]) ? widthFrom(at + 1) : 0);
  let [x, y] = [left, top];
  return cells.map((item, at) => {
    const needed = follows(item) ? item.width : widthFrom(at);
    if (x > left && x + needed > right) [x, y] = [left, y + item.height + ROW_SPACE];
    x += item.width;
    return { ...item, x: x - item.width, y };
  });
}
