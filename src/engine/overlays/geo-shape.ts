/** Distances on a spherical Earth, and the cells that cover a circle or a box (`geohash_helper.c`). */
import { asin, cos, sin } from '../data/trigonometry';
import { type Area, type Cell, MAX_STEP, type Place, areaOf, cellOf, neighbour } from './geohash';

export const EARTH_RADIUS = 6372797.560856;
/** Half of the equator on the Mercator map, in metres. */
const HALF_WORLD = 20037726.37;
export const DEGREE = Math.PI / 180;

export interface Polygon {
  corners: readonly Place[];
  bounds: Area;
  contains: (place: Place) => boolean;
}

/** Sizes are in the unit that was asked for, which is `unit` metres long. */
export type Extent = { unit: number } & ({ radius: number } | { width: number; height: number } | Polygon);
export type Shape = Extent & { centre: Place };

/** In the order in which Redis visits them, which is the order of an unsorted reply. */
const DIRECTIONS = [
  ['centre', 0, 0],
  ['north', 0, 1],
  ['south', 0, -1],
  ['east', 1, 0],
  ['west', -1, 0],
  ['northeast', 1, 1],
  ['northwest', -1, 1],
  ['southeast', 1, -1],
  ['southwest', -1, -1],
] as const;

export interface Cover {
  /** From the centre to the shape's farthest point, in metres. */
  reach: number;
  step: number;
  /** The cells that suited the reach fell short on one side, so these are twice as wide. */
  widened: boolean;
  cells: { direction: string; east: number; north: number; cell: Cell; needed: boolean }[];
}

function meridianDistance(a: Place, b: Place): number {
  return EARTH_RADIUS * Math.abs(b.latitude * DEGREE - a.latitude * DEGREE);
}

/** The haversine formula, in metres. */
export function distance(a: Place, b: Place): number {
  const across = sin((b.longitude * DEGREE - a.longitude * DEGREE) / 2);
  if (across === 0) return meridianDistance(a, b);
  const [from, to] = [a.latitude * DEGREE, b.latitude * DEGREE];
  const along = sin((to - from) / 2);
  return 2 * EARTH_RADIUS * asin(Math.sqrt(along * along + cos(from) * cos(to) * across * across));
}

/** The place's distance from the centre, or null if it lies outside. A box's width is taken at the place's latitude. */
export function distanceWithin(shape: Shape, place: Place): number | null {
  const { centre, unit } = shape;
  if ('corners' in shape) return shape.contains(place) ? distance(centre, place) : null;
  if ('radius' in shape) {
    const meters = distance(centre, place);
    return meters > shape.radius * unit ? null : meters;
  }
  if (meridianDistance(place, centre) > (shape.height * unit) / 2) return null;
  const abreast = { longitude: centre.longitude, latitude: place.latitude };
  return distance(place, abreast) > (shape.width * unit) / 2 ? null : distance(centre, place);
}

function boundsOf(shape: Shape): Area {
  if ('corners' in shape) return shape.bounds;
  const { longitude, latitude } = shape.centre;
  const [width, height] =
    'radius' in shape ? [shape.radius, shape.radius] : [shape.width / 2, shape.height / 2];
  const up = (shape.unit * height) / EARTH_RADIUS / DEGREE;
  // A degree of longitude is shortest on the side nearer the pole.
  const poleward = latitude < 0 ? latitude - up : latitude + up;
  const across = (shape.unit * width) / EARTH_RADIUS / cos(poleward * DEGREE) / DEGREE;
  return { west: longitude - across, east: longitude + across, south: latitude - up, north: latitude + up };
}

function reachOf(shape: Shape): number {
  if ('corners' in shape) {
    const { west, east, south, north } = shape.bounds;
    const corners = [west, east].flatMap((longitude) =>
      [south, north].map((latitude) => ({ longitude, latitude })),
    );
    return Math.max(...corners.map((corner) => distance(shape.centre, corner)));
  }
  const square = (side: number): number => (side / 2) * (side / 2);
  return (
    shape.unit * ('radius' in shape ? shape.radius : Math.sqrt(square(shape.width) + square(shape.height)))
  );
}

/** `geohashEstimateStepsByRadius` */
function stepFor(reach: number, latitude: number): number {
  if (reach === 0) return MAX_STEP;
  let step = -1;
  for (let meters = reach; meters < HALF_WORLD; meters *= 2) step++;
  if (Math.abs(latitude) > 66) step--;
  if (Math.abs(latitude) > 80) step--;
  return Math.max(1, Math.min(step, MAX_STEP));
}

function fallsShort(cell: Cell, bounds: Area): boolean {
  return (
    areaOf(neighbour(cell, 0, 1)).north < bounds.north ||
    areaOf(neighbour(cell, 0, -1)).south > bounds.south ||
    areaOf(neighbour(cell, 1, 0)).east < bounds.east ||
    areaOf(neighbour(cell, -1, 0)).west > bounds.west
  );
}

/** `geohashCalculateAreasByShapeWGS84`: the centre's cell and its eight neighbours, large enough to hold the shape. */
export function cover(shape: Shape): Cover {
  const { centre } = shape;
  const reach = reachOf(shape);
  const bounds = boundsOf(shape);
  const guess = stepFor(reach, centre.latitude);
  const widened = guess > 1 && fallsShort(cellOf(centre, guess), bounds);
  const step = widened ? guess - 1 : guess;
  const middle = cellOf(centre, step);
  const area = areaOf(middle);

  let previous: Cell | undefined;
  const cells = DIRECTIONS.map(([direction, east, north]) => {
    const cell = neighbour(middle, east, north);
    const clear =
      (north < 0 && area.south < bounds.south) ||
      (north > 0 && area.north > bounds.north) ||
      (east < 0 && area.west < bounds.west) ||
      (east > 0 && area.east > bounds.east);
    // On the coarsest grid, opposite neighbours are one cell.
    const needed = !(step >= 2 && clear) && !(previous?.x === cell.x && previous.y === cell.y);
    if (needed && direction !== 'centre') previous = cell;
    return { direction, east, north, cell, needed };
  });
  return { reach, step, widened, cells };
}
