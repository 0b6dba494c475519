// What real Redis 7.0.15 servers were seen to do, on links of under a millisecond.
import { describe, expect, it } from 'vitest';
import { Random } from '../machine/random';
import { expectNear, expectSpread } from '../testing-times';
import { Bed, MS, NO_DELAY, SECOND, resp } from './bed.test-helpers';

const M = '127.0.0.1:6379';
const R = '127.0.0.1:6380';
const SYNC = 'MASTER <-> REPLICA sync:';
const DIALLING = [
  'MASTER <-> REPLICA sync started',
  'Non blocking connect for SYNC fired the event.',
  'Master replied to PING, replication can continue...',
];
/** The lines that a child or the loader writes among those recorded. */
const ASIDE = /^(Fork CoW|Loading RDB|RDB age|RDB memory|Done loading|Discarding previously)/;
const main = (lines) => lines.filter((line) => !ASIDE.test(line));

function strangers(settings = {}, seed = 1) {
  const bed = new Bed({ seed });
  const [master, replica] = [bed.start(6379, settings), bed.start(6380)];
  master.logged();
  replica.logged();
  return { bed, master, replica };
}

function group(replicas, settings) {
  const bed = new Bed();
  const nodes = bed.group(replicas, settings);
  bed.wait(MS);
  bed.flights = [];
  for (const node of nodes) node.logged();
  return [bed, ...nodes];
}

/** Closes the link, and keeps the next connection from getting through. */
function sever(bed, master, replica) {
  master.run('CLIENT KILL TYPE replica');
  bed.until(() => !replica.linked);
  bed.network.links.cut(master.site, replica.site);
}

describe('R1: the handshake', () => {
  it('takes three round trips, and gives the master a new ID', () => {
    const { bed, master, replica } = strangers();
    master.run('SET a 1');
    const before = master.info();
    const own = replica.info().master_replid;
    expect(before.master_repl_offset).toBe(0);
    expect(replica.run('REPLICAOF 127.0.0.1 6379')).toBe('OK');
    const took = bed.until(() => master.replication.replicas.all.size > 0);
    // Connecting, PING and REPLCONF take 0.2 ms each, and PSYNC half that to arrive.
    expect(took).toBeGreaterThan(600);
    expect(took).toBeLessThan(800);
    expect(bed.sent(replica, master)).toBe(
      ['PING', 'REPLCONF listening-port 6380', 'REPLCONF capa eof capa psync2', `PSYNC ${own} 1`]
        .map(resp)
        .join(''),
    );
    expect(bed.sent(master, replica)).toBe('+PONG\r\n+OK\r\n+OK\r\n');
    expect(replica.logged()).toEqual([
      expect.stringMatching(/^Before turning into a replica, using my own master parameters to synthesize/),
      `Connecting to MASTER ${M}`,
      DIALLING[0],
      `REPLICAOF ${M} enabled (user request from '...')`,
      ...DIALLING.slice(1),
      'Trying a partial resynchronization (request <id>:1).',
    ]);
    expect(master.logged()).toEqual([
      `Replica ${R} asks for synchronization`,
      "Partial resynchronization not accepted: Replication ID mismatch (Replica asked for '<id>', my replication IDs are '<id>' and '<id>')",
      "Replication backlog created, my new replication IDs are '<id>' and '<id>'",
      'Delay next BGSAVE for diskless SYNC',
    ]);
    expect(master.info().master_replid).not.toBe(before.master_replid);
    expect(master.info('stats')).toMatchObject({ sync_full: 1, sync_partial_err: 1 });
    expect(replica.run('REPLICAOF 127.0.0.1 6379')).toBe('OK Already connected to specified master');
  });

  it('asks for everything if the server was started as a replica', () => {
    const bed = new Bed();
    const master = bed.start(6379);
    const replica = bed.start(6380, { replicaof: '127.0.0.1 6379' });
    replica.catchUp(master);
    expect(bed.sent(replica, master)).toContain(resp('PSYNC ? -1'));
    expect(replica.logged()).toContain('Partial resynchronization not possible (no cached master)');
    expect(master.logged()).toContain(`Full resync requested by replica ${R}`);
    expect(master.info('stats')).toMatchObject({ sync_full: 1, sync_partial_err: 0 });
  });
});

describe('R2: a diskless full sync', () => {
  it('waits, streams the snapshot between two marks, and goes on with SELECT', () => {
    const { bed, master, replica } = strangers();
    master.run('SET a 1');
    replica.run('REPLICAOF 127.0.0.1 6379');
    bed.wait(10 * MS);
    master.logged();
    replica.logged();
    bed.flights = [];
    bed.wait(3 * SECOND);
    expect(bed.sent(master, replica)).toBe('\n\n\n');
    expect(master.info().slave0).toBe('ip=127.0.0.1,port=6380,state=wait_bgsave,offset=0,lag=0');
    expect(replica.info()).toMatchObject({
      master_link_status: 'down',
      master_sync_in_progress: 0,
      master_link_down_since_seconds: -1,
    });
    expect(replica.run('ROLE')).toEqual(['slave', '127.0.0.1', 6379, 'handshake', -1]);

    replica.catchUp(master);
    const id = master.info().master_replid;
    const snapshot = bed.sent(master, replica);
    expect(snapshot).toMatch(
      new RegExp(`^\\n+\\+FULLRESYNC ${id} 0\\r\\n\\$EOF:(\\w{40})\\r\\nREDIS0010.*\\1$`, 's'),
    );
    expect(snapshot).toMatch(
      /redis-ver.*redis-bits.*ctime.*used-mem.*repl-stream-db.*repl-id.*repl-offset.*aof-base/s,
    );
    expect(bed.sent(replica, master)).toBe(resp('REPLCONF ACK 0'));
    expect(main(replica.logged())).toEqual([
      'Full resync from master: <id>:0',
      `${SYNC} receiving streamed RDB from master with EOF to disk`,
      `${SYNC} Flushing old data`,
      `${SYNC} Loading DB in memory`,
      `${SYNC} Finished with success`,
    ]);
    expect(main(master.logged())).toEqual([
      'Starting BGSAVE for SYNC with target: replicas sockets',
      'Background RDB transfer started by pid N',
      'Diskless rdb transfer, done reading from pipe, 1 replicas still up.',
      'Background RDB transfer terminated with success',
      `Streamed RDB transfer with replica ${R} succeeded (socket). Waiting for REPLCONF ACK from slave to enable streaming`,
      `Synchronization with replica ${R} succeeded`,
    ]);
    master.run('SET b 2');
    expect(bed.sent(master, replica)).toBe(resp('SELECT 0') + resp('SET b 2'));
    expect(master.info().master_repl_offset).toBe(50);
    expect(replica.run('MGET a b')).toEqual(['1', '2']);
  });

  it('takes about five seconds, by where in a second the request and the tick fall', () => {
    const times = Array.from({ length: 8 }, (_, seed) => {
      const bed = new Bed({ seed });
      const random = new Random(seed, 'phases');
      const [, replica] = [6379, 6380].map((port) => {
        bed.wait(random.below(SECOND));
        return bed.start(port);
      });
      bed.wait(random.below(SECOND));
      replica.run('REPLICAOF 127.0.0.1 6379');
      return bed.until(() => replica.linked) / SECOND;
    });
    expectSpread(times, [4.7, 5.33, 5.69]);
  });
});

it('R3: a disk-based full sync begins at once, and ends on the next tick', () => {
  const { bed, master, replica } = strangers({ 'repl-diskless-sync': 'no' });
  master.run('SET a 1');
  replica.run('SET own 1');
  replica.run('REPLICAOF 127.0.0.1 6379');
  bed.until(() => replica.replication.link.state === 'sync', 2 * MS);
  replica.logged();
  expect(bed.sent(master, replica)).toMatch(/\+OK\r\n\+FULLRESYNC \w{40} 0\r\n$/);
  expect(bed.until(() => replica.linked)).toBeLessThan(110 * MS);
  const [, size, file] = /^\n?\$(\d+)\r\n(REDIS0010.*)$/s.exec(bed.sent(master, replica));
  expect(file).toHaveLength(Number(size));
  expect(main(master.logged()).slice(3)).toEqual([
    'Starting BGSAVE for SYNC with target: disk',
    'Background saving started by pid N',
    'DB saved on disk',
    'Background saving terminated with success',
    `Synchronization with replica ${R} succeeded`,
  ]);
  expect(replica.logged()[0]).toBe(`${SYNC} receiving ${size} bytes from master to disk`);
  expect(bed.sent(replica, master)).not.toContain('ACK');
  expect(replica.run('KEYS *')).toEqual(['a']);
});

describe('R4: the steady state', () => {
  it('has an ACK each second, and a ping that counts every ten', () => {
    const [bed, master, replica] = group(1);
    master.run('SET b 2');
    bed.flights = [];
    bed.wait(21 * SECOND);
    const gaps = (site) => {
      const times = bed.flights.filter(({ from }) => from === site).map(({ sentAt }) => sentAt);
      return times.slice(1).map((time, at) => Number(((time - times[at]) / SECOND).toFixed(2)));
    };
    expect(new Set(gaps('6380'))).toEqual(new Set([1]));
    expect(gaps('6379')).toEqual([10]);
    expect(bed.sent(master, replica)).toBe('*1\r\n$4\r\nping\r\n'.repeat(2));
    expect([...new Set(bed.sent(replica, master).match(/\d\d(?=\r)/g))]).toEqual(['50', '64', '78']);
    expect(master.run('ROLE')).toEqual(['master', 78, [['127.0.0.1', '6380', '78']]]);
    expect(replica.run('ROLE')).toEqual(['slave', '127.0.0.1', 6379, 'connected', 78]);
    bed.wait(7 * SECOND);
    expect(replica.info().master_last_io_seconds_ago).toBeGreaterThanOrEqual(7);
    expect(master.info().slave0).toMatch(/state=online,offset=78,lag=[01]$/);
  });

  it('is reported in the recorded order', () => {
    const [, master, replica] = group(1);
    const common =
      'master_failover_state master_replid master_replid2 master_repl_offset second_repl_offset ' +
      'repl_backlog_active repl_backlog_size repl_backlog_first_byte_offset repl_backlog_histlen';
    expect(Object.keys(master.info()).join(' ')).toBe(`role connected_slaves slave0 ${common}`);
    expect(Object.keys(replica.info()).join(' ')).toBe(
      'role master_host master_port master_link_status master_last_io_seconds_ago master_sync_in_progress ' +
        `slave_read_repl_offset slave_repl_offset slave_priority slave_read_only replica_announced connected_slaves ${common}`,
    );
    for (const node of [master, replica])
      expect(node.info()).toMatchObject({
        master_replid2: '0'.repeat(40),
        second_repl_offset: -1,
        repl_backlog_active: 1,
        repl_backlog_first_byte_offset: 1,
      });
  });
});

describe('R5: a short break', () => {
  it('ends with the missing bytes alone', () => {
    const [bed, master, replica] = group(1);
    master.run('SET b 2');
    bed.wait(21 * SECOND);
    sever(bed, master, replica);
    master.run('SET c 3');
    expect(replica.run('MGET b c')).toEqual(['2', null]);
    expect(replica.info().master_last_io_seconds_ago).toBe(-1);
    replica.run('CONFIG SET replica-serve-stale-data no');
    for (const line of ['GET b', 'PING'])
      expect(replica.run(line)).toBe(
        "-MASTERDOWN Link with MASTER is down and replica-serve-stale-data is set to 'no'.",
      );
    bed.wait(2500 * MS);
    bed.flights = [];
    bed.heal();
    expect(bed.until(() => replica.replication.offset === 105)).toBeLessThan(SECOND);

    const id = master.info().master_replid;
    expect(bed.sent(replica, master)).toContain(resp(`PSYNC ${id} 79`));
    expect(bed.sent(master, replica)).toBe(`+PONG\r\n+OK\r\n+OK\r\n+CONTINUE ${id}\r\n${resp('SET c 3')}`);
    expect(master.logged()).toEqual([
      `Connection with replica ${R} lost.`,
      `Replica ${R} asks for synchronization`,
      `Partial resynchronization request from ${R} accepted. Sending 27 bytes of backlog starting from offset 79.`,
    ]);
    expect(replica.logged()).toEqual([
      'Connection with master lost.',
      'Caching the disconnected master state.',
      `Reconnecting to MASTER ${M}`,
      ...DIALLING,
      'Trying a partial resynchronization (request <id>:79).',
      'Successful partial resynchronization with master.',
      `${SYNC} Master accepted a Partial Resynchronization.`,
    ]);
    expect(replica.run('GET c')).toBe('3');
  });

  it('lasts a millisecond after CLIENT KILL', () => {
    const [bed, master, replica] = group(1);
    expect(master.run('CLIENT KILL TYPE replica')).toBe(1);
    const took = bed.until(() => !replica.linked) + bed.until(() => replica.linked);
    expect(Math.round(took / MS)).toBe(1);
  });

  it('tries a dead port at once, and then each second', () => {
    const [bed, master, replica] = group(1);
    master.host.kill();
    bed.wait(2 * SECOND);
    const attempt = [DIALLING[0], 'Error condition on socket for SYNC: Connection refused'];
    expect(replica.logged().slice(2)).toEqual(
      [`Reconnecting to MASTER ${M}`, `Connecting to MASTER ${M}`, `Connecting to MASTER ${M}`].flatMap(
        (line) => [line, ...attempt],
      ),
    );
    expect(replica.run('ROLE')).toEqual(['slave', '127.0.0.1', 6379, 'connect', -1]);
  });
});

it('R6: a break that outlasts the backlog ends with a full sync, under the same ID', () => {
  const [bed, master, replica] = group(1, { 'repl-backlog-size': '16384', 'repl-diskless-sync-delay': '5' });
  master.run('SET b 2');
  bed.until(() => replica.replication.offset === 78);
  master.run('SET c 3');
  bed.wait(MS);
  const id = master.info().master_replid;
  sever(bed, master, replica);
  for (let n = 0; n < 100; n++) master.run(`SET k${n} ${'x'.repeat(1000)}`);
  expect(master.info()).toMatchObject({ master_repl_offset: 103_195, repl_backlog_histlen: 21_435 });
  bed.heal();
  expect(bed.until(() => replica.linked)).toBeGreaterThan(4 * SECOND);
  expect(master.logged()).toContain(
    `Unable to partial resync with replica ${R} for lack of backlog (Replica request was: 106).`,
  );
  expect(bed.sent(master, replica)).toContain(`+FULLRESYNC ${id} 103195\r\n`);
  expect(master.info('stats')).toMatchObject({ sync_full: 2, sync_partial_err: 2, sync_partial_ok: 0 });
  expect(replica.run('DEBUG DIGEST')).toBe(master.run('DEBUG DIGEST'));
});

describe('R7: silence', () => {
  const settings = { ...NO_DELAY, 'repl-timeout': '5', 'repl-ping-replica-period': '1' };

  it('is noticed only after repl-timeout, on both sides', () => {
    const [bed, master, replica] = group(1, settings);
    bed.wait(2 * SECOND);
    bed.cut(master, replica);
    bed.until(() => !replica.linked && master.replication.replicas.all.size === 0);
    expect(master.logged()).toEqual([
      `Disconnecting timedout replica (streaming sync): ${R}`,
      `Connection with replica ${R} lost.`,
    ]);
    expect(replica.logged().slice(0, 2)).toEqual([
      'MASTER timeout: no data nor PING received...',
      'Connection with master lost.',
    ]);
    bed.heal();
    replica.catchUp(master);
    expect(master.info('stats')).toMatchObject({ sync_full: 1, sync_partial_ok: 1 });
  });

  // Seconds are compared whole, and only on a tick. These are 24 real runs each, with the other side stopped.
  it.each([
    ['master', 'repl.replicaLost', [4.26, 5.51, 6.41]],
    ['replica', 'repl.masterLost', [4.25, 5.29, 6.02]],
  ])('takes the %s as long to notice as a real one', (_, kind, real) => {
    const times = Array.from({ length: 24 }, (_, seed) => {
      const bed = new Bed({ seed });
      const random = new Random(seed, 'phases');
      const [master, replica] = [6379, 6380].map((port) => {
        bed.wait(random.below(SECOND));
        return bed.start(port, settings);
      });
      replica.follow(master);
      bed.wait(2 * SECOND + random.below(SECOND));
      bed.cut(master, replica);
      return bed.until(() => bed.announced(kind).length > 0) / SECOND;
    });
    expectSpread(times, real);
  });
});

describe('R8: a promotion', () => {
  function promoted() {
    const [bed, master, a, b] = group(2);
    master.run('SET a 1');
    master.run('SET c 3');
    const old = master.info().master_replid;
    master.host.kill();
    bed.wait(30 * SECOND);
    expect([a.info().role, b.info().role]).toEqual(['slave', 'slave']);
    a.logged();
    a.run('REPLICAOF NO ONE');
    return { bed, a, b, old };
  }

  it('lets the sibling go on under the old ID', () => {
    const { bed, a, b, old } = promoted();
    expect(a.logged()).toEqual([
      'Discarding previously cached master state.',
      'Setting secondary replication ID to <id>, valid up to offset: 78. New replication ID is <id>',
      "MASTER MODE enabled (user request from '...')",
    ]);
    const { master_replid: id, ...rest } = a.info();
    expect(rest).toMatchObject({ master_replid2: old, master_repl_offset: 77, second_repl_offset: 78 });
    a.run('SET b 2');
    b.run('REPLICAOF 127.0.0.1 6380');
    expect(bed.until(() => b.replication.offset === 127)).toBeLessThan(2 * MS);
    expect(bed.sent(b, a)).toContain(resp(`PSYNC ${old} 78`));
    expect(bed.sent(a, b)).toContain(`+CONTINUE ${id}\r\n${resp('SELECT 0')}${resp('SET b 2')}`);
    expect(b.logged()).toContain('Master replication ID changed to <id>');
    expect(b.info()).toMatchObject({ master_replid: id, master_replid2: old, second_repl_offset: 78 });
    expect(a.info('stats')).toMatchObject({ sync_full: 0, sync_partial_ok: 1 });
  });

  it('of both loses the writes of the one that gives way', () => {
    const { bed, a, b } = promoted();
    b.run('REPLICAOF NO ONE');
    b.run('SET lost 1');
    b.follow(a);
    expect(bed.announced('repl.full').at(-1).verdict).toBe('unknownId');
    expect(b.run('GET lost')).toBe(null);
  });
});

it('R9: a chain shares one ID and one offset', () => {
  const [bed, master, b] = group(1);
  const c = bed.start(6381, NO_DELAY);
  c.follow(b);
  master.run('SET a 1');
  b.run('CONFIG SET replica-read-only no');
  b.run('SET local 1');
  bed.wait(25 * SECOND);
  const { master_replid, master_repl_offset, connected_slaves } = master.info();
  expect(connected_slaves).toBe(1);
  expect(b.info()).toMatchObject({ role: 'slave', connected_slaves: 1, master_replid, master_repl_offset });
  expect(c.info()).toMatchObject({ master_replid, master_repl_offset });
  expect(c.run('KEYS *')).toEqual(['a']);
  expect(bed.sent(b, c).endsWith(bed.sent(master, b))).toBe(true);

  c.logged();
  master.run('CLIENT KILL TYPE replica');
  bed.wait(SECOND);
  master.host.kill();
  bed.wait(3 * SECOND);
  expect([c.logged(), c.info().master_link_status]).toEqual([[], 'up']);

  c.run('CLIENT KILL TYPE master');
  bed.wait(2 * MS);
  expect(c.logged().at(-1)).toBe(
    "Master is currently unable to PSYNC but should be in the future: -NOMASTERLINK Can't SYNC while not connected with my master",
  );
  b.run('REPLICAOF NO ONE');
  expect(bed.until(() => c.linked)).toBeLessThan(1002 * MS);
  expect(c.info().master_replid).toBe(b.info().master_replid);
  expect(b.info('stats')).toMatchObject({ sync_full: 1, sync_partial_ok: 1 });
});

it('R9: a replica that learns a new ID drops its own replicas, which go on from where they were', () => {
  const [bed, , a, b] = group(2);
  const c = bed.start(6382, NO_DELAY);
  c.follow(b);
  a.run('REPLICAOF NO ONE');
  b.run('REPLICAOF 127.0.0.1 6380');
  bed.wait(3 * MS);
  expect(c.info()).toMatchObject({ master_link_status: 'up', master_replid: a.info().master_replid });
  expect(b.info('stats')).toMatchObject({ sync_full: 1, sync_partial_ok: 1 });
});

it('R10: a master that restarts empty empties its replica', () => {
  const [bed, master, replica] = group(1);
  master.run('SET a 1');
  master.host.kill();
  bed.wait(1500 * MS);
  expect(replica.run('DBSIZE')).toBe(1);
  master.boot();
  expect(bed.until(() => replica.linked)).toBeLessThan(1100 * MS);
  expect(replica.run('DBSIZE')).toBe(0);
});

it('R11: a replica hides an expired key until its master deletes it', () => {
  const [bed, master, replica] = group(1);
  master.run('DEBUG SET-ACTIVE-EXPIRE 0');
  master.run('SET e 1 PX 200');
  bed.wait(600 * MS);
  const asked = ['GET e', 'TTL e', 'EXISTS e', 'KEYS *', 'SCAN 0', 'DBSIZE'].map((line) => replica.run(line));
  expect(asked).toEqual([null, -2, 0, [], ['0', []], 1]);
  expect(replica.info('keyspace').db0).toBe('keys=1,expires=1,avg_ttl=0');
  bed.flights = [];
  master.run('GET e');
  bed.wait(MS);
  expect(bed.sent(master, replica)).toBe(resp('DEL e'));
  expect(replica.run('DBSIZE')).toBe(0);
});

it('R12: what goes down the link is the effect of a command', async () => {
  const [bed, master, replica] = group(1, { 'repl-ping-replica-period': '1000' });
  await master.client.script('EVAL "return 1" 0');
  master.run('SET first 1');
  const two = ['MULTI', 'SET a 1', 'SET b 2', 'EXEC'];
  const cases = [
    ...['set a 1', 'INCR i', 'PUBLISH ch hi'].map((line) => [[line], line]),
    [['EXPIRE a 100'], 'PEXPIREAT a <ms>'],
    [['EXPIRE a 200 GT'], 'PEXPIREAT a <ms> GT'],
    [['EXPIRE a -1'], 'DEL a'],
    [['SET a v EX 100', 'SETEX a 100 v'], 'SET a v PXAT <ms>', 'SET a v PXAT <ms>'],
    [['SET a 2 GET', 'GETSET a 2'], 'SET a 2', 'SET a 2'],
    [['GETEX a EX 50', 'GETEX a PERSIST', 'GETDEL a'], 'PEXPIREAT a <ms>', 'PERSIST a', 'DEL a'],
    [['INCRBYFLOAT f 1.5', 'HINCRBYFLOAT h f 1.5'], 'SET f 1.5 KEEPTTL', 'HSET h f 1.5'],
    [['SADD s <n>', 'SPOP s'].map((line) => line.replace('<n>', '71')), 'SADD s <n>', 'SREM s <n>'],
    [['SADD s 71 72 73', 'SPOP s 2'], 'SADD s <n> <n> <n>', 'MULTI', 'SREM s <n>', 'SREM s <n>', 'EXEC'],
    [['SPOP s 10'], 'DEL s'],
    [
      ['RPUSH l a b', 'BLPOP l 0', 'BLMOVE l m LEFT RIGHT 0'],
      'RPUSH l a b',
      'LPOP l',
      'LMOVE l m LEFT RIGHT',
    ],
    [['ZADD z 1 a', 'BZPOPMIN z 0'], 'ZADD z 1 a', 'ZPOPMIN z'],
    [['XADD x * f v'], 'XADD x <ms>-0 f v'],
    [['MULTI', 'GET a', 'SET a 1', 'EXEC'], 'SET a 1'],
    [two, ...two],
    [[`EVAL "redis.call('SET','a',1)" 0`], 'SET a 1'],
    [[`EVAL "redis.call('SET','a',1) redis.call('SET','b',2)" 0`], ...two],
    [['GET a', 'SCRIPT LOAD return', 'MULTI', 'GET a', 'EXEC', 'SET a 2 NX', 'DEL none', 'HSETNX h f 1']],
    [['SELECT 3', 'SET a 1', 'FLUSHALL'], 'SELECT 3', 'SET a 1', 'FLUSHALL'],
  ];
  for (const [lines, ...effects] of cases) {
    bed.flights = [];
    for (const line of lines) master.run(line);
    const words = bed
      .sent(master, replica)
      .replace(/\$\d+\r\n/g, '')
      .replace(/\d{13}/g, '<ms>')
      .replace(/\b7\d\b/g, '<n>');
    const commands = words.split(/\*\d+\r\n/).slice(1);
    expect(commands.map((command) => command.trim().replaceAll('\r\n', ' '))).toEqual(effects);
  }
});

it('R13: a replica refuses writes, also from a script, and lets PUBLISH through', async () => {
  const [, , replica] = group(1);
  const refusal = "-READONLY You can't write against a read only replica.";
  expect(replica.run('SET a 1')).toBe(refusal);
  expect((await replica.client.script(`EVAL "redis.call('SET','a',1)" 0`)).replace(/\w{40}/, '<sha>')).toBe(
    `${refusal} script: <sha>, on @user_script:1.`,
  );
  expect(replica.run('PUBLISH ch hi')).toBe(0);
});

it('R14: min-replicas-to-write refuses writes some seconds after the replica stops', () => {
  for (let phase = 0; phase < 4; phase++) {
    const [bed, master, replica] = group(1, { 'min-replicas-to-write': '1', 'min-replicas-max-lag': '3' });
    bed.wait(2 * SECOND + phase * 250 * MS);
    const { station } = replica.host.server.machine;
    station.pause();
    const accepted = bed.until(() => master.replication.writeRefusal) / MS;
    expectNear(accepted, 2600, 4500);
    expect(master.run('SET a 1')).toBe('-NOREPLICAS Not enough good replicas to write.');
    expect(master.run('GET a')).toBe(null);
    expect(master.info()).toMatchObject({
      min_slaves_good_slaves: 0,
      slave0: expect.stringMatching(/online.*lag=[45]$/),
    });
    station.resume();
    // The replica acknowledges on waking, and the master counts again at its next tick.
    expectNear(bed.until(() => !master.replication.writeRefusal) / MS, 1000, 1100);
    expect(master.run('SET a 1')).toBe('OK');
  }
});

it.each(['WAIT 1 1000', 'WAIT 0 0'])('R15: WAIT asks for an ACK, which serves a later %s too', (again) => {
  const [bed, master, replica] = group(1);
  const timed = (line) => {
    const start = bed.clock.now;
    return [master.run(line), bed.clock.now - start];
  };
  master.run('SET w 1');
  bed.flights = [];
  const [count, micros] = timed('WAIT 1 1000');
  expect(count).toBe(1);
  // The client's own round trip takes 0.1 ms.
  expect((micros - 100) / MS).toBeCloseTo(0.2, 1);
  expect(bed.sent(master, replica)).toBe(resp('REPLCONF GETACK *'));
  expect(bed.sent(replica, master)).toBe(resp('REPLCONF ACK 50'));
  expect(timed(again)).toEqual([1, expect.closeTo(100, -2)]);
  expect(bed.sent(master, replica)).toBe('');
  expect(master.replication.offset).toBe(87);

  // Each command moves its client's mark to the end of the stream, which by now is past the GETACK.
  expect(master.run('WAIT 0 0')).toBe(0);

  const [reached, waited] = timed('WAIT 2 500');
  expect(reached).toBe(1);
  expect(waited).toBeGreaterThan(500 * MS);
  expect(waited).toBeLessThan(602 * MS);
  expect(replica.run('WAIT 1 0')).toMatch(
    /^-ERR WAIT cannot be used with replica instances\. Please also note/,
  );
});
