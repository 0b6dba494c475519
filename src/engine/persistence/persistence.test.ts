import { describe, expect, test } from 'vitest';
import { bytes, fromArray, toArray } from '../data/bytes';
import { frameFiles, frameRewrite } from '../inspect/files-frame';
import { frameFork } from '../inspect/fork-frame';
import { frameCrash, frameWrites } from '../inspect/writes-frame';
import { TestClient, TestHost } from '../testing';
import { readAof } from './formats';

const SECOND = 1e6;
const AOF = { appendonly: 'yes' };

function boot(settings = {}) {
  const host = new TestHost({ settings });
  const client = host.boot();
  const run = (line) => client.run(line).raw.trim();
  return {
    host,
    client,
    run,
    info: (name) => new RegExp(`\n${name}:(.*)\r`).exec(client.run('INFO').raw)[1],
  };
}

const logOf = (host) => host.log.lines.map(({ text }) => text).join('\n');
const paths = (host) => frameFiles(host.disk).files.map(({ path }) => path);
const logged = (host) =>
  Array.from(readAof(host.server.persistence.aof.file.data), (entry) => entry.args?.join(' ') ?? '#TS');

describe('snapshots', () => {
  test('a child saves the data of the instant of the fork, while the parent copies the pages it writes', () => {
    const { host, client, run, info } = boot({ 'rdb-key-save-delay': '100' });
    run('DEBUG POPULATE 2000');
    run('SET n 100000');
    const digest = run('DEBUG DIGEST');
    client.wait(SECOND);
    expect(run('BGSAVE')).toBe('+Background saving started');
    run('GET key:7');
    expect(frameFork(host.server).copied).toBe(0);
    run('INCR n');
    run('INCR n');
    expect(frameFork(host.server).copied).toBe(1);
    for (let i = 0; i < 2000; i += 50) run(`SET key:${i} changed`);
    client.wait(SECOND / 10);
    const { cells, own, copied, pages, keysWritten, state } = frameFork(host.server);
    expect(
      [own, ...cells].reduce((sum, cell) => [sum[0] + cell.pages, sum[1] + cell.copied], [0, 0]),
    ).toEqual([pages, copied]);
    expect([state, copied > 10, keysWritten > 0 && keysWritten < 2001]).toEqual(['writing', true, true]);
    expect(paths(host)).toEqual(['temp-1001.rdb']);
    expect(run('SAVE')).toBe('-ERR Background save already in progress');
    client.wait(SECOND);
    expect(paths(host)).toEqual(['dump.rdb']);
    expect([info('rdb_changes_since_last_save'), info('rdb_last_cow_size')]).toEqual([
      '42',
      `${copied * 4096}`,
    ]);
    host.cutPower();
    expect(host.boot().run('DEBUG DIGEST').raw.trim()).toBe(digest);
    expect(frameCrash(host).ending.lost).toBe(42);
  });

  test('the pause of a fork grows with memory', () => {
    const pause = (keys) => {
      const { run, info } = boot();
      run(`DEBUG POPULATE ${keys} key 5000`);
      run('BGSAVE');
      return Number(info('latest_fork_usec'));
    };
    expect(pause(2000)).toBeGreaterThan(pause(1) + 100);
  });

  test('a rule fires once more than its seconds have passed', () => {
    const { host, client, run } = boot({ save: '2 3' });
    run('SADD s a b c');
    client.wait(2.9 * SECOND);
    expect(paths(host)).toEqual([]);
    client.wait(0.4 * SECOND);
    expect(run('LASTSAVE')).toBe(`:${Date.UTC(2030, 0) / 1000 + 3}`);
    expect(logOf(host)).toContain('1000:M 01 Jan 2030 00:00:03.000 * 3 changes in 2 seconds. Saving...');
  });

  test('a failed save stops writes until one succeeds, and stops a shutdown', () => {
    const { host, client, run } = boot();
    run('SET a 1');
    host.disk.capacity = 10;
    run('BGSAVE');
    client.wait(SECOND);
    expect([run('SET a 2'), run('PING')]).toEqual(
      Array(2).fill(expect.stringMatching(/^-MISCONF Redis is configured to save/)),
    );
    expect([run('GET a'), run('SAVE'), run('SHUTDOWN')]).toEqual([
      '$1\r\n1',
      '-ERR',
      '-ERR Errors trying to SHUTDOWN. Check logs.',
    ]);
    host.disk.capacity = 1000;
    expect([run('SAVE'), run('SET a 2')]).toEqual(['+OK', '+OK']);
  });

  test.each([
    ['SHUTDOWN', ':2'],
    ['SHUTDOWN NOSAVE', ':1'],
    ['FLUSHALL', ':0'],
  ])('after %s a restart has %s keys', (line, size) => {
    const { host, client } = boot();
    client.post('SET a 1', 'SAVE', 'SET b 2', line);
    client.wait(SECOND);
    expect(client.closed).toBe(line !== 'FLUSHALL');
    host.kill();
    expect(host.boot().run('DBSIZE').raw.trim()).toBe(size);
  });

  test('a reload can merge the file into the data', () => {
    const { host, run } = boot();
    for (const line of ['MSET a 1 b 1', 'SAVE', 'SET a 2', 'DEL b', 'SET c 3 EX 100']) run(line);
    expect(run('DEBUG RELOAD NOSAVE NOFLUSH MERGE')).toBe('+OK');
    expect([run('MGET a b c').match(/^\d/gm), run('TTL c')]).toEqual([['1', '1', '3'], ':100']);
    expect(() => run('DEBUG RELOAD NOSAVE NOFLUSH')).toThrow('No reply came');
    expect(logOf(host)).toContain('RDB has duplicated key');
  });

  test('a scheduled save waits for a rewrite', () => {
    const { host, client, run } = boot();
    run('BGREWRITEAOF');
    expect(run('BGSAVE')).toMatch(/^-ERR Another child/);
    expect(run('BGSAVE SCHEDULE')).toBe('+Background saving scheduled');
    client.wait(SECOND);
    expect(paths(host)).toContain('dump.rdb');
  });
});

describe('the log', () => {
  test('holds expiry and eviction as deletions, and nothing expires while it is replayed', () => {
    const { host, client } = boot(AOF);
    client.post('SET gone 1 PX 5', 'SET saved 1 PX 50', 'INCR saved', 'PERSIST saved');
    client.wait(SECOND);
    expect(logged(host).slice(-2)).toEqual(['PERSIST saved', 'DEL gone']);
    host.kill();
    expect(host.boot().run('GET saved').raw).toBe('$1\r\n2\r\n');
    new TestClient(host.server).post('CONFIG SET maxmemory-policy allkeys-random maxmemory 1', 'PING');
    expect(logged(host).at(-1)).toBe('DEL saved');
  });

  test('follows a write from the page cache to the disk', () => {
    const { host, client, run } = boot({ ...AOF, appendfsync: 'no', 'aof-timestamp-enabled': 'yes' });
    run('SET a 1');
    expect(logged(host)).toEqual(['#TS', 'SELECT 0', 'SET a 1']);
    client.wait(29 * SECOND);
    expect(frameWrites(host.server)).toMatchObject({
      atRisk: { kill: 0, power: 1 },
      recent: [{ command: 'SET a 1', place: 'cache' }],
    });
    client.wait(7 * SECOND);
    expect(frameWrites(host.server)).toMatchObject({
      atRisk: { kill: 0, power: 0 },
      recent: [{ place: 'disk' }],
    });
  });

  test('a slow fsync postpones the write for two seconds', () => {
    const { host, client, run, info } = boot(AOF);
    host.disk.speed = { ...host.disk.speed, syncMicros: 10 * SECOND };
    client.wait(SECOND);
    run('SET a 1');
    run('SET b 2');
    expect(frameWrites(host.server)).toMatchObject({ postponed: true, atRisk: { kill: 1, power: 2 } });
    client.wait(2.1 * SECOND);
    expect([info('aof_delayed_fsync'), info('aof_buffer_length')]).toEqual(['1', '0']);
  });

  test('a full disk stops writes, or under always stops the server', () => {
    const { host, client, run } = boot(AOF);
    host.disk.capacity = host.disk.used;
    expect([run('SET a 1'), run('SET b 2')]).toEqual([
      '+OK',
      '-MISCONF Errors writing to the AOF file: No space left on device',
    ]);
    host.disk.capacity += 60;
    client.wait(SECOND);
    run('CONFIG SET appendfsync always');
    expect(logged(host)).toEqual(['SELECT 0', 'SET a 1']);
    expect(() => run('SET b 2')).toThrow('No reply came');
    expect(host.ending).toMatchObject({ how: 'error', acknowledged: 1 });
  });

  test('is rewritten when it has grown', () => {
    const { host, client, run } = boot({
      ...AOF,
      'auto-aof-rewrite-min-size': '1kb',
      'aof-use-rdb-preamble': 'no',
    });
    for (let i = 0; i < 60; i++) run('INCR n');
    client.wait(SECOND);
    run('INCR n');
    expect(frameRewrite(host.server)).toMatchObject({
      state: 'installed',
      old: [{ size: 0 }, { lines: ['SELECT 0', ...Array(11).fill('INCR n')], more: true }],
      base: { lines: ['SELECT 0', 'SET n 60'], more: false },
      increment: { lines: ['SELECT 0', 'INCR n'] },
    });
    expect(paths(host)).toEqual(
      ['2.base.aof', '2.incr.aof', 'manifest'].map((end) => `appendonlydir/appendonly.aof.${end}`),
    );
  });

  test('no-appendfsync-on-rewrite leaves even always at risk', () => {
    const { host, run } = boot({ ...AOF, appendfsync: 'always', 'no-appendfsync-on-rewrite': 'yes' });
    run('BGSAVE');
    run('SET a 1');
    expect(frameWrites(host.server).atRisk.power).toBe(1);
  });
});

describe('a start', () => {
  test('answers LOADING, and has a hash key of its own', () => {
    const { host, run } = boot();
    run('DEBUG POPULATE 100');
    run('SAVE');
    const hash = host.server.machine.hash(bytes('key'));
    host.kill();
    host.disk.speed = { ...host.disk.speed, bytesPerSecond: 1000 };
    const client = new TestClient(host.start());
    expect(client.run('GET key:1').raw).toBe('-LOADING Redis is loading the dataset in memory\r\n');
    expect(client.run('INFO persistence').raw).toContain('loading:1');
    client.wait(3 * SECOND);
    expect(client.run('DBSIZE').raw).toBe(':100\r\n');
    expect(host.server.machine.hash(bytes('key'))).not.toBe(hash);
  });

  test.each([
    [false, ':0\r\n'],
    [true, ':1\r\n'],
  ])('counts expired keys, and keeps them: %s', (keepExpired, size) => {
    const { host, client, run } = boot();
    run('SET a 1 EX 1');
    run('SAVE');
    host.kill();
    client.wait(2 * SECOND);
    expect(host.boot({ keepExpired }).run('EXISTS a').raw).toBe(size);
    expect(host.recovery.expired).toBe(1);
  });

  test('ignores a snapshot when appendonly is on', () => {
    const { host, run } = boot();
    run('SET a 1');
    run('SAVE');
    host.kill();
    host.settings = [[bytes('appendonly'), bytes('yes')]];
    expect(host.boot().run('DBSIZE').raw).toBe(':0\r\n');
    expect(frameCrash(host)).toMatchObject({
      ending: { lost: 1 },
      recovery: { source: 'none', ignoredRdb: true },
    });
  });

  const SET = '*3\r\n$3\r\nSET\r\n$1\r\na\r\n$1\r\n1\r\n';
  test.each([
    ['dump.rdb', 'rubbish', {}, 'corrupt', 'Wrong signature'],
    ['appendonly.aof', `${SET}?`, AOF, 'corrupt', 'Bad file format'],
    ['appendonly.aof', '*1\r\n$4\r\nNOPE\r\n', AOF, 'corrupt', "Unknown command 'NOPE'"],
    [
      'appendonly.aof',
      `${SET}*3`,
      { ...AOF, 'aof-load-truncated': 'no' },
      'truncated',
      'Unexpected end of file',
    ],
    ['appendonlydir/appendonly.aof.manifest', 'file x seq 1 type b\n', AOF, 'missing', 'Unable to obtain'],
    ['appendonlydir/appendonly.aof.manifest', 'x\n', {}, 'corrupt', 'Invalid AOF manifest'],
  ])('is refused over %s holding %j', (path, text, settings, why, line) => {
    const host = new TestHost({ settings });
    host.disk.put(path, toArray(bytes(text)));
    expect(host.boot()).toBeNull();
    expect([host.recovery.refusal.why, logOf(host)]).toEqual([why, expect.stringContaining(line)]);
  });

  test('reads redis.conf, as CONFIG REWRITE left it', () => {
    const host = new TestHost();
    host.disk.put('redis.conf', toArray(bytes('# mine\nhz 20\n')));
    expect(host.boot().run('CONFIG SET hz 30 appendonly yes').raw).toBe('+OK\r\n');
    const client = new TestClient(host.server);
    client.run('SET a 1');
    client.run('CONFIG REWRITE');
    client.wait(SECOND);
    expect(fromArray(host.disk.files.get('redis.conf').data)).toMatch(/^# mine\nhz 30\n.*appendonly yes\n$/s);
    host.kill();
    expect(host.boot().run('GET a').raw).toBe('$1\r\n1\r\n');
  });
});
