/** `INFO` and the latency monitor, against real Redis. Times differ between machines, so forms and buckets are compared. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { Durations, topOfBucket } from '../src/engine/server/durations';
import { histogramOf } from '../src/engine/commands/latency/spread';
import { TestServer } from '../src/engine/testing';
import { hasRedis, startRedis } from './real-redis';

async function both() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const engine = new TestServer({ profile: redis.profile, settings: { save: '' } });
  return { real: (line) => redis.send(line.split(' ')), ours: (line) => engine.runAsync(line), engine };
}

describe.skipIf(!hasRedis)('as in Redis', () => {
  test('replies have the same form', async () => {
    const { real, ours } = await both();
    const lines = `LATENCY LATEST; LATENCY HISTORY command; LATENCY GRAPH command; LATENCY RESET
      CONFIG SET latency-monitor-threshold 200; DEBUG SLEEP 0.25; CONFIG SET latency-monitor-threshold 0
      LATENCY LATEST; LATENCY HISTORY command; LATENCY HISTORY COMMAND; LATENCY GRAPH command
      LATENCY RESET nope COMMAND command; LATENCY HISTOGRAM nope; LATENCY HISTOGRAM DEBUG debug; LATENCY NOPE
      CONFIG RESETSTAT; CONFIG SET latency-tracking-info-percentiles 0.5; LATENCY HISTOGRAM config|set
      CONFIG RESETSTAT; INFO latencystats; CONFIG SET latency-tracking no; INFO latencystats; HELLO 3
      LATENCY HISTOGRAM config|resetstat; LATENCY HISTOGRAM hello`.split(/\s*[;\n]\s*/);
    const form = ({ raw }) => raw.replace(/^\$\d+/, '$').replace(/(?<=[:= ])[\d.]+|^\d$/gm, 'N');
    for (const line of lines) {
      const expected = await real(line);
      const got = await ours(line);
      if (line !== 'HELLO 3') expect(form(got), line).toBe(form(expected));
    }
  });

  test('INFO has every field, in the same order', async () => {
    const { real, ours } = await both();
    const fields = async (send) => {
      await send('CONFIG RESETSTAT');
      await send('SET a 1');
      return (await send('INFO default')).raw.match(/^(# .*|\w+(?=:))/gm);
    };
    expect(await fields(ours)).toEqual(await fields(real));
  });

  test('a duration falls in the same buckets', async () => {
    const { real } = await both();
    for (const line of ['PING', 'DEBUG POPULATE 20000', 'KEYS nope*', 'SET a 1', 'DBSIZE']) await real(line);
    const { raw: stats } = await real('INFO commandstats latencystats');
    for (const name of ['ping', 'debug', 'keys', 'set', 'dbsize']) {
      const durations = new Durations();
      durations.add(1000 * Number(new RegExp(`cmdstat_${name}:calls=1,usec=(\\d+)`).exec(stats)[1]));
      const [bucket] = durations.counts.keys();
      expect(stats).toContain(`usec_${name}:p50=${(topOfBucket(bucket) / 1000).toFixed(3)},`);
      const [micros] = histogramOf(durations).keys();
      expect((await real(`LATENCY HISTOGRAM ${name}`)).raw).toContain(`*2\r\n:${micros}\r\n:1\r\n`);
    }
  });

  test('keys that expire together take a quarter of a tick at a time', async () => {
    const { real, ours, engine } = await both();
    const storm = "for	i=0,199999	do	redis.call('pexpire','key:'..i,1)end";
    const cycle = async (send) =>
      (await send('LATENCY LATEST')).reply.items.find(({ items }) => items[0].text === 'expire-cycle');
    for (const send of [real, ours]) {
      await send('DEBUG SET-ACTIVE-EXPIRE 0');
      await send('DEBUG POPULATE 200000');
      await send('CONFIG SET latency-monitor-threshold 20');
    }
    await real(`EVAL ${storm} 0`);
    await ours(`EVAL "${storm}" 0`);
    await ours('DEBUG SET-ACTIVE-EXPIRE 1');
    engine.wait(2e5);
    expect((await cycle(ours)).items[3].value).toBe(25);
    await real('DEBUG SET-ACTIVE-EXPIRE 1');
    await expect
      .poll(async () => (await cycle(real))?.items[3].value, { timeout: 20_000 })
      .toBeGreaterThanOrEqual(20);
  });
});
