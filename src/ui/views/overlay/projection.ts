/** A flat map of some area, stretched so that shapes near its middle keep their proportions. */
import { scaleLinear } from 'd3-scale';
import type { GeoArea } from '../../../world/api';
import {
  type Cell,
  centred,
  clamp,
  type Item,
  type Label,
  type Point,
  type Rect,
} from '../../kit/drawing/shapes';
import { degrees } from '../../narration/steps/overlay-format';
import { aligned } from './pieces';

export interface Position {
  longitude: number;
  latitude: number;
}

/** In degrees. Closer than this, the lines' numbers would all read alike. */
const LEAST_SPAN = 0.0002;

/** In degrees of latitude. Closer than this, the rough outline would put towns in the sea. */
const LEAST_WITH_LAND = 8;

export function around(positions: Position[]): GeoArea {
  const longitudes = positions.map(({ longitude }) => longitude);
  const latitudes = positions.map(({ latitude }) => latitude);
  return {
    west: Math.min(...longitudes),
    east: Math.max(...longitudes),
    south: Math.min(...latitudes),
    north: Math.max(...latitudes),
  };
}

export function corners({ west, east, south, north }: GeoArea): Position[] {
  return [
    { longitude: west, latitude: south },
    { longitude: east, latitude: north },
  ];
}

export class Projection {
  private readonly x;
  private readonly y;

  /** `margin` is the share of the map that `area` leaves free. */
  constructor(
    readonly rect: Rect,
    { west, east, south, north }: GeoArea,
    margin: number,
  ) {
    const [longitude, latitude] = [(west + east) / 2, (south + north) / 2];
    const squash = Math.cos((latitude * Math.PI) / 180);
    const [wide, tall] = [(east - west) * squash, Math.max(north - south, LEAST_SPAN)];
    const scale = Math.min(rect.width / wide, rect.height / tall) * (1 - margin);
    const [across, up] = [rect.width / scale / squash / 2, rect.height / scale / 2];
    this.x = scaleLinear([longitude - across, longitude + across], [rect.x, rect.x + rect.width]);
    this.y = scaleLinear([latitude - up, latitude + up], [rect.y + rect.height, rect.y]);
  }

  /** The nearest point on the map. */
  point({ longitude, latitude }: Position): Point {
    const { x, y, width, height } = this.rect;
    return [clamp(this.x(longitude), x, x + width), clamp(this.y(latitude), y, y + height)];
  }

  shows(position: Position): boolean {
    const [x, y] = this.point(position);
    return x === this.x(position.longitude) && y === this.y(position.latitude);
  }

  /** The part of an area that is on the map. */
  rectOf(area: GeoArea): Rect {
    const [[left, bottom], [right, top]] = corners(area).map((corner) => this.point(corner)) as [
      Point,
      Point,
    ];
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** Nothing on a close-up. */
  coastlines(credit: string): Item[] {
    const [west, east] = this.x.domain() as [number, number];
    const [south, north] = this.y.domain() as [number, number];
    if (north - south < LEAST_WITH_LAND) return [];
    const { rect } = this;
    const labels = [aligned('end', rect.width - 4, rect.height - 8, { text: credit, font: 'note' })];
    const land = { west, east, south, north };
    return [{ id: 'land', ...rect, cells: [], labels, land, backdrop: true, data: { kind: 'land' } }];
  }

  /** Meridians and parallels. Their numbers stand outside the map's edge. */
  graticule(numbered: boolean): Item {
    const { rect } = this;
    const { width, height } = rect;
    const meridians = this.x.ticks(Math.floor(width / 90));
    const parallels = this.y.ticks(Math.floor(height / 45)).filter((latitude) => Math.abs(latitude) <= 90);
    const line = { tone: 'plain', look: 'rule' } as const;
    const cells: Cell[] = [
      { x: 0, y: 0, width, height, tone: 'plain' },
      ...meridians.map((at) => ({ ...line, x: this.x(at) - rect.x, y: 0, width: 1, height })),
      ...parallels.map((at) => ({ ...line, x: 0, y: this.y(at) - rect.y, width, height: 1 })),
    ];
    const wrapped = (at: number): number => (Math.abs(at) > 180 ? at - 360 * Math.round(at / 360) : at);
    const labels: Label[] = [
      ...meridians
        .filter((at) => this.x(at) < rect.x + width - 24)
        .map((at) => centred(this.x(at) - rect.x, height + 9, degrees(wrapped(at)), 'note')),
      ...parallels.map((at) => aligned('end', -4, this.y(at) - rect.y, { text: degrees(at), font: 'note' })),
    ];
    return { id: 'graticule', ...rect, cells, labels: numbered ? labels : [], backdrop: true };
  }
}
