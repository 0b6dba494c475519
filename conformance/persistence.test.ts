/** Our append-only file against that of a real server that was sent the same commands. */
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bytes } from '../src/engine/data/bytes';
import { readAof } from '../src/engine/persistence/formats';
import { encodeRequest } from '../src/engine/protocol/request';
import { TestClient, TestHost } from '../src/engine/testing';
import { Dice } from './differential/generators/dice';
import { workload } from './differential/generators/workload';
import { bitmaps, geo, hyperLogLogs, sorting } from './overlay-generators';
import { hasRedis, startRedis } from './real-redis';
import { StreamCommands } from './stream-commands';

const DATE = /(?<= PXAT | TIME |^(?:PEXPIREAT|RESTORE) .* |^XADD \S* )\d{13,}/;
const INCREMENT = 'appendonlydir/appendonly.aof.1.incr.aof';

async function scratch(): Promise<string> {
  const dir = await mkdtemp(join(tmpdir(), 'redscope-aof-'));
  onTestFinished(() => rm(dir, { recursive: true, force: true }));
  return dir;
}

async function realServer(dir: string): ReturnType<typeof startRedis> {
  const redis = await startRedis(['--dir', dir, '--appendonly', 'yes', '--appendfsync', 'no']);
  onTestFinished(() => redis.stop());
  return redis;
}

/** One line for each command, with its name in upper case. A geohash past 53 bits is the double that it is stored as. */
function effects(file: Uint8Array): string[] {
  const asStored = (line: string): string =>
    line.replace(/(?<=^ZADD .* )\d{16,17}(?= m\d)/g, (score) => String(Number(score)));
  return Array.from(readAof(file), (entry) =>
    entry.kind === 'command' ? [entry.args[0]!.toUpperCase(), ...entry.args.slice(1)].join(' ') : '#',
  ).map(asStored);
}

/** The two servers' clocks drift apart, so a date that one of them has read may be `slack` milliseconds off. */
function withDatesOf(theirs: string, ours: string, slack: number): string {
  const other = DATE.exec(theirs)?.[0] ?? '';
  return ours.replace(DATE, (date) => (Math.abs(Number(date) - Number(other)) <= slack ? other : date));
}

/** What our files load to, here and in a real server. */
async function expectToReplay(host: TestHost, client: TestClient): Promise<void> {
  const state = [
    ['DEBUG', 'DIGEST'],
    ['FUNCTION', 'LIST'],
  ].map((args) => args.map(bytes));
  const ask = async (send: TestClient['sendAsync']): Promise<string[]> => [
    (await send(state[0]!)).raw,
    (await send(state[1]!)).raw,
  ];
  const before = await ask((args) => client.sendAsync(args));
  const dir = await scratch();
  for (const [path, { data }] of host.disk.files) {
    await mkdir(dirname(join(dir, path)), { recursive: true });
    await writeFile(join(dir, path), data);
  }
  expect(await ask((await realServer(dir)).send)).toEqual(before);
  expect((await client.runAsync('DEBUG LOADAOF')).raw).toBe('+OK\r\n');
  expect(await ask((args) => client.sendAsync(args))).toEqual(before);
}

/** A command that `blocks` comes from a second connection, and is not waited for. */
async function compare(commands: Iterable<string[] | { blocks: string[] }>): Promise<string[]> {
  const dir = await scratch();
  const redis = await realServer(dir);
  const startDate = Date.now();
  const host = new TestHost({ profile: redis.profile, startDate, settings: { appendonly: 'yes', save: '' } });
  const client = host.boot()!;
  // The real server was sent these to find its profile.
  client.run('INCRBYFLOAT redscope:probe 1000.1');
  client.run('DEL redscope:probe');
  for (const command of commands) {
    if ('blocks' in command) {
      const socket = connect({ host: '127.0.0.1', port: redis.port });
      onTestFinished(() => void socket.destroy());
      socket.on('error', () => {}).write(encodeRequest(command.blocks.map(bytes)));
      while (!(await redis.send(['INFO', 'clients'])).raw.includes('blocked_clients:1'));
      new TestClient(client.server).post(command.blocks.join(' '));
      continue;
    }
    await Promise.all([redis.send(command), client.sendAsync(command.map(bytes))]);
  }
  const slack = Math.max(Date.now(), client.server.machine.date) - startDate;
  const theirs = effects(await readFile(join(dir, INCREMENT)));
  const ours = effects(host.disk.files.get(INCREMENT)!.data).map((line, at) =>
    withDatesOf(theirs[at] ?? '', line, slack),
  );
  const at = Math.max(
    0,
    [...theirs, ''].findIndex((line, index) => line !== (ours[index] ?? '')),
  );
  expect(ours.slice(Math.max(0, at - 3), at + 4)).toEqual(theirs.slice(Math.max(0, at - 3), at + 4));

  await expectToReplay(host, client);
  for (const preamble of ['yes', 'no']) {
    client.run(`CONFIG SET aof-use-rdb-preamble ${preamble}`);
    client.run('BGREWRITEAOF');
    client.wait(300_000);
    await expectToReplay(host, client);
  }
  return ours;
}

const lines = (text: string): (string[] | { blocks: string[] })[] =>
  text
    .split(/\s*[;\n]\s*/)
    .map((line) => (line.startsWith('&') ? { blocks: line.slice(1).split(' ') } : line.split(' ')));

describe.skipIf(!hasRedis)(
  'the AOF has the effects of a real one, and replays on both',
  { timeout: 120_000 },
  () => {
    test('for strings, lists, hashes, sets, sorted sets and keys', async () => {
      const commands: string[][] = [];
      // Which members SPOP takes is chance, so it is tried below on sets that leave no choice.
      for (const command of workload(1, 'tiny'))
        if (command[0]!.toUpperCase() !== 'SPOP' && commands.push(command) === 6000) break;
      expect(new Set((await compare(commands)).map((line) => line.split(' ')[0])).size).toBeGreaterThan(45);
    });

    test('for streams', async () => {
      const streams = new StreamCommands(1);
      expect((await compare(streams.times(2500, () => streams.next()))).join('\n')).toMatch(
        /^XCLAIM .* LASTID /m,
      );
    });

    test('for bitmaps, HyperLogLogs, places and sorting', async () => {
      const dice = new Dice(1);
      const logged = await compare(
        dice.times(1500, () => dice.pick([bitmaps, hyperLogLogs, geo, sorting])(dice)),
      );
      expect(logged.length).toBeGreaterThan(300);
    });

    test('for waiting clients, expiry, transactions, scripts and functions', async () => {
      const script = (body: string): string[] => ['EVAL', body, '0'];
      const logged = await compare([
        ...lines(`&BLPOP q 0; RPUSH q a b c d; BRPOP q 0; BLMOVE q r LEFT RIGHT 0; BLMPOP 0 1 q LEFT COUNT 9
        &BLMOVE q r left RIGHT 0; RPUSH q e; &BRPOPLPUSH q r 0; RPUSH q f; &BLMPOP 0 1 q RIGHT COUNT 5; RPUSH q g h
        &BZPOPMIN z 0; ZADD z 1 a 2 b 3 c; BZPOPMAX z 0; BZMPOP 0 1 z MIN COUNT 3; &BZMPOP 0 1 z MAX; ZADD z 1 a 2 b
        XGROUP CREATE x g $ MKSTREAM; &XREADGROUP GROUP g ann BLOCK 0 STREAMS x >; XADD x 1-* f v
        &XREADGROUP GROUP g bob NOACK BLOCK 0 STREAMS x >; XADD x 2 f v; XADD y * f v
        SADD s a; SPOP s; SADD s a b; SPOP s 0; SPOP s 5
        DEBUG SET-ACTIVE-EXPIRE 0; PSETEX e 1 v; PSETEX f 1 v; DEBUG SLEEP 0.01; GET e; APPEND f w
        MULTI; GET a; EXEC; MULTI; INCR a; EXEC; MULTI; INCR a; SELECT 1; INCRBYFLOAT a 1.5; EXEC; SELECT 0; FLUSHDB`),
        ['RESTORE', 'copy', '100000', '\x00\xc0\x01\x0a\x00\x9a\xd0\x9a\x3c\x0d\x5e\x36\x46'],
        script(`redis.call('SET', 'a', 1, 'EX', 100)`),
        script(`redis.call('INCR', 'a') redis.call('SELECT', 2) redis.call('INCR', 'a') error('stop')`),
        script(`redis.set_repl(redis.REPL_NONE) redis.call('SET', 'ghost', 1) redis.call('DEL', 'ghost')`),
        [
          'FUNCTION',
          'LOAD',
          `#!lua name=lib\nredis.register_function('f', function() return redis.call('INCR', 'n') end)`,
        ],
        ...lines('FCALL f 0; MULTI; FCALL f 0; FCALL f 0; EXEC'),
      ]);
      expect(logged).toEqual(
        expect.arrayContaining([
          'LPOP q',
          'SREM s a',
          'DEL e',
          expect.stringMatching(/^SET a 1 PXAT/),
          'INCR n',
        ]),
      );
    });

    test('for members popped at random', async () => {
      const host = new TestHost({ startDate: Date.now(), settings: { appendonly: 'yes' } });
      const client = host.boot()!;
      client.run(`SADD s ${Array.from({ length: 100 }, (_, n) => `m${n}`).join(' ')}`);
      for (const count of ['', '3', '90']) client.run(`SPOP s ${count}`);
      expect(
        effects(host.disk.files.get(INCREMENT)!.data).filter((line) => line.startsWith('SREM s m')),
      ).toHaveLength(94);
      await expectToReplay(host, client);
    });
  },
);
