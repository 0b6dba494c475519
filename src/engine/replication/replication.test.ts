import { describe, expect, it } from 'vitest';
import { bytes, fromArray, toArray } from '../data/bytes';
import { frameReplication } from '../inspect/replication-frame';
import { buildOf, loadProfile } from '../machine/profile';
import { Bed, MS, NO_DELAY, SECOND, resp } from './bed.test-helpers';

const KB = 'x'.repeat(1000);
const verdicts = (bed) => bed.events.flatMap(({ vars }) => vars.verdict ?? []);
const digest = (node) => node.run('DEBUG DIGEST');
const station = (node) => node.host.server.machine.station;

function group(replicas, settings, options) {
  const bed = new Bed(options);
  const nodes = bed.group(replicas, settings);
  bed.wait(MS);
  bed.events = [];
  bed.flights = [];
  return [bed, ...nodes];
}

function fill(master, kilobytes) {
  for (let n = 0; n < kilobytes; n += 10) master.run(`SET k${n % 100} ${KB.repeat(10)}`);
}

describe('a full sync', () => {
  const slow = { ...NO_DELAY, 'rdb-key-save-delay': '10000', rdbcompression: 'no' };

  it.each(['yes', 'no'])('is followed by what was written meanwhile (diskless: %s)', (diskless) => {
    const bed = new Bed();
    const master = bed.start(6379, { ...slow, 'repl-diskless-sync': diskless });
    const replica = bed.start(6380);
    master.run('DEBUG POPULATE 100 key 1000');
    replica.run('SET old 1');
    replica.run('REPLICAOF 127.0.0.1 6379');
    bed.wait(500 * MS);
    master.run('SELECT 2');
    master.run('INCR during');
    expect(replica.run('GET old')).toBe('1');
    expect(frameReplication(master.host.server).replicas).toMatchObject([
      { state: 'waitingForSnapshot', buffered: 49 },
    ]);
    replica.catchUp(master);
    expect(digest(replica)).toBe(digest(master));
    expect(bed.announced('repl.loaded')).toMatchObject([{ keys: 100, dropped: 1, offset: 0 }]);
    expect([...replica.host.disk.files.keys()]).toEqual(['dump.rdb']);
    expect(master.host.disk.files.has('dump.rdb')).toBe(diskless === 'no');
  });

  it.each([
    ['no', 1, 'Waiting for end of BGSAVE for SYNC'],
    ['yes', 2, 'Current BGSAVE has socket target. Waiting for next BGSAVE for SYNC'],
  ])('with diskless %s takes %i forks for a latecomer', (diskless, forks, line) => {
    const bed = new Bed();
    const master = bed.start(6379, { ...slow, 'repl-diskless-sync': diskless });
    master.run('DEBUG POPULATE 100');
    const replicas = [6380, 6381].map((port) => {
      const replica = bed.start(port);
      master.run('INCR n');
      replica.run('REPLICAOF 127.0.0.1 6379');
      return replica;
    });
    for (const replica of replicas) replica.catchUp(master);
    expect(master.logged()).toContain(line);
    expect(master.info('stats').total_forks).toBe(forks);
    expect(replicas.map(digest)).toEqual([digest(master), digest(master)]);
  });

  it('starts early once repl-diskless-sync-max-replicas are waiting', () => {
    const bed = new Bed();
    const master = bed.start(6379, { 'repl-diskless-sync-max-replicas': '2' });
    const replicas = [6380, 6381].map((port) => bed.start(port, { replicaof: 'localhost 6379' }));
    expect(bed.until(() => replicas.every(({ linked }) => linked))).toBeLessThan(1200 * MS);
    expect(master.info('stats').total_forks).toBe(1);
  });

  it.each(['yes', 'no'])('takes as long as the bandwidth says (diskless: %s)', (diskless) => {
    const bed = new Bed();
    const master = bed.start(6379, { ...NO_DELAY, rdbcompression: 'no', 'repl-diskless-sync': diskless });
    const replica = bed.start(6380);
    master.run('DEBUG POPULATE 1000 key 1000');
    bed.network.links.setAll({ bytesPerSecond: 500_000 });
    replica.run('REPLICAOF 127.0.0.1 6379');
    bed.wait(SECOND);
    expect(replica.info()).toMatchObject({ master_sync_in_progress: 1 });
    expect(replica.info().master_sync_read_bytes / 500_000).toBeCloseTo(0.9, 0);
    expect(bed.until(() => replica.linked) / SECOND).toBeCloseTo(1.1, 0);
  });

  it('that stalls is given up on both sides, and leaves no file behind', () => {
    const bed = new Bed();
    const settings = { ...NO_DELAY, rdbcompression: 'no', 'repl-timeout': '3' };
    const [master, replica] = [bed.start(6379, settings), bed.start(6380, settings)];
    master.run('DEBUG POPULATE 1000 key 1000');
    replica.run('REPLICAOF 127.0.0.1 6379');
    bed.until(() => replica.replication.link.download?.received > 0);
    bed.cut(master, replica);
    bed.wait(6 * SECOND);
    expect(master.logged()).toEqual(
      expect.arrayContaining([
        'Disconnecting timedout replica (full sync): 127.0.0.1:6380',
        'Diskless rdb transfer, last replica dropped, killing fork child.',
      ]),
    );
    expect(replica.logged().join('\n')).toContain('Timeout receiving bulk data from MASTER');
    expect(replica.host.disk.files.size).toBe(0);
    bed.heal();
    replica.catchUp(master);
    expect(digest(replica)).toBe(digest(master));
  });

  it('leaves a replica its old data if the disk is full', () => {
    const bed = new Bed();
    const [, replica] = [bed.start(6379), bed.start(6380)];
    replica.run('SET old 1');
    replica.host.disk.capacity = 10;
    replica.run('REPLICAOF 127.0.0.1 6379');
    bed.wait(7 * SECOND);
    expect(replica.logged().join('\n')).toContain('No space left on device');
    expect([replica.linked, replica.run('GET old')]).toEqual([false, '1']);
  });

  it('starts a replica’s AOF afresh', () => {
    const bed = new Bed();
    const [master, replica] = [bed.start(6379, NO_DELAY), bed.start(6380, { appendonly: 'yes' })];
    master.run('SET before 1');
    replica.run('SET old 1');
    replica.follow(master);
    master.run('SET after 1');
    bed.wait(SECOND);
    replica.host.kill();
    replica.boot();
    expect(replica.run('KEYS *').sort()).toEqual(['after', 'before']);
  });

  it('serves SYNC with a bare snapshot, and expects no ACK', () => {
    const bed = new Bed();
    const master = bed.start(6379, { 'repl-timeout': '1', 'repl-ping-replica-period': '100' });
    const listener = master.connect();
    let heard = '';
    listener.socket.onData = (data) => (heard += data);
    listener.post('SYNC');
    bed.wait(5 * SECOND);
    master.run('set a 1');
    expect(heard).toMatch(/^\n?\$\d+\r\nREDIS0010/);
    expect(heard.endsWith(resp('SELECT 0') + resp('set a 1'))).toBe(true);
    listener.post('PING');
    bed.wait(MS);
    expect([listener.closed, heard.includes('PONG')]).toEqual([true, false]);
  });
});

describe('a resync', () => {
  it('is full for a replica that has more of the old history than the new master', () => {
    const [bed, master, behind, ahead] = group(2);
    bed.cut(master, behind);
    master.run('SET a 1');
    behind.run('REPLICAOF NO ONE');
    ahead.follow(behind);
    expect([verdicts(bed), ahead.run('GET a')]).toEqual([['diverged'], null]);
  });

  it('is partial for an old master that took no write of its own', () => {
    const [bed, master, replica] = group(1);
    master.run('SET a 1');
    replica.run('REPLICAOF NO ONE');
    replica.run('SET b 1');
    master.follow(replica);
    expect([verdicts(bed), master.run('GET b')]).toEqual([['continuePrevious'], '1']);
  });

  it('goes on in the database that was selected, and repeats a transaction that was cut short', () => {
    const [bed, master, replica] = group(1);
    master.run('SELECT 5');
    master.run('SET a 1');
    bed.wait(MS);
    const { socket } = [...master.replication.replicas.all][0].client;
    const send = socket.send.bind(socket);
    socket.send = (data, at) => send(data.slice(0, -20), at);
    const before = replica.replication.offset;
    for (const line of ['MULTI', 'INCR a', 'INCR a', 'EXEC']) master.run(line);
    bed.wait(MS);
    expect(replica.info()).toMatchObject({ slave_repl_offset: before, slave_read_repl_offset: before + 51 });
    master.run('CLIENT KILL TYPE replica');
    replica.catchUp(master);
    replica.run('SELECT 5');
    expect([verdicts(bed), replica.run('GET a')]).toEqual([['continue'], '3']);
  });

  it('is partial after a replica restarts from its snapshot', () => {
    const [bed, master, replica] = group(1);
    master.run('SELECT 3');
    master.run('SET a 1');
    replica.run('SHUTDOWN SAVE');
    master.run('SET b 1');
    replica.host.settings.push(['replicaof', '127.0.0.1 6379']);
    replica.boot();
    replica.catchUp(master);
    expect([verdicts(bed), digest(replica)]).toEqual([['continue'], digest(master)]);
  });

  it('is partial after the master restarts, and deletes the keys that expired meanwhile', () => {
    const [bed, master, replica] = group(1);
    master.run('SET a 1');
    master.run('SET e 1 EX 1');
    master.run('SHUTDOWN SAVE');
    bed.wait(2 * SECOND);
    master.boot();
    replica.catchUp(master);
    expect([verdicts(bed), replica.run('DBSIZE')]).toEqual([['continuePrevious'], 1]);
  });

  it('is full once the backlog has been freed, or the ID changed', () => {
    const [bed, master, replica] = group(1, { 'repl-backlog-ttl': '2' });
    master.run('DEBUG CHANGE-REPL-ID');
    replica.run('CLIENT KILL TYPE master');
    replica.catchUp(master);
    station(replica).pause();
    master.run('CLIENT KILL TYPE slave');
    bed.wait(4 * SECOND);
    expect(master.info().repl_backlog_active).toBe(0);
    expect(master.info('memory').mem_total_replication_buffers).toBe(0);
    station(replica).resume();
    replica.catchUp(master);
    expect(verdicts(bed)).toEqual(['unknownId', 'unknownId']);
  });
});

describe('the buffers', () => {
  const stalled = async (version, settings = {}) => {
    const profile = await loadProfile(buildOf(version));
    const [bed, master, ...replicas] = group(2, { 'repl-backlog-size': '100kb', ...settings }, { profile });
    for (const replica of replicas) station(replica).pause();
    fill(master, 1260);
    return [bed, master, ...replicas];
  };

  it('are shared from Redis 7 on, and keep the backlog long while a replica needs it', async () => {
    const [bed, master, ...replicas] = await stalled('7.0');
    const memory = master.info('memory');
    // The kernels hold a quarter of a megabyte.
    expect(memory.mem_total_replication_buffers / 1e6).toBeCloseTo(1, 1);
    expect(memory.mem_not_counted_for_evict / 1e6).toBeCloseTo(0.9, 1);
    expect(master.info().repl_backlog_histlen).toBeGreaterThan(1e6);
    for (const replica of replicas) station(replica).resume();
    for (const replica of replicas) replica.catchUp(master);
    expect(master.info().repl_backlog_histlen).toBeLessThan(102_400 + 20_440);
    expect([verdicts(bed), digest(replicas[1])]).toEqual([[], digest(master)]);
  });

  it('give up a block as soon as the rest exceed the size', () => {
    const [, master] = group(1, { 'repl-backlog-size': '16384' });
    fill(master, 40);
    expect(master.info()).toMatchObject({ repl_backlog_first_byte_offset: 20_441 });
  });

  it('are a ring and a copy for each replica in 6.2', async () => {
    const [bed, master, ...replicas] = await stalled('6.2');
    expect(master.info().repl_backlog_histlen).toBe(102_400);
    // The cron measures them, with their own 20 KB each.
    bed.wait(200 * MS);
    expect(master.info('memory').mem_clients_slaves / 1e6).toBeCloseTo(2.04, 1);
    for (const replica of replicas) station(replica).resume();
    for (const replica of replicas) replica.catchUp(master);
    master.run('MULTI');
    master.run('CLIENT KILL TYPE replica');
    fill(master, 90);
    master.run('EXEC');
    replicas[0].catchUp(master);
    expect([verdicts(bed), digest(replicas[0])]).toEqual([['continue', 'continue'], digest(master)]);
    master.run('CONFIG SET repl-backlog-size 1mb');
    expect(master.info().repl_backlog_histlen).toBe(0);
  });

  it.each(['7.0', '6.2'])('cost a replica its connection past the hard limit, in %s', async (version) => {
    const [bed, master, replica] = await stalled(version, {
      'client-output-buffer-limit': 'replica 500kb 0 0',
    });
    expect(bed.announced('repl.replicaLost').map(({ why }) => why)).toEqual(['buffer', 'buffer']);
    const { held, enough, ...overrun } = bed.announced('repl.replicaLost')[0].overrun;
    expect(overrun).toMatchObject({ limit: 'hard', type: 'replica', allowed: 512_000 });
    expect([held >= 512_000, held < 512_000 + 21_000, enough]).toEqual([true, true, held + 1]);
    station(replica).resume();
    replica.catchUp(master);
    expect([verdicts(bed), digest(replica)]).toEqual([['tooOld'], digest(master)]);
  });

  it('may stay past the soft limit only for its seconds', async () => {
    const [bed, master] = await stalled('7.0', { 'client-output-buffer-limit': 'replica 0 500kb 3' });
    expect(bed.until(() => master.replication.replicas.all.size === 0) / SECOND).toBeCloseTo(3.5, 0);
  });
});

describe('a replica', () => {
  it('applies a write to a key that has expired by its own clock', () => {
    const [bed, master, replica] = group(1);
    bed.network.links.setAll({ delay: 500 * MS });
    for (const line of ['SET n 5 PX 100', 'INCR n', 'PEXPIRE n 200', 'PERSIST n']) master.run(line);
    replica.catchUp(master);
    expect(replica.run('GET n')).toBe('6');
  });

  it('ignores maxmemory, and drops what its master evicts', () => {
    const [bed, master, replica] = group(1, { 'maxmemory-policy': 'allkeys-lru' });
    replica.run('CONFIG SET maxmemory 1');
    fill(master, 100);
    master.run(`CONFIG SET maxmemory ${master.info('memory').used_memory - 50_000}`);
    bed.wait(MS);
    expect(master.info('stats').evicted_keys).toBe(5);
    expect([replica.info('stats').evicted_keys, digest(replica)]).toEqual([0, digest(master)]);
  });

  it('keeps its master’s writes waiting while it runs a long script', async () => {
    const [bed, master, replica] = group(1, { 'busy-reply-threshold': '1' });
    await replica.client.script('EVAL "return 1" 0');
    replica.client.post('EVAL_RO "while true do end" 0');
    bed.wait(5 * MS);
    master.run('SET a 1');
    bed.wait(5 * MS);
    expect(replica.replication.offset).toBe(0);
    expect(replica.connect().run('SCRIPT KILL')).toBe('OK');
    replica.catchUp(master);
    expect(replica.connect().run('GET a')).toBe('1');
  });

  it('takes from its master what is too large for its clients', () => {
    const [, master, replica] = group(1);
    replica.run('CONFIG SET proto-max-bulk-len 1mb client-query-buffer-limit 1mb');
    master.run(`SET big ${KB.repeat(1500)}`);
    replica.catchUp(master);
    expect([replica.run('STRLEN big'), replica.info('stats').total_error_replies]).toEqual([1_500_000, 0]);
  });

  it.each([
    ['7.0', 'no', 'Guru Meditation: Replica was unable to write command to disk.', undefined],
    ['7.0', 'yes', 'Replica is applying a command even though it is unable to write to disk.', '2'],
    ['6.2', null, expect.any(String), '2'],
  ])(
    'with a full disk, in %s with replica-ignore-disk-write-errors %s',
    async (version, ignores, line, value) => {
      const [bed, master, replica] = group(1, {}, { profile: await loadProfile(buildOf(version)) });
      if (ignores) replica.run(`CONFIG SET replica-ignore-disk-write-errors ${ignores}`);
      replica.run('CONFIG SET appendonly yes');
      bed.wait(SECOND);
      replica.host.disk.capacity = 0;
      for (let n = 0; n < 2; n++) {
        master.run('INCR n');
        bed.wait(10 * MS);
      }
      expect([replica.logged().at(-1), replica.run('GET n')]).toEqual([line, value]);
    },
  );

  it.each([
    ['7.0', true],
    ['6.2', false],
  ])('of %s that is given a new master keeps its own replicas: %s', async (version, keeps) => {
    const [bed, master, replica] = group(1, {}, { profile: await loadProfile(buildOf(version)) });
    master.run('REPLICAOF 127.0.0.1 1');
    bed.wait(2 * SECOND);
    expect(replica.linked).toBe(keeps);
  });

  it('that is writable expires its own keys, and not its master’s', () => {
    const [bed, master, replica] = group(1, { 'replica-read-only': 'no' });
    master.run('SET theirs 1 PX 100');
    station(master).pause();
    replica.run('SET own 1 PX 100');
    expect(replica.info('stats').slave_expires_tracked_keys).toBe(1);
    bed.wait(SECOND);
    expect([replica.run('DBSIZE'), replica.info('stats').slave_expires_tracked_keys]).toEqual([1, 0]);
    expect(replica.run('INCR theirs')).toBe(1);
  });

  it('needs masterauth for a master with a password', () => {
    const bed = new Bed();
    const master = bed.start(6379, { ...NO_DELAY, requirepass: 'secret' });
    const replica = bed.start(6380, { replicaof: '127.0.0.1 6379' });
    bed.wait(SECOND);
    expect(replica.logged()).toContain(
      'MASTER aborted replication with an error: NOAUTH Authentication required.',
    );
    expect(master.host.server.stats.count.connections).toBeLessThan(5);
    replica.run('CONFIG SET masterauth wrong');
    bed.wait(SECOND);
    expect(replica.logged().join('\n')).toContain('Unable to AUTH to MASTER: -WRONGPASS');
    replica.run('CONFIG SET masterauth secret');
    replica.catchUp(master);
  });

  it('logs in as masteruser, and applies what its own default user may not do', () => {
    const bed = new Bed();
    const master = bed.start(6379, { ...NO_DELAY, user: 'copier on >pw +ping +replconf' });
    const login = { masteruser: 'copier', masterauth: 'pw', user: 'default on nopass ~* +@all -set' };
    const replica = bed.start(6380, { replicaof: '127.0.0.1 6379', ...login });
    bed.wait(SECOND);
    expect(replica.logged().join('\n')).toContain("NOPERM this user has no permissions to run the 'psync'");
    master.run('ACL SETUSER copier +psync');
    replica.catchUp(master);
    master.run('SET k 1');
    replica.catchUp(master);
    expect(replica.run('EXISTS k')).toBe(1);
    expect(replica.run('CLIENT LIST TYPE master')).toContain(' user=(superuser) ');
  });

  it('keeps its master in redis.conf', () => {
    const [, master, replica] = group(1);
    const { disk } = replica.host;
    disk.put('redis.conf', toArray(bytes('replicaof 127.0.0.1 1\n')));
    replica.host.kill();
    replica.boot();
    replica.follow(master);
    replica.run('CONFIG REWRITE');
    expect(fromArray(disk.files.get('redis.conf').data)).toMatch(/^replicaof 127.0.0.1 6379$/m);
    replica.run('REPLICAOF NO ONE');
    replica.run('CONFIG REWRITE');
    expect(fromArray(disk.files.get('redis.conf').data)).not.toContain('replicaof');
  });

  it('cannot reach a host outside the world, nor follow itself', () => {
    const [bed, , replica] = group(1);
    replica.run('REPLICAOF elsewhere.invalid 6379');
    bed.wait(2 * SECOND);
    expect(replica.logged().at(-1)).toBe('Error condition on socket for SYNC: No route to host');
    replica.run('REPLICAOF 127.0.0.1 6380');
    bed.wait(2 * SECOND);
    expect(replica.logged().at(-1)).toContain('NOMASTERLINK');
  });

  it('passes messages to its own subscribers, and sends blocked clients away when it becomes one', () => {
    const [bed, master, replica] = group(1);
    const [subscriber, blocked] = [replica.connect(), master.connect()];
    subscriber.run('SUBSCRIBE ch');
    expect(master.run('PUBLISH ch hi')).toBe(0);
    expect(subscriber.reply()).toEqual(['message', 'ch', 'hi']);
    blocked.post('BLPOP q 0');
    bed.wait(MS);
    master.run('REPLICAOF 127.0.0.1 1');
    expect([blocked.reply(), blocked.reply()]).toEqual([
      expect.stringMatching(/^-UNBLOCKED force unblock/),
      undefined,
    ]);
  });

  it('of a 6.2 master is told relative times', async () => {
    const [bed, master, replica] = group(1, {}, { profile: await loadProfile(buildOf('6.2')) });
    for (const line of [
      'setex a 9 v',
      'set a ex exat 1900000000',
      'expire a 5',
      'getex a ex 3',
      'set a v ex 2',
    ])
      master.run(line);
    const sent = [
      'SELECT 0',
      'SET a v PX 9000',
      'SET a ex PXAT 1900000000000',
      'expire a 5',
      'PEXPIRE a 3000',
      'SET a v PX 2000',
    ];
    expect(bed.sent(master, replica)).toBe(sent.map(resp).join(''));
  });
});

describe('the stream', () => {
  const SCRIPT = `EVAL "redis.call('del','none')" 0`;
  it.each([
    ['6.2', 'SELECT 1; MULTI; set a 1; set b 1; exec; MULTI; incr a; exec; MULTI; EXEC'],
    ['7.0', 'SELECT 0; flushdb; SELECT 1; MULTI; set a 1; set b 1; EXEC; incr a'],
    ['7.2', 'SELECT 0; flushdb; MULTI; SELECT 1; set a 1; set b 1; EXEC; incr a'],
  ])('of %s has its own places for MULTI', async (version, sent) => {
    const [bed, master, replica] = group(1, {}, { profile: await loadProfile(buildOf(version)) });
    for (const line of 'flushdb; select 1; multi; set a 1; set b 1; exec; multi; incr a; exec'.split('; '))
      master.run(line);
    await master.client.script(SCRIPT);
    expect(bed.sent(master, replica)).toBe(sent.split('; ').map(resp).join(''));
  });

  it('of 7.2 counts logged commands before there is a replica', async () => {
    const master = new Bed({ profile: await loadProfile(buildOf('7.2')) }).start(6379, { appendonly: 'yes' });
    for (const line of ['SET a 1', 'GET a', 'SET b 1']) master.run(line);
    expect(master.info().master_repl_offset).toBe(2);
  });
});

describe('FAILOVER', () => {
  it('swaps the roles without a full sync, and refuses the write that waited', () => {
    const [bed, master, replica, other] = group(2);
    master.run('SET a 1');
    master.run('FAILOVER TO 127.0.0.1 6380');
    expect(master.info().master_failover_state).toBe('waiting-for-sync');
    master.run('CLIENT UNPAUSE');
    expect(master.run('SET b 1')).toMatch(/^-READONLY/);
    replica.run('SET c 1');
    master.catchUp(replica);
    other.catchUp(master);
    expect(verdicts(bed)).toEqual(['continuePrevious', 'continuePrevious']);
    expect(other.run('KEYS *').sort()).toEqual(['a', 'c']);
    expect(master.info().master_failover_state).toBe('no-failover');
  });

  it.each([
    ['TIMEOUT 500', 'aborted', 'master'],
    ['TO 127.0.0.1 6380 TIMEOUT 500 FORCE', 'done', 'slave'],
  ])('%s with a replica that lags is %s', (options, stage, role) => {
    const [bed, master, replica] = group(1);
    bed.cut(master, replica);
    master.run('SET a 1');
    master.run(`FAILOVER ${options}`);
    bed.wait(SECOND);
    replica.run('CLIENT KILL TYPE master');
    bed.heal();
    bed.wait(3 * SECOND);
    expect([bed.announced('repl.handOver').at(-1).stage, master.info().role]).toEqual([stage, role]);
    expect(master.run('GET a')).toBe(stage === 'done' ? null : '1');
    expect(digest(replica)).toBe(digest(master));
  });

  it('can be aborted after the master has stepped down', () => {
    const [bed, master, replica] = group(1);
    station(replica).pause();
    master.run('FAILOVER');
    bed.wait(SECOND);
    expect(master.info()).toMatchObject({ role: 'slave', master_failover_state: 'failover-in-progress' });
    expect([master.run('FAILOVER ABORT'), master.run('SET a 1')]).toEqual(['OK', 'OK']);
  });
});

describe('SHUTDOWN', () => {
  function waiting() {
    const [bed, master, replica] = group(1);
    station(replica).pause();
    master.run('SET a 1');
    const asker = master.connect();
    asker.post('SHUTDOWN');
    bed.wait(2 * SECOND);
    expect(master.logged().at(-1)).toBe('Waiting for replicas before shutting down.');
    return { bed, master, replica, asker };
  }

  it('waits until the replica has caught up', () => {
    const { bed, master, replica } = waiting();
    station(replica).resume();
    expect(bed.until(() => !master.host.server)).toBeLessThan(1200 * MS);
    expect(master.logged()[0]).toBe('1 of 1 replicas are in sync when shutting down.');
  });

  it('waits no longer than shutdown-timeout', () => {
    const { bed, master } = waiting();
    expect(bed.until(() => !master.host.server) / SECOND).toBeCloseTo(8, 0);
    expect(master.logged()[0]).toMatch(/^Lagging replica 127.0.0.1:6380 reported offset \d+ behind master/);
  });

  it('can be aborted', () => {
    const { master, asker } = waiting();
    expect([master.run('SHUTDOWN ABORT'), master.run('SET b 1')]).toEqual(['OK', 'OK']);
    expect(asker.reply()).toBe('-ERR Errors trying to SHUTDOWN. Check logs.');
  });
});
