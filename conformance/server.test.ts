/** Several clients at once, against real Redis. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { bytes } from '../src/engine/data/bytes';
import { ReplyParser } from '../src/engine/protocol/reply';
import { encodeRequest } from '../src/engine/protocol/request';
import { TestServer } from '../src/engine/testing';
import { workload } from './differential/generators/workload';
import { describe as typed, nameOf } from './differential/pair';
import { hasRedis, startRedis } from './real-redis';
import { SCENARIOS } from './server/scenarios';
import { session } from './server/sessions';
import { engineStage, play, realStage } from './server/stage';

async function both() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const engine = new TestServer({ profile: redis.profile, startDate: Date.now(), settings: { save: '' } });
  return { redis, engine };
}

/** Chance, hash order or the clock decides what these do. */
const UNSTEADY = /^(SPOP|[HSZ]?SCAN|RANDOMKEY|DEBUG .*|X.*|EVAL.*|FCALL.*|BL.*|BR.*|BZ.*)$/;

/** A reply's types without its contents, since hash order and chance decide some of those. */
function typesOf(reply) {
  if (!reply.items) return reply.type;
  return `${reply.type}(${[...new Set<string>(reply.items.map(typesOf))].sort().join()})`;
}

/** For each command: the types of its RESP3 reply, the count of changes so far, and the events that it caused. */
async function effectsOf(stage, send, commands) {
  const parser = new ReplyParser();
  const listener = await stage.open((data) => parser.feed(bytes(data ?? '')));
  listener.write(encodeRequest(['PSUBSCRIBE', '*']));
  await stage.settle();
  parser.next();
  await send(['HELLO', '3']);
  await send(['DEBUG', 'SET-ACTIVE-EXPIRE', '0']);
  await send(['CONFIG', 'SET', 'notify-keyspace-events', 'EAmn']);
  const changes = async () => Number(/last_save:(\d+)/.exec((await send(['INFO', 'persistence'])).raw)[1]);
  const start = await changes();
  const answers = await Promise.all(
    commands.map((args) => Promise.all([send(args), changes(), send(['PUBLISH', 'next', ''])])),
  );
  await stage.settle(200);
  listener.close();
  return answers.map(([{ reply }, count], at) => {
    const events = [];
    for (let words; (words = parser.next().reply.items)[2].text !== 'next';)
      events.push(`${words[2].text} ${words[3].text}`);
    return { command: typed(commands[at]), reply: typesOf(reply), changes: count - start, events };
  });
}

describe.skipIf(!hasRedis)('as in Redis', () => {
  test.for(Object.entries(SCENARIOS))('%s', { timeout: 30_000 }, async ([, script]) => {
    const { redis, engine } = await both();
    const expected = await play(realStage(redis), script);
    expect(await play(engineStage(engine), script)).toEqual(expected);
  });

  test('generated sessions block, watch, subscribe and run scripts alike', { timeout: 120_000 }, async () => {
    const { redis, engine } = await both();
    const script = session(Number(process.env.DIFFERENTIAL_SEED ?? 1), 2000);
    const expected = await play(realStage(redis), script);
    const actual = await play(engineStage(engine), script);
    const at = expected.findIndex((line, index) => line !== actual[index]);
    const around = (lines) => (at < 0 ? [lines.length] : lines.slice(Math.max(0, at - 30), at + 3));
    expect(around(actual)).toEqual(around(expected));

    const { raw } = await redis.send(['INFO', 'commandstats', 'errorstats']);
    const wanted = `blpop brpop brpoplpush blmove blmpop bzpopmin bzpopmax bzmpop xread xreadgroup exec discard watch
      unwatch subscribe psubscribe ssubscribe unsubscribe punsubscribe sunsubscribe publish spublish eval eval_ro
      evalsha evalsha_ro fcall fcall_ro OOM EXECABORT UNBLOCKED WRONGTYPE`;
    const reached = (name) => new RegExp(`stat_${name}:\\w+=[1-9]`).test(raw);
    expect(wanted.split(/\s+/).filter((name) => !reached(name))).toEqual([]);
  });

  test('generated commands have the same RESP3 types, changes and events', { timeout: 120_000 }, async () => {
    const { redis, engine } = await both();
    const commands = [];
    for (const args of workload(1, 'tiny')) {
      if (!UNSTEADY.test(nameOf(args)) && commands.push(args) === 12_000) break;
    }
    commands.push(['FLUSHALL'], ['SADD', 's', 1, 2, 3, 4].map(String));
    for (const count of [['0'], ['1'], [], ['9'], []]) commands.push(['SPOP', 's', ...count]);

    const expected = await effectsOf(realStage(redis), redis.send, commands);
    const actual = await effectsOf(engineStage(engine), async (args) => engine.send(args), commands);
    const at = actual.findIndex(
      (effects, index) => JSON.stringify(effects) !== JSON.stringify(expected[index]),
    );
    expect(actual[at]).toEqual(expected[at]);

    const seen = new Set(expected.flatMap(({ events }) => events.map((event) => /:(\S+)/.exec(event)[1])));
    const wanted = `new keymiss del expire persist rename_from rename_to move_from move_to copy_to set setrange append
      incrby incrbyfloat lpush rpush lpop rpop linsert lset lrem ltrim hset hdel hincrby hincrbyfloat sadd srem spop
      sinterstore sunionstore sdiffstore zadd zincr zrem zpopmin zpopmax zremrangebyrank zremrangebyscore
      zremrangebylex zunionstore zinterstore zdiffstore zrangestore`;
    expect(wanted.split(/\s+/).filter((event) => !seen.has(event))).toEqual([]);
  });
});
