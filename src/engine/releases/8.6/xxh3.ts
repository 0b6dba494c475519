/** XXH3, in 64 bits and with no seed, by its published specification. */
import { type Bytes, toArray } from '../../data/bytes';

const SECRET = new DataView(
  Uint8Array.from(
    (
      'b8fe6c3923a44bbe7c01812cf721ad1cded46de9839097db7240a4a4b7b3671fcb79e64eccc0e578825ad07dccff7221' +
      'b8084674f743248ee03590e6813a264c3c2852bb91c300cb88d0658b1b532ea371644897a20df94e3819ef46a9deacd8' +
      'a8fa763fe39c343ff9dcbbc7c70b4f1d8a51e04bcdb45931c89f7ec9d9787364eac5ac8334d3ebc3c581a0fffa1363eb' +
      '170ddd51b7f0da49d316552629d4689e2b16be587d47a1fc8ff8b8d17ad031ce45cb3a8f95160428afd7fbcabb4b407e'
    ).match(/../g)!,
    (pair) => Number.parseInt(pair, 16),
  ).buffer,
);

const [SMALL_1, SMALL_2, SMALL_3] = [0x9e3779b1n, 0x85ebca77n, 0xc2b2ae3dn];
const PRIME_1 = 0x9e3779b185ebca87n;
const PRIME_2 = 0xc2b2ae3d27d4eb4fn;
const PRIME_3 = 0x165667b19e3779f9n;
const PRIME_4 = 0x85ebca77c2b2ae63n;
const PRIME_5 = 0x27d4eb2f165667c5n;
const MIXER_1 = 0x165667919e3779f9n;
const MIXER_2 = 0x9fb21c651e98df25n;
const STRIPE = 64;
const STRIPES_IN_BLOCK = 16;

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const word = (view: DataView, at: number): bigint => view.getBigUint64(at, true);
const half = (view: DataView, at: number): bigint => BigInt(view.getUint32(at, true));
const shifted = (value: bigint, bits: bigint): bigint => value ^ (value >> bits);
const rotated = (value: bigint, bits: bigint): bigint => wrap(value << bits) | (value >> (64n - bits));
const folded = (a: bigint, b: bigint): bigint => wrap(shifted(a * b, 64n));
const avalanche = (value: bigint): bigint => shifted(wrap(shifted(wrap(value), 37n) * MIXER_1), 32n);
const scatter = (value: bigint): bigint =>
  shifted(wrap(shifted(wrap(shifted(value, 33n) * PRIME_2), 29n) * PRIME_3), 32n);

function reversed(value: bigint): bigint {
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, value);
  return word(view, 0);
}

function short(input: DataView, length: number): bigint {
  const key = (at: number): bigint => word(SECRET, at) ^ word(SECRET, at + 8);
  if (length === 0) return scatter(key(56));
  if (length <= 3) {
    const [first, middle, last] = [0, length >> 1, length - 1].map((at) => BigInt(input.getUint8(at)));
    const joined = (first! << 16n) | (middle! << 24n) | last! | BigInt(length << 8);
    return scatter(joined ^ half(SECRET, 0) ^ half(SECRET, 4));
  }
  if (length <= 8) {
    const keyed = (half(input, length - 4) + (half(input, 0) << 32n)) ^ key(8);
    const mixed = wrap((keyed ^ rotated(keyed, 49n) ^ rotated(keyed, 24n)) * MIXER_2);
    return shifted(wrap((mixed ^ ((mixed >> 35n) + BigInt(length))) * MIXER_2), 28n);
  }
  const [low, high] = [word(input, 0) ^ key(24), word(input, length - 8) ^ key(40)];
  return avalanche(BigInt(length) + reversed(low) + high + folded(low, high));
}

function medium(input: DataView, length: number): bigint {
  const mix = (at: number, secret: number): bigint =>
    folded(word(input, at) ^ word(SECRET, secret), word(input, at + 8) ^ word(SECRET, secret + 8));
  let sum = BigInt(length) * PRIME_1;
  if (length <= 128) {
    for (let i = 0; i <= (length - 1) >> 5; i++)
      sum += mix(16 * i, 32 * i) + mix(length - 16 * (i + 1), 32 * i + 16);
    return avalanche(sum);
  }
  for (let i = 0; i < 8; i++) sum += mix(16 * i, 16 * i);
  sum = avalanche(sum);
  for (let i = 8; i < length >> 4; i++) sum += mix(16 * i, 16 * (i - 8) + 3);
  return avalanche(sum + mix(length - 16, 119));
}

function long(input: DataView, length: number): bigint {
  const lanes = BigUint64Array.of(SMALL_3, PRIME_1, PRIME_2, PRIME_3, PRIME_4, SMALL_2, PRIME_5, SMALL_1);
  const absorb = (at: number, secret: number): void => {
    for (let lane = 0; lane < 8; lane++) {
      const value = word(input, at + 8 * lane);
      const keyed = value ^ word(SECRET, secret + 8 * lane);
      lanes[lane ^ 1]! += value;
      lanes[lane]! += (keyed & 0xffffffffn) * (keyed >> 32n);
    }
  };
  for (let stripe = 0; (stripe + 1) * STRIPE < length; stripe++) {
    absorb(stripe * STRIPE, 8 * (stripe % STRIPES_IN_BLOCK));
    if ((stripe + 1) % STRIPES_IN_BLOCK === 0)
      lanes.forEach(
        (value, lane) => (lanes[lane] = (shifted(value, 47n) ^ word(SECRET, 128 + 8 * lane)) * SMALL_1),
      );
  }
  absorb(length - STRIPE, 121);
  const keyed = (lane: number): bigint => lanes[lane]! ^ word(SECRET, 11 + 8 * lane);
  let sum = BigInt(length) * PRIME_1;
  for (let lane = 0; lane < 8; lane += 2) sum += folded(keyed(lane), keyed(lane + 1));
  return avalanche(sum);
}

export function xxh3(text: Bytes): bigint {
  const { buffer, byteOffset, length } = toArray(text);
  return (length <= 16 ? short : length <= 240 ? medium : long)(
    new DataView(buffer, byteOffset, length),
    length,
  );
}
