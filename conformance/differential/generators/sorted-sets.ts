import { fillAndDrain, type Group, onKey, type Words } from './words';

/** Ranges by member make sense only among equal scores, so these keys are given no others by `ZADD`. */
const LEXICAL_KEYS = ['zset:word', 'zset:int2'];

/** A sorted set leaves its listpack at a quarter of the size that a hash or an intset does. */
function large(w: Words): number {
  return Math.max(8, w.scale / 4);
}

function zadd(w: Words, key: string): string[] {
  const flags = ['NX', 'XX', 'GT', 'LT', 'CH', 'INCR'].map((flag) => w.maybe(0.1, flag));
  const members = flags.at(-1)!.length > 0 && w.chance(0.9) ? [w.member(key)] : w.additions(key, large(w));
  // One bad score refuses the whole command, so a long one gets only good scores.
  const score = (): string => (members.length > 4 ? `${w.between(-40, 40) / 4}` : w.float());
  return [
    ...w.shuffled(...flags),
    ...members.flatMap((member) => [LEXICAL_KEYS.includes(key) ? '0' : score(), member]),
  ];
}

function scoreRange(w: Words): string[] {
  const bound = (infinite: string): string => (w.chance(0.25) ? infinite : w.pick(['', '', '(']) + w.float());
  return [bound('-inf'), bound('+inf')];
}

function lexRange(w: Words, key: string): string[] {
  const bound = (infinite: string): string =>
    w.weighted(
      [65, () => w.pick(['[', '(']) + w.member(key)],
      [27, () => infinite],
      [8, () => w.pick(['-', '+', '', '[', '(', 'm1', '-a', '+a', '+\0'])],
    );
  return [bound('-'), bound('+')];
}

function limit(w: Words, probability = 0.4): string[] {
  return w.maybe(probability, 'LIMIT', w.integer(-1, 5), w.count());
}

function withScores(w: Words, probability = 0.5): string[] {
  return w.maybe(probability, 'WITHSCORES');
}

function lexical(weight: number, rest: (w: Words, range: string[]) => string[]): Group[string] {
  return [
    weight,
    (w) => {
      const key = w.chance(0.8) ? w.pick(LEXICAL_KEYS) : w.key('zset');
      return [key, ...rest(w, lexRange(w, key))];
    },
  ];
}

/** The source, range and options of `ZRANGE` and `ZRANGESTORE`. */
function anyRange(w: Words, scoresProbability: number): string[] {
  const by = w.pick(['', 'BYSCORE', 'BYLEX']);
  const key = by === 'BYLEX' ? w.pick(LEXICAL_KEYS) : w.key('zset');
  const range = by === 'BYLEX' ? lexRange(w, key) : by ? scoreRange(w) : [w.index(), w.index()];
  const reverse = w.maybe(0.4, 'REV');
  const options = w.shuffled(
    by ? [by] : [],
    w.maybe(0.02, 'BYSCORE'),
    reverse,
    limit(w, by ? 0.4 : 0.05),
    withScores(w, by === 'BYLEX' ? 0.05 : scoresProbability),
  );
  return [key, ...(by && reverse.length > 0 ? range.toReversed() : range), ...options];
}

/** Plain sets are sources too, with every score 1. */
function sources(w: Words): string[] {
  return w.keys('zset').map((key) => (w.chance(0.2) ? w.key('set') : key));
}

function combination(w: Words, optionProbability: number, scoresProbability: number): string[] {
  const keys = sources(w);
  const options = w.shuffled(
    w.maybe(optionProbability, 'WEIGHTS', ...keys.map(() => w.float())),
    w.maybe(optionProbability, 'AGGREGATE', w.pick(['SUM', 'MIN', 'MAX'])),
    withScores(w, scoresProbability),
  );
  return [...w.counted(keys), ...options];
}

/** A destination that leaves the lexical keys alone. */
function store(weight: number, rest: (w: Words) => string[]): Group[string] {
  return [weight, (w) => [w.chance(0.9) ? w.pick(['zset:int', 'zset:any', 'missing']) : w.key(), ...rest(w)]];
}

export const sortedSets: Group = {
  ZADD: onKey(16, 'zset', zadd),
  ZINCRBY: onKey(2, 'zset', (w, key) => [LEXICAL_KEYS.includes(key) ? '0' : w.float(), w.member(key)]),
  ZREM: onKey(2, 'zset', (w, key) => w.removals(key, large(w))),
  'ZREM, of most members': fillAndDrain('zset', 'ZADD', 'ZMSCORE', 'ZREM'),
  ZCARD: onKey(1, 'zset'),
  ZSCORE: onKey(1, 'zset', (w, key) => [w.member(key)]),
  ZMSCORE: onKey(1, 'zset', (w, key) => w.removals(key, large(w))),
  ZRANK: onKey(1, 'zset', (w, key) => [w.member(key)]),
  ZREVRANK: onKey(1, 'zset', (w, key) => [w.member(key)]),
  ZCOUNT: onKey(1, 'zset', scoreRange),
  ZLEXCOUNT: lexical(1, (_, range) => range),
  ZRANGE: [4, (w) => anyRange(w, 0.5)],
  ZRANGESTORE: store(1.5, (w) => anyRange(w, 0.03)),
  ZREVRANGE: onKey(1, 'zset', (w) => [w.index(), w.index(), ...withScores(w), ...limit(w, 0.03)]),
  ZRANGEBYSCORE: onKey(1.5, 'zset', (w) => [...scoreRange(w), ...w.shuffled(withScores(w), limit(w))]),
  ZREVRANGEBYSCORE: onKey(1.5, 'zset', (w) => [
    ...scoreRange(w).reverse(),
    ...w.shuffled(withScores(w), limit(w)),
  ]),
  ZRANGEBYLEX: lexical(1, (w, range) => [...range, ...limit(w), ...withScores(w, 0.03)]),
  ZREVRANGEBYLEX: lexical(1, (w, range) => [...range.reverse(), ...limit(w)]),
  ZREMRANGEBYRANK: onKey(0.8, 'zset', (w) => [w.index(), w.index()]),
  ZREMRANGEBYSCORE: onKey(0.8, 'zset', scoreRange),
  ZREMRANGEBYLEX: lexical(0.8, (_, range) => range),
  ZPOPMIN: onKey(1, 'zset', (w) => w.maybe(0.6, w.count())),
  ZPOPMAX: onKey(1, 'zset', (w) => w.maybe(0.6, w.count())),
  ZMPOP: [
    1,
    (w) => [...w.counted(w.keys('zset')), w.pick(['MIN', 'MAX']), ...w.maybe(0.5, 'COUNT', w.count())],
  ],
  ZRANDMEMBER: onKey(2, 'zset', (w) => w.maybe(0.8, w.sampleSize(), ...withScores(w))),
  ZSCAN: onKey(1.5, 'zset', (w) => w.scan()),
  ZUNION: [1, (w) => combination(w, 0.4, 0.7)],
  ZINTER: [1, (w) => combination(w, 0.4, 0.7)],
  ZDIFF: [1, (w) => combination(w, 0.02, 0.7)],
  ZINTERCARD: [1, (w) => [...combination(w, 0.02, 0.02), ...w.maybe(0.5, 'LIMIT', w.count())]],
  ZUNIONSTORE: store(1, (w) => combination(w, 0.4, 0.02)),
  ZINTERSTORE: store(0.8, (w) => combination(w, 0.4, 0.02)),
  ZDIFFSTORE: store(0.8, (w) => combination(w, 0.02, 0.02)),
};
