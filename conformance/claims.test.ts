/** The experiments of the true claims, line by line, on the engine and on real servers. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { bytes } from '../src/engine/data/bytes';
import { splitArguments } from '../src/engine/protocol/split';
import { CLAIMS } from '../src/myths/topics';
import type { Topology } from '../src/world/api';
import { parseDuration } from '../src/world/console/duration';
import { terminalLines } from '../src/world/console/format';
import { Session } from '../src/world/session';
import { connectTo, hasRedis, type RealRedis, startRedis } from './real-redis';

const PATIENCE = { timeout: 30_000 };

async function startOwn(settings: string[]): Promise<RealRedis> {
  const redis = await startRedis(settings);
  onTestFinished(() => redis.stop());
  return redis;
}

async function until({ send }: RealRedis, command: string, text: string): Promise<void> {
  await vi.waitFor(async () => expect((await send(command.split(' '))).raw).toContain(text), PATIENCE);
}

/** Takes console lines, and returns what a command prints. One node with all the slots stands for a cluster. */
async function realConsole(topology: Topology): Promise<(line: string) => Promise<string | undefined>> {
  const dir = await mkdtemp(join(tmpdir(), 'redscope-claims-'));
  onTestFinished(() => rm(dir, { recursive: true, force: true }));
  const settings = ['--dir', dir, '--save', '3600 1 300 100 60 10000', '--repl-diskless-sync-delay', '0'];
  let master = await startOwn([...settings, '--cluster-enabled', topology === 'cluster' ? 'yes' : 'no']);
  const replica = topology === 'replicas' ? await startOwn([]) : null;
  if (replica) {
    await replica.send(['REPLICAOF', '127.0.0.1', `${master.port}`]);
    await master.send(['SET', 'synced', '1']);
    await until(replica, 'GET synced', '\n1');
  }
  if (topology === 'cluster') {
    await master.send(['CLUSTER', 'ADDSLOTSRANGE', '0', '16383']);
    await until(master, 'CLUSTER INFO', 'cluster_state:ok');
  }
  const clients = new Map([['1', master.send]]);
  let client = '1';
  return async (line) => {
    const [word, ...rest] = splitArguments(bytes(line))! as string[];
    if (word === ':wait') {
      await setTimeout(parseDuration(rest[0]!)! / 1000);
      // Timers that a busy machine has held up run after this reply.
      await master.send(['PING']);
    } else if (word === ':crash') await master.stop();
    else if (word === ':restart') clients.set('1', (master = await startOwn(settings)).send);
    else if (word === ':client') client = rest[0]!;
    else {
      if (!clients.has(client)) clients.set(client, connectTo(master.port));
      // A busy machine may need longer than the experiment waits.
      if (word === ':on') await master.send(['WAIT', '1', '0']);
      const { reply } = await (word === ':on'
        ? replica!.send(rest.slice(1))
        : clients.get(client)!([word!, ...rest]));
      return [...terminalLines(reply)].join('\n');
    }
  };
}

describe.skipIf(!hasRedis)('a true claim', () => {
  const claims = CLAIMS.filter(({ answer }) => answer === 'true');

  test.each(claims.map(({ id, on }) => [id, on['7.0']] as const))(
    '%s gets the same replies from real Redis',
    async (_, { topology = 'single', setup = [], parts }) => {
      const real = await realConsole(topology);
      const session = new Session({ now: () => 0, pause: async () => {} });
      await session.create({ seed: 1, startDate: 1_700_000_000_000, topology });
      const heard: string[] = [];
      let client = 1;
      for (const line of [...setup, ...parts.flatMap(({ run }) => run)]) {
        const printed = await real(line);
        if (line.startsWith(':client')) client = Number(line.split(' ')[1]);
        const { entries } = await session.submit(client, line);
        if (printed === undefined) continue;
        heard.push(printed);
        const own = entries.find((entry) => entry.input === line)!.output;
        const reply = own.flatMap((item) =>
          item.kind === 'reply' || item.kind === 'error' ? item.text : [],
        );
        // These two tell of real time. `INFO` is held to what the experiment quotes of it.
        if (line.startsWith('TTL ')) expect(printed.includes('-'), line).toBe(reply[0]!.includes('-'));
        else if (!line.includes('INFO'))
          expect(printed, line).toBe(reply.join('\n').replace(/^Reading messages.*\n/, ''));
      }
      for (const quoted of parts.flatMap(({ prints = [] }) => prints))
        expect(heard.join('\n')).toContain(quoted);
    },
  );
});
