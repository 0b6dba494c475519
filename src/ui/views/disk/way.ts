/** The client, and each place that a write passes. A write keeps its lane, and moves along it as it gets safer. */
import type { WriteRow, WritesFrame } from '../../../world/api';
import { cutEnd } from '../../kit/drawing/measure';
import {
  box,
  type Drawing,
  enclose,
  type Item,
  type Link,
  type Options,
  type Point,
  type Rect,
  type Span,
  type Tone,
} from '../../kit/drawing/shapes';
import { isNarrow, within } from '../board/marks';
import { INSET, line, note, title, words } from './pieces';
import { writesText } from './writes-text';

export type Place = WriteRow['place'];

export interface Way {
  logged: boolean;
  rows: (WriteRow & { tone: Tone; tag?: string; data?: Item['data'] })[];
  writes: WritesFrame['writes'];
  /** The place that the step takes writes to. */
  active?: Place;
  /** Places that a crash has wiped. */
  dark?: Place[];
  /** Said of a place, after its count of writes. */
  sizes?: Partial<Record<Place, string>>;
  /** Of the arrow into a place. */
  arrows?: Partial<Record<Place, { when: string[]; busy: boolean; held: boolean }>>;
}

/** Left free under the places. */
export const FOOT = 38;
const CLIENT = 66;
const WIDE = { head: 36, pitch: 20, foot: 18, gap: 54, first: 22 };
const NARROW = { head: 20, lanes: 2, gap: 16 };
const CHIP = 18;

interface Plan {
  lanes: number;
  /** The client is stop 0. */
  stop: (index: number) => Rect;
  slot: (index: number, lane: number) => Rect;
}

function planOf(places: number, options: Options): Plan {
  const { width } = options;
  const height = options.height - FOOT - 4;
  if (isNarrow(options)) {
    const tall = (height + NARROW.gap) / (places + 1) - NARROW.gap;
    const stop = (index: number): Rect => ({ x: 0, y: index * (tall + NARROW.gap), width, height: tall });
    const pitch = (width - 8) / NARROW.lanes;
    const top = NARROW.head + (tall - NARROW.head - CHIP - 4) / 2;
    const slot: Plan['slot'] = (index, lane) => ({
      x: 6 + lane * pitch,
      y: stop(index).y + top,
      width: pitch - 4,
      height: CHIP,
    });
    return { lanes: NARROW.lanes, stop, slot };
  }
  const left = CLIENT + WIDE.first;
  const pitch = (width - left + WIDE.gap) / places;
  const stop = (index: number): Rect =>
    index === 0
      ? { x: 0, y: 0, width: CLIENT, height }
      : { x: left + (index - 1) * pitch, y: 0, width: pitch - WIDE.gap, height };
  const slot: Plan['slot'] = (index, lane) => {
    const { x, width: wide } = stop(index);
    return { x: x + 4, y: WIDE.head + 2 + lane * WIDE.pitch, width: wide - 8, height: CHIP };
  };
  return { lanes: Math.floor((height - WIDE.head - WIDE.foot) / WIDE.pitch), stop, slot };
}

/** `stops` are where the places stand, in their order. */
export function layoutWay(way: Way, options: Options): Drawing & { stops: Rect[] } {
  const text = writesText[options.language];
  const narrow = isNarrow(options);
  const places: Place[] = way.logged ? ['buffer', 'cache', 'disk'] : ['memory', 'disk'];
  const { lanes, stop, slot } = planOf(places.length, options);
  const indexOf = (place: Place): number => Math.max(0, places.indexOf(place)) + 1;

  function card(id: string, rect: Rect, tone: Tone, name: Span, where: Span, figure: string): Item {
    const room = rect.width - INSET - 2;
    const ink = tone === 'muted' ? 'plain' : undefined;
    const labels = narrow
      ? [
          line(INSET, 11, within(room - 84, name, { ...where, text: `  ${where.text}` })),
          line(rect.width - INSET, 11, within(76, note(figure, ink)), 'end'),
        ]
      : [
          line(INSET, 13, within(room, name)),
          line(INSET, 27, within(room, where)),
          line(INSET, rect.height - 10, within(room, note(figure, ink))),
        ];
    const look = tone === 'muted' ? 'bar' : 'panel';
    return { id, ...rect, backdrop: true, cells: [{ ...rect, x: 0, y: 0, tone, look }], labels };
  }

  const items = [card('client', stop(0), 'plain', title(text.client[0]), note(text.client[1]), '')];
  const links: Link[] = [];
  for (const place of places) {
    const [name = '', where = ''] = way.logged || place === 'memory' ? text.places[place] : text.snapshot;
    const [rect, before] = [stop(indexOf(place)), stop(indexOf(place) - 1)];
    const dark = way.dark?.includes(place);
    const writes = way.writes[place];
    const figure = [text.writes(writes), way.sizes?.[place]].filter(Boolean).join(' · ');
    const tone = dark ? 'muted' : place === way.active ? 'current' : 'plain';
    items.push({
      ...card(place, rect, tone, title(name), dark ? title(text.wiped, 'removed') : note(where), figure),
      data: { holder: place, writes, dark },
    });

    const arrow = way.arrows?.[place];
    const call = place === places[0] ? '' : !way.logged ? 'BGSAVE' : place === 'cache' ? 'write' : 'fsync';
    const points: Point[] = narrow
      ? [
          [30, before.y + before.height + 1],
          [30, rect.y - 1],
        ]
      : [
          [before.x + before.width + 3, 26],
          [rect.x - 3, 26],
        ];
    links.push({
      id: `to ${place}`,
      points,
      tone: arrow?.busy ? 'current' : undefined,
      dashed: arrow?.held ?? Boolean(way.dark),
    });
    const named: Span = { text: call, font: 'small', tone: arrow?.busy ? 'current' : 'plain' };
    const when = arrow?.when ?? [];
    const middle = rect.x - WIDE.gap / 2;
    if (!call) continue;
    if (narrow)
      items.push(words(`call ${place}`, 40, rect.y - 15, [named, note(`  ${when.join(text.space)}`)]));
    else
      items.push(
        words(`call ${place}`, middle, 8, [named], 'middle'),
        ...when.map((part, at) => words(`when ${place} ${at}`, middle, 31 + at * 14, [note(part)], 'middle')),
      );
  }

  const rows = way.rows.slice(-lanes);
  for (const [lane, { number, command, acknowledged, place, tone, tag = '', data }] of rows.entries()) {
    const rect = slot(indexOf(place), lane);
    const shown = cutEnd(command, rect.width - (tag ? 20 : 8), 'small');
    const reply = acknowledged ? title('OK', 'structure') : note(text.unanswered);
    items.push(
      {
        ...box(`write ${number}`, rect, tone, []),
        labels: [
          line(4, CHIP / 2, [{ text: shown, font: 'small', tone: 'plain' }]),
          ...(tag ? [line(rect.width - 3, CHIP / 2, [title(tag, tone)], 'end')] : []),
        ],
        title: command,
        data: { write: number, in: place, acknowledged, ...data },
      },
      {
        ...box(`reply ${number}`, slot(0, lane), acknowledged ? 'structure' : 'empty', [[reply]]),
        data: { reply: number, told: acknowledged },
      },
    );
  }
  // A place that holds only older writes must not look empty.
  for (const place of rows.length > 0 ? places : []) {
    const writes = way.writes[place];
    if (writes === 0 || rows.some((row) => row.place === place)) continue;
    const tone = way.dark?.includes(place) ? 'removed' : place === 'disk' ? 'new' : 'muted';
    items.push(box(`earlier ${place}`, slot(indexOf(place), 0), tone, [[note(text.earlier(writes), tone)]]));
  }
  if (rows.length === 0 && !way.dark) items.push(box('hint', slot(1, 0), 'empty', [[note(text.none)]]));
  return { ...enclose(items, links), stops: places.map((place) => stop(indexOf(place))) };
}
