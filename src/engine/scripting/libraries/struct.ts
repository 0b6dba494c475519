/** `struct`: values to and from bytes, laid out as on a little-endian 64-bit server. */
import type { Library } from '../lua/lua';
import { LUA_COST } from '../lua/meter';
import { untilNul } from '../lua/stack';
import type { Thread } from '../lua/thread';
import { packFloat, packInteger, unpackFloat, unpackInteger } from './binary';
import { toUnsignedLong } from './integers';

// prettier-ignore
const SIZES: Partial<Record<string, number>> = {
  b: 1, B: 1, h: 2, H: 2, i: 4, I: 4, l: 8, L: 8, T: 8, f: 4, d: 8, x: 1, c: 1, s: 0,
};
const MAX_INTEGER_SIZE = 32;

interface Field {
  letter: string;
  size: number;
  /** How many bytes must go before it, to align it at this offset. */
  padding: (offset: number) => number;
  /** Turns big-endian bytes into the field's order, or back. */
  order: (text: string) => string;
}

function* fieldsOf(thread: Thread, skipUnknownLetters = false): Generator<Field> {
  let [bigEndian, alignment] = [false, 1];
  for (const [option] of untilNul(thread.checkString(1)).matchAll(/[iIc!]\d+|[^]/g)) {
    thread.meter.spend(2 * LUA_COST.value);
    const letter = option[0]!;
    const given = option.length > 1 ? Number(option.slice(1)) : undefined;
    if (given !== undefined && given >= 2 ** 31) throw thread.error('integral size overflow');
    const size = given ?? SIZES[letter];
    if (letter === '!') {
      alignment = given ?? 8;
      if (alignment === 0 || alignment & (alignment - 1))
        throw thread.error(`alignment ${alignment} is not a power of 2`);
    } else if (letter === '<' || letter === '>') bigEndian = letter === '>';
    else if (size === undefined)
      thread.check(
        1,
        letter === ' ' || (skipUnknownLetters && /[a-z\d]/i.test(letter)),
        `invalid format option '${letter}'`,
      );
    else {
      if (letter !== 'c' && size > MAX_INTEGER_SIZE)
        throw thread.error(`integral size ${size} is larger than limit of ${MAX_INTEGER_SIZE}`);
      const unit = letter === 'c' || size === 0 ? 1 : Math.min(size, alignment);
      yield {
        letter,
        size,
        padding: (offset) => (unit - (offset & (unit - 1))) & (unit - 1),
        order: (text) => (bigEndian ? text : text.split('').reverse().join('')),
      };
    }
  }
}

export const STRUCT: Library = {
  pack(thread) {
    thread.push(null);
    let [output, argument] = ['', 2];
    for (const { letter, size, padding, order } of fieldsOf(thread)) {
      output += '\0'.repeat(padding(output.length));
      if (letter === 'x') output += '\0';
      else if (letter === 's') output += `${thread.checkString(argument++)}\0`;
      else if (letter === 'c') {
        const text = thread.checkString(argument++);
        thread.check(argument, text.length >= size, 'string too short');
        output += size === 0 ? text : text.slice(0, size);
      } else {
        const value = thread.checkNumber(argument++);
        output += order(
          'fd'.includes(letter) ? packFloat(value, size) : packInteger(toUnsignedLong(value), size),
        );
      }
      thread.meter.requireRoom(output.length);
    }
    return thread.results(output);
  },

  unpack(thread) {
    thread.checkSpan(1);
    const { address, length } = thread.checkSpan(2);
    let at = thread.checkInteger(3, 1) - 1;
    thread.check(3, at !== -1, 'offset must be 1 or greater');
    const take = (size: number): string => {
      thread.check(2, at >= 0 && size >= 0 && at + size <= length, 'data string too short');
      return thread.wasm.read(address + (at += size) - size, size);
    };
    const base = thread.top;
    for (const { letter, size, padding, order } of fieldsOf(thread)) {
      at += padding(at);
      const text = take(size);
      if (!thread.reserve(2)) throw thread.error('stack overflow (too many results)');
      if (letter === 's') {
        const end = thread.wasm.heap.subarray(address + at, address + length).indexOf(0);
        if (end < 0) throw thread.error('unfinished string in data');
        thread.push(take(end + 1).slice(0, -1));
      } else if (letter === 'c' && size === 0) {
        if (thread.top === base || !thread.isNumeric(-1))
          throw thread.error("format 'c0' needs a previous size");
        thread.push(take(thread.checkInteger(-1)));
        thread.replace(-2);
      } else if (letter === 'c') thread.push(text);
      else if ('fd'.includes(letter)) thread.push(unpackFloat(order(text)));
      else if (letter !== 'x') thread.push(unpackInteger(order(text), letter >= 'a'));
    }
    thread.push(at + 1);
    return thread.top - base;
  },

  size(thread) {
    let total = 0;
    for (const { letter, size, padding } of fieldsOf(thread, true)) {
      thread.check(1, letter !== 's', "option 's' has no fixed size");
      thread.check(1, letter !== 'c' || size > 0, "option 'c0' has no fixed size");
      total += padding(total) + size;
    }
    return thread.results(total);
  },
};
