/** Replication against real Redis: the bytes of the stream, the replies, and each as the other's master. */
import { mkdtemp, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { bundleInto, listening } from '../src/cli/process.test-helpers';
import { WallClock } from '../src/cli/wall-clock';
import { ALL_HANDLERS } from '../src/engine/commands/all';
import { bytes, toArray } from '../src/engine/data/bytes';
import { Host } from '../src/engine/host';
import { Clock } from '../src/engine/machine/clock';
import { Network } from '../src/engine/machine/network';
import { readAof } from '../src/engine/persistence/formats';
import { encodeRequest } from '../src/engine/protocol/request';
import { datasetDigest } from '../src/engine/server/digest';
import { TestClient, TestServer } from '../src/engine/testing';
import { Dice } from './differential/generators/dice';
import { workload } from './differential/generators/workload';
import { bitmaps, geo, hyperLogLogs, sorting } from './overlay-generators';
import { hasRedis, type RealRedis, startRedis } from './real-redis';
import { StreamCommands } from './stream-commands';

const HOST = '127.0.0.1';
const DATE = /(?<= PXAT | TIME |^(?:PEXPIREAT|RESTORE) .* |^XADD \S* )\d{13,}/i;
const PATIENT = { timeout: 20_000, interval: 10 };
const QUIET = {
  'repl-diskless-sync': 'yes',
  'repl-ping-replica-period': '1000000',
  'repl-diskless-sync-delay': '0',
  save: '',
};

const flags = (settings: Record<string, string>): string[] =>
  Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
const lines = (text: string): string[][] => text.split(/\s*[;\n]\s*/).map((line) => line.split(' '));

async function realServer(settings: Record<string, string> = QUIET): Promise<RealRedis> {
  const redis = await startRedis(flags(settings));
  onTestFinished(() => redis.stop());
  return redis;
}

function generated(count: number, seed: number): string[][] {
  const commands: string[][] = [];
  // Which members SPOP takes is chance. DEBUG and CONFIG are not replicated, and even two real servers part ways
  // if their encodings differ: only a skiplist keeps the sign of -0.
  for (const command of workload(seed, 'tiny'))
    if (!/^(SPOP|DEBUG|CONFIG)$/i.test(command[0]!) && commands.push(command) === count) break;
  return commands;
}

/** The commands that follow a diskless snapshot, one to a line. */
function streamIn(received: string): string[] {
  const mark = /\$EOF:(\w{40})/.exec(received)![1]!;
  const stream = toArray(bytes(received.slice(received.lastIndexOf(mark) + mark.length)));
  return Array.from(readAof(stream), (entry) => (entry.kind === 'command' ? entry.args.join(' ') : '#'));
}

/** Both servers get the same commands, while a client that poses as a replica listens to each. */
async function compareStreams(commands: string[][]): Promise<string[]> {
  const redis = await realServer();
  const startDate = Date.now();
  const engine = new TestServer({ profile: redis.profile, startDate, settings: QUIET });
  engine.wait(200_000);
  const heard = { theirs: '', ours: '' };
  const socket = connect({ host: HOST, port: redis.port }).setEncoding('latin1');
  onTestFinished(() => void socket.destroy());
  socket.on('error', () => {}).on('data', (data: string) => (heard.theirs += data));
  const listener = new TestClient(engine.server);
  listener.socket.onData = (data) => (heard.ours += data);
  for (const [line, awaited] of [
    ['REPLCONF capa eof', /\+OK/],
    ['PSYNC ? -1', /\$EOF:(\w{40}).*\1/s],
  ] as const) {
    socket.write(encodeRequest(line.split(' ').map(bytes)));
    listener.post(line);
    await expect.poll(() => heard.theirs, PATIENT).toMatch(awaited);
  }
  await expect.poll(async () => (await redis.send(['INFO'])).raw, PATIENT).toContain('state=online');
  socket.write('REPLCONF ACK 0\r\n');
  engine.wait(200_000);
  listener.post('REPLCONF ACK 0');

  // When the cron comes across an expired key is chance too.
  for (const command of [['DEBUG', 'SET-ACTIVE-EXPIRE', '0'], ...commands, ['SET', 'the', 'end']])
    await Promise.all([redis.send(command), engine.sendAsync(command.map(bytes))]);
  await expect.poll(() => heard.theirs.endsWith('end\r\n'), PATIENT).toBe(true);
  // The two clocks drift apart, and so do the dates read from them.
  const slack = Math.max(Date.now(), engine.server.machine.date) - startDate;
  const theirs = streamIn(heard.theirs);
  const ours = streamIn(heard.ours).map((line, at) => {
    const other = DATE.exec(theirs[at] ?? '')?.[0] ?? '';
    return line.replace(DATE, (date) => (Math.abs(Number(date) - Number(other)) <= slack ? other : date));
  });
  const differs = [...theirs, ''].findIndex((line, at) => line !== (ours[at] ?? ''));
  const around = (stream: string[]): string[] => stream.slice(Math.max(0, differs - 3), differs + 4);
  expect(around(ours)).toEqual(around(theirs));
  return ours;
}

describe.skipIf(!hasRedis)(
  'the stream is that of a real master, letter for letter',
  { timeout: 60_000 },
  () => {
    test('for every type', async () => {
      const streams = new StreamCommands(2);
      const dice = new Dice(2);
      const sent = await compareStreams([
        ...generated(3000, 2),
        ...streams.times(1000, () => streams.next()),
        ...dice.times(500, () => dice.pick([bitmaps, hyperLogLogs, geo, sorting])(dice)),
      ]);
      expect(new Set(sent.map((line) => line.split(' ')[0]!.toUpperCase())).size).toBeGreaterThan(60);
    });

    test('for expiry, messages, transactions, scripts and functions', async () => {
      const script = (body: string): string[] => ['EVAL', body, '0'];
      const sent = await compareStreams([
        ...lines(`sadd s a; spop s; sadd s a b; spop s 0; spop s 5; publish ch hi; spublish ch hi; xadd y * f v
        psetex e 1 v; psetex f 1 v; DEBUG SLEEP 0.01; get e; append f w
        multi; get a; exec; multi; incr a; exec; multi; publish ch 1; select 1; incrbyfloat a 1.5; exec; flushdb
        multi; select 3; set a 1; set b 1; select 4; exec; sadd s a; multi; spop s 0; exec; flushdb; flushdb
        DEBUG REPLICATE echo hi; script flush; select 0; swapdb 0 1; flushall async; wait 1 1`),
        script(`redis.call('incr', 'a') redis.call('select', 2) redis.call('incr', 'a') error('stop')`),
        script(`redis.call('del', 'none')`),
        script(`redis.set_repl(redis.REPL_AOF) redis.call('set', 'ghost', 1) redis.call('publish', 'ch', 1)`),
        script(`redis.call('set', 'a', 1) redis.set_repl(redis.REPL_AOF) redis.call('set', 'b', 1)`),
        script(`redis.set_repl(redis.REPL_REPLICA) redis.call('set', 'a', 1) redis.call('publish', 'ch', 1)`),
        [
          'function',
          'load',
          `#!lua name=l\nredis.register_function('f', function() return redis.call('incr', 'n') end)`,
        ],
        ...lines('fcall f 0; multi; fcall f 0; fcall f 0; exec; function delete l; function flush'),
      ]);
      expect(sent).toEqual(expect.arrayContaining(['publish ch hi', 'DEL e', 'REPLCONF GETACK *', 'incr n']));
    });
  },
);

test.skipIf(!hasRedis)('the commands of replication answer as a real server’s do', async () => {
  const redis = await realServer();
  const engine = new TestServer({ profile: redis.profile, settings: QUIET });
  const script = (flag: string, call: string): string[] => ['EVAL', `${flag}return redis.call(${call})`, '0'];
  const scripts = [
    '',
    '#!lua\n',
    '#!lua flags=no-writes\n',
    '#!lua flags=no-writes,allow-stale\n',
    '#!lua flags=allow-stale\n',
  ].flatMap((flag) =>
    [`'get','a'`, `'set','a',1`, `'echo','hi'`, `'publish','ch',1`].map((call) => script(flag, call)),
  );
  const probes = [
    ...lines(
      'GET a; SET a 1; PING; ECHO hi; PUBLISH ch hi; PFCOUNT h; MULTI; GET a; SET a 1; EXEC; WAIT 0 0',
    ),
    ...scripts,
  ];
  // Nothing can listen on port 0.
  for (const command of [
    ...lines(`ROLE; REPLICAOF no one; REPLICAOF ${HOST} x; REPLICAOF ${HOST} 65536; SLAVEOF ${HOST} -1
      WAIT x 0; WAIT 0 x; WAIT 0 -1; WAIT -1 0; WAIT 1 1; MULTI; WAIT 1 0; EXEC; MULTI; SYNC; EXEC
      REPLCONF; REPLCONF capa; REPLCONF capa x capa eof; REPLCONF listening-port x; REPLCONF no such; REPLCONF rdb-only 2
      REPLCONF ip-address ${'x'.repeat(256)}; PSYNC ? x; PSYNC x 1 FAILOVER; SHUTDOWN ABORT; CLIENT KILL TYPE master
      FAILOVER; FAILOVER ABORT; FAILOVER ABORT FORCE; FAILOVER TIMEOUT 0; FAILOVER TIMEOUT x; FAILOVER TO h; FAILOVER TO h x
      FAILOVER FORCE FORCE; FAILOVER TIMEOUT 1 TIMEOUT 1; CONFIG SET replicaof x; CONFIG SET repl-backlog-size 1
      CONFIG GET repl-backlog-size; CONFIG SET min-replicas-to-write 1`),
    ...probes,
    ...lines(`CONFIG SET min-replicas-max-lag 0; SET a 1; REPLICAOF ${HOST} 0; REPLICAOF ${HOST} 0; CONFIG GET replicaof
      FAILOVER; PSYNC ? -1; PSYNC x 1 FAILOVER`),
    ...probes,
    ...lines('CONFIG SET replica-read-only no; SET e 1; PEXPIREAT e 1; EXISTS e; SET e 2 XX; DBSIZE'),
    ...probes,
    ...lines('CONFIG SET replica-serve-stale-data no'),
    ...probes,
    ...lines('REPLICAOF NO ONE; CONFIG GET replicaof; ROLE; GET a'),
  ]) {
    const [theirs, ours] = await Promise.all([redis.send(command), engine.sendAsync(command.map(bytes))]);
    expect.soft(ours.raw, command.join(' ')).toBe(theirs.raw);
  }
});

describe.skipIf(!hasRedis)('a real replica follows `redscope server`', { timeout: 60_000 }, () => {
  let folder: string;
  let main: string;
  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'redscope-master-'));
    main = await bundleInto(folder);
  }, 120_000);
  afterAll(() => rm(folder, { recursive: true }));

  test.each(['yes', 'no'])(
    'through a full sync (diskless: %s), the stream and a partial resync',
    async (diskless) => {
      const settings = flags({ ...QUIET, 'repl-diskless-sync': diskless });
      const { port, stop } = await listening(main, 'server', ...settings);
      onTestFinished(stop);
      const master = new Redis({ host: HOST, port });
      onTestFinished(() => master.disconnect());
      const replica = await realServer();
      const write = (commands: string[][]): Promise<unknown> =>
        Promise.allSettled(
          commands.map(([name, ...args]) =>
            master.call(name!, ...args.map((arg) => Buffer.from(arg, 'latin1'))),
          ),
        );
      const expectEqualData = async (): Promise<void> => {
        await master.set('marker', Math.random());
        expect(await master.wait(1, PATIENT.timeout)).toBe(1);
        expect((await replica.send(['DEBUG', 'DIGEST'])).raw).toBe(
          `+${String(await master.call('DEBUG', 'DIGEST'))}\r\n`,
        );
      };

      await write([...generated(1000, 3), ['DEBUG', 'POPULATE', '5000']]);
      await replica.send(['REPLICAOF', HOST, String(port)]);
      await expectEqualData();
      await write(generated(1000, 4));
      await expectEqualData();
      // In one transaction, so that the replica is gone before the write leaves.
      await master.multi().call('CLIENT', 'KILL', 'TYPE', 'replica').set('missed', 1).exec();
      await write(generated(300, 5));
      await expectEqualData();
      expect(await master.info('stats')).toMatch(/sync_full:1\r\nsync_partial_ok:1\r\n/);
      expect((await replica.send(['INFO', 'stats'])).raw).toContain('unexpected_error_replies:0');
    },
  );
});

describe.skipIf(!hasRedis)('the engine follows a real master', { timeout: 60_000 }, () => {
  test.each(['yes', 'no'])(
    'through a full sync (diskless: %s), the stream and a partial resync',
    async (diskless) => {
      const master = await realServer({ ...QUIET, 'repl-diskless-sync': diskless });
      const write = (commands: string[][]): Promise<unknown> => Promise.all(commands.map(master.send));
      await write([...generated(1000, 6), ['DEBUG', 'POPULATE', '5000']]);

      // The engine opens no real connection, so a simulated port stands in for the master's.
      const clock = new Clock(Date.now());
      const network = new Network(clock);
      const options = { clock, network, profile: master.profile, seed: 1, name: '6380', modelCost: false };
      const settings = Object.entries({ port: '6380', replicaof: `${HOST} 6379` });
      const host = new Host(
        { ...options, handlers: ALL_HANDLERS },
        settings.map(([name, value]) => [bytes(name), bytes(value)] as const),
      );
      const server = host.start();
      const wall = new WallClock(clock);
      onTestFinished(() => host.kill());
      network.station('6379').listen(6379, (inside) => {
        const outside = connect({ host: HOST, port: master.port, noDelay: true }).setEncoding('latin1');
        inside.onData = (data) => outside.write(data, 'latin1');
        inside.onClose = () => outside.destroy();
        outside.on('error', () => {}).on('close', () => wall.act(() => inside.close()));
        outside.on('data', (data: string) => wall.act(() => inside.send(bytes(data))));
      });
      const expectEqualData = async (): Promise<void> => {
        await master.send(['INCR', 'marker']);
        expect((await master.send(['WAIT', '1', String(PATIENT.timeout)])).raw).toBe(':1\r\n');
        expect(`+${datasetDigest(server.databases)}\r\n`).toBe((await master.send(['DEBUG', 'DIGEST'])).raw);
      };

      await expect.poll(() => server.replication.link!.state, PATIENT).toBe('connected');
      await expectEqualData();
      await write(generated(1000, 7));
      await expectEqualData();
      await write([...lines('MULTI; CLIENT KILL TYPE replica; SET missed 1; EXEC'), ...generated(300, 8)]);
      await expectEqualData();
      expect((await master.send(['INFO', 'stats'])).raw).toMatch(/sync_full:1\r\nsync_partial_ok:1\r\n/);
      expect(server.stats.count.unexpectedErrors).toBe(0);
    },
  );
});
