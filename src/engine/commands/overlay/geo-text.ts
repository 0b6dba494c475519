/** Places and distances as they are typed, and as replies print them. */
import { type Bytes, foldCase } from '../../data/bytes';
import { type Float, shiftToNearest } from '../../data/float';
import { formatLongDouble } from '../../data/long-double';
import { type Place, WORLD } from '../../overlays/geohash';
import type { ReplyWriter } from '../../protocol/writer';
import type { Call } from '../../server/call';
import { double, error } from '../arguments';
import { fault } from '../../protocol/errors';
import { replyDouble } from '../../releases/doubles';

const METERS = new Map([
  ['m', 1],
  ['km', 1000],
  ['ft', 0.3048],
  ['mi', 1609.34],
]);

function exactly(value: number): Float {
  let exponent = 0;
  for (; !Number.isInteger(value); value *= 2) exponent--;
  return { significand: BigInt(value), exponent };
}

/** The size of a finite number to so many places, with ties to even as in C. */
function rounded(value: number, scale: bigint): bigint {
  const { significand, exponent } = exactly(Math.abs(value));
  return shiftToNearest(significand * scale, -exponent);
}

function withPoint(scaled: bigint, places: number): string {
  const digits = `${scaled}`.padStart(places + 1, '0');
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/** C's `%f` */
function sixPlaces(value: number): string {
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  return sign + (Number.isFinite(value) ? withPoint(rounded(value, 1_000_000n), 6) : 'inf');
}

export function readPlace(call: Call, x: Bytes, y: Bytes): Place {
  const [longitude, latitude] = [double(call, x), double(call, y)];
  if (Math.abs(longitude) > WORLD.east || Math.abs(latitude) > WORLD.north)
    throw error(`invalid longitude,latitude pair ${sixPlaces(longitude)},${sixPlaces(latitude)}`);
  return { longitude, latitude };
}

export function readUnit({ server }: Call, text: Bytes): number {
  const meters = METERS.get(server.machine.profile.traits.foldsGeoUnits ? foldCase(text) : text);
  if (meters === undefined) throw fault('geoUnit');
  return meters;
}

/** A string with four decimal places, in RESP3 too. */
export function replyWithDistance(reply: ReplyWriter, distance: number): void {
  // Rounding can leave two antipodes with no arcsine, which Redis prints as 0.
  reply.bulk(withPoint(rounded(distance * 10_000 || 0, 1n), 4));
}

export function replyWithPlace({ reply, server: { machine } }: Call, { longitude, latitude }: Place): void {
  reply.array(2);
  for (const degrees of [longitude, latitude])
    reply.decimal(
      machine.profile.traits.printsPlacesShort
        ? replyDouble(machine, degrees)
        : formatLongDouble(exactly(degrees)),
    );
}
