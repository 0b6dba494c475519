/** From the top down: an element's hash, the register that it picks, and the bytes that hold the registers. */
import { binary, hex } from '../../kit/drawing/format';
import { cut } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Cell,
  centred,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Tone,
} from '../../kit/drawing/shapes';
import { estimateItems } from './estimate';
import type { HyperLogLogFrame } from '../../../world/api';
import { aligned, heading, overview, PADDING, panel } from './pieces';
import { hyperLogLogText } from './text';

type Text = (typeof hyperLogLogText)['en'];
type Probe = NonNullable<HyperLogLogFrame['probe']>;

const INDEX_BITS = 14;
const REGISTER = 26;
/** The rows start after their names. */
const LEFT = 78;
const INNER = 16 * REGISTER;
const WIDTH = LEFT + INNER + PADDING;
const HEIGHT = 212;
const Y = { hash: 41, registers: 83, overview: 128, stored: 156 };
const OPCODE = { width: 68, pitch: 70, height: 36 };
/** Above the index bits. A longer run of zeros narrows the bits instead. */
const PATTERN_SHOWN = 24;

function rowName(id: string, middle: number, name: string): Item {
  return caption(`name:${id}`, PADDING, middle - 7, [{ text: name, font: 'note' }]);
}

function hashItem({ bits, index, count: run, element }: Probe, text: Text): Item {
  const shown = Math.min(64, INDEX_BITS + Math.max(PATTERN_SHOWN, run));
  const each = (INNER - 16) / shown;
  const leftOf = (place: number): number => INNER - (place + 1) * each - (place >= INDEX_BITS ? 4 : 0);
  const band = (low: number, high: number, tone: Tone): Cell => ({
    x: leftOf(high) - 1,
    y: 0,
    width: (high - low + 1) * each + 2,
    height: 20,
    tone,
  });
  const toneOf = (place: number): Tone =>
    place < INDEX_BITS ? 'visited' : place < INDEX_BITS + run ? 'new' : 'muted';
  const pattern = band(INDEX_BITS, Math.min(63, INDEX_BITS + run - 1), 'new');
  return {
    id: 'hash',
    x: LEFT,
    y: Y.hash,
    width: INNER,
    height: 20,
    cells: [band(0, INDEX_BITS - 1, 'visited'), pattern],
    labels: [
      centred(5, 10, shown < 64 ? '…' : '', 'code', 'muted'),
      ...Array.from({ length: shown }, (_, place) =>
        centred(
          leftOf(place) + each / 2,
          10,
          bits.at(-1 - place)!,
          toneOf(place) === 'muted' ? 'code' : 'strong',
          toneOf(place),
        ),
      ),
      aligned('start', 0, -9, { text: cut(element, 130, 'strong'), font: 'strong' }),
      aligned('end', pattern.x + pattern.width - 4, -9, {
        text: text.count(run),
        font: 'title',
        tone: 'new',
      }),
      aligned('end', INNER, -9, { text: text.register(index), font: 'title', tone: 'visited' }),
    ],
    data: { kind: 'hash', index, count: run },
  };
}

function registerItems({ registers, page, probe }: HyperLogLogFrame): Item[] {
  const held = probe ? probe.index - page.offset : NaN;
  return registers.map((value, i) => {
    const index = page.offset + i;
    const mark = i === held ? probe!.mark : undefined;
    const tone = mark ?? (value > 0 ? 'structure' : 'plain');
    const rect = { x: LEFT + i * REGISTER, y: Y.registers, width: REGISTER - 2, height: 24 };
    const item = box(`register:${index}`, rect, tone, [
      [{ text: `${value}`, font: value > 0 ? 'strong' : 'code', tone: tone === 'plain' ? 'muted' : tone }],
    ]);
    // There is room for every other number at most.
    if (i === held || (i % 4 === 0 && !(Math.abs(i - held) < 2)))
      item.labels.push(centred(rect.width / 2, 32, `${index}`, 'small', mark));
    return { ...item, mark, data: { kind: 'register', index, value } };
  });
}

function opcodeItems({ before, shown, after }: NonNullable<HyperLogLogFrame['opcodes']>, text: Text): Item[] {
  const left = LEFT + (before > 0 ? 36 : 0);
  const gap = (id: string, x: number, more: number): Item[] =>
    more > 0 ? [caption(id, x, Y.stored + 11, [{ text: `+${more}`, font: 'small' }])] : [];
  const items = shown.map(({ name, bytes, first, span, value, mark }, i): Item => {
    const rect = { x: left + i * OPCODE.pitch, y: Y.stored, width: OPCODE.width, height: OPCODE.height };
    const item = box(`opcode:${first}:${name}`, rect, mark ?? (value > 0 ? 'structure' : 'plain'), [
      [{ text: name, font: 'small' }],
      [{ text: `${span} × ${value}`, font: 'strong' }],
    ]);
    item.labels.push(centred(rect.width / 2, rect.height + 8, bytes.map(hex).join(' '), 'small'));
    const rows = [{ code: bytes.map((byte) => binary(byte, 8)).join(' '), meaning: text.run(span, value) }];
    const tip = { heading: name, rows, note: text.covers(first, first + span - 1) };
    return { ...item, mark, tip, data: { kind: 'opcode', name, span, value } };
  });
  return [
    ...gap('before', LEFT - 2, before),
    ...items,
    ...gap('after', left + shown.length * OPCODE.pitch, after),
  ];
}

/** Four registers fill three bytes, lowest bit first. */
function packedItems({ registers, page, probe }: HyperLogLogFrame): Item[] {
  const wanted = probe ? probe.index : page.offset + 7;
  const first = Math.max(
    Math.ceil(page.offset / 4) * 4,
    Math.min(wanted & ~3, (page.offset + page.size - 4) & ~3),
  );
  const group = registers.slice(first - page.offset, first - page.offset + 4);
  const word = group.reduce((packed, value, i) => packed | (value << (6 * i)), 0);
  const bit = 16;
  return [0, 1, 2].map((byte): Item => {
    const ownerOf = (place: number): number => Math.floor((8 * byte + 7 - place) / 6);
    const digits = binary(word >> (8 * byte), 8);
    const owners = [...new Set([ownerOf(0), ownerOf(7)])];
    const bands = owners.map((owner): Cell => {
      const places = Array.from(digits, (_, place) => place).filter((place) => ownerOf(place) === owner);
      const tone = first + owner === probe?.index ? probe.mark : group[owner]! > 0 ? 'structure' : 'plain';
      return { x: places[0]! * bit, y: 0, width: places.length * bit, height: 24, tone };
    });
    return {
      id: `packed:${byte}`,
      x: LEFT + byte * (8 * bit + 15),
      y: Y.stored + 6,
      width: 8 * bit,
      height: 24,
      cells: bands,
      labels: [
        ...Array.from(digits, (digit, place) => centred((place + 0.5) * bit, 12, digit, 'code')),
        ...bands.map(({ x, width }, i) => centred(x + width / 2, 33, `${first + owners[i]!}`, 'small')),
      ],
      data: { kind: 'packed', bits: digits },
    };
  });
}

function pickLink({ index }: Probe, offset: number): Link {
  const [from, to] = [LEFT + INNER - 80, LEFT + (index - offset + 0.5) * REGISTER - 1];
  const lane = Y.hash + 29;
  return {
    id: 'pick',
    points: [
      [from, Y.hash + 20],
      [from, lane],
      [to, lane],
      [to, Y.registers - 1],
    ],
    tone: 'visited',
  };
}

export function layoutHyperLogLogDetails(frame: HyperLogLogFrame, { language }: Options): Drawing {
  const text = hyperLogLogText[language];
  const { encoding, probe, opcodes, page } = frame;
  const items = [
    panel('block', { x: 0, y: 0, width: WIDTH, height: HEIGHT }, { kind: 'hyperloglog', form: encoding }),
    heading(
      'title',
      0,
      'HyperLogLog',
      text.encodings[encoding],
      encoding !== 'union' && text.bytes(frame.length),
      encoding === 'sparse' && text.denseAbove(frame.sparseLimit),
    ),
    rowName('hash', Y.hash + 10, text.hash),
    probe ? hashItem(probe, text) : caption('idle', LEFT, Y.hash + 3, [{ text: text.idle, font: 'note' }]),
    rowName('registers', Y.registers + 12, text.registers),
    ...registerItems(frame),
    rowName('all', Y.overview + 8, text.all),
    ...overview(frame.slices, page, { x: LEFT, y: Y.overview, width: INNER - 2, height: 16 }, text.overview),
    ...(opcodes ? [rowName('stored', Y.stored + 18, text.stored), ...opcodeItems(opcodes, text)] : []),
    ...(encoding === 'dense' ? [rowName('stored', Y.stored + 18, text.packed), ...packedItems(frame)] : []),
    ...estimateItems(frame, WIDTH + 8, HEIGHT, text),
  ];
  return enclose(items, probe ? [pickLink(probe, page.offset)] : []);
}
