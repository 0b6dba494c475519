/** Commands on the keys a, b and c, for `overlays.test.ts`. */
import type { Dice } from './differential/generators/dice';

type Command = string[];

const JUNK = [
  '',
  'x',
  '-1',
  '1.5',
  '#',
  'u64',
  'i0',
  'nan',
  'inf',
  '99999999999999999999',
  'COUNT',
  'BIT',
  'NX',
];
const EXTREMES = ['9223372036854775807', '-9223372036854775808', '4294967296', '-129', '128', '255', '256'];

const key = (d: Dice): string => d.pick(['a', 'a', 'b', 'c']);
const keys = (d: Dice): string[] => d.times(d.between(1, 3), () => d.pick(['a', 'b', 'c', 'missing']));
const whole = (d: Dice, low: number, high: number): string => `${d.between(low, high)}`;
const noise = (d: Dice, length: number): string =>
  String.fromCharCode(...d.times(length, () => d.pick([0, 255, d.between(0, 255)])));

/** Now and then, a mistake in one of the commands under test. */
export function spoil(d: Dice, command: Command): Command {
  if (!/^(SETBIT|GETBIT|BIT|PF|GEO|SORT)/.test(command[0]!) || !d.chance(0.08)) return command;
  const at = d.between(2, Math.max(2, command.length - 1));
  return d.pick([command.slice(0, at), [...command, d.pick(JUNK)], command.toSpliced(at, 1, d.pick(JUNK))]);
}

export function bitmaps(d: Dice): Command {
  const offset = (): string => whole(d, 0, d.pick([7, 70, 70, 700, 9000]));
  const index = (): string =>
    d.chance(0.05)
      ? d.pick(EXTREMES)
      : whole(
          d,
          ...d.pick<[number, number]>([
            [-4, 4],
            [-90, 90],
          ]),
        );
  const range = (): string[] =>
    d.pick([[], [index()], [index(), index()], [index(), index(), d.pick(['BIT', 'bit', 'BYTE'])]]);
  const field = (): string[] => [
    d.pick(['i', 'u']) + d.pick(['1', '4', '8', '63', '64', whole(d, 1, 63)]),
    d.chance(0.3) ? `#${whole(d, 0, 9)}` : offset(),
  ];
  const amount = (): string => (d.chance(0.3) ? d.pick(EXTREMES) : whole(d, -20, 20));
  const operation = (): string[] =>
    d.pick([
      ['GET', ...field()],
      ['SET', ...field(), amount()],
      ['INCRBY', ...field(), amount()],
      ['OVERFLOW', d.pick(['WRAP', 'sat', 'FAIL'])],
    ]);
  return d.weighted(
    [6, () => ['SETBIT', key(d), offset(), whole(d, 0, 1)]],
    [2, () => ['GETBIT', key(d), d.chance(0.1) ? d.pick(['4294967295', '4294967296']) : offset()]],
    [4, () => ['BITCOUNT', key(d), ...range()]],
    [4, () => ['BITPOS', key(d), whole(d, 0, 1), ...range()]],
    [2, () => ['BITOP', d.pick(['AND', 'or', 'XOR', 'NOT']), key(d), ...keys(d)]],
    [6, () => ['BITFIELD', key(d), ...d.times(d.between(0, 5), operation).flat()]],
    [1, () => ['BITFIELD_RO', key(d), ...(d.chance(0.8) ? ['GET', ...field()] : operation())]],
    [3, () => ['SET', key(d), d.pick(['', '7', '-123456', '\xff\xff', noise(d, d.between(1, 60))])]],
    [
      1,
      () =>
        d.pick([
          ['DEL', key(d)],
          ['DEL', key(d)],
          ['GET', key(d)],
          ['SADD', 'c', '1'],
        ]),
    ],
  );
}

export function hyperLogLogs(d: Dice): Command {
  const element = (): string => (d.chance(0.7) ? whole(d, 0, 3000) : noise(d, d.between(0, 20)));
  // Runs of equal registers, which random elements would seldom make, and which must be split and joined.
  const crowded = (): string => {
    const runs = d.times(4096, () => String.fromCharCode(d.pick([0x03, 0x83, 0x83, 0x87])));
    return `HYLL\x01${'\0'.repeat(10)}\x80${runs.join('')}`;
  };
  return d.weighted(
    [24, () => ['PFADD', key(d), ...d.times(d.pick([0, 1, 3, 40, 200]), element)]],
    [8, () => ['PFCOUNT', ...keys(d)]],
    [2, () => ['PFMERGE', key(d), ...keys(d).slice(1)]],
    [4, () => ['PFDEBUG', d.pick(['ENCODING', 'decode', 'DECODE', 'nonsense']), key(d)]],
    [0.4, () => ['PFDEBUG', d.pick(['TODENSE', 'GETREG']), key(d)]],
    [4, () => ['DEL', key(d)]],
    [0.5, () => ['SET', key(d), crowded()]],
    [1, () => ['SET', key(d), d.pick(['12', 'HYLL', `HYLL\x01${'\0'.repeat(10)}\x80\x7f\xff`])]],
    [0.5, () => ['SETRANGE', key(d), whole(d, 0, 17), d.pick(['\0', '\x01', '\x03', '\x80'])]],
    [0.3, () => ['APPEND', key(d), d.pick(['\0', '\x80', 'hello!'])]],
    [1, () => ['CONFIG', 'SET', 'hll-sparse-max-bytes', d.pick(['0', '100', '3000', '3000', '9000'])]],
  );
}

export function geo(d: Dice): Command {
  const member = (): string => `m${whole(d, 0, d.pick([5, 300]))}`;
  const place = (): string[] => {
    if (d.chance(0.04))
      return [d.pick(['180', '-180', '0', '181']), d.pick(['85.05112878', '-85.05112878', '0', '-86'])];
    // A city, the date line, the far north, or anywhere. A coarse grid makes equal distances.
    const [x, y, spread] = d.pick([
      [116.4, 39.9, 0.1],
      [179, -17, 1],
      [-179, -17, 1],
      [20, 81, 4],
      [0, 0, 85],
    ] as const);
    const steps = d.pick([2, 1e6]);
    return [x, y].map((middle) => `${middle + (spread * d.between(-steps, steps)) / steps}`);
  };
  const size = (): string => `${d.pick([0, 1, 10, 100, 1000, 20_000]) * (d.between(1, 30) / 10)}`;
  const unit = (): string => d.pick(['m', 'km', 'KM', 'km', 'mi', 'ft']);
  const order = (): string[][] => [
    d.maybe(0.5, d.pick(['ASC', 'DESC'])),
    d.maybe(0.4, 'COUNT', whole(d, 1, 12), ...d.maybe(0.3, 'ANY')),
  ];
  const extras = (): string[][] => ['WITHDIST', 'WITHHASH', 'WITHCOORD'].map((word) => d.maybe(0.4, word));
  const where = (): string[][] => [
    d.chance(0.3) ? ['FROMMEMBER', member()] : ['FROMLONLAT', ...place()],
    d.chance(0.5) ? ['BYRADIUS', size(), unit()] : ['BYBOX', size(), size(), unit()],
  ];
  const radius = (): string[] => [
    size(),
    unit(),
    ...d.shuffled(...order(), ...(d.chance(0.2) ? [['STORE', 'c']] : extras())),
  ];
  return d.weighted(
    [
      8,
      () => [
        'GEOADD',
        key(d),
        ...['NX', 'XX', 'CH'].flatMap((flag) => d.maybe(0.15, flag)),
        ...d.times(d.between(1, 8), () => [...place(), member()]).flat(),
      ],
    ],
    [2, () => [d.pick(['GEOPOS', 'GEOHASH']), key(d), ...d.times(d.between(0, 3), member)]],
    [3, () => ['GEODIST', key(d), member(), member(), ...d.maybe(0.5, unit())]],
    [8, () => ['GEOSEARCH', key(d), ...d.shuffled(...where(), ...order(), ...extras())]],
    [2, () => ['GEOSEARCHSTORE', 'c', key(d), ...d.shuffled(...where(), ...order())]],
    [3, () => [d.pick(['GEORADIUS', 'GEORADIUS_RO']), key(d), ...place(), ...radius()]],
    [3, () => [d.pick(['GEORADIUSBYMEMBER', 'GEORADIUSBYMEMBER_RO']), key(d), member(), ...radius()]],
    // The C library's last digit may differ, so stored distances are counted and not compared.
    [1, () => ['GEORADIUS', 'a', ...place(), size(), unit(), 'STOREDIST', 'distances']],
    [
      0.2,
      () =>
        d.pick([
          ['DEL', key(d)],
          ['SET', 'c', 'text'],
          ['ZADD', 'b', whole(d, 0, 1e9), member()],
        ]),
    ],
  );
}

export function sorting(d: Dice): Command {
  const number = (): string => whole(d, 0, 60);
  // Nothing overflows: Redis leaves `errno` set after that, and fails the sorts that follow in a pipeline.
  const odd = (): string => d.pick(['', ' 2', '1e1', '-inf', '0x10', '1.50', '3 ', 'pear', 'Pear', '4\0x']);
  const element = (): string => (d.chance(0.02) ? odd() : number());
  const pattern = (): string => d.pick(['w:*', 'w:*', 'h:*->f', 'h:*->', 'h:*', 'w:*->f', '#', 'nosort']);
  const sort = (): Command => {
    const source = d.pick(['a', 'a', 'b', 'set', 'missing', 'w:1']);
    const by = d.maybe(0.6, 'BY', pattern());
    // Equal texts stay in a hash table's order, which no two servers share.
    const alpha = source === 'b' && by.length > 0 ? [] : d.maybe(0.4, 'ALPHA');
    const options = d.shuffled(
      by,
      alpha,
      d.maybe(0.5, d.pick(['ASC', 'DESC', 'desc'])),
      d.maybe(0.5, 'LIMIT', whole(d, -2, 20), whole(d, -2, 20)),
      ...d.times(d.between(0, 2), () => ['GET', pattern()]),
      d.maybe(0.2, 'STORE', 'c'),
    );
    return [d.chance(0.8) ? 'SORT' : 'SORT_RO', source, ...options];
  };
  return d.weighted(
    [16, sort],
    [2, () => ['RPUSH', 'a', ...d.times(d.between(1, 15), element)]],
    [2, () => ['ZADD', 'b', number(), number(), number(), number()]],
    [1, () => ['SADD', 'set', number(), number()]],
    [2, () => ['SET', `w:${number()}`, d.chance(0.05) ? odd() : whole(d, 0, 5)]],
    [2, () => ['HSET', `h:${number()}`, 'f', whole(d, 0, 5)]],
    [0.4, () => ['DEL', d.pick(['a', 'b'])]],
  );
}
