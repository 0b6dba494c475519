/** `GEOSEARCH … BYPOLYGON`. Its edges are straight in longitude and latitude. */

import { error, int32 } from '../../commands/arguments';
import { readPlace } from '../../commands/overlay/geo-text';
import type { Bytes } from '../../data/bytes';
import { asin, cos, sin } from '../../data/trigonometry';
import { DEGREE, type Polygon } from '../../overlays/geo-shape';
import type { Place } from '../../overlays/geohash';
import type { Call } from '../../server/call';

/** In degrees. Each branch takes the arcsine where it is well conditioned. */
function angleOf(y: number, x: number): number {
  const length = Math.sqrt(x * x + y * y);
  if (length === 0) return 0;
  const side = y < 0 ? -1 : 1;
  if (Math.abs(y) > Math.abs(x)) return (side * (Math.PI / 2 - asin(x / length))) / DEGREE;
  return (x > 0 ? asin(y / length) : side * Math.PI - asin(y / length)) / DEGREE;
}

/** Distances count from the mean of the corners, taken as directions from the middle of the Earth. */
function centreOf(corners: readonly Place[]): Place {
  let [x, y, z] = [0, 0, 0];
  for (const { longitude, latitude } of corners) {
    x += cos(latitude * DEGREE) * cos(longitude * DEGREE);
    y += cos(latitude * DEGREE) * sin(longitude * DEGREE);
    z += sin(latitude * DEGREE);
  }
  return { longitude: angleOf(y, x), latitude: angleOf(z, Math.sqrt(x * x + y * y)) };
}

/** A place is inside if a line from it to the east crosses an odd number of edges. */
function contains(corners: readonly Place[], { longitude, latitude }: Place): boolean {
  const crossed = corners.filter((a, at) => {
    const b = corners.at(at - 1)!;
    if (a.latitude > latitude === b.latitude > latitude) return false;
    return (
      longitude <
      ((b.longitude - a.longitude) * (latitude - a.latitude)) / (b.latitude - a.latitude) + a.longitude
    );
  });
  return crossed.length % 2 === 1;
}

/** `words` are all that follow the option's name. */
export function readPolygon(call: Call, words: readonly Bytes[]): Polygon & { centre: Place } {
  const count = int32(words[0]!, 'invalid number of vertices');
  if (count < 3 || 2 * count >= words.length)
    throw error('GEOSEARCH BYPOLYGON must have at least 3 vertices');
  const corners = Array.from({ length: count }, (_, at) =>
    readPlace(call, words[2 * at + 1]!, words[2 * at + 2]!),
  );
  const edge = (axis: keyof Place, pick: (a: number, b: number) => number): number =>
    corners.map((corner) => corner[axis]).reduce((a, b) => pick(a, b));
  return {
    corners,
    centre: centreOf(corners),
    contains: (place) => contains(corners, place),
    bounds: {
      west: edge('longitude', Math.min),
      east: edge('longitude', Math.max),
      south: edge('latitude', Math.min),
      north: edge('latitude', Math.max),
    },
  };
}
