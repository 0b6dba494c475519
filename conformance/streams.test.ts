/** Streams against real Redis. `DIFFERENTIAL_SEED` picks another run. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { streamCommands } from '../src/engine/commands/stream';
import { bytes } from '../src/engine/data/bytes';
import { serialize } from '../src/engine/persistence/formats/rdb-value';
import { TestServer } from '../src/engine/testing';
import { compareStates, probe } from './differential/key-state';
import { describe as typed, requireEqual, textOf } from './differential/pair';
import { pairWith } from './engine';
import { hasRedis, startRedis } from './real-redis';
import { HOUR, STREAM_KEYS, StreamCommands } from './stream-commands';
import { laterForms } from './differential/generators/later';

const seed = Number(process.env.DIFFERENTIAL_SEED ?? 1);
const COMMANDS = 4000;
const ALL = Object.keys(streamCommands).map((name) => name.toUpperCase().replace('|', ' '));

const age = (ms: string | number): string => (Number(ms) < HOUR ? 'recent' : 'old');

/** Idle times and dates differ between any two servers. All that must agree is whether an hour has passed. */
function timeless([name]: readonly string[], raw: string): string {
  if (name === 'XPENDING') return raw.replace(/:(\d+)(?=\r\n:)/g, (_, idle: string) => age(idle));
  if (name === 'XREADGROUP') return raw.replace(/:(\d+)(?=\r\n:)/g, (_, idle: string) => age(idle));
  if (name !== 'XINFO') return raw;
  return raw
    .replace(/(?<=(?:idle|inactive)\r\n):(\d+)/g, (_, idle: string) => age(idle))
    .replace(/:(\d{13})\r/g, (_, date: string) => age(Date.now() - Number(date)));
}

async function realRedis() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  return redis;
}

describe.skipIf(!hasRedis)(`streams (seed ${seed})`, () => {
  test.for(['2', '3'])('answer as Redis does in RESP%s', { timeout: 120_000 }, async (protocol) => {
    const redis = await realRedis();
    const pair = pairWith(redis, { seed, startDate: Date.now() });
    await pair.send(['HELLO', protocol]);
    const commands = new StreamCommands(seed * 10 + Number(protocol));
    const answered = new Set();
    const rewrite = laterForms(redis.profile, seed);
    for (let sent = 1; sent <= COMMANDS; sent++) {
      const [args] = rewrite(commands.next());
      const key = args.find((arg) => STREAM_KEYS.includes(arg)) ?? 's';
      const [[expected, actual], states] = await Promise.all([
        pair.send(args),
        pair.each((send) => probe(send, key)),
      ]);
      const where = `command ${sent}, ${typed(args)}`;
      requireEqual(where, timeless(args, expected.raw), timeless(args, actual.raw));
      compareStates(`${key} after ${where}`, states);
      if (sent % 50 === 0) {
        await pair.agree(['DEBUG', 'DIGEST']);
        const full = ['XINFO', 'STREAM', key, 'FULL', 'COUNT', '0'];
        const [wanted, got] = await pair.send(full);
        requireEqual(`${key} after ${where}`, timeless(full, wanted.raw), timeless(full, got.raw));
      }
      if (expected.reply.type !== 'error' && args[0]!.startsWith('X'))
        answered.add(args.slice(0, /^X(GROUP|INFO)$/.test(args[0]!) ? 2 : 1).join(' '));
    }
    expect(
      ALL.filter((name) => !answered.has(name)),
      'never succeeded',
    ).toEqual([]);
  });

  test('have the very bytes that Redis dumps', async () => {
    const redis = await realRedis();
    const engine = new TestServer({ profile: redis.profile });
    const commands = new StreamCommands(seed);
    const script = [];
    while (script.length < 600) {
      const args = commands.next();
      // A group's consumers would bring in the clock.
      if (/^X(ADD|DEL|TRIM|SETID)$/.test(args[0]!)) script.push(args);
    }
    script.push(['XGROUP', 'CREATE', 's', 'g', '$']);
    for (const args of script) expect(engine.send(args.map(bytes)).raw).toBe((await redis.send(args)).raw);
    const dump = textOf((await redis.send(['DUMP', 's'])).reply);
    // A dump has a type byte before the value, and a version and a checksum after it.
    expect(
      serialize(engine.server.databases[0]!.keys.peek(bytes('s'))!.value, true, engine.server.machine),
    ).toBe(dump.slice(1, -10));
    expect(dump.length).toBeGreaterThan(300);
  });
});
