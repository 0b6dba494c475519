import { bytes, type Bytes } from './bytes';
import { parseFloatExactly, roundFloat, shiftToNearest, type Float, type FloatFormat } from './float';

/**
 * C's `long double`, in which `INCRBYFLOAT` and `HINCRBYFLOAT` add. It has 64 significant bits on x86-64
 * and 113 on arm64, so the same command can answer differently on the two. Zero has no sign here, since
 * Redis never prints one.
 */
export interface LongDouble extends Float {}

const NOT_A_NUMBER: LongDouble = { significand: 0n, exponent: NaN };

/** Redis copies the text into a 5 KB buffer, with a terminator. */
const MAX_TEXT_LENGTH = 5 * 1024 - 1;

const DECIMAL_PLACES = 17;
const DECIMAL_SCALE = 10n ** BigInt(DECIMAL_PLACES);

function formatOf(bits: 64 | 113): FloatFormat {
  return { bits, maxExponent: 16384 };
}

/** As `string2ld`: `inf` passes, while spaces, NaN and numbers out of range fail. */
export function parseLongDouble(text: Bytes, bits: 64 | 113): LongDouble | null {
  if (text.length > MAX_TEXT_LENGTH) return null;
  const parsed = parseFloatExactly(text, formatOf(bits));
  return parsed && !parsed.outOfRange ? parsed.value : null;
}

export function isFiniteLongDouble(x: LongDouble): boolean {
  return Number.isFinite(x.exponent);
}

export function addLongDouble(a: LongDouble, b: LongDouble, bits: 64 | 113): LongDouble {
  if (!isFiniteLongDouble(a))
    return isFiniteLongDouble(b) || a.significand === b.significand ? a : NOT_A_NUMBER;
  if (!isFiniteLongDouble(b)) return b;
  const exponent = Math.min(a.exponent, b.exponent);
  const aligned = (x: LongDouble): bigint => x.significand << BigInt(x.exponent - exponent);
  return roundFloat(aligned(a) + aligned(b), exponent, formatOf(bits));
}

/** Seventeen decimal places, less their trailing zeros, and never an exponent (`ld2string` for humans). */
export function formatLongDouble(x: LongDouble): Bytes {
  const negative = x.significand < 0n;
  const sign = negative ? '-' : '';
  if (!isFiniteLongDouble(x)) return bytes(x.exponent === Infinity ? sign + 'inf' : 'nan');

  const scaled = shiftToNearest((negative ? -x.significand : x.significand) * DECIMAL_SCALE, -x.exponent);
  if (scaled === 0n) return bytes('0');
  const digits = scaled.toString().padStart(DECIMAL_PLACES + 1, '0');
  const fraction = digits.slice(-DECIMAL_PLACES).replace(/0+$/, '');
  return bytes(sign + digits.slice(0, -DECIMAL_PLACES) + (fraction === '' ? '' : '.' + fraction));
}
