import { distance } from '../../overlays/geo-shape';
import { MAX_STEP, bitsOf, cellOf, decode, halvings } from '../../overlays/geohash';
import type { OverlaySteps } from '../../overlays/steps';
import type { Scored } from '../../structures/range';
import type { Rules } from './rules';

export const BITMAP = {
  'bitmap.readField': ({ field: { type, offset, width }, number }) => ({
    type,
    offset,
    width,
    value: `${number}`,
  }),
  'bitmap.writeField': ({ field: { type, offset, width, overflow }, from, wanted, to }) => {
    const values = { from: `${from}`, wanted: `${wanted}`, value: `${to ?? from}` };
    return { type, offset, width, ...values, overflow: to === wanted ? null : overflow };
  },
} satisfies Rules<OverlaySteps>;

export const GEO = {
  'geo.halve': ({ node: [{ member }], place, at }) => {
    const bits = bitsOf(cellOf(place, MAX_STEP));
    const { west, east, south, north } = halvings(bits.slice(0, at)).at(-1)!;
    const axis = at % 2 === 0 ? 'longitude' : 'latitude';
    const middle = (axis === 'longitude' ? west + east : south + north) / 2;
    return { member, position: at + 1, degrees: place[axis], middle, axis, bit: Number(bits[at]) } as const;
  },
  'geo.distance': ({ node: [from, to], meters }) => ({ member: from.member, other: to!.member, meters }),
  'geo.cover': ({ cover: { reach, step, widened, cells } }) => {
    return { reach, step, widened, cells: cells.filter(({ needed }) => needed).length };
  },
  'geo.check': ({ node: [{ member, score }], shape, inside }) => {
    return { member, meters: distance(shape.centre, decode(score)), inside };
  },
} satisfies Rules<OverlaySteps, never, [Scored, Scored?]>;
