// The replies are those of Redis 7.0.15, with three masters and a replica each.
import { describe, expect, test } from 'vitest';
import { plain } from '../testing-network';
import { TestCluster } from './testing';

const [A, B, C, A1] = [7000, 7001, 7002, 7003];
const CROSS_SLOT = "-CROSSSLOT Keys in request don't hash to the same slot";
const TRY_AGAIN = '-TRYAGAIN Multiple keys request during rehashing of slot';
const moved = (slot, port) => `-MOVED ${slot} 127.0.0.1:${port}`;

const formed = (settings) => new TestCluster(1, settings).form();
const runAll = (cluster, port, ...lines) => lines.map((line) => cluster.run(port, line));
const script = async (cluster, port, line) => plain((await cluster.client(port).runAsync(line)).reply);

test('a node that is in no cluster yet serves nothing, and does not know its address', () => {
  const cluster = new TestCluster();
  cluster.add();
  expect(cluster.run(A, 'GET a')).toBe('-CLUSTERDOWN Hash slot not served');
  expect(cluster.run(A, 'CLUSTER NODES')).toBe(
    `${cluster.id(A)} :7000@17000 myself,master - 0 0 0 connected\n`,
  );
});

describe('a settled cluster', () => {
  const cluster = formed();

  test('CLUSTER NODES, and its file', () => {
    const lines = cluster.run(A, 'CLUSTER NODES').trimEnd().split('\n');
    const line = (port) => lines.find((text) => text.startsWith(cluster.id(port))).slice(41);
    expect(lines).toHaveLength(6);
    expect(line(A)).toMatch(/^127.0.0.1:7000@17000 myself,master - 0 \d+000 1 connected 0-5460$/);
    expect(line(B)).toMatch(/^127.0.0.1:7001@17001 master - 0 \d{13} 2 connected 5461-10922$/);
    expect(line(A1)).toMatch(
      new RegExp(`^127.0.0.1:7003@17003 slave ${cluster.id(A)} 0 \\d{13} 1 connected$`),
    );
    const file = String.fromCharCode(...cluster.host(A).disk.files.get('nodes.conf').data);
    expect(file.split('\n').slice(6)).toEqual(['vars currentEpoch 6 lastVoteEpoch 0', '']);
  });

  test('CLUSTER SLOTS and SHARDS', () => {
    const entry = (port) => ['127.0.0.1', port, cluster.id(port), []];
    expect(cluster.run(B, 'CLUSTER SLOTS')).toEqual([
      [0, 5460, entry(A), entry(A1)],
      [5461, 10922, entry(B), entry(7004)],
      [10923, 16383, entry(C), entry(7005)],
    ]);
    // prettier-ignore
    const member = (port, role) => ['id', cluster.id(port), 'port', port, 'ip', '127.0.0.1', 'endpoint', '127.0.0.1',
      'role', role, 'replication-offset', expect.any(Number), 'health', 'online'];
    expect(cluster.run(B, 'CLUSTER SHARDS')).toContainEqual([
      'slots',
      [10923, 16383],
      'nodes',
      [member(C, 'master'), member(7005, 'replica')],
    ]);
  });

  test('CLUSTER INFO and INFO', () => {
    expect(
      cluster
        .run(A, 'CLUSTER INFO')
        .replace(/(sent|received):\d+/g, '$1')
        .split('\r\n'),
    ).toEqual([
      ...[
        'state:ok',
        'slots_assigned:16384',
        'slots_ok:16384',
        'slots_pfail:0',
        'slots_fail:0',
        'known_nodes:6',
      ]
        .concat('size:3', 'current_epoch:6', 'my_epoch:1')
        .concat(['ping_sent', 'pong_sent', 'sent'].map((name) => `stats_messages_${name}`))
        .concat(['ping_', 'pong_', 'meet_', ''].map((name) => `stats_messages_${name}received`))
        .map((field) => `cluster_${field}`),
      'total_cluster_links_buffer_limit_exceeded:0',
      '',
    ]);
    expect(cluster.run(A, 'INFO')).toMatch(
      /redis_mode:cluster[^]*cluster_connections:10[^]*cluster_enabled:1/,
    );
  });

  test.each([
    ['GET foo', moved(12182, C)],
    ['SPUBLISH foo m', moved(12182, C)],
    ['MGET foo bar', CROSS_SLOT],
    ['MGET b bar', CROSS_SLOT],
    ['SELECT 0', 'OK'],
    ['SELECT 1', '-ERR SELECT is not allowed in cluster mode'],
    ['MOVE b 1', '-ERR MOVE is not allowed in cluster mode'],
    ['SWAPDB 0 1', '-ERR SWAPDB is not allowed in cluster mode'],
    ['REPLICAOF NO ONE', '-ERR REPLICAOF not allowed in cluster mode.'],
    ['CLUSTER ADDSLOTS 1', '-ERR Slot 1 is already busy'],
    ['CLUSTER ADDSLOTS 16384', '-ERR Invalid or out of range slot'],
  ])('%s', (line, reply) => {
    expect(cluster.run(A, line)).toBe(reply);
  });

  test('a transaction is judged as it is queued, and again as a whole', () => {
    expect(runAll(cluster, A, 'MULTI', 'SET b 1', 'SET bar 1', 'EXEC', 'GET b')).toEqual([
      'OK',
      'QUEUED',
      'QUEUED',
      CROSS_SLOT,
      null,
    ]);
    expect(runAll(cluster, A, 'MULTI', 'SET foo 1', 'EXEC')).toEqual([
      'OK',
      moved(12182, C),
      '-EXECABORT Transaction discarded because of previous errors.',
    ]);
  });

  test('a script cannot reach another node, and with a shebang not another slot', async () => {
    expect(await script(cluster, A, `EVAL "return redis.call('get','foo')" 0`)).toMatch(
      /^-ERR Script attempted to access a non local key in a cluster node script: \w{40}, on @user_script:1\.$/,
    );
    const body = "redis.call('get','b') redis.call('get','bar') return 1";
    expect(await script(cluster, A, `EVAL "${body}" 0`)).toBe(1);
    expect(await script(cluster, A, `EVAL "#!lua\\n${body}" 0`)).toMatch(/do not hash to the same slot/);
  });

  test('a replica serves reads only after READONLY', () => {
    cluster.run(A, 'SET b 1');
    cluster.wait(1);
    expect(
      runAll(
        cluster,
        A1,
        'GET b',
        'READONLY',
        'GET b',
        'SET b 2',
        'GET foo',
        'FLUSHALL',
        'READWRITE',
        'GET b',
      ),
    ).toEqual([
      moved(3300, A),
      'OK',
      '1',
      moved(3300, A),
      moved(12182, C),
      "-READONLY You can't write against a read only replica.",
      'OK',
      moved(3300, A),
    ]);
    expect([A, B].map((port) => cluster.run(port, 'DBSIZE'))).toEqual([1, 0]);
  });

  test('PUBLISH reaches every node once, and SPUBLISH only its shard', () => {
    const [near, far] = [cluster.connect(A1), cluster.connect(C)];
    near.post('SUBSCRIBE b', 'SSUBSCRIBE b');
    far.post('SUBSCRIBE b');
    for (const client of [near, far]) client.heard();
    expect(runAll(cluster, A, 'PUBLISH b x', 'SPUBLISH b y')).toEqual([0, 0]);
    cluster.wait(1);
    expect(near.heard().map((raw) => raw.split('\r\n')[2])).toEqual(['message', 'smessage']);
    expect(far.heard()).toHaveLength(1);
    expect(cluster.info(A)).toMatchObject({
      cluster_stats_messages_publish_sent: '5',
      cluster_stats_messages_publishshard_sent: '1',
    });
  });
});

test('a slot moves by hand', () => {
  const cluster = formed();
  const [a, b] = [cluster.id(A), cluster.id(B)];
  const ask = `-ASK 5061 127.0.0.1:${B}`;
  const migrate = (key) => cluster.run(A, `MIGRATE 127.0.0.1 ${B} "" 0 5000 KEYS ${key}`);
  cluster.run(A, 'MSET {bar}1 one {bar}2 two');
  const [waiter, listener] = [cluster.connect(A), cluster.connect(A)];
  waiter.post('BLPOP {bar}list 0');
  listener.post('SSUBSCRIBE bar');
  listener.heard();

  expect(cluster.run(A, `CLUSTER SETSLOT 5061 IMPORTING ${b}`)).toBe(
    "-ERR I'm already the owner of hash slot 5061",
  );
  expect(cluster.run(B, `CLUSTER SETSLOT 5061 MIGRATING ${a}`)).toBe(
    "-ERR I'm not the owner of hash slot 5061",
  );
  cluster.run(B, `CLUSTER SETSLOT 5061 IMPORTING ${a}`);
  cluster.run(A, `CLUSTER SETSLOT 5061 MIGRATING ${b}`);
  expect(cluster.run(B, 'CLUSTER NODES')).toContain(`5461-10922 [5061-<-${a}]\n`);
  expect(cluster.run(A, 'CLUSTER NODES')).toContain(`0-5460 [5061->-${b}]\n`);
  expect(runAll(cluster, A, 'GET {bar}1', 'GET {bar}3', 'SET {bar}3 x')).toEqual(['one', ask, ask]);

  expect([migrate('{bar}1'), migrate('{bar}1')]).toEqual(['OK', 'NOKEY']);
  expect(runAll(cluster, A, 'GET {bar}1', 'MGET {bar}1 {bar}3', 'MGET {bar}1 {bar}2')).toEqual([
    ask,
    ask,
    TRY_AGAIN,
  ]);
  expect([B, C].map((port) => cluster.run(port, 'GET {bar}1'))).toEqual([moved(5061, A), moved(5061, A)]);
  expect(runAll(cluster, B, 'ASKING', 'GET {bar}1', 'GET {bar}1')).toEqual(['OK', 'one', moved(5061, A)]);
  expect(runAll(cluster, B, 'ASKING', 'MGET {bar}1 {bar}2')).toEqual(['OK', TRY_AGAIN]);
  expect(runAll(cluster, B, 'ASKING', 'MULTI', 'GET {bar}1', 'EXEC', 'GET {bar}1').slice(3)).toEqual([
    ['one'],
    moved(5061, A),
  ]);
  expect(runAll(cluster, A1, 'READONLY', 'GET {bar}1')).toEqual(['OK', null]);
  expect(cluster.run(A, `CLUSTER SETSLOT 5061 NODE ${b}`)).toBe(
    "-ERR Can't assign hashslot 5061 to a different node while I still hold keys for this hash slot.",
  );

  migrate('{bar}2');
  for (const port of [B, A]) expect(cluster.run(port, `CLUSTER SETSLOT 5061 NODE ${b}`)).toBe('OK');
  expect(cluster.log(B).slice(-2)).toEqual([
    'New configEpoch set to 7',
    'configEpoch updated after importing slot 5061',
  ]);
  cluster.wait(2);
  expect(cluster.run(C, 'GET bar')).toBe(moved(5061, B));
  expect(cluster.run(C, 'CLUSTER NODES')).toMatch(/ 0-5060 5062-5460\n/);
  expect(cluster.run(C, 'CLUSTER NODES')).toMatch(/ 5061 5461-10922\n/);
  expect(cluster.run(7004, 'CLUSTER GETKEYSINSLOT 5061 9')).toEqual(['{bar}2', '{bar}1']);

  cluster.wait(100);
  expect(waiter.heard()).toEqual([`${moved(5061, B)}\r\n`]);
  expect(listener.heard()).toEqual(['*3\r\n$12\r\nsunsubscribe\r\n$3\r\nbar\r\n:0\r\n']);
});

test('MIGRATE keeps its whole server waiting, and after a time-out the key is on both sides', () => {
  const cluster = formed();
  cluster.run(A, 'SET bar 1 EX 100');
  cluster.run(B, `CLUSTER SETSLOT 5061 IMPORTING ${cluster.id(A)}`);
  expect(cluster.run(A, `MIGRATE 127.0.0.1 ${B} bar 0 500 COPY`)).toBe('OK');
  cluster.network.links.cut(String(B), String(A));
  const [mover, other] = [cluster.connect(A), cluster.connect(A)];
  mover.post('SET bar 2 KEEPTTL', `MIGRATE 127.0.0.1 ${B} bar 0 500 REPLACE`);
  other.post('PING');
  cluster.wait(495);
  expect(other.heard()).toEqual([]);
  cluster.wait(10);
  expect(mover.heard()[1]).toBe('-IOERR error or timeout reading to target instance\r\n');
  expect(other.heard()).toEqual(['+PONG\r\n']);
  expect(cluster.run(A, 'GET bar')).toBe('2');
  expect(runAll(cluster, B, 'ASKING', 'GET bar', 'ASKING', 'TTL bar')).toEqual(['OK', '2', 'OK', 99]);
});

test.each([
  'FLUSHALL',
  'FLUSHALL ASYNC',
  'DEBUG RELOAD',
  'DEBUG RELOAD NOFLUSH MERGE',
  'RENAME {b}1 {b}2',
  'PEXPIRE {b}1 1',
])('the keys of a slot are still right after %s', (line) => {
  const cluster = new TestCluster().form(1, 0);
  cluster.run(A, 'MSET {b}1 x {b}2 y {b}3 z');
  expect(String(cluster.run(A, line))).toMatch(/^(OK|1)$/);
  cluster.wait(300);
  expect(cluster.run(A, 'CLUSTER GETKEYSINSLOT 3300 9').sort()).toEqual(cluster.run(A, 'KEYS *').sort());
  expect(cluster.run(A, 'CLUSTER COUNTKEYSINSLOT 3300')).toBe(cluster.run(A, 'DBSIZE'));
});
