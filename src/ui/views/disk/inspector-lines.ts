/** Sets a window of a file in lines: a record starts a new one, and no field is split between two. */
import { strFromU8, strToU8 } from 'fflate';
import type { FileRecord, FileWindow, Span } from '../../../world/api';
import { hex } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';

export const PAGE_LINES = 12;
export const LINE_WIDTH = 372;
export const GAP = 3;
const PADDING = 6;
/** Of a field, the most bytes that are shown. */
const MOST_BYTES = { rdb: 16, aof: 40 };
/** Few enough on a line that each still has room for its meaning. */
const MOST_FIELDS = { rdb: 7, aof: 9 };

export interface Field {
  /** Null for bytes that the parser did not reach. */
  span: Span | null;
  /** The offset of the first byte shown. */
  start: number;
  end: number;
  /** Its first bytes: in hex or, since a log is text, as characters. */
  shown: string;
  width: number;
}

export interface Line {
  start: number;
  fields: Field[];
  record: FileRecord | undefined;
}

/** `bytes` has a character for each byte. Those that are not text need only a placeholder here. */
export function readable(bytes: string): string {
  return strFromU8(strToU8(bytes, true)).replace(/[\p{C}\p{Zl}\p{Zp}\ufffd]/gu, '·');
}

/** Null if some byte would not show as itself. */
function asText(bytes: Uint8Array): string | null {
  const text = strFromU8(bytes, true);
  return /^([ -~]|\r\n)*\r?$/.test(text) ? text.replace(/\r\n?/g, '↵') : null;
}

function fieldOf(window: FileWindow, span: Span | null, start: number, end: number, logged: boolean): Field {
  const take = (most: number): Uint8Array =>
    window.bytes.subarray(start - window.from, Math.min(end, start + most) - window.from);
  const text = logged ? asText(take(MOST_BYTES.aof)) : null;
  const bytes = take(text === null ? MOST_BYTES.rdb : MOST_BYTES.aof);
  const shown = (text ?? Array.from(bytes, hex).join(' ')) + (start + bytes.length < end ? '…' : '');
  return { span, start, end, shown, width: textWidth(shown, 'small') + PADDING };
}

/** A manifest or a `redis.conf` explains itself, so it is shown line by line, less its passwords. */
function textLines({ lines }: FileWindow): Line[] {
  return lines.map(({ start, end, text }) => {
    const shown = readable(text.replace(/\r?\n$/, '').replaceAll('\t', ' '));
    return { start, fields: [{ span: null, start, end, shown, width: 0 }], record: undefined };
  });
}

export function linesOf(window: FileWindow): Line[] {
  if (window.format === 'text') return textLines(window);
  const records = new Map(window.records.map((record) => [record.start, record]));
  const lines: Line[] = [];
  let used = 0;
  for (const span of window.spans) {
    const record = records.get(span.record)!;
    const field = fieldOf(window, span, Math.max(window.from, span.start), span.end, record.format === 'aof');
    const last = lines.at(-1);
    used += GAP + field.width;
    if (last?.record === record && used <= LINE_WIDTH && last.fields.length < MOST_FIELDS[record.format]) {
      last.fields.push(field);
    } else {
      lines.push({ start: field.start, fields: [field], record });
      used = field.width;
    }
  }
  const to = window.from + window.bytes.length;
  for (let start = window.spans.at(-1)?.end ?? window.from; start < to; start += MOST_BYTES.rdb) {
    const field = fieldOf(window, null, start, Math.min(to, start + MOST_BYTES.rdb), window.format === 'aof');
    lines.push({ start, fields: [field], record: undefined });
  }
  return lines;
}
