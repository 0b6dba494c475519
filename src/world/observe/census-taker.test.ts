import { expect, test } from 'vitest';
import { Session } from '../session';
import { see } from '../session.test-helpers';

const COUNT = { count: true };

/** A session on a computer so slow that a count of a few thousand keys takes several slices. */
async function start(script, version = '7.0') {
  const real = { ms: 0, step: 0 };
  const session = new Session({ now: () => (real.ms += real.step), pause: () => Promise.resolve() });
  await session.create({ seed: 1, startDate: Date.UTC(2030, 0), version });
  const ask = (line) => session.submit(1, line);
  await ask(script);
  real.step = 5;
  const frames = async () => {
    const seen = [await see(session, 'memory', COUNT)];
    while (seen.at(-1).counting !== null) seen.push(await see(session, 'memory', COUNT));
    return seen;
  };
  return { session, real, ask, frames, census: async () => (await frames()).at(-1).census };
}

const sizeOf = ({ data, overhead, rounding }) => data + overhead + rounding;
const words = (count, word) => Array.from({ length: count }, (_, at) => word(at)).join(' ');

test('one big key among many is found, and no total is shown before the last key is counted', async () => {
  const { session, frames } = await start('DEBUG POPULATE 20000\nSETRANGE blob 5000000 x');
  const before = await see(session, 'keyspace', { db: 0 });
  const seen = await frames();
  const { census, rss, countedAt } = seen.pop();
  const shares = seen.map(({ counting }) => counting);
  expect(shares.length).toBeGreaterThan(2);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(seen.filter((frame) => frame.census)).toEqual([]);

  const text = words(20_000, (at) => `key:${at}value:${at}`).replaceAll(' ', '');
  expect(census.totals.data).toBe(text.length + 'blob'.length + 5_000_001);
  expect(Object.values(census.totals).reduce((sum, part) => sum + part)).toBe(rss);
  expect(census.biggest[0].key).toBe('blob');
  expect(census.byPrefix.map(({ name, keys }) => [name, keys])).toEqual([
    [null, 1],
    ['key:', 20_000],
  ]);
  expect(await see(session, 'keyspace', { db: 0 })).toEqual(before);
  expect((await session.advance(0)).status.now).toBe(countedAt);
});

test.each(['6.2', '7.0', '7.2'])('on %s, a value is as big as what deleting it frees', async (version) => {
  const big = 'x'.repeat(70_000);
  const values = {
    hash: `HSET hash ${words(2000, (at) => `f${at} v`)} odd ${big}`,
    set: `SADD set ${words(2000, (at) => `m${at}`)} ${big}`,
    zset: `ZADD zset ${words(2000, (at) => `${at} m${at}`)} 1 ${big}`,
    list: `CONFIG SET list-max-ziplist-size 2\nRPUSH list ${words(2000, String)} ${big}`,
    stream: `600 XADD stream * f v\nXGROUP CREATE stream g 0\nXREADGROUP GROUP g c STREAMS stream >`,
  };
  const { ask, frames } = await start('SET other 1', version);
  for (const [key, script] of Object.entries(values)) {
    await ask(script);
    const { census, used } = (await frames()).at(-1);
    await ask(`DEL ${key}`);
    expect([census.biggest[0].key, sizeOf(census.biggest[0])]).toEqual([
      key,
      used - (await frames()).at(-1).used,
    ]);
  }
});

test('a line between two slices starts the count again, and takes the old one away', async () => {
  const { session, ask, census } = await start('DEBUG POPULATE 20000');
  await census();
  await ask('SET one 1');
  expect(await see(session, 'memory', COUNT)).toMatchObject({ census: null, outdated: true });
  await ask('FLUSHDB\nDEBUG POPULATE 9000 other');
  expect((await census()).byPrefix).toMatchObject([{ name: 'other:', keys: 9000 }]);
});

test('under traffic the last count stays, with its time, until the next has ended', async () => {
  const { session, real, frames } = await start(
    'DEBUG POPULATE 20000\n:traffic rate 200 keys 5000 prefix t:',
  );
  const { census, countedAt } = (await frames()).at(-1);
  await session.advance(1e6);
  expect(await frames()).toMatchObject([{ census, countedAt, outdated: true }]);
  real.ms += 60_000;
  const seen = await frames();
  const last = seen.pop();
  expect(new Set(seen.map((frame) => frame.census))).toEqual(new Set([census]));
  expect(last.keys).toBeGreaterThan(census.keys);
  expect(last).toMatchObject({ census: { keys: last.keys }, outdated: false });
});

test('an idle server is not counted again, and a step of a large one is not counted at all', async () => {
  const { session, real, frames, census } = await start('DEBUG POPULATE 20000\n:wait 2s');
  const first = await census();
  await session.advance(1e6);
  real.ms += 60_000;
  // Meanwhile the idle console has given up its query buffer.
  const totals = { data: first.totals.data, clients: first.totals.clients - 20_472 };
  expect(await frames()).toMatchObject([{ census: { ...first, totals }, outdated: false }]);
  const { trace } = await session.submit(1, 'UNLINK key:1');
  expect(trace.trace.after.memory).toMatchObject({ keys: 19_999, census: null });
});
