/** A GEO set twice over: as places on a map, and as the sorted set that it really is. */
import { cut } from '../../kit/drawing/measure';
import {
  caption,
  type Cell,
  centred,
  clamp,
  type Drawing,
  enclose,
  headline,
  HEADLINE_HEIGHT,
  type Item,
  type Options,
  type Span,
} from '../../kit/drawing/shapes';
import { isUpright } from '../../kit/drawing/upright';
import { metric } from '../../narration/steps/overlay-format';
import type { GeoFrame } from '../../../world/api';
import { mapShapes, SCORE_BITS } from './map';
import { memberItems } from './members';
import { geoText } from './text';

type Text = (typeof geoText)['en'];

const LIST_WIDTH = 300;
const KEY_HEIGHT = 17;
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

function headlineOf({ step, halving, search, distance }: GeoFrame, { says }: Text): string {
  if (distance) return says.apart(metric(distance.meters));
  if (halving) {
    const { bits, place } = halving;
    const bit = bits.at(-1)!;
    return step === 'geo.halve'
      ? says.halve(bits.length, (bits.length % 2 === 1 ? 0 : 2) + Number(bit), bit)
      : says.hashed(cut(place.member, 110, 'headline'));
  }
  if (!search) return says.rest;
  return search.examined === 0 && step !== undefined && step !== 'geo.found'
    ? says.cover(search.cells.filter(({ state }) => state !== 'skipped').length)
    : says.found(search.found, search.examined);
}

/** What the colours on the map and under it mean. */
function keyOf({ halving, search, places, page }: GeoFrame, text: Text): Span[] {
  const note = (words: string, tone?: Span['tone']): Span => ({
    text: `${words}  `,
    font: tone ? 'title' : 'note',
    tone,
  });
  if (halving) return [note(text.longitude, 'structure'), note(text.latitude, 'new')];
  if (!search) return places.length < page.total ? [note(text.sampled(places.length, page.total))] : [];
  const { step, found, examined } = search;
  return [
    note(text.inside(found), 'new'),
    note(text.outside(examined - found), 'visited'),
    note(text.cells(2 * step)),
  ];
}

export function layoutGeo(frame: GeoFrame, options: Options): Drawing {
  const text = geoText[options.language];
  const { halving } = frame;
  const { details } = options;
  const stacked = options.width < 640 && isUpright(options);
  const width = stacked ? clamp(options.width, 356, 480) : clamp(options.width - LIST_WIDTH - 12, 356, 420);
  const bottom = stacked ? 204 : details ? clamp(options.height, 228, 420) : 228;
  // Under Details the meridians and parallels are numbered.
  const [gutter, foot] = details ? [GUTTER, 20] : [0, 0];
  const floor = bottom - KEY_HEIGHT - (halving ? BITS_HEIGHT : 0);
  const rect = {
    x: gutter,
    y: HEADLINE_HEIGHT,
    width: width - gutter,
    height: floor - foot - HEADLINE_HEIGHT,
  };
  const map = mapShapes(frame, rect, text, details);
  const list = stacked
    ? { x: 0, y: bottom + 2, width, height: 92 }
    : { x: width + 12, y: HEADLINE_HEIGHT - 18, width: LIST_WIDTH, height: bottom - HEADLINE_HEIGHT + 18 };
  const items = [
    headline(headlineOf(frame, text), width),
    ...map.items,
    ...(halving ? [bitsItem(halving.bits, 0, floor + 4, width)] : []),
    caption('key', 0, bottom - 14, keyOf(frame, text)),
    ...memberItems(frame, list, text, details),
  ];
  return enclose(items, map.links);
}
