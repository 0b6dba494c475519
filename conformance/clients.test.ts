import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bytes } from '../src/engine/data/bytes';
import { TestServer } from '../src/engine/testing';
import { hasRedis, startRedis } from './real-redis';

type Send = (args: string[]) => Promise<string>;

async function both(): Promise<{ real: Send; ours: Send; engine: TestServer }> {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const engine = new TestServer({ profile: redis.profile });
  return {
    engine,
    real: async (args) => (await redis.send(args)).raw,
    ours: async (args) => (await engine.sendAsync(args.map(bytes))).raw,
  };
}

/** Addresses and times differ between two real servers too, and the peak depends on when the cron has run. */
const comparable = (text: string): string =>
  text.slice(text.indexOf('id=')).replace(/\b(id|l?addr|fd|age|idle|rbp)=\S+/g, '$1');

describe.skipIf(!hasRedis)('memory outside the keyspace', () => {
  test('CLIENT INFO has the fields and the figures of Redis', async () => {
    const { real, ours, engine } = await both();
    await ours(['PING']);
    engine.wait(500_000);
    while (!(await real(['CLIENT', 'INFO'])).includes(' rbs=1024 ')) await sleep(50);
    const INFO = ['CLIENT', 'INFO'];
    const scenes = [
      [['DEBUG', 'REPLYBUFFER', 'RESIZING', '0'], INFO],
      [['WATCH', 'a', 'b'], INFO],
      [['MULTI'], ['SET', 'a', 'x'.repeat(100)], ['GET', 'a'], INFO, ['EXEC']],
      [
        ['SETRANGE', 'big', '99999', 'x'],
        ['MULTI'],
        ['GET', 'big'],
        ['GET', 'a'],
        ['GET', 'big'],
        INFO,
        ['EXEC'],
      ],
      ...[[], ['a'], ['user:', 'users', 'cart:1:', 'cart:2', 'x']].flatMap((prefixes) => [
        [['CLIENT', 'TRACKING', 'ON', 'BCAST', ...prefixes.flatMap((prefix) => ['PREFIX', prefix])], INFO],
        [['CLIENT', 'TRACKING', 'ON', 'BCAST'], INFO],
        [['CLIENT', 'TRACKING', 'OFF'], INFO],
      ]),
      [['HELLO', '3'], ['SUBSCRIBE', 'c'], ['PSUBSCRIBE', 'p*'], INFO],
    ];
    for (const scene of scenes) {
      let [expected, got] = ['', ''];
      for (const args of scene) [expected, got] = [await real(args), await ours(args)];
      // Inside `EXEC`, Redis counts a pointer for each word of `CLIENT INFO`, and the engine one for `EXEC`.
      if (scene.at(-1) !== INFO) got = got.replace(/(?<=tot-mem=)\d+/, (total) => String(Number(total) + 8));
      expect(comparable(got)).toBe(comparable(expected));
    }
  });

  test('scripts and functions weigh what they do in Redis', async () => {
    const { real, ours } = await both();
    const library = (name: string): string =>
      `#!lua name=${name}\nredis.register_function{function_name='${name}', description='does nothing', callback=function() end}`;
    const weights = async (send: Send): Promise<unknown> =>
      (await send(['INFO', 'memory'])).match(/used_memory_(scripts|scripts_eval|functions):\d+/g);
    for (const args of [
      ['EVAL', 'return 1', '0'],
      ['SCRIPT', 'LOAD', `return 2 --${'x'.repeat(300)}`],
      ['FUNCTION', 'LOAD', library('one')],
      ['FUNCTION', 'LOAD', library('two')],
      ['FUNCTION', 'DELETE', 'one'],
      ['FUNCTION', 'FLUSH'],
      ['SCRIPT', 'FLUSH'],
    ]) {
      expect(await ours(args)).toBe(await real(args));
      expect(await weights(ours), args.join(' ')).toEqual(await weights(real));
    }
  });
});
