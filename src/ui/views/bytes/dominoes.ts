/** A ziplist of large entries, in one row: each notes the size of the one before, so one can set off the rest. */
import type { ByteField, ListpackFrame, ValueFrame } from '../../../world/api';
import { around } from '../../kit/drawing/around';
import { byteSize, shortCount } from '../../kit/drawing/format';
import { cutEnd, textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Cell,
  centred,
  clamp,
  type Drawing,
  enclose,
  isGap,
  type Item,
  type Link,
  type Options,
  type Tone,
  withoutGaps,
} from '../../kit/drawing/shapes';
import { explain, prevlenOf } from './explain';
import { BOOKKEEPING, nearPrevlenLimit } from './field';
import { bytesText, dominoText } from './text';

type Step = ValueFrame['step'];
/** An entry's part in a cascade. One that is `due` has to grow, and has not yet. */
type Chain = 'cause' | 'grown' | 'due';

const NOTE = { narrow: 30, wide: 44 };
const BODY = 52;
const GAP = 36;
/** Shows which entry a note belongs to. */
const SPACE = 8;
const HEIGHT = 42;
const Y = { lane: 21, row: 36, rule: 102, whole: 120 };

export function showsDominoes({ step, conversion }: ValueFrame, { part, fields }: ListpackFrame): boolean {
  if (part !== 'ziplist' || conversion) return false;
  const near = withoutGaps(fields).some((field) => nearPrevlenLimit(field) !== null);
  return near || Boolean(step?.kind.startsWith('prevlen.'));
}

function chainOf(entries: ByteField[], step: Step): Map<ByteField, Chain> {
  const chain = new Map<ByteField, Chain>();
  const endingAt = (at?: number): ByteField | undefined =>
    entries.find(({ offset, size }) => offset + size === at);
  let first: ByteField | undefined;
  if (step?.kind === 'prevlen.update' && step.vars.to > step.vars.from)
    first = entries.find(({ offset }) => offset === step.vars.offset);
  if (step?.kind === 'prevlen.overflow' || step?.kind === 'prevlen.cascade') {
    const overflows = step.kind === 'prevlen.overflow';
    first = endingAt(overflows ? step.vars.start : step.vars.offset);
    for (const entry of entries) if (entry.mark) chain.set(entry, overflows ? 'due' : 'grown');
  }
  const cause = endingAt(first?.offset);
  if (first) chain.set(first, 'grown');
  if (cause) chain.set(cause, 'cause');
  return chain;
}

function entryItem(field: ByteField, x: number, chain: Chain | undefined, { language }: Options): Item {
  const { id, role, offset, size, text } = field;
  const prevlen = prevlenOf(field);
  const bytes = prevlen === null ? 0 : field.runs[0]!.bytes.length;
  const note = bytes === 0 ? 0 : bytes > 1 ? NOTE.wide : NOTE.narrow;
  const mark = chain === 'cause' ? 'new' : field.mark;
  const hit = chain === 'grown' || chain === 'due';
  const ink: Tone = hit ? 'visited' : 'structure';
  const cells: Cell[] = [
    { x: note, y: 0, width: BODY, height: HEIGHT, tone: hit ? 'plain' : (mark ?? 'plain') },
  ];
  const labels = [
    centred(note + BODY / 2, 13, cutEnd(text, BODY - 8, 'code'), 'code'),
    centred(
      note + BODY / 2,
      30,
      size > 999 ? shortCount(size) : byteSize(size),
      'strong',
      hit ? ink : undefined,
    ),
  ];
  if (prevlen !== null) {
    cells.push({ x: 0, y: 0, width: note, height: HEIGHT, tone: chain === 'due' ? 'current' : ink });
    labels.push(
      centred(note / 2, HEIGHT / 2, prevlen > 9999 ? shortCount(prevlen) : `${prevlen}`, 'strong', ink),
    );
    const width =
      chain === 'grown' ? '1 → 5 B' : chain === 'due' ? dominoText[language].needs : byteSize(bytes);
    const font = hit ? 'title' : 'note';
    labels.push(
      centred(Math.max(note, textWidth(width, font)) / 2, HEIGHT + 10, width, font, hit ? ink : undefined),
    );
  }
  return {
    id,
    x,
    y: Y.row,
    width: note + BODY,
    height: HEIGHT + 18,
    cells,
    labels,
    mark,
    unbadged: hit,
    tip: explain(field, bytesText[language]),
    data: { kind: 'field', id, role, offset, text, chain },
  };
}

/** From an entry's size to the note that holds it. */
function noteLink(before: Item, entry: Item): Link {
  const [from, to] = [entry.x - SPACE - BODY / 2, entry.x + entry.cells[1]!.width / 2];
  const chain = entry.data?.chain;
  return {
    id: `prevlen:${before.id}`,
    points: [
      [from, Y.row],
      [from, Y.lane],
      [to, Y.lane],
      [to, Y.row - 1],
    ],
    tone: chain === 'grown' || chain === 'due' ? 'visited' : undefined,
    data: { kind: 'prevlen' },
  };
}

export function layoutDominoes(frame: ListpackFrame, step: Step, options: Options): Drawing {
  const text = dominoText[options.language];
  const all = frame.fields.filter((field) => isGap(field) || !BOOKKEEPING.has(field.role));
  const chain = chainOf(withoutGaps(all), step);
  // Room is kept for every note to grow, so that the picture holds still while they do.
  const pitch = NOTE.wide + BODY + SPACE;
  const room = Math.min(740, options.squeeze === 0 ? Math.max(options.width, 6 * pitch) : options.width);
  const most = Math.max(1, Math.floor((room - 2 * GAP - SPACE) / pitch));
  const focus =
    withoutGaps(all).find(({ mark }) => mark === 'current') ?? withoutGaps(all).find(({ mark }) => mark);
  const shown = all.length * pitch <= room ? all : around(all, most, (field) => field === focus);

  let x = 0;
  const row = shown.map((field): Item => {
    const item = isGap(field)
      ? {
          ...box(field.id, { x, y: Y.row, width: GAP, height: HEIGHT }, 'empty', [
            [{ text: `+${shortCount(field.count)}`, font: 'small' }],
          ]),
          title: bytesText[options.language].more(field.count),
          data: { kind: 'gap', count: field.count },
        }
      : entryItem(field, x, chain.get(field), options);
    x += item.width + SPACE;
    return item;
  });
  const links = row.flatMap((item, at) =>
    row[at - 1]?.data?.kind === 'field' && item.cells[1] ? noteLink(row[at - 1]!, item) : [],
  );
  const entries = withoutGaps(shown).length;
  const width = entries * pitch + (shown.length - entries) * (GAP + SPACE) - SPACE;

  const swatch = box('note', { x: 0, y: Y.rule, width: 36, height: 16 }, 'structure', [
    [{ text: text.note, font: 'note', tone: 'structure' }],
  ]);
  const items = [...row, swatch, caption('rule', 40, Y.rule + 1, [{ text: text.rule, font: 'note' }])];
  if (options.height >= Y.whole + 14)
    items.push(
      caption('whole', 0, Y.whole, [
        { text: text.whole(frame.count, byteSize(frame.block.size)), font: 'note' },
      ]),
    );
  const cause = row.find(({ data }) => data?.chain === 'cause');
  if (cause) {
    const name = caption('cause', 0, 2, [{ text: text.cause, font: 'title', tone: 'new' }]);
    items.push({ ...name, x: clamp(cause.x, 0, width - name.width) });
  }
  return enclose(items, links, { width });
}
