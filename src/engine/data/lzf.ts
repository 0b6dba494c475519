// LZF, which packs quicklist nodes and the strings in RDB files. A stream is a series of:
//
//   000LLLLL  …                     L + 1 literal bytes
//   LLLddddd  dddddddd              a copy of L + 2 bytes, from d + 1 bytes back
//   111ddddd  LLLLLLLL  dddddddd    a copy of L + 9 bytes, from d + 1 bytes back

const MAX_LITERALS = 32;
const MAX_DISTANCE = 8192;
const MIN_COPY = 3;
const LONG_COPY = 9;
const MAX_COPY = 264;

/** Where each hash of three bytes was last seen, as `origin + position`. */
const lastSeen = new Int32Array(1 << 16);
let nextOrigin = 0;

/** Numbers each input's positions after those of all earlier inputs, so the table needs no clearing. */
function claimOrigin(length: number): number {
  if (nextOrigin + length > 2 ** 30) {
    lastSeen.fill(0);
    nextOrigin = 0;
  }
  const origin = nextOrigin;
  nextOrigin += length;
  return origin;
}

function tripleAt(input: Uint8Array, at: number): number {
  return (input[at]! << 16) | (input[at + 1]! << 8) | input[at + 2]!;
}

function slotOf(triple: number): number {
  return ((triple >> 8) - triple * 5) & 0xffff;
}

function copyLength(input: Uint8Array, source: number, at: number): number {
  // Redis stops two bytes short of the end, but runs to 19 bytes unchecked once it has room for 17.
  const room = Math.min(input.length - at - 2, MAX_COPY);
  const most = room > 16 ? Math.max(room, 19) : room;
  let length = MIN_COPY;
  while (length < most && input[source + length] === input[at + length]) length++;
  return length;
}

/** Writes `input[from, to)` as literals, and returns the output's new size. */
function writeLiterals(
  output: Uint8Array,
  size: number,
  input: Uint8Array,
  from: number,
  to: number,
): number {
  while (from < to) {
    const end = Math.min(to, from + MAX_LITERALS);
    output[size++] = end - from - 1;
    while (from < end) output[size++] = input[from++]!;
  }
  return size;
}

/** Writes a copy, and returns the output's new size. */
function writeCopy(output: Uint8Array, size: number, distance: number, length: number): number {
  output[size++] = ((Math.min(length, LONG_COPY) - 2) << 5) | ((distance - 1) >> 8);
  if (length >= LONG_COPY) output[size++] = length - LONG_COPY;
  output[size++] = (distance - 1) & 0xff;
  return size;
}

/** The bytes that Redis produces, or null if it would give up on fitting them into `limit` bytes. */
export function compress(input: Uint8Array, limit: number): Uint8Array | null {
  if (input.length === 0 || limit <= 0) return null;
  const output = new Uint8Array(Math.min(limit, input.length + Math.ceil(input.length / MAX_LITERALS)));
  const origin = claimOrigin(input.length);
  const searchEnd = input.length - 2;
  let size = 0;
  let literalsFrom = 0;
  let at = 0;

  while (at < searchEnd) {
    const triple = tripleAt(input, at);
    const slot = slotOf(triple);
    const source = lastSeen[slot]! - origin;
    lastSeen[slot] = origin + at;
    // Redis never copies from the very first byte.
    if (source <= 0 || at - source > MAX_DISTANCE || tripleAt(input, source) !== triple) {
      at++;
      continue;
    }

    const length = copyLength(input, source, at);
    size = writeLiterals(output, size, input, literalsFrom, at);
    size = writeCopy(output, size, at - source, length);
    if (size > limit) return null;
    literalsFrom = at += length;
    // Of the positions inside a copy, only the last two are remembered.
    if (at < searchEnd) {
      lastSeen[slotOf(tripleAt(input, at - 2))] = origin + at - 2;
      lastSeen[slotOf(tripleAt(input, at - 1))] = origin + at - 1;
    }
  }

  // Redis wants room for a run's header and three more bytes here, whether it comes to use them or not.
  const literals = at - literalsFrom;
  if (size + literals + Math.floor(literals / MAX_LITERALS) + 4 > limit) return null;
  return output.slice(0, writeLiterals(output, size, input, literalsFrom, input.length));
}

/** The original bytes, or null unless the input is a whole stream of exactly `length` bytes. */
export function decompress(input: Uint8Array, length: number): Uint8Array | null {
  // Three bytes give one longest copy at best, so a false length is refused before it is allocated.
  if (length > (input.length * MAX_COPY) / 3) return null;
  const output = new Uint8Array(length);
  let size = 0;
  let at = 0;

  while (at < input.length) {
    const header = input[at++]!;
    if (header < MAX_LITERALS) {
      const end = at + header + 1;
      if (end > input.length || size + header + 1 > length) return null;
      while (at < end) output[size++] = input[at++]!;
    } else {
      let count = (header >> 5) + 2;
      if (at + (count === LONG_COPY ? 2 : 1) > input.length) return null;
      if (count === LONG_COPY) count += input[at++]!;
      let source = size - (((header & 0x1f) << 8) | input[at++]!) - 1;
      if (source < 0 || size + count > length) return null;
      // Byte by byte, since a copy may overlap what it is writing.
      while (count-- > 0) output[size++] = output[source++]!;
    }
  }
  return size === length ? output : null;
}
