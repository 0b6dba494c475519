// What doubles and long doubles share: the grammar of C's `strtod`, and exact rounding to a binary format.

/** `significand × 2^exponent`, exactly. An infinity has the significand ±1 and an infinite exponent. */
export interface Float {
  readonly significand: bigint;
  readonly exponent: number;
}

/** A binary format: `bits` significant bits, and every finite value below `2^maxExponent`. */
export interface FloatFormat {
  readonly bits: number;
  readonly maxExponent: number;
}

export const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const HEXADECIMAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?$/i;
const INFINITY = /^[+-]?inf(?:inity)?$/i;

/** Hexadecimal digits that are more than any format holds. Of later ones, only "all zero or not" counts. */
const HEX_DIGITS_KEPT = 32;

const ZERO: Float = { significand: 0n, exponent: 0 };

function infinity(negative: boolean): Float {
  return { significand: negative ? -1n : 1n, exponent: Infinity };
}

function bitLength(magnitude: bigint): number {
  const hex = magnitude.toString(16);
  return (hex.length - 1) * 4 + 32 - Math.clz32(parseInt(hex[0]!, 16));
}

/** `magnitude / 2^shift` to the nearest integer, ties to even. The shift may be negative. */
export function shiftToNearest(magnitude: bigint, shift: number): bigint {
  const places = BigInt(shift);
  const floor = magnitude >> places;
  if (shift <= 0) return floor;
  const rest = magnitude - (floor << places);
  const half = 1n << (places - 1n);
  return rest > half || (rest === half && (floor & 1n) === 1n) ? floor + 1n : floor;
}

/** The value of the format that is nearest to `significand × 2^exponent`. */
export function roundFloat(significand: bigint, exponent: number, format: FloatFormat): Float {
  if (significand === 0n) return ZERO;
  const negative = significand < 0n;
  const magnitude = negative ? -significand : significand;
  const top = exponent + bitLength(magnitude);
  // Subnormal numbers have fewer bits, since the last place cannot go below this one.
  const lowestPlace = 3 - format.maxExponent - format.bits;
  if (top < lowestPlace) return ZERO;
  if (top > format.maxExponent) return infinity(negative);

  const lastPlace = Math.max(top - format.bits, lowestPlace);
  const rounded = shiftToNearest(magnitude, lastPlace - exponent);
  if (lastPlace + bitLength(rounded) > format.maxExponent) return infinity(negative);
  return { significand: negative ? -rounded : rounded, exponent: lastPlace };
}

function fromHexadecimal(sign: bigint, digits: string, exponent: number, format: FloatFormat): Float {
  const rest = digits.slice(HEX_DIGITS_KEPT);
  const kept = BigInt('0x' + digits.slice(0, HEX_DIGITS_KEPT)) | (/[^0]/.test(rest) ? 1n : 0n);
  return roundFloat(sign * kept, exponent + 4 * rest.length, format);
}

function fromDecimal(sign: bigint, digits: string, exponent: number, format: FloatFormat): Float {
  // A decimal place is worth over three bits, so this settles huge exponents before any power is computed.
  const places = digits.length + exponent;
  if (3 * (places - 1) > format.maxExponent) return infinity(sign < 0n);
  if (-3 * places > format.maxExponent + format.bits) return ZERO;
  if (exponent >= 0) return roundFloat(sign * BigInt(digits) * 5n ** BigInt(exponent), exponent, format);

  // Divide to a few bits more than are kept. An odd last bit stands for the remainder, and breaks false ties.
  const divisor = 5n ** BigInt(-exponent);
  const extra = bitLength(divisor) + format.bits + 2;
  const dividend = BigInt(digits) << BigInt(extra);
  const quotient = (dividend / divisor) | (dividend % divisor === 0n ? 0n : 1n);
  return roundFloat(sign * quotient, exponent - extra, format);
}

/**
 * Reads text that is wholly one number, or returns null (for NaN too). `outOfRange` tells that the number
 * was too large or too small for the format, and became an infinity or zero.
 */
export function parseFloatExactly(
  text: string,
  format: FloatFormat,
): { value: Float; outOfRange: boolean } | null {
  if (INFINITY.test(text)) return { value: infinity(text.startsWith('-')), outOfRange: false };
  const decimal = DECIMAL.exec(text);
  const match = decimal ?? HEXADECIMAL.exec(text);
  if (!match) return null;

  const [, signText, whole = '', fraction = '', power = '0'] = match;
  const digits = (whole + fraction).replace(/^0+/, '');
  if (digits === '') return { value: ZERO, outOfRange: false };
  const sign = signText === '-' ? -1n : 1n;
  const value = decimal
    ? fromDecimal(sign, digits, Number(power) - fraction.length, format)
    : fromHexadecimal(sign, digits, Number(power) - 4 * fraction.length, format);
  return { value, outOfRange: value.significand === 0n || value.exponent === Infinity };
}
