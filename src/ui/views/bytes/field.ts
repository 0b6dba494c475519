/** One field of a packed block: what it is above, its bytes in a strip, and what they mean below. */
import type { ByteField, ByteRole, ByteRun, Part } from '../../../world/api';
import { byteSize, hex, shortCount } from '../../kit/drawing/format';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  box,
  type Cell,
  centred,
  clamp,
  type Item,
  type Label,
  sum,
  type Tone,
} from '../../kit/drawing/shapes';
import { explain, prevlenOf, shownValue } from './explain';
import type { BytesText } from './text';

export const OBJECT_BYTES = 16;
const BYTE = 19;
const STRIP = { top: 14, height: 22 };
const HEIGHT = 53;
const BRIEF_HEIGHT = 20;
/** From this size on, a ziplist's entry shows the two numbers that decide a cascade. */
const NEAR_PREVLEN_LIMIT = 240;

export const BOOKKEEPING = new Set<ByteRole>([
  'total',
  'tail',
  'count',
  'end',
  'width',
  'length',
  'len',
  'alloc',
  'flags',
  'terminator',
]);
export const RUN_TONES: Partial<Record<ByteRun['role'], Tone>> = {
  encoding: 'structure',
  backlen: 'muted',
  prevlen: 'muted',
};

export interface FieldStyle {
  /** How many bytes of a run are written out. With none, a field is a plain box around its value. */
  bytes: number;
  details: boolean;
  text: BytesText;
}

/** One place in the strip: a byte, or a note on those left out. */
interface Slot {
  text: string;
  width: number;
  tone?: Tone;
}

interface Strip {
  above: string;
  slots: Slot[];
  below: string;
  tone: Tone;
}

function slotsOf(field: ByteField, most: number): Slot[] {
  if (field.role === 'spare' || field.role === 'hole') {
    if (field.size <= Math.min(most, 8))
      return Array.from({ length: field.size }, () => ({ text: '', width: BYTE }));
    return [{ text: '', width: BYTE * Math.min(most, 8) }];
  }
  return field.runs.flatMap((run) => {
    const shown =
      run.role !== 'prevlen' && run.bytes.length > Math.max(4, most + 1)
        ? run.bytes.slice(0, most)
        : run.bytes;
    const slots: Slot[] = shown.map((byte) => ({ text: hex(byte), width: BYTE, tone: RUN_TONES[run.role] }));
    const hidden = run.omitted + run.bytes.length - shown.length;
    const note = `+${shortCount(hidden)}`;
    return hidden > 0 ? [...slots, { text: note, width: textWidth(note, 'code') + 8, tone: 'empty' }] : slots;
  });
}

export function stripItem(id: string, { above, slots, below, tone }: Strip): Item {
  const stripWidth = sum(slots.map((slot) => slot.width));
  const belowWidth = Math.min(textWidth(below, 'strong'), Math.max(stripWidth, 80));
  const width = Math.max(stripWidth, textWidth(above, 'note') + 2, belowWidth);
  const left = (width - stripWidth) / 2;
  const cells: Cell[] = [{ x: left, y: STRIP.top, width: stripWidth, height: STRIP.height, tone }];
  const labels: Label[] = [centred(width / 2, 6, above, 'note')];
  // Plain ASCII has one character to a byte, so each can stand under its own.
  const spelled =
    below.length === slots.length && slots.every((slot, at) => slot.text === hex(below.charCodeAt(at)));
  let x = left;
  slots.forEach((slot, at) => {
    const inside = { y: STRIP.top + 1, height: STRIP.height - 2 };
    if (tone === 'plain' && slot.tone && slot.tone !== 'empty') {
      const [from, to] = [Math.max(x, left + 1), Math.min(x + slot.width, left + stripWidth - 1)];
      cells.push({ ...inside, x: from, width: to - from, tone: slot.tone, look: 'patch' });
    }
    if (at > 0) cells.push({ ...inside, x: x - 0.4, width: 0.8, tone, look: 'rule' });
    const middle = x + slot.width / 2;
    const ink = slot.tone ?? (tone === 'structure' ? tone : undefined);
    if (slot.text) labels.push(centred(middle, STRIP.top + STRIP.height / 2, slot.text, 'code', ink));
    if (spelled) labels.push(centred(middle, HEIGHT - 7, below[at]!, 'strong'));
    x += slot.width;
  });
  if (!spelled) labels.push(centred(width / 2, HEIGHT - 7, cut(below, width, 'strong'), 'strong'));
  return { id, x: 0, y: 0, width, height: HEIGHT, cells, labels };
}

export function briefItem(id: string, label: string, tone: Tone): Item {
  const width = clamp(textWidth(label, 'code'), 12, 80) + 10;
  const rect = { x: 0, y: 0, width, height: BRIEF_HEIGHT };
  return box(id, rect, tone, [[{ text: cut(label, width - 10, 'code'), font: 'code' }]]);
}

export function byteSlots(bytes: number[]): Slot[] {
  return bytes.map((byte) => ({ text: hex(byte), width: BYTE }));
}

/** A ziplist entry's prevlen, where it or the entry's size is near to deciding a cascade. */
export function nearPrevlenLimit(field: ByteField): number | null {
  const prevlen = prevlenOf(field);
  return prevlen !== null && Math.max(prevlen, field.size) >= NEAR_PREVLEN_LIMIT ? prevlen : null;
}

/** By an intset's binary search. */
export function isRuledOut(frame: Part, { index }: ByteField): boolean {
  const range = frame.part === 'intset' ? frame.range : undefined;
  return range !== undefined && index !== undefined && (index < range.low || index > range.high);
}

/** `dimmed`: a binary search has ruled it out. */
export function fieldItem(field: ByteField, { bytes, details, text }: FieldStyle, dimmed: boolean): Item {
  const unused = field.role === 'spare' || field.role === 'hole';
  const resting = BOOKKEEPING.has(field.role) ? 'structure' : dimmed ? 'muted' : 'plain';
  const tone = unused ? 'empty' : (field.mark ?? resting);

  const name = field.role === 'integer' ? `[${field.index}]` : text.roles[field.role];
  const placed = details && field.size > 1 ? `${name} @${field.offset}` : name;
  const prevlen = nearPrevlenLimit(field);
  const above = prevlen !== null ? `prevlen ${prevlen} · ${placed} ${field.size} B` : placed;
  const value = field.role === 'flags' && !details ? '' : shownValue(field);
  const below = unused ? byteSize(field.size) : value;
  const item =
    bytes === 0
      ? briefItem(field.id, (unused ? below : field.text) || text.roles[field.role], tone)
      : stripItem(field.id, { above, slots: slotsOf(field, bytes), below, tone });
  return {
    ...item,
    mark: field.mark,
    tip: explain(field, text),
    data: { kind: 'field', id: field.id, role: field.role, offset: field.offset, text: field.text },
  };
}
