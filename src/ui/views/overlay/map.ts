/** What lies on the map: members, the halves that a geohash chooses between, and a search's cells and shape. */
import type { GeoArea, GeoFrame, GeoPlace } from '../../../world/api';
import { cut, textWidth } from '../../kit/drawing/measure';
import {
  caption,
  type Cell,
  centred,
  type Item,
  type Link,
  type Point,
  type Rect,
  spansWidth,
  type Tip,
  type Tone,
} from '../../kit/drawing/shapes';
import { degrees, metric } from '../../narration/steps/overlay-format';
import { around, corners, type Position, Projection } from './projection';
import type { geoText } from './text';

type Text = (typeof geoText)['en'];
type Search = NonNullable<GeoFrame['search']>;

export const SCORE_BITS = 52;
const GLOBE: GeoArea = { west: -180, east: 180, south: -90, north: 90 };
/** The map zooms in after this many halvings. */
const BITS_PER_VIEW = 4;
const MAX_NAMES = 14;
/** Among more dots than this, only those in hand are named. */
const CROWD = 40;
const CELL_TONES = {
  waiting: 'structure',
  current: 'current',
  visited: 'visited',
  skipped: 'empty',
} as const;

export function placeTone({ mark, verdict }: GeoPlace): Tone | undefined {
  return verdict ? (verdict === 'inside' ? 'new' : 'visited') : mark;
}

export function placeTip({ member, longitude, latitude, score, meters }: GeoPlace, text: Text): Tip {
  return {
    heading: member,
    rows: [
      { code: `${degrees(longitude)}, ${degrees(latitude)}`, meaning: text.position },
      { code: `${score}`, meaning: text.score },
      ...(meters === undefined ? [] : [{ code: metric(meters), meaning: text.away }]),
    ],
  };
}

/** Whole turns that bring a longitude nearest to a search's centre, so that the date line does not cut the picture. */
function turnsTo(search: Search | undefined, longitude: number): number {
  return search && search.step > 1 ? 360 * Math.round((search.longitude - longitude) / 360) : 0;
}

/** Without those that repeat another, or that wrap round from pole to pole. */
function cellsOf(search: Search): Search['cells'] {
  const middle = search.cells[0]!;
  const near = search.cells.filter(
    ({ south }) => Math.abs(south - middle.south) < 1.5 * (middle.north - middle.south),
  );
  return near
    .filter((cell) => cell === near.find(({ west, south }) => west === cell.west && south === cell.south))
    .map((cell) => {
      const turns = turnsTo(search, (cell.west + cell.east) / 2);
      return { ...cell, west: cell.west + turns, east: cell.east + turns };
    });
}

function areaItem(id: string, rect: Rect, tone: Tone, look?: Cell['look']): Item {
  const cells: Cell[] = [{ x: 0, y: 0, width: rect.width, height: rect.height, tone, look }];
  return { id, ...rect, cells, labels: [], backdrop: true };
}

function viewOf(bits: string, areas: GeoArea[]): GeoArea {
  return areas[Math.floor((bits.length - 1) / BITS_PER_VIEW) * BITS_PER_VIEW]!;
}

function halfItems(map: Projection, { bits, areas }: NonNullable<GeoFrame['halving']>): Item[] {
  const [whole, kept] = areas.slice(-2) as [GeoArea, GeoArea];
  const bit = Number(bits.at(-1));
  const [low, high] = bits.length % 2 === 1 ? (['west', 'east'] as const) : (['south', 'north'] as const);
  const other = bit ? { ...whole, [high]: kept[low] } : { ...whole, [low]: kept[high] };
  const half = (id: string, area: GeoArea, digit: number, tone: Tone): Item => ({
    ...areaItem(id, map.rectOf(area), tone),
    labels: [centred(10, 11, `${digit}`, 'strong', tone)],
    data: { kind: 'half', bit: digit, kept: area === kept },
  });
  const start = areaItem('start', map.rectOf(viewOf(bits, areas)), 'empty');
  return [start, half(`other:${bits.length}`, other, 1 - bit, 'muted'), half('kept', kept, bit, 'visited')];
}

function searchShapes(map: Projection, search: Search, text: Text): { items: Item[]; links: Link[] } {
  const cells = cellsOf(search).sort((a, b) => Number(a.state === 'current') - Number(b.state === 'current'));
  const items = cells.map(({ direction, state, ...area }): Item => {
    const { x, y, width, height } = map.rectOf(area);
    const rect = { x: x + 1, y: y + 1, width: Math.max(0, width - 2), height: Math.max(0, height - 2) };
    const data = { kind: 'cell', direction, state };
    return { ...areaItem(`cell:${direction}`, rect, CELL_TONES[state]), title: text.states[state], data };
  });
  const points = search.outline.map(([longitude, latitude]) => map.point({ longitude, latitude }));
  const [x, y] = map.point(search);
  const stroke = (id: string, ...line: Point[]): Link => ({ id, points: line, tone: 'new', bare: true });
  return {
    items,
    links: [
      { ...stroke('shape', ...points, points[0]!), data: { kind: 'shape' } },
      stroke('across', [x - 5, y], [x + 5, y]),
      stroke('upright', [x, y - 5], [x, y + 5]),
    ],
  };
}

/** The room that an item's labels take. */
function labelRects(item: Item): Rect[] {
  return item.labels.map(({ x, y, anchor, spans }) => {
    const width = spansWidth(spans);
    const left = item.x + x - width * { start: 0, middle: 0.5, end: 1 }[anchor];
    return { x: left, y: item.y + y - 6, width, height: 12 };
  });
}

function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Dots, and a name beside as many as have room, those that matter most first. */
function placeItems(
  map: Projection,
  places: (GeoPlace & { at: Position })[],
  searching: boolean,
  taken: Rect[],
  text: Text,
): Item[] {
  const weight = ({ mark, verdict }: GeoPlace): number =>
    mark ? 3 : verdict === 'inside' ? 2 : verdict ? 1 : 0;
  const ranked = places.filter(({ at }) => map.shows(at)).sort((a, b) => weight(b) - weight(a));
  const dots = ranked.map((place): Item => {
    const { member, mark, verdict, score } = place;
    const [x, y] = map.point(place.at);
    const size = mark ? 12 : ranked.length > CROWD && !verdict ? 5 : 7;
    const tone = placeTone(place) ?? (searching ? 'plain' : 'structure');
    const disc = (inset: number, own: Tone, look: Cell['look']): Cell => {
      const side = size - 2 * inset;
      return { x: inset, y: inset, width: side, height: side, tone: own, look };
    };
    // The canvas rounds a solid cell's corners only so far, so a large dot is a ring around a small one.
    const core = verdict === 'outside' ? [] : [disc(mark ? 3.5 : 1, tone, 'bar')];
    return {
      id: `place:${member}:${score}`,
      x: x - size / 2,
      y: y - size / 2,
      width: size,
      height: size,
      cells: [disc(0, tone, 'round'), ...core],
      labels: [],
      title: member,
      tip: mark ? placeTip(place, text) : undefined,
      mark,
      unbadged: true,
      data: { kind: 'place', member, verdict },
    };
  });
  const names: Item[] = [];
  ranked.slice(0, MAX_NAMES).forEach((place, i) => {
    if (ranked.length > CROWD && !place.mark) return;
    const dot = dots[i]!;
    const words = cut(place.member, 90, 'code');
    const [width, height] = [textWidth(words, 'code'), 13];
    const [middle, level] = [dot.x + dot.width / 2 - width / 2, dot.y + dot.height / 2 - 7];
    const spots: Rect[] = [
      { x: dot.x + dot.width + 3, y: level, width, height },
      { x: dot.x - width - 3, y: level, width, height },
      { x: middle, y: dot.y - 15, width, height },
      { x: middle, y: dot.y + dot.height + 1, width, height },
    ].filter(({ x, y }) => {
      const { rect } = map;
      return (
        x >= rect.x && x + width <= rect.x + rect.width && y >= rect.y && y + height <= rect.y + rect.height
      );
    });
    const free = spots.find((spot) => ![...dots, ...names, ...taken].some((other) => overlap(spot, other)));
    const spot =
      free ??
      (place.mark && spots.find((each) => ![...names, ...taken].some((other) => overlap(each, other))));
    if (spot)
      names.push(
        caption(`name:${dot.id}`, spot.x, spot.y, [{ text: words, font: place.mark ? 'strong' : 'code' }]),
      );
  });
  return [...dots.reverse(), ...names];
}

function project(rect: Rect, { halving, search, distance, places }: GeoFrame): Projection {
  if (halving && halving.bits.length < SCORE_BITS)
    return new Projection(rect, viewOf(halving.bits, halving.areas), 0.05);
  if (search) {
    const read = cellsOf(search).filter(({ state }) => state !== 'skipped');
    return new Projection(rect, around(read.flatMap(corners)), 0.12);
  }
  const subjects = distance ? [distance.from, distance.to] : places;
  return subjects.length > 1 ? new Projection(rect, around(subjects), 0.22) : new Projection(rect, GLOBE, 0);
}

export function mapShapes(
  frame: GeoFrame,
  rect: Rect,
  text: Text,
  numbered: boolean,
): { items: Item[]; links: Link[] } {
  const { halving, search, distance } = frame;
  const map = project(rect, frame);
  const searched = search ? searchShapes(map, search, text) : { items: [], links: [] };
  const places = frame.places.map((place) => ({
    ...place,
    at: { longitude: place.longitude + turnsTo(search, place.longitude), latitude: place.latitude },
  }));
  const ends = distance && [map.point(distance.from), map.point(distance.to)];
  const ground = [
    map.graticule(numbered),
    ...(halving && halving.bits.length < SCORE_BITS ? halfItems(map, halving) : []),
    ...searched.items,
    ...map.coastlines(text.credit),
  ];
  return {
    items: [...ground, ...placeItems(map, places, Boolean(search), ground.flatMap(labelRects), text)],
    links: ends
      ? [{ id: 'distance', points: ends, tone: 'visited', bare: true, dashed: true }]
      : searched.links,
  };
}
