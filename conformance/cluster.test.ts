/** The same commands go to real cluster nodes and to the engine's. Replies must match but for IDs, ports and times. */
import { afterEach, describe, expect, test } from 'vitest';
import { TestCluster } from '../src/engine/cluster/testing';
import { bytes, encodeUtf8 } from '../src/engine/data/bytes';
import { Random } from '../src/engine/machine/random';
import { splitArguments } from '../src/engine/protocol/split';
import { type RealRedis, freePort, hasRedis, startRedis } from './real-redis';

interface Node {
  /** What stands for `$A`, `$A.port` and `$A.bus` in a line. */
  names: { id: string; port: number; bus: number };
  send(args: string[]): Promise<string>;
}

interface Side {
  nodes: Node[];
  pause(): Promise<unknown>;
}

const LETTERS = ['A', 'B'];
const started: RealRedis[] = [];

afterEach(() => Promise.all(started.splice(0).map((redis) => redis.stop())));

async function realNode(): Promise<Node> {
  const bus = await freePort();
  const settings = `--cluster-enabled yes --cluster-port ${bus} --cluster-node-timeout 1000 --repl-diskless-sync-delay 0`;
  const redis = await startRedis(settings.split(' '));
  started.push(redis);
  const send = async (args: string[]): Promise<string> => (await redis.send(args)).raw;
  return { names: { id: (await send(['CLUSTER', 'MYID'])).split('\r\n')[1]!, port: redis.port, bus }, send };
}

async function bothSides(count: number): Promise<Side[]> {
  const real = await Promise.all(Array.from({ length: count }, realNode));
  const cluster = new TestCluster(1, { 'cluster-node-timeout': '1000' }, started[0]!.profile);
  const ours = real.map((): Node => {
    const port = cluster.add();
    return {
      names: { id: cluster.id(port), port, bus: port + 10_000 },
      send: async (args) => (await cluster.client(port).sendAsync(args.map(bytes))).raw,
    };
  });
  return [
    { nodes: real, pause: () => new Promise((resolve) => setTimeout(resolve, 20)) },
    { nodes: ours, pause: async () => cluster.wait(20) },
  ];
}

async function ask({ nodes }: Side, to: number, line: string): Promise<string> {
  const typed = line.replace(/\$([AB])(?:\.(port|bus))?/g, (_, letter: string, part?: 'port' | 'bus') =>
    String(nodes[LETTERS.indexOf(letter)]!.names[part ?? 'id']),
  );
  let raw = await nodes[to]!.send(splitArguments(encodeUtf8(typed))!);
  for (const [at, { names }] of nodes.entries()) {
    raw = raw.replaceAll(names.id, `$${LETTERS[at]}`);
    raw = raw.replace(new RegExp(`(?<=[:@])(${names.port}|${names.bus})\\b`, 'g'), `$${LETTERS[at]}.port`);
  }
  const lines = raw
    .replace(/^[$=]\d+|\$\d+(?=\r\n\$[AB] )/g, (header) => header[0]!)
    .replace(/ \d+ \d+(?= \d+ (dis)?connected)/g, '')
    .replace(/cluster_stats_messages_\w+:\d+\r\n/g, '')
    .replace(/(replication-offset|create-time|send-buffer-allocated)\r\n:\d+/g, '$1');
  // Nodes are listed in hash order.
  return /NODES|SHARDS/.test(line) && nodes.length > 1 ? lines.split(/\r?\n/).sort().join('\n') : lines;
}

/** A line is `A> COMMAND`, or `A> COMMAND ~ text` to repeat it until its reply has that text. */
async function play(sides: Side[], script: readonly string[]): Promise<void> {
  for (const step of script) {
    const [, letter = 'A', line, awaited] = /^(?:([AB])> )?(.*?)(?: ~ (.*))?$/.exec(step)!;
    const replies: string[] = [];
    for (const side of sides) {
      let reply = await ask(side, LETTERS.indexOf(letter), line!);
      for (let tries = 0; awaited && !new RegExp(awaited).test(reply) && tries < 500; tries++) {
        await side.pause();
        reply = await ask(side, LETTERS.indexOf(letter), line!);
      }
      if (awaited) expect(reply, step).toMatch(new RegExp(awaited));
      replies.push(reply);
    }
    if (!awaited) expect.soft(replies[1], step).toBe(replies[0]);
  }
}

const lines = (text: string): string[] => text.trim().split(/\s*[\n;]\s*/);
const subcommands = (text: string): string[] => lines(text).map((line) => `CLUSTER ${line}`);
const REPORTS = subcommands('NODES; INFO; SLOTS; SHARDS');

const ALONE = [
  ...REPORTS,
  ...subcommands(`
    MYID; LINKS; MYID x; NOSUCH; KEYSLOT {a}b; KEYSLOT ""; SAVECONFIG
    MEET nowhere 1; MEET 127.0.0.1 x; MEET 127.0.0.1 1 x; MEET 127.0.0.1 0; MEET 127.0.0.1 60000; MEET 1.2.3 4; MEET a b c d
    FORGET x; FORGET $A; REPLICATE x; REPLICATE $A; REPLICAS x; REPLICAS $A; SLAVES $A
    COUNT-FAILURE-REPORTS x; COUNT-FAILURE-REPORTS $A
    FAILOVER; FAILOVER x; FAILOVER FORCE; FAILOVER FORCE x; RESET x; RESET SOFT x
    SET-CONFIG-EPOCH x; SET-CONFIG-EPOCH -1; SET-CONFIG-EPOCH 5; SET-CONFIG-EPOCH 6; BUMPEPOCH
    ADDSLOTSRANGE 0 1 2; ADDSLOTSRANGE 0 16383; SETSLOT 1 MIGRATING; SETSLOT 1 STABLE x; SETSLOT 1 x`),
  'CLUSTER INFO ~ state:ok',
  ...REPORTS,
  ...lines(`
    MSET {b}1 x {b}2 y {b}3 z; DEL {b}2; RPUSH {b}4 2 1; MGET a b; MEMORY USAGE {b}1
    CLUSTER GETKEYSINSLOT 3300 2; CLUSTER GETKEYSINSLOT 3300 9; CLUSTER COUNTKEYSINSLOT 3300
    CLUSTER FLUSHSLOTS; CLUSTER RESET
    SELECT 0; SELECT 1; SELECT 99; SELECT x; MOVE b 1; SWAPDB 0 0; COPY {b}1 {b}5 DB 1; COPY {b}1 {b}5 DB 0
    REPLICAOF NO ONE; SLAVEOF NO ONE; FAILOVER; ASKING; READONLY; READWRITE; CONFIG GET cluster-enabled; INFO cluster
    SORT {b}4 BY w*; SORT {b}4 BY nosort; SORT {b}4 GET #; SORT {b}4 STORE a; SORT {b}4 STORE {b}6
    WATCH a b; SSUBSCRIBE a b; SPUBLISH a x; PUBLISH a x; XREAD STREAMS a b 0 0; ZUNIONSTORE a 1 b; OBJECT ENCODING {b}1
    MULTI; GET a; GET b; EXEC; EXEC; MULTI; MGET a b; EXEC
    EVAL "return 1" 2 a b; EVAL "#!lua flags=no-cluster\\nreturn 1" 0
    EVAL "#!lua\\nreturn redis.call('get','b')" 1 a
    EVAL "#!lua flags=allow-cross-slot-keys\\nreturn redis.call('get','b')" 1 a
    EVAL "return redis.call('mget','a','b')" 0
    CLUSTER DELSLOTS 0; GET ""; GET b; SPUBLISH b x; EVAL "return redis.call('get','b')" 0
    CONFIG SET cluster-allow-reads-when-down yes; GET b; SET b 1; EVAL "return redis.call('set','b',1)" 0
    CONFIG SET cluster-allow-pubsubshard-when-down no; SPUBLISH b x`),
];

const TOGETHER = [
  ...lines(`
    A> CLUSTER ADDSLOTSRANGE 0 8000; B> CLUSTER ADDSLOTSRANGE 8001 16383
    A> CLUSTER SET-CONFIG-EPOCH 1; B> CLUSTER SET-CONFIG-EPOCH 2; A> CLUSTER MEET 127.0.0.1 $B.port $B.bus
    A> CLUSTER INFO ~ state:ok; B> CLUSTER INFO ~ state:ok; A> CLUSTER SET-CONFIG-EPOCH 3`),
  ...REPORTS,
  ...lines(`
    CLUSTER LINKS; GET a; CLUSTER REPLICATE $B; MSET {b}1 x {b}2 y {b}3 z
    MIGRATE 127.0.0.1 $B.port {b}1 0 1000; MIGRATE 127.0.0.1 $B.port a 0 1000
    B> CLUSTER SETSLOT 3300 IMPORTING $A; CLUSTER SETSLOT 3300 MIGRATING $B; CLUSTER NODES; B> CLUSTER NODES
    MIGRATE 127.0.0.1 $B.port {b}1 0 1000 COPY; MIGRATE 127.0.0.1 $B.port "" 0 1000 KEYS {b}1 {b}2 {b}9; DBSIZE
    MIGRATE 127.0.0.1 $B.port {b}1 0 1000 REPLACE; MIGRATE 127.0.0.1 $B.port {b}1 0 1000
    MIGRATE 127.0.0.1 $B.port {b}3 0 1000 KEYS {b}3; MIGRATE 127.0.0.1 $B.port {b}3 0 1000 AUTH
    MIGRATE 127.0.0.1 $B.port {b}3 x 1000; MIGRATE 127.0.0.1 $B.port {b}3 0 1000 x
    GET {b}1; MGET {b}1 {b}3; MULTI; GET {b}3; EXEC; EVAL "return redis.call('get','{b}1')" 0
    B> GET {b}1; B> ASKING; B> MGET {b}1 {b}2; B> ASKING; B> MGET {b}1 {b}3; B> ASKING; B> PING; B> GET {b}1
    MIGRATE 127.0.0.1 $B.port {b}3 1 1000; MIGRATE 127.0.0.1 $B.port {b}3 0 1000 AUTH secret
    MIGRATE 127.0.0.1 $B.port {b}3 0 1000 REPLACE
    B> CLUSTER SETSLOT 3300 NODE $B; CLUSTER SETSLOT 3300 NODE $B; GET {b}1; CLUSTER SLOTS
    CLUSTER FLUSHSLOTS; CLUSTER REPLICATE $B; INFO replication ~ link_status:up; B> CLUSTER NODES ~ slave
    CLUSTER FORGET $B; CLUSTER SETSLOT 1 STABLE; CLUSTER REPLICAS $A; B> CLUSTER REPLICAS $A; B> CLUSTER REPLICAS $B
    B> CLUSTER REPLICATE $A; B> CLUSTER SETSLOT 3300 MIGRATING $A; CLUSTER COUNTKEYSINSLOT 3300
    CLUSTER FAILOVER; CLUSTER NODES ~ myself,master; B> CLUSTER NODES ~ myself,slave; CLUSTER NODES ~ slave; CLUSTER NODES
    B> CLUSTER RESET; B> DBSIZE; B> CLUSTER NODES`),
];

function generated(count: number): string[] {
  const random = new Random(1, 'cluster commands');
  const pick = (text: string): string => text.split(' ')[random.below(text.split(' ').length)]!;
  const slot = (): string =>
    random.below(12) > 0 ? pick('0 1 2 3 4 5 6 16382 16383') : pick('-1 16384 x 01');
  const slots = (most: number): string => Array.from({ length: 1 + random.below(most) }, slot).join(' ');
  const makers = [
    () => `${pick('ADDSLOTS DELSLOTS')} ${slots(3)}`,
    () => `${pick('ADDSLOTSRANGE DELSLOTSRANGE')} ${slots(4)}`,
    () => `SETSLOT ${slot()} ${pick('importing MIGRATING NODE')} ${pick('$A $A $A x')}`,
    () => `SETSLOT ${slot()} STABLE`,
    () => pick('COUNTKEYSINSLOT GETKEYSINSLOT') + ` ${slots(2)}`,
    () => pick('NODES NODES NODES SLOTS SHARDS BUMPEPOCH FLUSHSLOTS RESET'),
  ];
  return Array.from({ length: count }, () => `CLUSTER ${makers[random.below(makers.length)]!()}`);
}

describe.skipIf(!hasRedis).sequential('a cluster node', () => {
  test('alone', { timeout: 30_000 }, async () => play(await bothSides(1), ALONE));
  test('with a second', { timeout: 30_000 }, async () => play(await bothSides(2), TOGETHER));
  test('given generated commands about slots, in RESP3', { timeout: 30_000 }, async () =>
    play(await bothSides(1), ['HELLO 3 ~ cluster', ...generated(600)]),
  );
});
