/** Turns some of the generated commands, which speak Redis 7.0, into the forms that later releases have added. */
import { bytes } from '../../../src/engine/data/bytes';
import { type Build, versionOf } from '../../../src/engine/machine/profile';
import { xxh3 } from '../../../src/engine/releases/8.6/xxh3';
import { JUNK } from './awkward';
import { Dice } from './dice';
import type { Command } from './words';

type Rewrite = (d: Dice, key: string, rest: string[]) => Command[];
type Rewrites = Partial<Record<string, Rewrite>>;

const FAR = '4102444800';
const HOUR = '3600000';

const digest = (text: string): string => xxh3(bytes(text)).toString(16).padStart(16, '0');
const strategy = (d: Dice): string[] => d.maybe(0.85, d.pick(['KEEPREF', 'DELREF', 'ACKED', 'acked']));
const counted = (ids: string[]): string[] => ['IDS', `${ids.length}`, ...ids];

/** One length for each of XXH3's cases, and their edges. */
function sample(d: Dice): string {
  const length = d.pick([d.between(0, 20), d.between(0, 260), d.between(1020, 1030), d.between(0, 2200)]);
  return d.chance(0.2) ? `${length}` : String.fromCharCode(...d.times(length, () => d.between(0, 255)));
}

/** A command that compares, most often just after the value that it is to meet. */
function comparing(make: (d: Dice, key: string, rest: string[], value: string) => Command): Rewrite {
  return (d, key, rest) => {
    const value = sample(d);
    return [
      ...(d.chance(0.6) ? [['SET', key, value]] : []),
      make(d, key, rest, d.chance(0.7) ? value : 'other'),
    ];
  };
}

/** With `GET`, Redis answers a malformed digest twice, after which no reply is in its place. */
function test(d: Dice, value: string, gets = false): string[] {
  const name = d.pick(['IFEQ', 'IFNE', 'IFDEQ', 'IFDNE']);
  return [
    name,
    name.startsWith('IFD')
      ? d.pick([digest(value), digest(value).toUpperCase(), gets ? digest('') : 'abc'])
      : value,
  ];
}

const withOption =
  (name: string, ...options: string[]): Rewrite =>
  (d, key, rest) => [[name, key, ...rest, d.pick(options)]];

const BOTH: Rewrites = {
  MSET: (d, key, rest) => {
    const expiry = d.pick([
      [],
      ['KEEPTTL'],
      ['EXAT', FAR],
      ['PXAT', `${FAR}123`],
      ['PXAT', '1'],
      ['EX', '0'],
      ['GET'],
    ]);
    const options = d.shuffled(expiry, d.maybe(0.2, 'NX'), d.maybe(0.2, 'XX'));
    return [['MSETEX', `${Math.ceil(rest.length / 2)}`, key, ...rest, ...options]];
  },
  HSCAN: withOption('HSCAN', 'NOVALUES', 'NOVALUES', 'NOSCORES'),
  ZSCAN: withOption('ZSCAN', 'NOSCORES', 'NOSCORES', 'NOVALUES'),
  XREAD: (_, key, rest) => [['XREAD', key, ...rest.map((word) => (word === '$' ? '+' : word))]],
};

const REDIS: Rewrites = {
  ...BOTH,
  SET: comparing((d, key, [text = '', ...rest], value) => [
    'SET',
    key,
    text,
    ...d.shuffled(
      rest,
      test(
        d,
        value,
        rest.some((word) => /^get/i.test(word)),
      ),
    ),
  ]),
  GETDEL: comparing((d, key, _, value) => ['DELEX', key, ...d.maybe(0.8, ...test(d, value))]),
  GET: comparing((_, key) => ['DIGEST', key]),
  BITOP: (d, _, rest) => [['BITOP', d.pick(['DIFF', 'diff1', 'ANDOR', 'ONE']), ...rest]],
  XADD: (d, key, rest) => [
    ['XADD', key, ...d.maybe(0.1, 'MAXLEN', `${d.between(0, 30)}`), ...strategy(d), ...rest],
  ],
  XTRIM: (d, key, rest) => [['XTRIM', key, ...d.shuffled(rest, strategy(d))]],
  XDEL: (d, key, ids) => [['XDELEX', key, ...d.shuffled(strategy(d), counted(ids))]],
  XACK: (d, key, [group = '', ...ids]) => [['XACKDEL', key, group, ...d.shuffled(strategy(d), counted(ids))]],
  XREADGROUP: (d, first, rest) => [['XREADGROUP', 'CLAIM', d.pick([HOUR, HOUR, '-1']), first, ...rest]],
  XLEN: (d, key) => [
    [
      'XCFGSET',
      key,
      ...d.maybe(0.7, 'IDMP-DURATION', d.pick(['0', '9000'])),
      ...d.maybe(0.7, 'IDMP-MAXSIZE', `${d.between(0, 3)}`),
    ],
  ],
};

function polygon(d: Dice): string[] {
  const [x, y, spread] = d.pick([
    [116.4, 39.9, 0.1],
    [179, -17, 1],
    [20, 81, 4],
    [0, 0, 60],
  ] as const);
  const corners = d.times(d.between(2, 6), () =>
    [x, y].map((middle) => `${middle + (spread * d.between(-1e6, 1e6)) / 1e6}`),
  );
  return ['BYPOLYGON', `${corners.length}`, ...corners.flat()];
}

const VALKEY: Rewrites = {
  ...BOTH,
  SET: comparing((d, key, [text = '', ...rest], value) => [
    'SET',
    key,
    text,
    ...d.shuffled(rest, ['IFEQ', value]),
  ]),
  GETDEL: comparing((_, key, __, value) => ['DELIFEQ', key, value]),
  GEOSEARCH: (d, key, rest) => [
    ['GEOSEARCH', key, ...d.shuffled(polygon(d), d.chance(0.1) ? rest : d.maybe(0.5, 'ASC', 'WITHDIST'))],
  ],
};

/** For an earlier release, it leaves every command as it is. */
export function laterForms(build: Build, seed: number): (command: Command) => Command[] {
  const rewrites = ({ '8.6': REDIS, 'valkey-9.1': VALKEY } as Partial<Record<string, Rewrites>>)[
    versionOf(build)
  ];
  const d = new Dice(seed);
  const spoil = (command: Command): Command =>
    command.length > 2 && !command.some((word) => word.startsWith('IFD')) && d.chance(0.04)
      ? d.pick([command.slice(0, -1), [...command, d.pick(JUNK)]])
      : command;
  return (command) => {
    const [name, key, ...rest] = command;
    const rewrite = rewrites?.[name!];
    return rewrite && key !== undefined && d.chance(0.35) ? rewrite(d, key, rest).map(spoil) : [command];
  };
}
