/** Commands on hashes whose fields really do expire. The cron is off, so only commands come across them. */
import { Dice } from '../differential/generators/dice';
import type { Command } from '../differential/generators/words';

const KEYS = ['a', 'b'];
const FIELDS = ['f', 'g', 'h', '7'];
const YEAR_2100 = 4_102_444_800_000;

function step(d: Dice): Command[] {
  const key = d.pick(KEYS);
  const field = d.pick(FIELDS);
  const some = d.times(d.between(1, 3), () => d.pick(FIELDS));
  const value = (): string =>
    d.weighted([30, () => `${d.between(0, 9)}`], [2, () => 'text'], [1, () => 'v'.repeat(130)]);
  const pairs = some.flatMap((each) => [each, value()]);
  // Redis 8.6.3 fails an assertion if a table's first deadline is for a field that comes twice.
  const distinct = [...new Set(some)];
  const pairList = ['FIELDS', `${distinct.length}`, ...distinct.flatMap((each) => [each, value()])];
  const list = ['FIELDS', `${some.length}`, ...some];
  const millis = d.chance(0.15) ? 1000 : YEAR_2100 + d.pick([0, 499, 500, 5000, 9000]);
  const time = d.pick([
    ['PXAT', `${millis}`],
    ['exat', `${Math.floor(millis / 1000)}`],
  ]);
  const other = KEYS.find((each) => each !== key)!;
  const lapse = [
    ['HPEXPIRE', key, '1', ...list],
    ['DEBUG', 'SLEEP', '0.003'],
  ];
  if (d.chance(0.15)) return lapse;
  return [
    d.pick([
      ['HSET', key, ...pairs],
      ['HSET', key, ...pairs],
      ['HSETNX', key, field, value()],
      ['HINCRBY', key, field, '1'],
      ['HINCRBYFLOAT', key, field, '2'],
      ['HDEL', key, ...some],
      [d.pick(['HGET', 'HEXISTS', 'HSTRLEN']), key, field],
      ['HMGET', key, ...some],
      [d.pick(['HGETALL', 'HKEYS', 'HVALS']), key],
      ['HSCAN', key, '0', 'COUNT', '100'],
      ['HRANDFIELD', key, '10'],
      [
        time[0] === 'PXAT' ? 'hpexpireat' : 'HEXPIREAT',
        key,
        time[1]!,
        ...d.maybe(0.4, d.pick(['NX', 'XX', 'GT', 'LT'])),
        ...list,
      ],
      [d.pick(['HEXPIRETIME', 'HPEXPIRETIME']), key, ...list],
      ['HPERSIST', key, ...list],
      ['HGETEX', key, ...d.pick([time, time, ['PERSIST'], []]), ...list],
      [
        'HSETEX',
        key,
        ...d.maybe(0.4, d.pick(['FNX', 'FXX'])),
        ...d.pick([time, time, ['KEEPTTL'], []]),
        ...pairList,
      ],
      ['HSETEX', key, ...time, ...pairList],
      ['HGETDEL', key, ...list],
      d.pick([
        ['COPY', key, other, 'REPLACE'],
        ['RENAME', key, other],
        ['DEL', key],
        ['SORT', 'names', 'BY', 'nosort', 'GET', `*->${field}`],
        ['DEBUG', 'DIGEST-VALUE', key],
        ['DEBUG', 'DIGEST-VALUE', key],
      ]),
    ]),
  ];
}

export function script(seed: number, steps: number): Command[] {
  const d = new Dice(seed);
  return [['RPUSH', 'names', ...KEYS], ...d.times(steps, () => step(d)).flat()];
}
