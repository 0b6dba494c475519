import { bytes, type Bytes } from './bytes';
import { DECIMAL, parseFloatExactly, type Float, type FloatFormat } from './float';
import { parseInt64 } from './integer';

const DOUBLE: FloatFormat = { bits: 53, maxExponent: 1024 };

/** The digits that Redis prints, which tell any two doubles apart. */
const PRECISION = 17;

/** The value as C's `%.17g` prints it, so 0.1 is `0.10000000000000001`. */
export function formatDouble(value: number): Bytes {
  if (value === 0) return bytes(Object.is(value, -0) ? '-0' : '0');
  const size = Math.abs(value);
  // Integers and short binary fractions have few digits, and JavaScript prints them all.
  if (Number.isSafeInteger(value) || (size < 1e7 && Number.isInteger(value * 256))) return bytes(`${value}`);
  if (Number.isNaN(value)) return bytes('nan');
  return bytes((value < 0 ? '-' : '') + (size === Infinity ? 'inf' : formatPositive(size)));
}

function formatPositive(value: number): string {
  const scientific = roundToPrecision(value);
  const exponent = Number(scientific.slice(PRECISION + 2));
  let end = PRECISION + 1;
  while (scientific[end - 1] === '0') end--;
  const digits = scientific[0]! + scientific.slice(2, end);

  if (exponent < -4 || exponent >= PRECISION) {
    return withPoint(digits, 1) + (exponent < 0 ? 'e-' : 'e+') + `${Math.abs(exponent)}`.padStart(2, '0');
  }
  return exponent < 0 ? '0.' + '0'.repeat(-exponent - 1) + digits : withPoint(digits, exponent + 1);
}

function withPoint(digits: string, whole: number): string {
  return digits.length > whole
    ? `${digits.slice(0, whole)}.${digits.slice(whole)}`
    : digits.padEnd(whole, '0');
}

/** `d.dddddddddddddddde±x`. JavaScript rounds a tie up, where C rounds it to the even digit. */
function roundToPrecision(value: number): string {
  // A tie has exactly 18 digits, so at most 25 binary places: 2^-26 already has 19 digits.
  const scaled = value * (1 << 25);
  if (Number.isInteger(scaled) && !Number.isInteger(value)) {
    const allDigits = `${BigInt(scaled) * 5n ** 25n}`;
    if (/^\d{16}[02468]50*$/.test(allDigits)) return value.toExponential(PRECISION).replace('5e', 'e');
  }
  return value.toExponential(PRECISION - 1);
}

/** Reads a score or an increment (`string2d`). Spaces, NaN and numbers out of a double's range fail. */
export function parseDouble(text: Bytes): number | null {
  return read(text, false);
}

/** Reads one end of a score range. Here empty text is 0, leading spaces pass, and so does any size. */
export function parseRangeDouble(text: Bytes): number | null {
  const nul = text.indexOf('\0');
  const visible = nul < 0 ? text : text.slice(0, nul);
  if (visible === '') return 0;
  return read(bytes(visible.replace(/^[ \t-\r]+/, '')), true);
}

function read(text: Bytes, allowOutOfRange: boolean): number | null {
  const integer = parseInt64(text);
  if (typeof integer === 'number') return integer;

  if (DECIMAL.test(text)) {
    const value = Number(text);
    const outOfRange = value === 0 ? /^[^e]*[1-9]/i.test(text) : !Number.isFinite(value);
    return outOfRange && !allowOutOfRange ? null : value;
  }

  const parsed = parseFloatExactly(text, DOUBLE);
  if (!parsed || (parsed.outOfRange && !allowOutOfRange)) return null;
  const size = Math.abs(toNumber(parsed.value));
  return text.startsWith('-') ? -size : size;
}

function toNumber({ significand, exponent }: Float): number {
  if (exponent === Infinity) return Number(significand) * Infinity;
  if (exponent >= 0) return Number(significand << BigInt(exponent));
  // By way of exact decimal text, since `2 ** exponent` need not be exact in every browser.
  return Number(`${significand * 5n ** BigInt(-exponent)}e${exponent}`);
}
