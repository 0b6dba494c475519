/**
 * A double in few digits that read back as the same double, by Loitsch's Grisu2. JavaScript always finds the
 * fewest. Grisu2 works in 64 bits and now and then gives one more, or another last digit, and Redis shows that.
 */

import { type Bytes, bytes } from '../../data/bytes';
import { formatDouble } from '../../data/double';

/** `significand` × 2^`exponent` */
interface Scaled {
  significand: bigint;
  exponent: number;
}

/** `digits` × 10^`exponent` */
interface Decimal {
  digits: bigint;
  exponent: number;
}

const HIDDEN_BIT = 1n << 52n;
/** Powers of ten are kept for every eighth exponent from here. */
const FIRST_POWER = -348;
const POWER_STEP = 8;
const powers = new Map<number, Scaled>();
const view = new DataView(new ArrayBuffer(8));

function bitLength(value: bigint): number {
  return value.toString(2).length;
}

/** Rounded to 64 bits. */
function powerOfTen(power: number): Scaled {
  let known = powers.get(power);
  if (!known) {
    const whole = 10n ** BigInt(Math.abs(power));
    const exponent = (power < 0 ? 1 - bitLength(whole) : bitLength(whole)) - 64;
    const shift = BigInt(1 - exponent);
    const doubled = power < 0 ? (1n << shift) / whole : whole << shift;
    powers.set(power, (known = { significand: (doubled + 1n) >> 1n, exponent }));
  }
  return known;
}

/** A positive double and the two points half way to its neighbours, with one exponent. */
function neighbourhood(value: number): { low: bigint; middle: bigint; high: bigint; exponent: number } {
  view.setFloat64(0, value);
  const field = view.getUint16(0) >> 4;
  const significand = (view.getBigUint64(0) % HIDDEN_BIT) + (field > 0 ? HIDDEN_BIT : 0n);
  const shift = 64 - bitLength(significand);
  const middle = significand << BigInt(shift);
  const half = 1n << BigInt(shift - 1);
  const low = middle - (significand === HIDDEN_BIT ? half / 2n : half);
  return { low, middle, high: middle + half, exponent: Math.max(field, 1) - 1075 - shift };
}

function grisu(value: number): Decimal {
  const around = neighbourhood(value);
  // A power of ten that leaves between 32 and 60 bits after the binary point.
  const pointAt = (power: number): number => -(around.exponent + powerOfTen(power).exponent + 64);
  const guess = Math.trunc(-(around.exponent + 87) * 0.30102999566398114);
  let power = FIRST_POWER + POWER_STEP * Math.trunc((guess - FIRST_POWER) / POWER_STEP);
  while (pointAt(power) > 60) power += POWER_STEP;
  while (pointAt(power) < 32) power -= POWER_STEP;
  const scale = (significand: bigint): bigint =>
    (significand * powerOfTen(power).significand + (1n << 63n)) >> 64n;

  let high = scale(around.high) - 1n;
  let range = high - scale(around.low) - 1n;
  let distance = high - scale(around.middle);
  let unit = (10n ** 9n) << BigInt(pointAt(power));
  // The digits of the upper bound, until what is cut off leaves the number within the range.
  let place = 9;
  while (place >= 0 ? high % unit > range : high % unit >= range) {
    if (place-- > 0) unit /= 10n;
    else [high, range, distance] = [high * 10n, range * 10n, distance * 10n];
  }
  let digits = high / unit;
  for (let cut = high % unit; cut < distance && range - cut >= unit; cut += unit, digits--)
    if (cut + unit >= distance && distance - cut <= cut + unit - distance) break;
  return { digits, exponent: place - power };
}

function layOut({ digits: number, exponent }: Decimal): string {
  const digits = String(number);
  const point = digits.length + exponent;
  const magnitude = Math.abs(point - 1);
  if (exponent >= 0 && magnitude < digits.length + 7) return digits + '0'.repeat(exponent);
  if (exponent < 0 && (exponent > -7 || magnitude < 4))
    return point > 0
      ? `${digits.slice(0, point)}.${digits.slice(point)}`
      : `0.${'0'.repeat(-point)}${digits}`;
  return `${digits[0]}${digits.length > 1 ? '.' : ''}${digits.slice(1)}e${point < 1 ? '-' : '+'}${magnitude}`;
}

export function formatShortDouble(value: number): Bytes {
  if (value === 0 || !Number.isFinite(value)) return formatDouble(value);
  return bytes((value < 0 ? '-' : '') + layOut(grisu(Math.abs(value))));
}
