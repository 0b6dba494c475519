/** A hash, its run of zeros, and the register that keeps the record. With no element in hand, what they add up to. */
import type { HyperLogLogFrame } from '../../../world/api';
import { count, shortCount } from '../../kit/drawing/format';
import { cut, cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Cell,
  centred,
  clamp,
  combine,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Item,
  type Link,
  type Options,
  type Point,
  type Tone,
} from '../../kit/drawing/shapes';
import { errorOf } from './estimate';
import { layoutHyperLogLogDetails } from './hyperloglog-details';
import { aligned, overview } from './pieces';
import { recordShapes } from './records';
import { hyperLogLogText } from './text';

type Text = (typeof hyperLogLogText)['en'];
type Probe = NonNullable<HyperLogLogFrame['probe']>;

const INDEX_BITS = 14;
const DIGIT = 10.5;
const Y = { hash: 48, floor: 160, all: 183, records: 207 };
const HASH_HEIGHT = 26;
const TALLEST = 28;
const TOKEN = 22;

function headlineOf(
  { step, probe, estimate, length, encoding, registers, page }: HyperLogLogFrame,
  { says }: Text,
): string {
  if (!probe) {
    if (estimate === null) return says.corrupt;
    if (step === 'hll.outgrow') return says.outgrow(length);
    return encoding === 'union' ? says.union(estimate) : says.about(estimate, length);
  }
  if (step === 'hll.hash') return says.hash(cut(probe.element, 80, 'headline'));
  if (step === 'hll.seek') return says.seek(probe.index);
  return (step === 'hll.raise' ? says.raise : says.keep)(registers[probe.index - page.offset]!);
}

/** The hash from its low end, so that it reads as Redis reads it: the bits that pick a register, then the zeros and the 1 that ends them. */
function hashShapes(
  { element, bits, index, count: run }: Probe,
  width: number,
  text: Text,
): { items: Item[]; links: Link[]; slot: number; zeros: number } {
  const name = cut(element || '""', width / 7, 'large');
  const source = box(
    'element',
    { x: 0, y: Y.hash, width: textWidth(name, 'large') + 14, height: HASH_HEIGHT },
    'plain',
    [[{ text: name, font: 'large' }]],
  );
  const left = source.width + 40;
  const inner = width - left;
  const pick = INDEX_BITS * DIGIT + 6;
  const room = Math.min(64 - INDEX_BITS, Math.floor((inner - pick - 12) / DIGIT));
  const read = Array.from(bits).reverse().join('');
  const above = read.slice(INDEX_BITS);
  // A run too long for the row keeps its ends.
  const pattern = run <= room ? above.slice(0, run) : `${'0'.repeat(room - 2)}…1`;
  const rest = room - pattern.length > 1 ? `${above.slice(run, room - 1)}…` : '';
  const zeros = { x: pick + 4, width: pattern.length * DIGIT + 6 };
  const said = text.zeros(run - 1);
  const saidAt = Math.min(zeros.x, inner - textWidth(said, 'title'));
  const picks = text.picks(index);
  const picksAt = Math.min(0, saidAt - textWidth(picks, 'title') - 8);
  const digits = (row: string, x: number, tone: Tone): Item['labels'] =>
    Array.from(row, (bit, at) =>
      centred(x + (at + 0.5) * DIGIT, 15, bit, tone === 'muted' ? 'code' : 'large', tone),
    );
  const hash: Item = {
    id: 'hash',
    x: left,
    y: Y.hash,
    width: inner,
    height: HASH_HEIGHT,
    cells: [
      { x: 0, y: 0, width: inner, height: HASH_HEIGHT, tone: 'muted', look: 'patch' },
      { ...zeros, y: 0, height: HASH_HEIGHT, tone: 'new' },
      { x: 0, y: 0, width: pick, height: HASH_HEIGHT, tone: 'visited' },
    ],
    labels: [
      ...digits(read.slice(0, INDEX_BITS), 3, 'visited'),
      ...digits(pattern, zeros.x + 3, 'new'),
      ...digits(rest, zeros.x + zeros.width + 1, 'muted'),
      aligned('start', picksAt, -9, { text: picks, font: 'title', tone: 'visited' }),
      aligned('start', saidAt, -9, { text: said, font: 'title', tone: 'new' }),
      ...(inner - zeros.x - zeros.width > 110
        ? [aligned('end', inner, HASH_HEIGHT + 8, { text: text.lowFirst, font: 'note' })]
        : []),
    ],
    data: { kind: 'hash', index, count: run },
  };
  const level = Y.hash + HASH_HEIGHT / 2;
  return {
    items: [{ ...source, title: element }, hash],
    links: [
      {
        id: 'hashing',
        points: [
          [source.width, level],
          [left - 1, level],
        ],
        label: text.hashVerb,
      },
    ],
    slot: left + pick / 2,
    zeros: left + zeros.x + zeros.width / 2,
  };
}

interface Column {
  id: string;
  share: number;
  value: string;
  name?: string;
  mark?: Item['mark'];
  data: Item['data'];
}

function columnItems(columns: Column[], width: number): Item[] {
  const pitch = width / columns.length;
  const height = TALLEST + 18;
  return columns.map(({ id, share, value, name, mark, data }, at): Item => {
    const tall = share === 0 ? 2 : Math.max(4, share * TALLEST);
    const tone = mark ?? (share > 0 ? 'structure' : 'muted');
    const wide = pitch - 3;
    const cells: Cell[] = [
      { x: 0, y: 0, width: wide, height, tone: mark ?? 'muted', look: mark ? undefined : 'patch' },
      { x: 2, y: height - tall - 1, width: wide - 4, height: tall, tone, look: 'bar' },
    ];
    const labels = [centred(wide / 2, height - tall - 9, value, share > 0 ? 'strong' : 'code', tone)];
    if (name) labels.push(centred(wide / 2, height + 9, name, 'small', mark));
    return {
      id,
      x: at * pitch,
      y: Y.floor - height,
      width: wide,
      height,
      cells,
      labels,
      mark,
      unbadged: true,
      data,
    };
  });
}

function registerColumns({ registers, page, probe }: HyperLogLogFrame): Column[] {
  const held = probe ? probe.index - page.offset : NaN;
  const highest = Math.max(4, ...registers);
  return registers.map((value, at) => {
    const index = page.offset + at;
    return {
      id: `register:${index}`,
      share: value / highest,
      value: `${value}`,
      name: !probe && at % 4 === 1 ? `${index}` : undefined,
      mark: at === held ? probe!.mark : undefined,
      data: { kind: 'register', index, value },
    };
  });
}

/** How many registers hold each value. The last column takes in all that are higher. */
function valueColumns({ histogram }: HyperLogLogFrame, width: number): Column[] {
  const columns = Math.floor(width / 40);
  const higher = histogram.slice(columns).reduce((total, registers) => total + registers, 0);
  const counts = Array.from({ length: columns }, (_, at) =>
    at === columns - 1 ? higher : (histogram[at + 1] ?? 0),
  );
  const most = Math.max(1, ...counts);
  return counts.map((registers, at) => ({
    id: `bar:${at + 1}`,
    share: registers / most,
    value: shortCount(registers),
    name: `${at === columns - 1 ? '≥' : '='}${at + 1}`,
    data: { kind: 'bar', value: at + 1, registers },
  }));
}

/** The estimate and the true count, as two bars. */
function tallyItems({ estimate, truth, counting }: HyperLogLogFrame, width: number, text: Text): Item[] {
  const [left, figure] = [72, 150];
  const most = Math.max(1, estimate ?? 0, truth ?? 0);
  const bar = (
    id: 'estimate' | 'truth',
    line: number,
    value: number | null,
    tone: Tone,
    note: string,
  ): Item => {
    const long = Math.max(2, ((value ?? 0) / most) * (width - left - figure));
    const words = value === null ? text.unknown : count(value);
    return {
      id,
      x: 0,
      y: 34 + line * 26,
      width,
      height: 22,
      cells: [{ x: left, y: 2, width: long, height: 18, tone, look: 'bar' }],
      labels: [
        aligned('start', 0, 11, { text: text[id], font: 'title' }),
        aligned(
          'start',
          left + long + 6,
          12,
          { text: cutEnd(words, 90, 'large'), font: 'large' },
          { text: ` ${note}`, font: 'note' },
        ),
      ],
      tip: {
        heading: text[id],
        rows: [{ code: words, meaning: id === 'truth' ? text.truthNote : text.errorNote }],
      },
      data: { kind: id, value: words },
    };
  };
  const error = estimate === null || truth === null || estimate === truth ? '' : errorOf(estimate, truth);
  return [
    {
      ...bar('estimate', 0, estimate, counting ? 'current' : 'structure', error),
      mark: counting ? 'current' : undefined,
      unbadged: true,
    },
    bar('truth', 1, truth, 'muted', ''),
  ];
}

/** The count drops from the zeros to its register, and goes in only if it is a record. */
function tokenItem({ step }: HyperLogLogFrame, probe: Probe, zeros: number, register: Item): Item {
  const middle = step === 'hll.hash' ? zeros : register.x + register.width / 2;
  const y =
    step === 'hll.hash' ? Y.hash + HASH_HEIGHT + 2 : register.y - TOKEN - (step === 'hll.raise' ? 0 : 4);
  const tone = step === 'hll.keep' ? 'removed' : 'new';
  const token = box('token', { x: Math.max(0, middle - TOKEN / 2), y, width: TOKEN, height: TOKEN }, tone, [
    [{ text: `${probe.count}`, font: 'strong', tone }],
  ]);
  token.cells[0]!.look = 'round';
  return { ...token, data: { kind: 'count', value: probe.count } };
}

/** From the bits that pick a register to the register, or to the count once that stands on it. */
function pickLink(from: number, register: Item, token?: Item): Link {
  const to = register.x + register.width / 2;
  const [top, lane] = [Y.hash + HASH_HEIGHT, register.y - TOKEN / 2];
  const straight = Math.abs(to - from) < TOKEN;
  const end: Point[] = token
    ? [[to - (Math.sign(to - from) * TOKEN) / 2, lane]]
    : [
        [to, lane],
        [to, register.y],
      ];
  const points: Point[] = straight
    ? [
        [to, top],
        [to, (token ?? register).y],
      ]
    : [[from, top], [from, lane], ...end];
  return { id: 'pick', points, tone: 'visited' };
}

export function layoutHyperLogLog(frame: HyperLogLogFrame, options: Options): Drawing {
  const text = hyperLogLogText[options.language];
  const { probe, page, counting, histogram, opcodes, step } = frame;
  const width = clamp(options.width, 356, 560);
  const title = headline(headlineOf(frame, text), width);
  if (options.details)
    return combine([
      { part: 'hyperloglog', drawing: enclose([title], []), y: 0 },
      { part: 'details', drawing: layoutHyperLogLogDetails(frame, options), y: HEADLINE_HEIGHT },
    ]);

  const columns = columnItems(counting ? valueColumns(frame, width) : registerColumns(frame), width);
  const used = page.total - (histogram[0] ?? 0);
  const run = step === 'hll.seek' ? opcodes?.shown.find(({ mark }) => mark) : undefined;
  const note = counting
    ? text.byValue(used)
    : run
      ? `${run.name}: ${text.run(run.span, run.value)}`
      : text.slots;
  const records = recordShapes(frame, Y.records, width - 3, text);
  const inView = counting
    ? { ...page, offset: 0, size: page.total }
    : run
      ? { ...page, offset: run.first, size: run.span }
      : page;
  const items = [
    title,
    ...columns,
    ...overview(frame.slices, inView, { x: 0, y: Y.all, width: width - 3, height: 12 }, text.overview),
    caption('columns', 0, probe ? Y.floor + 4 : 96, [{ text: note, font: 'note' }]),
    ...records.items,
  ];
  if (!probe) return enclose([...items, ...tallyItems(frame, width, text)], records.links, { width });

  const hash = hashShapes(probe, width, text);
  const register = columns[probe.index - page.offset]!;
  const token = tokenItem(frame, probe, hash.zeros, register);
  return enclose(
    [...items, ...hash.items, token],
    [...hash.links, ...records.links, pickLink(hash.slot, register, step === 'hll.hash' ? undefined : token)],
    { width },
  );
}
