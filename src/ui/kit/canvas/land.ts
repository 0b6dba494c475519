/** The world's land, from Natural Earth's public-domain 1:110m map, as an SVG path in degrees. */
import { line } from 'd3-shape';
import { feature } from 'topojson-client';
import atlas from 'world-atlas/land-110m.json?raw';
import type { Point } from '../drawing/shapes';

/** The atlas is drawn on a sphere. On a flat map, a ring that crosses the date line must carry on past it. */
function flatten(ring: number[][]): Point[] {
  let last = ring[0]![0]!;
  const points = ring.map(([longitude, latitude]): Point => {
    last = longitude! + 360 * Math.round((last - longitude!) / 360);
    return [last, -latitude!];
  });
  const [first] = points[0]!;
  // Antarctica's coast goes once round the world, and is closed through the pole.
  return Math.abs(last - first) > 180 ? [...points, [last, 90], [first, 90]] : points;
}

const topology = JSON.parse(atlas) as Parameters<typeof feature>[0];
const path = line().digits(1);

export const LAND = [feature(topology, topology.objects.land!)]
  .flatMap((land) => ('features' in land ? land.features : land))
  .flatMap(({ geometry }) => (geometry.type === 'MultiPolygon' ? geometry.coordinates.flat() : []))
  .map((ring) => `${path(flatten(ring))}Z`)
  .join('');
