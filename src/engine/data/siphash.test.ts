import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromArray } from './bytes';
import { SipHash } from './siphash';

const counting = (length) => Uint8Array.from({ length }, (_, i) => i);
const hash = (key, data) => new SipHash(new Uint32Array(key.buffer)).hash(fromArray(data));

/** SipHash-1-2 as its paper gives it. */
function plainHash(key: Uint8Array, data: Uint8Array) {
  const word = (source, at) => new DataView(source.buffer).getBigUint64(at, true);
  const [k0, k1] = [word(key, 0), word(key, 8)];
  const v = BigUint64Array.of(
    k0 ^ 0x736f6d6570736575n,
    k1 ^ 0x646f72616e646f6dn,
    k0 ^ 0x6c7967656e657261n,
    k1 ^ 0x7465646279746573n,
  );
  const rotate = (x: bigint, by: bigint) => (x << by) | (x >> (64n - by));
  const mix = (a, b, by) => {
    v[a] += v[b];
    v[b] = rotate(v[b], by) ^ v[a];
  };
  const round = () => {
    mix(0, 1, 13n);
    v[0] = rotate(v[0], 32n);
    mix(2, 3, 16n);
    mix(0, 3, 21n);
    mix(2, 1, 17n);
    v[2] = rotate(v[2], 32n);
  };

  const padded = new Uint8Array((data.length & ~7) + 8);
  padded.set(data);
  padded[padded.length - 1] = data.length;
  for (let at = 0; at < padded.length; at += 8) {
    v[3] ^= word(padded, at);
    round();
    v[0] ^= word(padded, at);
  }
  v[2] ^= 0xffn;
  round();
  round();
  return Number(BigInt.asUintN(32, v[0] ^ v[1] ^ v[2] ^ v[3]));
}

test.each([
  [0, 1448874722],
  [1, 885947302],
  [3, 700659276],
  [4, 1196293621],
  [7, 4103254106],
  [8, 3499339636],
  [15, 478766758],
  [16, 3880232785],
  [63, 2897925849],
  [255, 3762204063],
])('agrees with Redis on %i bytes', (length, expected) => {
  expect(hash(counting(16), counting(length))).toBe(expected);
});

test('agrees with plain 64-bit arithmetic', () => {
  const keys = fc.uint8Array({ minLength: 16, maxLength: 16 });
  fc.assert(
    fc.property(keys, fc.uint8Array({ maxLength: 300, size: 'max' }), (key, data) => {
      expect(hash(key, data)).toBe(plainHash(key, data));
    }),
    { seed: 1 },
  );
});
