/** A window of a file as a few sections: its header, its notes, each key or command, and its end. */
import type { FileRecord, FileWindow, Span } from '../../../world/api';

export const PAGE_SECTIONS = 8;

export interface Section {
  kind: 'header' | 'notes' | 'database' | 'key' | 'command' | 'end' | 'other' | 'unread';
  start: number;
  end: number;
  spans: Span[];
  record?: FileRecord;
}

function kindOf(record: FileRecord, spans: Span[]): Section['kind'] {
  if (record.name !== null) return record.format === 'aof' ? 'command' : 'key';
  const has = (...roles: Span['role'][]): boolean => spans.some(({ role }) => roles.includes(role));
  if (has('magic', 'version')) return 'header';
  if (has('auxName', 'auxValue')) return 'notes';
  if (has('db', 'keyCount', 'expireCount')) return 'database';
  return has('checksum') || spans[0]!.value === 'end' ? 'end' : 'other';
}

export function sectionsOf({ records, spans, from, bytes }: FileWindow): Section[] {
  const byRecord = new Map<number, Span[]>();
  for (const span of spans) if (!byRecord.get(span.record)?.push(span)) byRecord.set(span.record, [span]);
  const sections: Section[] = [];
  for (const record of records) {
    const own = byRecord.get(record.start);
    if (!own) continue;
    const [kind, end, last] = [kindOf(record, own), own.at(-1)!.end, sections.at(-1)];
    if (last?.kind === kind && kind !== 'key' && kind !== 'command')
      Object.assign(last, { end, spans: [...last.spans, ...own] });
    else sections.push({ kind, start: own[0]!.start, end, spans: own, record });
  }
  const [start, end] = [sections.at(-1)?.end ?? from, from + bytes.length];
  return start < end ? [...sections, { kind: 'unread', start, end, spans: [] }] : sections;
}
