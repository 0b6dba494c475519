// Legal commands at bad moments, mixed with faults. Nothing may throw, spin, or keep growing afterwards.
import { expect, test } from 'vitest';
import { TestCluster } from './cluster/testing';
import { encodeUtf8 } from './data/bytes';
import { frameReplication } from './inspect/replication-frame';
import { buildOf, loadProfile } from './machine/profile';
import { Random } from './machine/random';
import { encodeRequest } from './protocol/request';
import { splitArguments } from './protocol/split';
import { Deployment } from './sentinel/testing';
import { datasetDigest } from './server/digest';

const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 5);
const STEPS = 150;
/** More events than this in one virtual second is a loop. */
const MOST_EVENTS = 100_000;

/** `;` parts the commands of a pipeline, `[a|b]` is a choice, and a `$name` is drawn too. */
const DATA = [
  'SET $key $value',
  'SET $key v PX [1|50|3000]',
  'MULTI; INCR n$key; RPUSH l$key a; EXEC',
  'BLPOP l$key [0|1]',
  "EVAL \"redis.call('incr',KEYS[1]) redis.call('incr',KEYS[1])\" 1 n$key",
  'CONFIG SET lua-time-limit 1; EVAL "for i=1,2e5 do end" 0',
  'SCRIPT KILL',
  'FUNCTION LOAD REPLACE "#!lua name=l\\nredis.register_function(\'f\',function() end)"',
  'MIGRATE 127.0.0.1 $node $key 0 [5|500] [COPY|REPLACE]',
  '[PUBLISH|SPUBLISH] $key hi',
  '[FLUSHALL|FLUSHALL ASYNC|FLUSHDB]',
  '[BGSAVE|BGREWRITEAOF|SAVE|DEBUG SLEEP 0.5|DEBUG CHANGE-REPL-ID]',
  'WAIT [1|2] [0|200]',
  '[SYNC|PSYNC ? -1|REPLCONF rdb-only 1; SYNC|MONITOR|SUBSCRIBE ch|REPLCONF ACK 1|REPLCONF GETACK *]',
  'CLIENT KILL TYPE [master|replica|normal]',
  'CLIENT [PAUSE 300 ALL|PAUSE 2000 WRITE|UNPAUSE]',
  'SHUTDOWN [SAVE|NOSAVE|NOW|ABORT]',
  'CONFIG SET [appendonly|repl-diskless-sync|replica-serve-stale-data|replica-lazy-flush] [yes|no]',
  'CONFIG SET [repl-timeout|repl-backlog-ttl|min-replicas-to-write|repl-diskless-sync-delay|timeout] [1|2|0]',
  'CONFIG SET rdb-key-save-delay [0|5000]',
  'CONFIG SET repl-backlog-size [1|50000|1mb]',
  'CONFIG SET maxmemory [0|1|1mb]; CONFIG SET maxmemory-policy allkeys-lru',
  'CONFIG SET client-output-buffer-limit "replica [1|0] 0 0"',
  'CONFIG SET [requirepass|masterauth] [secret|""|""]',
  'CONFIG SET hz [1|50]',
  'INFO everything; ROLE; CLIENT LIST; MEMORY STATS; CONFIG REWRITE',
];
/** With these, a real replica can come to differ from its master too. */
const DRIFT = [
  // The file that `FLUSHALL` then saves has the offset from before it.
  'CONFIG SET save "1 1"',
  'DEBUG [POPULATE 60 key 2000|RELOAD|LOADAOF]',
  'CONFIG SET [replica-read-only|replica-ignore-maxmemory] [yes|no]',
  'MULTI; SET $key 1; REPLICAOF [NO ONE|127.0.0.1 $node]; SET $key 2; EXEC',
];
const ROLES = [
  'REPLICAOF 127.0.0.1 $port',
  'REPLICAOF 127.0.0.1 $node',
  'REPLICAOF NO ONE',
  'FAILOVER [|ABORT|TIMEOUT 300|TO 127.0.0.1 $node TIMEOUT 300 FORCE]',
  'SELECT [0|1]; SET $key 1; SWAPDB 0 1',
];
const SENTINEL = [
  'SENTINEL [FAILOVER|RESET|REMOVE|CKQUORUM|MASTER|REPLICAS|SENTINELS|INFO-CACHE] [mymaster|other]',
  'SENTINEL FAILOVER mymaster',
  'SENTINEL MONITOR [mymaster|other] 127.0.0.1 $port [1|2]',
  'SENTINEL SET mymaster [quorum|down-after-milliseconds|failover-timeout|parallel-syncs] [1|2|800]',
  'SENTINEL SET mymaster [auth-pass secret|rename-command INFO PING|master-reboot-down-after-period 100]',
  'SENTINEL CONFIG SET [announce-port $port|sentinel-pass secret|resolve-hostnames yes|announce-hostnames yes]',
  'SENTINEL SIMULATE-FAILURE crash-after-[election|promotion]',
];
const CLUSTER = [
  'CLUSTER [FORGET|REPLICATE|REPLICAS|COUNT-FAILURE-REPORTS] $id',
  'CLUSTER REPLICATE $id',
  'CLUSTER MEET 127.0.0.1 $port',
  '[|FLUSHALL; ]CLUSTER [RESET|RESET HARD|FLUSHSLOTS]',
  'CLUSTER FAILOVER [|FORCE|TAKEOVER]',
  'CLUSTER SETSLOT $slot [MIGRATING|IMPORTING|NODE] $id',
  'CLUSTER [ADDSLOTS $slot|DELSLOTS $slot|ADDSLOTSRANGE 0 5460|BUMPEPOCH|SAVECONFIG]',
  'MULTI; SET $key 1; CLUSTER [RESET|FAILOVER TAKEOVER|REPLICATE $id]; SET $key 2; EXEC',
  'CLUSTER NODES; CLUSTER SLOTS; CLUSTER SHARDS; CLUSTER LINKS; CLUSTER INFO',
  '[ASKING|READONLY]; [GET|INCR|SSUBSCRIBE] $key',
  'CONFIG SET [cluster-node-timeout 500|cluster-require-full-coverage no|cluster-allow-replica-migration no]',
];

/** Lets time pass, also while Lua loads. */
async function pass({ clock }, millis) {
  for (const end = clock.now + millis * 1000; clock.now < end;) {
    const limit = Math.min(end, clock.now + 1e6);
    for (let events = 0; clock.runNext(limit);) if (++events > MOST_EVENTS) throw new Error('It spins');
    if (clock.hold) await clock.hold;
    else clock.runUntil(limit);
  }
}

async function abuse(bed, linesFor, script) {
  const random = new Random(bed.seed, 'odd use');
  const pick = (items) => items[random.below(items.length)];
  const nodes = bed.nodes ?? bed.ports;
  const draws = {
    key: () => pick(['{a}', '{b}', '{c}']),
    slot: () => pick([15_495, 3300, 7365]),
    value: () => 'x'.repeat(pick([1, 30_000])),
    node: () => pick(nodes),
    port: () => pick(bed.ports),
    id: (port) => pick(bed.view(port).nodes).id,
  };
  const faults = {
    kill: (port) => bed.kill(port),
    restart: (port) => (bed.host(port).cutPower(), bed.host(port).start()),
    pause: (port) => bed.pause(port),
    isolate: (port) => bed.partition([port]),
    fillDisk: (port) => (bed.host(port).disk.capacity = 0),
    repair: () => repair(bed),
    repairAgain: () => repair(bed),
  };
  bed.network.links.setAll({ delay: pick([100, 20_000]), bytesPerSecond: pick([Infinity, 500_000]) });
  const sockets = [];
  for (let step = 0; step < STEPS; step++) {
    const port = pick(bed.ports);
    if (random.below(8) === 0) {
      const fault = pick(Object.keys(faults));
      script.push(`${fault} ${port}`);
      faults[fault](port);
    } else if (bed.host(port).server) {
      const line = pick(linesFor(port, pick))
        .replace(/\[([^\]]*\|[^\]]*)\]/g, (_, choices) => pick(choices.split('|')))
        .replace(/\$(\w+)/g, (_, name) => draws[name](port));
      script.push(`${port}: ${line.slice(0, 150)}`);
      const requests = `AUTH secret; ${line}`.split('; ').map((text) => splitArguments(encodeUtf8(text)));
      sockets.push(bed.network.connect(port, 50));
      sockets.at(-1).send(requests.map(encodeRequest).join(''));
    }
    const millis = pick([0.2, 1, 1, 30, 30, 300, 2500]);
    script.push(`wait ${millis} ms`);
    await pass(bed, millis);
    for (const { latest } of bed.hosts.values()) look(latest);
  }
  for (const socket of sockets) socket.close();
}

function repair(bed) {
  bed.heal();
  for (const [port, host] of bed.hosts) {
    host.disk.capacity = Infinity;
    bed.resume(port);
    host.start();
  }
}

function look(server) {
  frameReplication(server);
  server.part?.frame();
  const { cluster, databases } = server;
  const indexed = cluster?.keys.occupied().reduce((sum, slot) => sum + cluster.keys.count(slot), 0);
  if (cluster && indexed !== databases[0].keys.size) throw new Error('The slots have lost count of the keys');
}

function expectNoLeaks({ clock, hosts }) {
  expect(clock.events.length).toBeLessThan(40 * hosts.size);
  for (const { latest } of hosts.values()) {
    const { stream } = latest.replication;
    expect(latest.clients.all.size).toBeLessThan(40);
    expect(stream.backlog?.length ?? 0).toBeLessThan(stream.size + 100_000);
  }
}

/** Back under one master, with or without a full sync, all have the same data. */
async function expectAgreement(bed) {
  const [master] = bed.nodes;
  const clients = bed.nodes.map((port) => bed.connect(port));
  const calm = [
    'requirepass ""',
    'masterauth ""',
    'repl-timeout 60',
    'timeout 0',
    'client-output-buffer-limit "replica 0 0 0"',
  ];
  for (const client of clients) {
    const role = client === clients[0] ? 'NO ONE' : `127.0.0.1 ${master}`;
    client.post(
      'AUTH secret',
      'FAILOVER ABORT',
      ...calm.map((setting) => `CONFIG SET ${setting}`),
      `REPLICAOF ${role}`,
    );
  }
  await pass(bed, 70_000);
  const servers = clients.map(({ server }) => server);
  expect(servers.map(({ replication }) => replication.link?.state).join()).toBe(',connected,connected');
  expect(new Set(servers.map(({ databases }) => datasetDigest(databases))).size).toBe(1);
}

test.each([
  [
    'replicas',
    (seed, profile) => new Deployment({ seed, profile, sentinels: 0, nodeConf: 'save ""' }),
    (_, pick) => pick([DATA, DATA, DATA, ROLES]),
  ],
  [
    'Sentinels',
    (seed, profile) => Deployment.settled({ seed, profile }),
    (port, pick) => (port > 20_000 ? SENTINEL : pick([DATA, DATA, DRIFT, ROLES])),
  ],
  [
    'cluster nodes',
    (seed, profile) => new TestCluster(seed, {}, profile).form(),
    (_, pick) => pick([DATA, DATA, DRIFT, CLUSTER, CLUSTER, CLUSTER]),
  ],
])('%s stand odd use', { timeout: SEEDS * 20_000 }, async (_, build, linesFor) => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const script = [];
    try {
      const bed = build(
        seed,
        await loadProfile(buildOf(['valkey-9.1', '7.0', '6.2', '7.2', '8.6'][seed % 5])),
      );
      await abuse(bed, linesFor, script);
      // A `SHUTDOWN` that was held up may yet take effect.
      for (const millis of [20_000, 1000]) {
        repair(bed);
        await pass(bed, millis);
      }
      expectNoLeaks(bed);
      if (bed.sentinels?.length === 0) await expectAgreement(bed);
      // Whatever they have written of themselves, they can read again.
      bed.kill(...bed.ports);
      repair(bed);
      await pass(bed, 2000);
    } catch (cause) {
      throw new Error(`Seed ${seed}:\n${script.join('\n')}`, { cause });
    }
  }
});
