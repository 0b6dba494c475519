/** The stream from left to right: whose history it is, what the backlog keeps of it, and how far each replica has got. */
import type { BacklogFrame, ReplicationFrame } from '../../../engine/inspect/replication-frame';
import { byteSize, count } from '../../kit/drawing/format';
import { textWidth } from '../../kit/drawing/measure';
import {
  box,
  caption,
  type Cell,
  centred,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Span,
  spansWidth,
  type Tone,
} from '../../kit/drawing/shapes';
import { shortId } from '../../../narrative/replication';
import type { Place } from './places';
import { backlogText } from './text';

const GUTTER = 62;
/** However far back a replica is, what has left the backlog gets no more of the width than this. */
const MOST_GONE = 0.3;
const BAR_Y = 26;
const BAR_HEIGHT = 30;
const ROWS_Y = BAR_Y + BAR_HEIGHT + 26;
const ROW_HEIGHT = { least: 34, most: 50 };
/** Where a row's bar lies under its words, and the same when many rows have to fit. */
const ROW_BAR = { y: 16, height: 10 };
const THIN_ROW = { height: 20, bar: { y: 14, height: 4 } };

/** From the end of a byte to its place. */
type Scale = (offset: number) => number;

function scaleOf({ backlog, offset }: ReplicationFrame, places: Place[], width: number): Scale {
  const start = backlog!.first - 1;
  const oldest = Math.min(start, ...places.map((place) => place.offset ?? start));
  const room = width - GUTTER;
  const share = clamp(((start - oldest) / Math.max(1, offset - oldest)) * room, 24, room * MOST_GONE);
  const margin = start > 0 ? 44 : 0;
  const gone = margin + (oldest < start ? share : 0);
  return (at) => {
    if (at < start)
      return GUTTER + margin + (Math.max(0, at - oldest) / (start - oldest || 1)) * (gone - margin);
    return GUTTER + gone + (offset === start ? 0 : (at - start) / (offset - start)) * (room - gone);
  };
}

/** A stretch of a row, with the longest of its texts that fits. */
function stretch(
  id: string,
  [from, to]: [number, number],
  y: number,
  height: number,
  tone: Tone,
  texts: Span[],
): Item {
  const width = Math.max(2, to - from);
  const text = texts.find((span) => spansWidth([span]) + 8 <= width);
  return {
    ...box(id, { x: to - width, y, width, height }, tone, text ? [[text]] : []),
    title: texts[0]?.text,
  };
}

function histories(
  { backlog, id, previous }: ReplicationFrame,
  x: Scale,
  { language, width }: Options,
): Item[] {
  const text = backlogText[language];
  const fork = previous ? clamp(x(previous.upTo - 1), GUTTER, width - 64) : GUTTER;
  const named = (...texts: string[]): Span[] => texts.map((each) => ({ text: each, font: 'small' }));
  const items = [stretch('id', [fork, width], 0, 18, 'plain', named(shortId(id)))];
  if (!previous || previous.upTo < backlog!.first - 1 || fork === GUTTER) return items;
  const old = shortId(previous.id);
  return [
    stretch('previous', [GUTTER, fork], 0, 18, 'muted', named(`${text.previous} ${old}`, old)),
    ...items,
  ];
}

function blocks(backlog: BacklogFrame, x: Scale, { language, width }: Options): Item[] {
  const text = backlogText[language];
  const { first, length, size } = backlog;
  if (length === 0)
    return [
      stretch('empty', [x(first - 1), width], BAR_Y, BAR_HEIGHT, 'empty', [
        { text: text.empty, font: 'note' },
      ]),
    ];
  const ring = backlog.kind === 'ring';
  return (ring ? [{ first, used: length, size, count: 1 }] : backlog.blocks).map((block) => {
    const last = block.first + block.used - 1;
    const label: Span = { text: byteSize(block.used), font: 'small', tone: 'structure' };
    return {
      ...stretch(
        ring ? 'ring' : `block ${block.first}`,
        [x(block.first - 1), x(last)],
        BAR_Y,
        BAR_HEIGHT,
        'structure',
        [label],
      ),
      title: undefined,
      tip: {
        heading: ring ? text.ring : text.block(block.count),
        rows: [
          { code: `${count(block.first)}–${count(last)}`, meaning: text.bytes },
          { code: byteSize(block.size), meaning: text.room },
        ],
        note: ring ? undefined : text.blockNote,
      },
      data: { block: block.first },
    };
  });
}

function segments(
  { offset, seen, standing }: Place,
  { backlog, offset: newest }: ReplicationFrame,
  x: Scale,
  bar: typeof ROW_BAR,
): Cell[] {
  const cell = (from: number, to: number, tone: Tone, look?: Cell['look']): Cell[] => {
    const width = Math.max(3, to - from);
    return to > from ? [{ x: to - width - GUTTER, width, ...bar, tone, look }] : [];
  };
  const end = x(newest);
  if (offset === null) return cell(GUTTER, end, 'empty');
  const promised = standing === 'waiting' || standing === 'receiving';
  const linked = standing === 'level' || standing === 'behind';
  const sent = linked ? clamp(seen!.sent!, offset, newest) : offset;
  const kept = Math.max(sent, backlog!.first - 1);
  return [
    ...(promised ? cell(GUTTER, x(offset), 'empty') : cell(GUTTER, x(offset), 'new', 'bar')),
    ...cell(x(offset), x(sent), 'visited', 'bar'),
    // What follows a snapshot is held for it, whatever the backlog has dropped.
    ...cell(x(sent), x(kept), promised || linked ? 'structure' : 'removed'),
    ...cell(x(kept), end, 'structure'),
  ];
}

const TONES: Partial<Record<Place['standing'], Tone>> = {
  lapsed: 'removed',
  ahead: 'removed',
  stranger: 'removed',
};

function row(
  place: Place,
  source: ReplicationFrame,
  x: Scale,
  y: number,
  bar: typeof ROW_BAR,
  { language, width }: Options,
): Item {
  const text = backlogText[language];
  const { bytes, node, offset, seen, standing } = place;
  const away = standing === 'away' || standing === 'lapsed';
  const words = [text.states[node.state] || (away && text.away), text.standing[standing](byteSize(bytes))]
    .filter(Boolean)
    .join(' · ');
  const spans: Span[] = [
    ...(offset === null ? [] : [{ text: `${count(offset)} `, font: 'strong' } as const]),
    { text: words, font: 'note', tone: TONES[standing] },
  ];
  // The words start at its place, as far as the edge lets them.
  const at = clamp(
    (offset === null ? 0 : x(offset)) - textWidth(count(offset ?? 0), 'strong'),
    GUTTER,
    width - spansWidth(spans),
  );
  const rows = seen && [
    { code: count(seen.acked), meaning: text.tips.acked },
    { code: `${seen.lag} s`, meaning: text.tips.lag },
    { code: byteSize(seen.buffered), meaning: text.tips.buffered },
  ];
  return {
    id: `replica ${node.port}`,
    x: GUTTER,
    y,
    width: width - GUTTER,
    height: bar.y + bar.height + 2,
    cells: segments(place, source, x, bar),
    labels: [{ x: at - GUTTER, y: 7, anchor: 'start', spans }],
    tip: {
      heading: text.replica(node.port),
      rows: [{ code: count(node.replication.offset), meaning: text.tips.applied }, ...(rows ?? [])],
    },
    data: { replica: node.port, standing, offset: offset ?? undefined },
  };
}

export function layoutStream(source: ReplicationFrame, places: Place[], options: Options): Drawing {
  const { height, language, squeeze, width } = options;
  const text = backlogText[language];
  const { backlog, offset } = source;
  if (!backlog) {
    const item = box('none', { x: 0, y: BAR_Y, width, height: 44 }, 'empty', []);
    return enclose([{ ...item, labels: [centred(width / 2, 22, text.none, 'note')] }], []);
  }
  const x = scaleOf(source, places, width);
  const start = x(backlog.first - 1);
  const share = (height - ROWS_Y) / Math.max(1, places.length);
  const thin = squeeze >= 2 && share < ROW_HEIGHT.least;
  const step = clamp(share, thin ? THIN_ROW.height : ROW_HEIGHT.least, ROW_HEIGHT.most);
  const bar = thin ? THIN_ROW.bar : ROW_BAR;
  const name = (id: string, y: number, words: string): Item =>
    caption(id, 0, y, [{ text: words, font: 'title' }]);
  const figure = (id: string, left: number, value: number): Item =>
    caption(id, left, BAR_Y + BAR_HEIGHT + 3, [{ text: count(value), font: 'small', tone: 'structure' }]);
  const ends = [
    figure('first', start, backlog.first),
    figure('last', width - textWidth(count(offset), 'small'), offset),
  ];
  return enclose(
    [
      name('ids', 2, text.history),
      ...histories(source, x, options),
      name('backlog', BAR_Y + 8, text.backlog),
      ...(start > GUTTER
        ? [
            stretch('gone', [GUTTER, start - 2], BAR_Y, BAR_HEIGHT, 'empty', [
              { text: text.gone, font: 'note' },
            ]),
          ]
        : []),
      ...blocks(backlog, x, options),
      ...(backlog.length > 0 ? ends : []),
      ...places.flatMap((place, index) => [
        name(
          `name ${place.node.port}`,
          ROWS_Y + index * step + bar.y + bar.height / 2 - (thin ? 10 : 7),
          place.node.site,
        ),
        row(place, source, x, ROWS_Y + index * step, bar, options),
      ]),
    ],
    [],
  );
}
