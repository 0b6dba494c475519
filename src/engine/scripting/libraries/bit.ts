/** `bit`: operations on signed 32-bit integers, which JavaScript's operators are too. */
import type { Library, LibraryFunction } from '../lua/lua';
import type { Thread } from '../lua/thread';

/** Adding this rounds to even, and leaves the integer in a double's low bits. */
const ROUNDER = 2 ** 52 + 2 ** 51;
const scratch = new DataView(new ArrayBuffer(8));

function bits(thread: Thread, index: number): number {
  scratch.setFloat64(0, thread.checkNumber(index) + ROUNDER);
  return scratch.getInt32(4);
}

function unary(operate: (value: number) => number): LibraryFunction {
  return (thread) => thread.results(operate(bits(thread, 1)));
}

function shift(operate: (value: number, places: number) => number): LibraryFunction {
  return (thread) => thread.results(operate(bits(thread, 1), bits(thread, 2)) | 0);
}

function fold(operate: (a: number, b: number) => number): LibraryFunction {
  return (thread) => {
    let value = bits(thread, 1);
    for (let index = thread.top; index > 1; index--) value = operate(value, bits(thread, index));
    return thread.results(value);
  };
}

export const BIT: Library = {
  tobit: unary((value) => value),
  bnot: unary((value) => ~value),
  band: fold((a, b) => a & b),
  bor: fold((a, b) => a | b),
  bxor: fold((a, b) => a ^ b),
  lshift: shift((value, places) => value << places),
  rshift: shift((value, places) => value >>> places),
  arshift: shift((value, places) => value >> places),
  rol: shift((value, places) => (value << places) | (value >>> -places)),
  ror: shift((value, places) => (value >>> places) | (value << -places)),
  bswap: unary((value) => {
    scratch.setInt32(0, value);
    return scratch.getInt32(0, true);
  }),
  tohex(thread) {
    const digits = (bits(thread, 1) >>> 0).toString(16).padStart(8, '0');
    const count = thread.top < 2 ? 8 : bits(thread, 2);
    const text = digits.slice(Math.max(0, 8 - Math.abs(count)));
    return thread.results(count < 0 ? text.toUpperCase() : text);
  },
};
