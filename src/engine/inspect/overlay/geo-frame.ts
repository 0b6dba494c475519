import { label } from '../../data/display';
import { parseRangeDouble } from '../../data/double';
import { asin, cos, sin } from '../../data/trigonometry';
import type { GeoSearch } from '../../overlays/geo-search';
import { DEGREE, EARTH_RADIUS, type Polygon, type Shape, distance } from '../../overlays/geo-shape';
import { MAX_STEP, WORLD, areaOf, bitsOf, cellOf, decode, halvings } from '../../overlays/geohash';
import { type Scored, precedes } from '../../structures/range';
import { PackedPairs } from '../../values/packed-pairs';
import type { SortedSetValue } from '../../values/zset';
import type { SkiplistSorted } from '../../values/zset-skiplist';
import type { Mark } from '../frames';
import { type Focus, indexes, pageOf } from '../lens';
import { descend } from '../skiplist-trail';
import type { GeoCellFrame, GeoFrame, GeoPlace } from './frames';

const WINDOW_ROWS = 12;
const SAMPLED = 120;
/** Points on each side of a shape's outline. */
const OUTLINE_POINTS = 32;

/** Reads a sorted set without spending the server's time. */
interface Members {
  at(rank: number): Scored;
  /** How many come before it. */
  rankOf(element: Scored): number;
}

function membersOf({ store }: SortedSetValue): Members {
  if (store instanceof PackedPairs) {
    const texts = store.packed.values();
    const all = Array.from({ length: store.length }, (_, rank) => ({
      member: texts[2 * rank]!,
      score: parseRangeDouble(texts[2 * rank + 1]!)!,
    }));
    return {
      at: (rank) => all[rank]!,
      rankOf: ({ score, member }) => all.filter((other) => precedes(other, score, member)).length,
    };
  }
  const { list } = store as SkiplistSorted;
  return {
    at: (wanted) => descend(list, (_, rank) => rank <= wanted + 1).node,
    rankOf: ({ score, member }) => descend(list, (node) => precedes(node, score, member)).rank,
  };
}

/** How far east and west the shape reaches at a latitude, in degrees: the haversine formula, solved for that. */
function halfWidth(shape: Exclude<Shape, Polygon>, latitude: number): number {
  const haversine = (angle: number): number => sin(angle / 2) * sin(angle / 2);
  const arc = (size: number): number => Math.min((size * shape.unit) / EARTH_RADIUS, Math.PI);
  const [from, to] = [shape.centre.latitude * DEGREE, latitude * DEGREE];
  const share =
    'radius' in shape
      ? (haversine(arc(shape.radius)) - haversine(to - from)) / (cos(from) * cos(to))
      : haversine(arc(shape.width / 2)) / (cos(to) * cos(to));
  return (2 * asin(Math.sqrt(Math.min(1, Math.max(0, share))))) / DEGREE;
}

function outlineOf(shape: Shape): [number, number][] {
  if ('corners' in shape) return shape.corners.map((corner) => [corner.longitude, corner.latitude]);
  const { longitude, latitude } = shape.centre;
  const up = (('radius' in shape ? shape.radius : shape.height / 2) * shape.unit) / EARTH_RADIUS / DEGREE;
  const [south, north] = [Math.max(latitude - up, WORLD.south), Math.min(latitude + up, WORLD.north)];
  // The points crowd towards both ends, where a circle turns fastest.
  const rows = Array.from({ length: OUTLINE_POINTS + 1 }, (_, i) => {
    const at = south + ((north - south) * (1 - cos((i * Math.PI) / OUTLINE_POINTS))) / 2;
    return { at, half: halfWidth(shape, at) };
  });
  return [
    ...rows.map(({ at, half }): [number, number] => [longitude + half, at]),
    ...rows.toReversed().map(({ at, half }): [number, number] => [longitude - half, at]),
  ];
}

function searchFrame(search: GeoSearch, running: boolean): GeoFrame['search'] {
  const { shape, cover, visited, examined, found } = search;
  const cells = cover.cells.map(({ direction, cell, needed }, index): GeoCellFrame => {
    const done = running && index === visited.at(-1) ? 'current' : 'visited';
    return {
      direction,
      ...areaOf(cell),
      state: visited.includes(index) ? done : needed ? 'waiting' : 'skipped',
    };
  });
  return { ...shape.centre, outline: outlineOf(shape), step: cover.step, cells, examined, found };
}

export function geoFrame(
  value: SortedSetValue,
  search: GeoSearch | null,
  focus?: Focus,
  offset?: number,
): GeoFrame {
  const event = focus?.event;
  const members = membersOf(value);
  const inHand = (focus?.node as Scored[] | undefined) ?? [];
  const handMark: Mark = event?.kind === 'geo.encode' ? 'new' : 'current';
  const placeOf = ({ member, score }: Scored): GeoPlace => {
    const place = decode(score);
    const verdict = search?.verdictOn({ member, score });
    const held = inHand.some((element) => element.member === member && element.score === score);
    return {
      member: label(member),
      ...place,
      score,
      verdict,
      meters: verdict && distance(search!.shape.centre, place),
      mark: held ? handMark : undefined,
    };
  };

  const first =
    inHand[0] ?? (offset === undefined || (search !== null && focus) ? search?.inside[0] : undefined);
  const page = pageOf(value.length, WINDOW_ROWS, first && members.rankOf(first), offset);
  const rows = indexes(page).map((rank) => members.at(rank));
  const count = Math.min(SAMPLED, value.length);
  const sample = Array.from({ length: count }, (_, i) => members.at(Math.floor((i * value.length) / count)));
  const mapped = [...sample, ...rows, ...(search?.outside ?? []), ...(search?.inside ?? []), ...inHand];
  const frame: GeoFrame = {
    part: 'overlay',
    overlay: 'geo',
    step: event?.kind,
    rows: rows.map(placeOf),
    places: [...new Map(mapped.map((element) => [element.member, element])).values()].map(placeOf),
    search: search
      ? searchFrame(search, event?.kind === 'geo.cell' || event?.kind === 'geo.check')
      : undefined,
    page,
  };

  const [place, other] = inHand.map(placeOf);
  if (event?.kind === 'geo.distance')
    return { ...frame, distance: { from: place!, to: other!, meters: event.vars.meters } };
  if (event?.kind !== 'geo.halve' && event?.kind !== 'geo.encode' && event?.kind !== 'geo.decode')
    return frame;
  const known = event.kind === 'geo.halve' ? event.vars.position : undefined;
  const bits = bitsOf(cellOf(place!, MAX_STEP)).slice(0, known);
  return { ...frame, halving: { place: place!, bits, areas: halvings(bits) } };
}
