/** A real `redis-server --sentinel` and the engine's, each with a master, a replica and a second Sentinel. */
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { bytes } from '../src/engine/data/bytes';
import type { Reply } from '../src/engine/protocol/reply';
import { splitArguments } from '../src/engine/protocol/split';
import { readSentinelConf } from '../src/engine/sentinel';
import { Deployment } from '../src/engine/sentinel/testing';
import type { TestClient } from '../src/engine/testing';
import { hasRedis, startRedis, startSentinel } from './real-redis';

/** Ports are written as the engine's, and stand for the real servers' too. */
const COMMANDS = `
ROLE
PING
GET a
CONFIG GET port
MULTI
SENTINEL
SENTINEL nonsense
SENTINEL MYID
SENTINEL MYID extra
SENTINEL MASTERS
SENTINEL MASTER mymaster
SENTINEL MASTER MyMaster
SENTINEL REPLICAS mymaster
SENTINEL SLAVES mymaster
SENTINEL REPLICAS other
SENTINEL SENTINELS mymaster
SENTINEL GET-MASTER-ADDR-BY-NAME mymaster
sentinel get-master-addr-by-name other
SENTINEL CKQUORUM mymaster
SENTINEL CKQUORUM other
SENTINEL PENDING-SCRIPTS
SENTINEL FLUSHCONFIG
SENTINEL INFO-CACHE
SENTINEL INFO-CACHE other
SENTINEL INFO-CACHE mymaster mymaster
SENTINEL FAILOVER other
SENTINEL FAILOVER mymaster
INFO sentinel
INFO keyspace
PUBLISH news hello
PUBLISH __sentinel__:hello too,short
SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 6379 0 *
SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 6380 9 early
SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 6379 0 early
SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 6379 3 early
SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 6379 3 late
SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 6379 2 late
SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 6379 3 *
SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 port 3 *
SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 6379 x *
SENTINEL SET mymaster quorum
SENTINEL SET other quorum 1
SENTINEL SET mymaster quorum 0
SENTINEL SET mymaster Quorum 1.5
SENTINEL SET mymaster QUORUM 3 failover-timeout 9000 parallel-syncs 2 down-after-milliseconds 7000
SENTINEL CKQUORUM mymaster
SENTINEL SET mymaster quorum 1 colour red
SENTINEL SET mymaster quorum 2 parallel-syncs
SENTINEL SET mymaster master-reboot-down-after-period -1
SENTINEL SET mymaster master-reboot-down-after-period 0
SENTINEL SET mymaster notification-script notify.sh
SENTINEL SET mymaster rename-command CONFIG
SENTINEL SET mymaster rename-command CONFIG ""
SENTINEL SET mymaster rename-command CONFIG hidden rename-command config CONFIG
SENTINEL MASTER mymaster
SENTINEL REPLICAS mymaster
SENTINEL CONFIG GET *
SENTINEL CONFIG GET ANNOUNCE-*
SENTINEL CONFIG GET nothing
SENTINEL CONFIG GET
SENTINEL CONFIG SET announce-port
SENTINEL CONFIG SET announce-port 70000
SENTINEL CONFIG SET announce-hostnames maybe
SENTINEL CONFIG SET deny-scripts-reconfig no
SENTINEL CONFIG SET Announce-Hostnames YES
SENTINEL CONFIG SET sentinel-user someone
SENTINEL CONFIG GET *
SENTINEL DEBUG
SENTINEL DEBUG ping-period
SENTINEL DEBUG ping-period 0
SENTINEL DEBUG colour 1
SENTINEL DEBUG DEFAULT-DOWN-AFTER 40000 tilt-period 20000
SENTINEL DEBUG
SENTINEL SIMULATE-FAILURE help
SENTINEL SIMULATE-FAILURE crash-at-once
SENTINEL SIMULATE-FAILURE crash-after-promotion
INFO sentinel
SENTINEL MONITOR mymaster 127.0.0.1 6379 2
SENTINEL MONITOR second 127.0.0.1 6379 0
SENTINEL MONITOR second 127.0.0.1 6379 two
SENTINEL MONITOR second 127.0.0.1 port 2
SENTINEL MONITOR second 127.0.0.1 70000 2
SENTINEL MONITOR second localhost 6379 2
SENTINEL MONITOR second 127.0.0.1 6379 2
SENTINEL GET-MASTER-ADDR-BY-NAME second
SENTINEL REMOVE second
SENTINEL REMOVE second
HELLO 3
SENTINEL MASTER mymaster
SENTINEL GET-MASTER-ADDR-BY-NAME other
SENTINEL CONFIG GET announce-port
INFO sentinel
SENTINEL RESET other*
SENTINEL RESET my*`;

/** Fields that two real Sentinels would not agree on. */
const VARYING =
  /^(last-.*|info-refresh|role-reported-time|link-pending-commands|slave-repl-offset|id|version)$/;

describe.skipIf(!hasRedis)('Sentinel', () => {
  const started: Awaited<ReturnType<typeof startSentinel>>[] = [];
  const realPorts = new Map<string, string>();
  let engine: TestClient;

  const toReal = (text: string) => text.replace(/\b2?63\d\d\b/g, (port) => realPorts.get(port) ?? port);
  const real = (line: string) => started[2]!.send(splitArguments(bytes(toReal(line)))!);

  /** With the engine's ports made the real ones, and IDs, ages and cached INFO blanked. */
  function steady(reply: Reply, ports: (text: string) => string): unknown {
    if ('text' in reply)
      return `${reply.type} ${ports(reply.text).replace(/^# Server[^]*|[\da-f]{40}/, '…')}`;
    if (!('items' in reply)) return reply;
    const textAt = (at: number) => (reply.items[at] as { text?: string } | undefined)?.text ?? '';
    const varies = (at: number) => VARYING.test(textAt(at - 1)) || textAt(at + 1).startsWith('# Server');
    return [reply.type, ...reply.items.map((item, at) => (varies(at) ? item.type : steady(item, ports)))];
  }

  beforeAll(async () => {
    const keep = async (port: number, starting: ReturnType<typeof startSentinel>) => {
      started.push(await starting);
      realPorts.set(String(port), String(started.at(-1)!.port));
    };
    const hears = (ask: () => Promise<{ raw: string }>, text: string) =>
      vi.waitFor(async () => expect((await ask()).raw).toContain(text), { timeout: 30_000 });
    await keep(6379, startRedis(['--repl-diskless-sync-delay', '0']));
    await keep(6380, startRedis(['--replica-priority', '0']));
    await started[1]!.send(['REPLICAOF', '127.0.0.1', toReal('6379')]);
    await hears(() => started[1]!.send(['INFO', 'replication']), 'master_link_status:up');
    const conf = toReal(
      'sentinel monitor mymaster 127.0.0.1 6379 2\nsentinel down-after-milliseconds mymaster 5000',
    );
    await keep(26_379, startSentinel(conf));
    await keep(26_380, startSentinel(conf));
    await hears(() => real('SENTINEL SENTINELS mymaster'), '\r\nsentinel\r\n');
    engine = Deployment.settled({ replicas: ['replica-priority 0'], sentinels: 2 }).connect(26_379);
  }, 90_000);

  afterAll(() => Promise.all(started.map((server) => server.stop())));

  test('knows the same commands, and describes its own alike', async () => {
    const names = ({ reply }: { reply: Reply }) => (steady(reply, String) as string[]).toSorted();
    expect(names(engine.run('COMMAND LIST'))).toEqual(names(await real('COMMAND LIST')));
    for (const name of [
      'ckquorum',
      'set',
      'help',
      'is-master-down-by-addr',
      'info-cache',
      'simulate-failure',
    ]) {
      const line = `COMMAND INFO sentinel|${name}`;
      expect(engine.run(line).raw).toBe((await real(line)).raw);
    }
  });

  test('gives the same replies', async () => {
    for (const line of COMMANDS.trim().split('\n'))
      expect
        .soft(steady(engine.run(line).reply, toReal), line)
        .toEqual(steady((await real(line)).reply, String));
  });

  test.each([
    'sentinel monitor mymaster 127.0.0.1 6379 2',
    'sentinel monitor second 127.0.0.1 6379 0',
    'sentinel monitor second 127.0.0.1 6379',
    'sentinel monitor second 127.0.0.1 70000 2',
    'sentinel monitor second localhost 6379 2',
    'sentinel down-after-milliseconds MyMaster 5000',
    'sentinel down-after-milliseconds mymaster 0',
    'sentinel failover-timeout mymaster soon',
    'sentinel master-reboot-down-after-period mymaster -1',
    'sentinel can-failover mymaster yes',
    'sentinel myid abc',
    'sentinel resolve-hostnames true',
    'sentinel deny-scripts-reconfig 1',
    'sentinel known-slave mymaster 127.0.0.1 6380\nsentinel known-replica mymaster 127.0.0.1 6380',
    'sentinel known-sentinel mymaster 127.0.0.1 26380 a\nsentinel known-sentinel mymaster 127.0.0.1 26379 a',
    'sentinel rename-command mymaster CONFIG a\nsentinel rename-command mymaster config b',
  ])('finds the same fault in %j', async (lines) => {
    const conf = toReal(`sentinel monitor mymaster 127.0.0.1 6379 2\n${lines}\n`);
    const said = await startSentinel(conf).then(
      (sentinel) => sentinel.stop(),
      (error: Error) => /at line (\d+)\n>>> .*\n(.*)/.exec(error.message)?.slice(1),
    );
    expect(readSentinelConf(bytes(conf)).refused.map(({ line, reason }) => [String(line), reason])).toEqual([
      said,
    ]);
  });
});
