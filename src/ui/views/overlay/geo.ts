/** A GEO set twice over: as places on a map, and as the sorted set that it really is. */
import { cut } from '../../kit/drawing/measure';
import {
  caption,
  type Cell,
  centred,
  clamp,
  type Drawing,
  enclose,
  type Item,
  type Options,
  type Span,
} from '../../kit/drawing/shapes';
import { metric } from './format';
import type { GeoFrame, GeoPlace } from '../../../world/api';
import { mapShapes, placeTip, placeTone, SCORE_BITS } from './map';
import { aligned, heading, PADDING, panel } from './pieces';
import { geoText } from './text';

type Text = (typeof geoText)['en'];

const LIST_WIDTH = 232;
const ROWS = 12;
const TOP = 24;
/** For the parallels' numbers. */
const GUTTER = 54;
const BIT_HEIGHT = 19;
const BITS_HEIGHT = 2 * BIT_HEIGHT + 5;

/** Longitude's bits and latitude's take turns, so they lie in two rows, like bricks. */
function bitsItem(bits: string, x: number, y: number, width: number): Item {
  const each = width / (SCORE_BITS + 1);
  const cells = Array.from({ length: SCORE_BITS }, (_, at): Cell => {
    const newest = bits.length < SCORE_BITS && at === bits.length - 1;
    const rect = { x: at * each, y: (at % 2) * BIT_HEIGHT, width: 2 * each - 2, height: BIT_HEIGHT - 1 };
    if (newest) return { ...rect, tone: 'visited' };
    return { ...rect, tone: at >= bits.length ? 'muted' : at % 2 === 0 ? 'structure' : 'new', look: 'patch' };
  });
  const labels = Array.from(bits, (bit, at) =>
    centred((at + 1) * each - 1, cells[at]!.y + BIT_HEIGHT / 2 + 1, bit, 'large', cells[at]!.tone),
  );
  return { id: 'bits', x, y, width, height: 2 * BIT_HEIGHT, cells, labels, data: { kind: 'geohash', bits } };
}

function summaryOf({ halving, search, distance, places, page }: GeoFrame, text: Text): Span[] {
  const note = (words: string, tone?: Span['tone']): Span => ({
    text: `  ${words}`,
    font: tone ? 'title' : 'note',
    tone,
  });
  if (distance) return [note(metric(distance.meters), 'visited')];
  if (halving) {
    const { length } = halving.bits;
    const place = length < SCORE_BITS ? text.bit(length) : text.geohash;
    return [note(`${place} ·`), note(text.longitude, 'structure'), note(text.latitude, 'new')];
  }
  if (!search)
    return [
      note(places.length < page.total ? text.sampled(places.length, page.total) : text.members(page.total)),
    ];
  const { step, found, examined } = search;
  return [
    note(text.cells(2 * step)),
    note(text.inside(found), 'new'),
    note(text.outside(examined - found), 'visited'),
  ];
}

function rowItem(place: GeoPlace, x: number, y: number, height: number, text: Text): Item {
  const { member, score, mark, verdict } = place;
  const width = LIST_WIDTH - 2 * PADDING;
  const tone = mark ?? placeTone(place) ?? 'plain';
  const digits = Number.isInteger(score) && Math.abs(score) < 1e17 ? `${score}` : score.toPrecision(9);
  return {
    id: `row:${member}:${score}`,
    x,
    y,
    width,
    height,
    cells: [{ x: 0, y: 0, width, height, tone }],
    labels: [
      aligned('start', 6, height / 2, { text: cut(member, width - 128, 'code'), font: 'code' }),
      aligned('end', width - 6, height / 2, { text: digits, font: 'small' }),
    ],
    tip: placeTip(place, text),
    data: { kind: 'member', member, score, verdict },
  };
}

export function layoutGeo(frame: GeoFrame, options: Options): Drawing {
  const text = geoText[options.language];
  const { halving, rows } = frame;
  const height = clamp(options.height, 260, 420);
  const width = clamp(options.width - LIST_WIDTH - 8, 470, 2.4 * height);
  const rect = {
    x: GUTTER,
    y: TOP,
    width: width - GUTTER - PADDING,
    height: height - TOP - 20 - (halving ? BITS_HEIGHT : 0),
  };
  const map = mapShapes(frame, rect, text);
  const left = width + 8;
  const pitch = Math.min(26, (height - TOP - 5) / ROWS);
  const items = [
    panel('block', { x: 0, y: 0, width, height }, { kind: 'map' }),
    caption('title', PADDING, 5, [{ text: text.name, font: 'title' }, ...summaryOf(frame, text)]),
    ...map.items,
    ...(halving ? [bitsItem(halving.bits, PADDING, height - BITS_HEIGHT - 1, width - 2 * PADDING)] : []),
    panel('set', { x: left, y: 0, width: LIST_WIDTH, height }),
    heading('set:title', left, text.set, text.order),
    ...rows.map((place, i) => rowItem(place, left + PADDING, TOP + i * pitch, pitch - 3, text)),
  ];
  return enclose(items, map.links);
}
