import { type Group, onKey, type Words } from './words';

function expiryOption(w: Words, probability: number): string[] {
  const option = w.pick(['EX', 'PX', 'EXAT', 'PXAT'] as const);
  return w.maybe(probability, option, w.expiry(option));
}

function stored(w: Words, key: string): string {
  return key.includes(':int') ? w.integer(-20, 12_000) : w.value();
}

function pairs(w: Words): string[] {
  return w.keys('string').flatMap((key) => [key, stored(w, key)]);
}

/** Small, or refused: an offset in between would really allocate up to 512 MB. */
function offset(w: Words): string {
  return w.weighted(
    [85, () => `${w.between(0, 50)}`],
    [8, () => `${w.between(0, 3000)}`],
    [0.3, () => `${w.between(65_500, 65_540)}`],
    [7, () => w.pick(['-1', 'x', '536870912', '9223372036854775807'])],
  );
}

function lcs(w: Words): { script: string[][] } {
  const text = (): string =>
    w.times(w.between(0, 40), () => w.pick(['a', 'b', 'c', 'abc', '1', '\xff'])).join('');
  const operand = (): string => (w.chance(0.2) ? w.integer(0, 99_999) : text());
  const options = w.shuffled(
    w.maybe(0.2, 'LEN'),
    w.maybe(0.6, 'IDX'),
    w.maybe(0.4, 'MINMATCHLEN', w.integer(-1, 4)),
    w.maybe(0.4, 'WITHMATCHLEN'),
  );
  return {
    script: [
      ['MSET', 'short:a', operand(), 'short:b', operand()],
      ['LCS', 'short:a', w.chance(0.85) ? 'short:b' : w.key(), ...options],
    ],
  };
}

export const strings: Group = {
  SET: onKey(8, 'string', (w, key) => [
    stored(w, key),
    ...w.shuffled(
      w.maybe(0.15, 'NX'),
      w.maybe(0.15, 'XX'),
      w.maybe(0.2, 'GET'),
      w.maybe(0.1, 'KEEPTTL'),
      expiryOption(w, 0.3),
      expiryOption(w, 0.04),
    ),
  ]),
  SETNX: onKey(1, 'string', (w, key) => [stored(w, key)]),
  SETEX: onKey(1, 'string', (w, key) => [w.expiry('EX'), stored(w, key)]),
  PSETEX: onKey(1, 'string', (w, key) => [w.expiry('PX'), stored(w, key)]),
  MSET: [1, pairs],
  MSETNX: [1, pairs],
  GET: onKey(2, 'string'),
  MGET: [1, (w) => w.keys('string')],
  GETSET: onKey(1, 'string', (w, key) => [stored(w, key)]),
  GETDEL: onKey(1, 'string'),
  GETEX: onKey(2, 'string', (w) =>
    w.shuffled(expiryOption(w, 0.6), expiryOption(w, 0.05), w.maybe(0.2, 'PERSIST')),
  ),
  STRLEN: onKey(1, 'string'),
  APPEND: onKey(3, 'string', (w, key) => [stored(w, key)]),
  SETRANGE: onKey(2, 'string', (w, key) => [offset(w), stored(w, key)]),
  GETRANGE: onKey(2, 'string', (w) => [w.index(), w.index()]),
  SUBSTR: onKey(1, 'string', (w) => [w.index(), w.index()]),
  INCR: onKey(2, 'string'),
  DECR: onKey(2, 'string'),
  INCRBY: onKey(2, 'string', (w) => [w.integer(-10_000, 10_000)]),
  DECRBY: onKey(2, 'string', (w) => [w.integer(-10_000, 10_000)]),
  INCRBYFLOAT: onKey(3, 'string', (w) => [w.float()]),
  LCS: [1.5, lcs],
};
