/** In WebAssembly a C `long` has 32 bits. These replace the functions where a server's 64 would show. */
import { INT64_MAX, INT64_MIN } from '../../data/integer';
import type { Library, Lua } from '../lua/lua';
import { LUA_COST } from '../lua/meter';

const UINT64_MAX = 2n ** 64n - 1n;

/** C's cast of a double. Out of range it saturates, as on ARM. */
export function toLong(value: number, max = INT64_MAX): bigint {
  if (Number.isNaN(value)) return 0n;
  return value >= max ? max : value <= INT64_MIN ? INT64_MIN : BigInt(Math.trunc(value));
}

/** The 64 bits of a value that may be signed or not. */
export function toUnsignedLong(value: number): bigint {
  return BigInt.asUintN(64, toLong(value, UINT64_MAX));
}

const CONVERSION = /%([-+ #0]{0,5})(\d{0,2})(?:\.(\d{0,2}))?([^]?)/g;
const RADIXES: Partial<Record<string, number>> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };

function formatInteger(
  number: number,
  flags: string,
  width: number,
  precision: string | undefined,
  letter: string,
): string {
  const signed = letter === 'd' || letter === 'i';
  const value = signed ? toLong(number) : toUnsignedLong(number);
  let digits = value === 0n ? '' : (value < 0n ? -value : value).toString(RADIXES[letter]);
  digits = digits.padStart(Number(precision ?? 1), '0');
  let prefix = value < 0n ? '-' : signed ? (['+', ' '].find((flag) => flags.includes(flag)) ?? '') : '';
  if (flags.includes('#') && letter === 'o' && !digits.startsWith('0')) prefix = '0';
  if (flags.includes('#') && RADIXES[letter] === 16 && value !== 0n) prefix = '0x';
  if (flags.includes('0') && !flags.includes('-') && precision === undefined)
    digits = digits.padStart(width - prefix.length, '0');
  const text = letter === 'X' ? (prefix + digits).toUpperCase() : prefix + digits;
  return flags.includes('-') ? text.padEnd(width) : text.padStart(width);
}

/** Expects Lua's own `string` on top of the stack. */
export function wideStringFunctions(lua: Lua): Library {
  const format = lua.original('format');
  const sub = lua.original('sub');
  return {
    /** Prints the integers itself, and hands them to Lua as strings. */
    format(thread) {
      thread.meter.charge(thread.top * LUA_COST.parse);
      let argument = 1;
      const rewrite = (
        whole: string,
        flags: string,
        width: string,
        precision: string | undefined,
        letter: string,
      ): string => {
        if (whole === '%%' || ++argument > thread.top || !RADIXES[letter]) return whole;
        thread.push(formatInteger(thread.checkNumber(argument), flags, Number(width), precision, letter));
        thread.replace(argument);
        return '%s';
      };
      thread.push(thread.checkString(1).replace(CONVERSION, rewrite));
      thread.replace(1);
      return format(thread);
    },
    sub(thread) {
      for (const index of [2, 3]) {
        if (Math.abs(thread.number(index)) < 2 ** 30) continue;
        thread.push(Math.sign(thread.number(index)) * 2 ** 30);
        thread.replace(index);
      }
      return sub(thread);
    },
  };
}

/** Expects the globals on top of the stack. */
export function wideBaseFunctions(lua: Lua): Library {
  const tonumber = lua.original('tonumber');
  return {
    tonumber(thread) {
      const base = thread.checkInteger(2, 10);
      if (base === 10 || base < 2 || base > 36) return tonumber(thread);
      const parts = /^[ \t-\r]*([+-]?)([a-z\d]+)[ \t-\r]*(?:\0|$)/i.exec(thread.checkString(1));
      if (!parts) return thread.results(null);
      let value = 0n;
      for (const letter of base === 16 ? parts[2]!.replace(/^0x(?=.)/i, '') : parts[2]!) {
        const digit = Number.parseInt(letter, base);
        if (Number.isNaN(digit)) return thread.results(null);
        if (value <= UINT64_MAX) value = value * BigInt(base) + BigInt(digit);
      }
      return thread.results(
        Number(value > UINT64_MAX ? UINT64_MAX : BigInt.asUintN(64, parts[1] === '-' ? -value : value)),
      );
    },
  };
}
