import { expect, it } from 'vitest';
import { TestServer } from '../testing';

function serverWith(count, millisOf, settings) {
  const test = new TestServer({ settings });
  const db = test.server.databases[0];
  test.run(`DEBUG POPULATE ${count}`);
  for (let n = 0; n < count; n++) db.setDeadline(`key:${n}`, test.server.machine.date + millisOf(n));
  test.server.machine.cpu.settle();
  return { test, db };
}

it('reclaims keys that nobody asks for, and leaves a trace only then', () => {
  const { test, db } = serverWith(3, () => 250);
  expect(test.watch(() => test.wait(250_000))).toEqual([]);
  const [trace, ...more] = test.watch(() => test.wait(200_000));
  expect([trace.cause, more, db.keys.size]).toEqual(['cron', [], 0]);
  expect(trace.steps.filter(({ kind }) => kind === 'key.expire')).toHaveLength(3);
});

it('can be turned off', () => {
  const { test, db } = serverWith(3, () => 1);
  test.run('DEBUG SET-ACTIVE-EXPIRE 0');
  test.wait(1_000_000);
  expect(db.keys.size).toBe(3);
});

it('waits while the cron is paused', () => {
  const { test, db } = serverWith(3, () => 1);
  test.run('DEBUG PAUSE-CRON 1');
  test.wait(1_000_000);
  expect(db.keys.size).toBe(3);
  test.run('DEBUG PAUSE-CRON 0');
  test.wait(200_000);
  expect(db.keys.size).toBe(0);
});

it('leaves a few expired keys among many live ones, and fewer with more effort', () => {
  const [lazy, eager] = ['1', '10'].map((effort) => {
    const { test } = serverWith(5000, (n) => (n % 20 === 0 ? 1 : 1e6), { 'active-expire-effort': effort });
    test.wait(1_000_000);
    return test.server.stats.count.expiredKeys;
  });
  expect(lazy).toBeGreaterThan(0);
  expect(lazy).toBeLessThan(50);
  expect(eager).toBeGreaterThan(lazy * 4);
});

it('stops at a quarter of a tick, and then also runs between passes', () => {
  const { test, db } = serverWith(20_000, () => 1, { hz: '500' });
  const { count } = test.server.stats;
  while (count.expireTimeCaps === 0) test.server.machine.clock.runNext();
  expect([count.expireTimeCaps, db.keys.size > 0]).toEqual([2, true]);
  expect(count.expireNanos / 1000).toBeGreaterThan(500 + 1000);
  expect(count.expireNanos / 1000).toBeLessThan(2000);
});

it('estimates the average time to live', () => {
  const { test } = serverWith(100, () => 60_000);
  test.wait(200_000);
  expect(Number(/avg_ttl=(\d+)/.exec(test.run('INFO keyspace').raw)[1]) / 60_000).toBeCloseTo(1, 1);
});
