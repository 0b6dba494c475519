/** Each line has its offset, its bytes in a box for each field, and the same fields again as what they mean. */
import type { OpcodeName, Role, Span, TypeName } from '../../../engine/persistence/formats';
import type { FileWindow } from '../../../world/api';
import { byteSize, count } from '../../kit/drawing/format';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Span as Words,
  spansWidth,
  type Tone,
} from '../../kit/drawing/shapes';
import type { Language } from '../../kit/text/language';
import { facts, title, TOP } from './pieces';
import { type Field, GAP, type Line, LINE_WIDTH, PAGE_LINES, readable } from './inspector-lines';
import { inspectorText, TYPE_LABELS } from './inspector-text';

const LEAST_WIDTH = 690;
const ROW = { height: 19, pitch: 22 };
const PADDING = 10;
const EXPLANATION = 42;

const DATES = new Set<Role>(['expireAt', 'deliveredAt', 'seenAt', 'activeAt', 'timestamp']);
/** The user's own data. All else is the format's bookkeeping. */
const DATA = new Set<Role>([
  ...(['key', 'value', 'item', 'member', 'score', 'field', 'block', 'streamElement'] as const),
  ...(['library', 'group', 'consumer', 'command', 'argument', 'auxName', 'auxValue'] as const),
]);
const HEADS = new Set<Role>(['magic', 'version', 'opcode', 'type', 'argumentCount', 'checksum']);
/** So common that their number alone is clearer than their name. */
const LENGTHS = new Set<Role>(['length', 'argumentLength']);

interface Pointing {
  /** The offset of the field that is pointed at. */
  at: number | null;
  /** What a click on this line's key does, if anything. */
  opener: (line: Line) => (() => void) | undefined;
}

function toneOf({ span }: Field): Tone {
  if (!span) return 'removed';
  return DATA.has(span.role) ? 'plain' : HEADS.has(span.role) ? 'structure' : 'muted';
}

export function valueOf({ role, value, clipped }: Span, language: Language): string {
  if (value === null) return '';
  if (role === 'opcode') return inspectorText[language].opcodes[value as OpcodeName];
  if (role === 'type') return TYPE_LABELS[value as TypeName] ?? String(value);
  const date = new Date(DATES.has(role) ? Number(value) : NaN).toJSON() as string | null;
  return (
    date?.replace('T', ' ').replace(/\.\d+Z/, ' UTC') ?? `${readable(String(value))}${clipped ? '…' : ''}`
  );
}

function meaningOf({ span }: Field, language: Language): { name: string; value: Words } {
  const text = inspectorText[language];
  if (!span) return { name: '', value: { text: text.unread[0], font: 'note', tone: 'removed' } };
  const { role } = span;
  const value = valueOf(span, language);
  const name = text.roles[role][0];
  if (value === '' && !DATA.has(role)) return { name: '', value: { text: name, font: 'note' } };
  if (role === 'opcode' || role === 'type')
    return { name: '', value: { text: value, font: 'note', tone: 'structure' } };
  if (role === 'key' || role === 'command') return { name: '', value: { text: value, font: 'strong' } };
  if (LENGTHS.has(role)) return { name: '', value: { text: value, font: 'small' } };
  return { name: DATA.has(role) && value !== '' ? '' : `${name} `, value: { text: value, font: 'code' } };
}

/** Shortens the widest until all fit. */
function share(wanted: number[], room: number): number[] {
  let cap = room;
  for (const [index, width] of wanted.toSorted((a, b) => a - b).entries()) {
    cap = room / (wanted.length - index);
    if (width > cap) break;
    room -= width;
  }
  return wanted.map((width) => Math.min(width, cap));
}

interface Columns {
  bytes: number;
  meanings: number;
  end: number;
}

function layoutLine(line: Line, y: number, columns: Columns, pointing: Pointing, language: Language): Item[] {
  const meanings = line.fields.map((field) => meaningOf(field, language));
  const widths = share(
    meanings.map(({ name, value }) => textWidth(name, 'note') + spansWidth([value]) + PADDING),
    columns.end - columns.meanings - GAP * (meanings.length - 1),
  );
  let [byteX, meaningX] = [columns.bytes, columns.meanings];
  const height = ROW.height;
  return line.fields.flatMap((field, index): Item[] => {
    const { span, start } = field;
    const pointed = start === pointing.at;
    const tone = pointed ? 'current' : toneOf(field);
    const data = { field: start, role: span?.role ?? 'unread', pointed: pointed || undefined };
    const ink = span && DATA.has(span.role) ? 'plain' : toneOf(field);
    const bytes: Item = {
      ...box(`bytes ${start}`, { x: byteX, y, width: field.width, height }, tone, [
        [{ text: field.shown, font: 'small', tone: ink }],
      ]),
      data: { ...data, side: 'bytes' },
    };

    const width = widths[index]!;
    const { name, value } = meanings[index]!;
    const named = textWidth(name, 'note') + Math.min(30, spansWidth([value])) + PADDING <= width + 0.01;
    const room = width - PADDING - (named ? textWidth(name, 'note') : 0);
    const words: Words[] = [
      { text: named ? name : '', font: 'note' },
      { ...value, text: cutEnd(value.text, room, value.font) },
    ];
    const open = span?.role === 'key' ? pointing.opener(line) : undefined;
    const meaning: Item = {
      ...box(`meaning ${start}`, { x: meaningX, y, width, height }, tone, [words]),
      title: explain(field, language).heading,
      // An action makes it a stop of the Tab key, and focusing it is what points at it.
      action: open ?? (() => {}),
      data: { ...data, side: 'meaning' },
    };
    byteX += bytes.width + GAP;
    meaningX += width + GAP;
    return [bytes, meaning];
  });
}

function explain(field: Field, language: Language): { heading: string; place: string; note: string } {
  const text = inspectorText[language];
  const { span } = field;
  const [name, meaning] = span ? text.roles[span.role] : text.unread;
  const value = span ? valueOf(span, language) : '';
  const start = span?.start ?? field.start;
  return {
    heading: value === '' ? name : `${name}: ${value}`,
    place: text.place(start, field.end - start),
    note: [meaning, span?.form && text.forms[span.form]].filter(Boolean).join(language === 'en' ? ' ' : ''),
  };
}

function layoutExplanation(field: Field | undefined, y: number, width: number, language: Language): Item {
  const panel = box('explanation', { x: 0, y, width, height: EXPLANATION }, 'plain', []);
  panel.cells[0]!.look = 'panel';
  const line = (at: number, spans: Words[]): Item['labels'][number] => ({
    x: 10,
    y: at,
    anchor: 'start',
    spans,
  });
  if (!field)
    return { ...panel, labels: [line(21, [{ text: inspectorText[language].invite, font: 'note' }])] };
  const { heading, place, note } = explain(field, language);
  const room = width - 40 - textWidth(place, 'note');
  return {
    ...panel,
    labels: [
      line(13, [{ text: cutEnd(heading, room, 'strong'), font: 'strong' }]),
      { x: width - 10, y: 13, anchor: 'end', spans: [{ text: place, font: 'note' }] },
      line(30, [{ text: cutEnd(note, width - 20, 'note'), font: 'note', tone: 'plain' }]),
    ],
    data: { explains: field.start },
  };
}

function layoutText({ start, fields }: Line, y: number, { bytes, end }: Columns): Item[] {
  const text = fields[0]!.shown;
  return [
    caption(`text ${start}`, bytes, y + 2.5, [{ text: cutEnd(text, end - bytes, 'code'), font: 'code' }]),
  ];
}

export function layoutInspector(
  file: FileWindow,
  lines: Line[],
  pointing: Pointing,
  options: Options,
): Drawing {
  const { language } = options;
  const text = inspectorText[language];
  const width = Math.max(LEAST_WIDTH, options.width);
  const bytes = textWidth(count(file.size), 'small') + 8;
  const columns = { bytes, meanings: bytes + LINE_WIDTH + 12, end: width };
  const items = lines.flatMap((line, row) => {
    const y = TOP + row * ROW.pitch;
    const offset: Words = {
      text: count(line.start),
      font: 'small',
      tone: line.record?.start === line.start ? 'plain' : undefined,
    };
    return [
      caption(`offset ${line.start}`, bytes - 8 - spansWidth([offset]), y + 2.5, [offset]),
      ...(file.format === 'text'
        ? layoutText(line, y, columns)
        : layoutLine(line, y, columns, pointing, language)),
    ];
  });
  const name = title(cut(file.name, width / 2, 'title'));
  const size = file.size === 0 ? text.emptyFile : byteSize(file.size);
  items.push(
    facts(
      name,
      [size, file.format === 'aof' && text.lineEnd, file.fault !== null && text.fault(file.fault.offset)],
      width,
    ),
  );
  const pointed = lines.flatMap(({ fields }) => fields).find(({ start }) => start === pointing.at);
  const y = TOP + PAGE_LINES * ROW.pitch + 5;
  if (file.format !== 'text' && file.size > 0) items.push(layoutExplanation(pointed, y, width, language));
  return enclose(items, [], { width, height: y + EXPLANATION });
}
