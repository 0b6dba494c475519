/** A private Redis for tests to compare the engine with: 7.0 from `PATH`, or the `redis-server` that `REDSCOPE_REDIS` names. */
import { type ChildProcessByStdio, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { type Bytes, bytes } from '../src/engine/data/bytes';
import { type Build, type Profile, loadProfile } from '../src/engine/machine/profile';
import { type Reply, ReplyParser } from '../src/engine/protocol/reply';
import { encodeRequest } from '../src/engine/protocol/request';

/** Arguments have one character per byte. Calls made without waiting are pipelined, in order. */
type Send = (args: readonly string[]) => Promise<{ reply: Reply; raw: Bytes }>;

export interface RealRedis {
  readonly port: number;
  /** The build of this server, for the engine to imitate. */
  readonly profile: Profile;
  readonly send: Send;
  stop(): Promise<void>;
}

const HOST = '127.0.0.1';

const NAMED = process.env.REDSCOPE_REDIS;
const PROGRAM = NAMED ?? 'redis-server';

const banner = spawnSync(PROGRAM, ['--version'], { encoding: 'utf8' }).stdout ?? '';
const number = (NAMED ? /v=([\d.]+)/ : /v=(7\.0\.\d+)/).exec(banner)?.[1];
const release = banner.startsWith('Valkey') ? number && `valkey-${number}` : number;
if (NAMED && !release) throw new Error(`REDSCOPE_REDIS names no redis-server: ${NAMED}`);

/** Whether Redis 7.0 is on `PATH`. Tests that need it skip without it, except in CI. */
export const hasRedis = release !== undefined;

if (!hasRedis && process.env.CI)
  throw new Error('CI must compare with real Redis: put redis-server 7.0 on PATH.');

/** `settings` are as `redis-server` takes them: `['--maxmemory', '10mb']`. */
export async function startRedis(settings: readonly string[] = []): Promise<RealRedis> {
  const redis = await launch(settings, null);
  try {
    return { ...redis, profile: await loadProfile(await detectProfile(redis.send, release!)) };
  } catch (error) {
    await redis.stop();
    throw error;
  }
}

/** `conf` is its `sentinel.conf`. If Redis refuses that, the error holds what it said. */
export function startSentinel(conf: string): Promise<Omit<RealRedis, 'profile'>> {
  return launch(['--sentinel'], conf);
}

async function launch(settings: readonly string[], conf: string | null): Promise<Omit<RealRedis, 'profile'>> {
  if (release === undefined) throw new Error('redis-server 7.0 is not on PATH.');
  const dir = await mkdtemp(join(tmpdir(), 'redscope-redis-'));
  const port = await freePort();
  const base = [
    '--bind',
    HOST,
    '--port',
    `${port}`,
    '--dir',
    dir,
    '--save',
    '',
    ...(release.startsWith('6.') ? [] : ['--enable-debug-command', 'yes']),
  ];
  if (conf !== null) {
    base.unshift(join(dir, 'server.conf'));
    await writeFile(base[0]!, conf);
  }
  const child = spawn(PROGRAM, [...base, ...settings], { stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = new Promise((resolve) => child.once('close', resolve));
  const kill = (): boolean => child.kill('SIGKILL');
  process.once('exit', kill);

  const stop = async (): Promise<void> => {
    process.off('exit', kill);
    kill();
    await closed;
    await rm(dir, { recursive: true, force: true });
  };

  try {
    await ready(child);
    return { port, send: connectTo(port), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** One more client of a server that was started here. */
export function connectTo(port: number): Send {
  return converse(connect({ host: HOST, port, noDelay: true }));
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, HOST);
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

/** Waiting for the child's own log line means that we never talk to another process that took the port. */
function ready(child: ChildProcessByStdio<null, Readable, Readable>): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = '';
    const read = (chunk: Buffer): void => {
      log += chunk.toString();
      if (/Ready to accept connections|Sentinel ID is/.test(log)) resolve();
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.once('error', reject);
    child.once('close', () => reject(new Error(`redis-server did not start:\n${log}`)));
  });
}

function converse(socket: Socket): Send {
  const parser = new ReplyParser();
  const waiting: { resolve: (answer: Awaited<ReturnType<Send>>) => void; reject: (error: Error) => void }[] =
    [];
  let cause: unknown;
  const hungUp = (): Error => new Error('redis-server closed the connection.', { cause });

  socket.on('data', (chunk) => {
    parser.feed(bytes(chunk.toString('latin1')));
    for (let answer = parser.next(); answer; answer = parser.next()) waiting.shift()?.resolve(answer);
  });
  socket.on('error', (error) => (cause = error));
  socket.on('close', () => waiting.splice(0).forEach(({ reject }) => reject(hungUp())));

  return (args) =>
    new Promise((resolve, reject) => {
      if (socket.destroyed) return reject(hungUp());
      waiting.push({ resolve, reject });
      // Requests made in one turn of the event loop leave in one system call.
      socket.cork();
      socket.write(encodeRequest(args.map(bytes)), 'latin1');
      process.nextTick(() => socket.uncork());
    });
}

async function detectProfile(send: Send, release: string): Promise<Build> {
  const stats = await send(['MEMORY', 'MALLOC-STATS']);
  const quantum = Number(/Quantum size: (\d+)/.exec(stats.raw)?.[1]);
  if (quantum !== 8 && quantum !== 16) throw new Error('This redis-server was not built with jemalloc.');
  // With 64 significant bits, the error in 1000.1 shows within the 17 decimals that Redis prints.
  const sum = await send(['INCRBYFLOAT', 'redscope:probe', '1000.1']);
  await send(['DEL', 'redscope:probe']);
  // A new cluster node has no slot to write to.
  if (!/^(\$|-CLUSTERDOWN)/.test(sum.raw)) throw new Error(`redis-server refused a write: ${sum.raw}`);
  return { release, quantum, longDoubleBits: sum.raw.endsWith('\n1000.1\r\n') ? 113 : 64 };
}
