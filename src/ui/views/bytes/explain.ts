/** Reads a field's bytes back to the learner, bit by bit where the bits matter. */
import type { ByteField, ByteRun, EntryEncoding, IntFrame } from '../../../world/api';
import { binary, byteSize, hex } from '../../kit/drawing/format';
import { sum, type Tip } from '../../kit/drawing/shapes';
import type { BytesText } from './text';

type Rows = Tip['rows'];

/** How many leading bits name the encoding, and how many then hold the number or the text's length. */
const ENCODINGS: Record<EntryEncoding, { tag: number; bits: number }> = {
  uint4: { tag: 4, bits: 4 },
  int8: { tag: 8, bits: 8 },
  str14: { tag: 2, bits: 14 },
  uint7: { tag: 1, bits: 7 },
  str6: { tag: 2, bits: 6 },
  int13: { tag: 3, bits: 13 },
  str12: { tag: 4, bits: 12 },
  int16: { tag: 8, bits: 16 },
  int24: { tag: 8, bits: 24 },
  int32: { tag: 8, bits: 32 },
  int64: { tag: 8, bits: 64 },
  str32: { tag: 8, bits: 32 },
};

const SDS_HEADERS = ['sdshdr5', 'sdshdr8', 'sdshdr16', 'sdshdr32', 'sdshdr64'];

function dump(runs: ByteRun[]): string {
  return runs.flatMap((run) => [...run.bytes.map(hex), ...(run.omitted > 0 ? ['…'] : [])]).join(' ');
}

function runsSize(runs: ByteRun[]): number {
  return sum(runs.map((run) => run.bytes.length + run.omitted));
}

/** Of a ziplist's entry: one byte, or a marker and four. */
export function prevlenOf({ runs: [run] }: ByteField): number | null {
  if (run?.role !== 'prevlen') return null;
  return run.bytes.slice(-4).reduceRight((value, byte) => value * 256 + byte, 0);
}

function entryRows(field: ByteField, encoding: EntryEncoding, text: BytesText): Rows {
  const runs = (role: ByteRun['role']): ByteRun[] => field.runs.filter((run) => run.role === role);
  const { tag, bits } = ENCODINGS[encoding];
  const head = runs('encoding').flatMap((run) => run.bytes);
  const headBits = head.map((byte) => binary(byte, 8)).join(' ');
  const rest = tag < 8 ? headBits.slice(tag) : head.slice(1).map(hex).join(' ');
  const data = dump(runs('data'));
  const prefix = { code: headBits.slice(0, tag), tone: 'structure' } as const;
  const rows: Rows = encoding.startsWith('str')
    ? [
        { ...prefix, meaning: text.stringTag(bits) },
        { code: rest, tone: 'structure', meaning: text.stringLength(runsSize(runs('data'))) },
        { code: data, meaning: text.characters },
      ]
    : [
        { ...prefix, meaning: text.integerTag(bits) },
        tag < 8
          ? { code: rest, meaning: text[encoding === 'uint4' ? 'plusOne' : 'integer'](field.text) }
          : { code: `${rest} ${data}`.trim(), meaning: text.littleEndian(field.text) },
      ];
  const prevlen = prevlenOf(field);
  if (prevlen !== null)
    rows.unshift({ code: dump(runs('prevlen')), tone: 'muted', meaning: text.prevlen(prevlen) });
  const backlen = runs('backlen');
  rows.push({ code: dump(backlen), tone: 'muted', meaning: text.backlen(field.size - runsSize(backlen)) });
  return rows.filter((row) => row.code !== '');
}

function flagsRows(flags: number, text: BytesText): Rows {
  const type = flags & 7;
  const length = flags >> 3;
  return [
    {
      code: binary(length, 5),
      tone: 'muted',
      meaning: type === 0 ? text.flagsLength(length) : text.flagsUnused,
    },
    { code: binary(type, 3), tone: 'structure', meaning: text.flagsType(SDS_HEADERS[type]!) },
  ];
}

function rowsOf(field: ByteField, text: BytesText): Rows {
  const code = dump(field.runs.filter((run) => run.role !== 'unused')) || byteSize(field.size);
  switch (field.role) {
    case 'field':
    case 'value':
    case 'member':
    case 'deadline':
    case 'score':
    case 'item':
    case 'text':
      return field.encoding ? entryRows(field, field.encoding, text) : [{ code, meaning: text.characters }];
    case 'integer':
      return [{ code, meaning: text.littleEndian(field.text) }];
    case 'flags':
      return flagsRows(field.runs[0]!.bytes[0]!, text);
    case 'spare':
    case 'hole':
      return [{ code, tone: 'empty', meaning: text.meanings[field.role]() }];
    default:
      return [{ code, tone: 'structure', meaning: text.meanings[field.role](field.text) }];
  }
}

/** A field's value as it is shown: text in quotes, and numbers bare. */
export function shownValue(field: ByteField): string {
  return field.encoding?.startsWith('str') ? `"${field.text}"` : field.text;
}

export function explain(field: ByteField, text: BytesText): Tip {
  return {
    heading: `${text.roles[field.role]} ${shownValue(field)}`.trim(),
    rows: rowsOf(field, text),
    note: text.place(field.offset, field.size),
  };
}

export function intTip({ value, bytes }: IntFrame, text: BytesText): Tip {
  return {
    heading: value,
    rows: [{ code: bytes.map(hex).join(' '), meaning: text.littleEndian(value) }],
    note: text.pointerMeaning,
  };
}
