/** Files that Redis 6.2, 7.0 and 7.2 wrote, against what each reported of them; and ours, given to real Redis. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bytes } from '../src/engine/data/bytes';
import { buildOf, loadProfile } from '../src/engine/machine/profile';
import { commandChunks, formatManifest, parseManifest, rdbChunks } from '../src/engine/persistence/formats';
import { librarySources } from '../src/engine/persistence/formats/libraries';
import { rewriteConfigFile } from '../src/engine/server/config/file-rewrite';
import { valueDigest } from '../src/engine/server/digest';
import { ascending } from '../src/engine/structures/rax-order';
import { formatId } from '../src/engine/structures/stream-id';
import { TestServer } from '../src/engine/testing';
import { stringsOf, textOf } from './differential/pair';
import { LIBRARY, everyType, joined, latin1, load, replayAof, sample, textOfFile } from './files-support';
import { hasRedis, startRedis } from './real-redis';
import { STREAM_KEYS, StreamCommands } from './stream-commands';

function summary({ server }, { db: id, key }) {
  const db = server.databases[id];
  const { value } = db.keys.peek(key);
  const { type, encoding, length, store } = value;
  const stream = type === 'stream' && {
    lastId: formatId(store.lastId),
    groups: store.allGroups.map((group) => ({
      name: group.name,
      lastDeliveredId: formatId(group.lastId),
      consumers: Array.from(ascending(group.consumers), ({ name }) => name),
      pending: Array.from(ascending(group.pending), ({ id, consumer, deliveries }) => ({
        id: formatId(id),
        consumer: consumer.name,
        deliveries: Number(deliveries),
      })),
    })),
  };
  return {
    db: id,
    key,
    type,
    encoding,
    length,
    digest: valueDigest(db, key),
    expireAtMs: db.deadline(key),
    ...(stream && { stream }),
  };
}

/** Redis 7.2 prints a fractional score in fewer digits, and a digest hashes that text. */
function hasFractions({ server }, { db, key }) {
  const { value } = server.databases[db].keys.peek(key);
  return (
    value.type === 'zset' &&
    value.store.elements().some(({ score }) => Number.isFinite(score) && !Number.isInteger(score))
  );
}

describe.for([
  ['6.2', '6.2'],
  ['7.0', '7.0'],
  ['7.2', '7.2'],
  ['6.2', '7.0'],
  ['7.2', '7.0'],
])('the files of Redis %s, in %s', async ([version, reader]) => {
  const profile = await loadProfile(buildOf(reader));
  const own = version === reader;
  const expected = JSON.parse(sample(`${version}/expected.json`).toString());

  function check(engine, encodingDiffers = []) {
    for (const { encodingWhenSaved: _, ...key } of expected.keys) {
      Object.assign(
        key,
        encodingDiffers.find((other) => other.db === key.db && other.key === key.key),
      );
      if (!own) key.encoding = expect.any(String);
      if (!own && version === '7.2' && hasFractions(engine, key)) key.digest = expect.any(String);
      expect(summary(engine, key)).toEqual(key);
    }
    expect(engine.server.databases.reduce((total, db) => total + db.keys.size, 0)).toBe(expected.keys.length);
    if (own || version !== '7.2') expect(textOf(engine.run('DEBUG DIGEST').reply)).toBe(expected.digest);
    expect(librarySources(engine.server).map((source) => /name=(\w+)/.exec(source)[1])).toEqual(
      expected.functionLibraries,
    );
  }

  test.for(['dump.rdb', 'dump-lru.rdb', 'dump-lfu.rdb'])('%s', async (name) => {
    const engine = new TestServer({ profile });
    const loaded = await load(engine.server, sample(`${version}/${name}`));
    expect(loaded.aux.get('redis-ver')).toBe(expected.version);
    check(engine);
  });

  test.for(expected.aof)('$path', async ({ path, encodingDiffers }) => {
    const engine = new TestServer({ profile });
    let files = [path];
    if (version !== '6.2') {
      const text = textOfFile(sample(`${version}/${path}/appendonly.aof.manifest`));
      const manifest = parseManifest(text);
      expect(formatManifest(manifest)).toBe(text);
      files = [manifest.base, ...manifest.increments].map(({ name }) => `${path}/${name}`);
    }
    for (const file of files) await replayAof(engine.server, sample(`${version}/${file}`));
    check(engine, encodingDiffers);
  });
});

async function filled(seed, settings = {}) {
  const engine = new TestServer({ seed, settings });
  for (const args of [...everyType(seed, 600), ['FUNCTION', 'LOAD', LIBRARY]])
    expect((await engine.sendAsync(args.map(bytes))).raw).not.toMatch(/^-/);
  return engine;
}

test('a snapshot changes nothing, even in the middle of a rehash', async () => {
  const engine = await filled(1, { 'list-compress-depth': '1' });
  const { server } = engine;
  const { heap, cpu } = server.machine;
  const { keys } = server.databases[4];
  keys.resize(4096);
  const state = () => [cpu.spent, heap.used, keys.rehashIndex];
  const before = state();
  heap.onWrite = () => expect.unreachable();
  server.machine.trace = { step: () => expect.unreachable() };
  expect([...rdbChunks(server), ...commandChunks(server)].filter(({ kind }) => kind === 'key')).toHaveLength(
    108,
  );
  expect(state()).toEqual(before);
});

test('no stream that commands can make is taken for a corrupt one', { timeout: 60_000 }, () => {
  const engine = new TestServer();
  const commands = new StreamCommands(1);
  for (let sent = 0; sent < 2000; sent++) {
    const args = commands.next();
    engine.send(args);
    const key = args.find((arg) => STREAM_KEYS.includes(arg)) ?? 's';
    const { reply, raw } = engine.send(['DUMP', key]);
    if (reply.type !== 'bulk') continue;
    expect(engine.send(['RESTORE', 'twin', '0', reply.text, 'REPLACE']).raw, args.join(' ')).toBe('+OK\r\n');
    expect(engine.run('DUMP twin').raw).toBe(raw);
  }
});

test('keys past their deadline are dropped or kept, and counted', async () => {
  const source = new TestServer();
  source.run('MSET a 1 b 2');
  source.run('EXPIRE a 10');
  const file = joined(rdbChunks(source.server));
  const { server } = new TestServer({ startDate: Date.UTC(2031, 0) });
  expect(await load(server, file, 'keep')).toMatchObject({ keys: 2, expired: 1, savedAt: Date.UTC(2030, 0) });
  expect(await load(server, file, 'drop')).toMatchObject({ keys: 1, expired: 1 });
  expect(server.databases[0].keys.size).toBe(1);
});

describe.skipIf(!hasRedis)('real Redis', () => {
  function folder() {
    const dir = mkdtempSync(join(tmpdir(), 'redscope-files-'));
    onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
    return dir;
  }

  async function start(...settings) {
    const redis = await startRedis(settings);
    onTestFinished(() => redis.stop());
    return redis;
  }

  async function expectSameData(redis, engine) {
    expect((await redis.send(['DEBUG', 'DIGEST'])).raw).toBe(engine.run('DEBUG DIGEST').raw);
    expect((await redis.send(['FCALL', 'price', '0'])).raw).toBe(':42\r\n');
    await redis.send(['SELECT', '4']);
    const info = 'XINFO GROUPS stream:long:600';
    expect((await redis.send(info.split(' '))).raw).toBe(engine.run(info).raw);
  }

  test.for([
    {},
    { rdbcompression: 'no', rdbchecksum: 'no', 'maxmemory-policy': 'allkeys-lru' },
    { 'list-compress-depth': '1', 'list-max-listpack-size': '9', 'maxmemory-policy': 'allkeys-lfu' },
  ])('loads our RDB file, with %j', async (settings) => {
    const engine = await filled(2 + Object.values(settings).join().length, settings);
    const dir = folder();
    writeFileSync(join(dir, 'dump.rdb'), joined(rdbChunks(engine.server)));
    expect(String(spawnSync('redis-check-rdb', [join(dir, 'dump.rdb')]).stdout)).toContain('RDB looks OK');
    await expectSameData(await start('--dir', dir, '--sanitize-dump-payload', 'yes'), engine);
  });

  test('starts from a config file that we have rewritten', async () => {
    const { config } = new TestServer({
      settings: {
        maxmemory: '3gb',
        'notify-keyspace-events': 'KEA',
        'client-output-buffer-limit': 'pubsub 1kb 5 7',
      },
    }).server;
    const file = join(folder(), 'redis.conf');
    writeFileSync(
      file,
      rewriteConfigFile(bytes('\xef\xbb\xbfHZ 20 # fast\r\nbogus 1\r\nmaxmemory 1mb'), config),
      'latin1',
    );
    const redis = await start('--include', file);
    for (const name of ['hz', ...config.changed().map((setting) => setting.name)])
      expect(stringsOf((await redis.send(['CONFIG', 'GET', name])).reply)).toEqual(config.get([name])[0]);
  });

  test('loads our AOF of commands', async () => {
    const engine = await filled(3);
    const dir = folder();
    const manifest = join(dir, 'appendonlydir/appendonly.aof.manifest');
    const name = bytes('appendonly.aof.1.base.aof');
    mkdirSync(join(dir, 'appendonlydir'));
    writeFileSync(join(dir, 'appendonlydir', name), joined(commandChunks(engine.server)));
    writeFileSync(manifest, formatManifest({ base: { name, sequence: 1 }, history: [], increments: [] }));
    expect(String(spawnSync('redis-check-aof', [manifest]).stdout)).toContain(
      'All AOF files and manifest are valid',
    );
    await expectSameData(await start('--dir', dir, '--appendonly', 'yes'), engine);
  });

  test('restores our dumps as we do, under other limits too', { timeout: 30_000 }, async () => {
    const source = await filled(4);
    const redis = await start();
    const engine = new TestServer({ profile: redis.profile });
    const agree = async (...args) => {
      const [wanted, got] = [(await redis.send(args)).raw, engine.send(args).raw].map((raw) =>
        raw.replace(/at:\S+ | lru\S+/g, ''),
      );
      expect(got, args.slice(0, 3).join(' ')).toBe(wanted);
    };
    for (const limit of ['3', '1000']) {
      for (const name of [
        'hash-max-listpack-entries',
        'zset-max-listpack-entries',
        'set-max-intset-entries',
        'list-compress-depth',
      ])
        await agree('CONFIG', 'SET', name, limit);
      for (const id of [4, 7]) {
        source.run(`SELECT ${id}`);
        for (const key of Array.from(source.server.databases[id].keys, (entry) => entry.key)) {
          await agree('RESTORE', key, '0', textOf(source.send(['DUMP', key]).reply), 'REPLACE');
          await agree('DEBUG', 'OBJECT', key);
          const encoding = engine.run(`OBJECT ENCODING ${key}`).raw;
          if (!/hashtable/.test(encoding)) await agree('DUMP', key);
          if (!/hashtable|skiplist/.test(encoding)) await agree('MEMORY', 'USAGE', key, 'SAMPLES', '0');
        }
      }
      await agree('DEBUG', 'DIGEST');
    }
  });

  test('writes the very bytes that we do, but for the clock and the memory in use', async () => {
    const dir = folder();
    const redis = await start('--dir', dir, '--rdbchecksum', 'no', '--maxmemory-policy', 'allkeys-lfu');
    const engine = new TestServer({
      profile: redis.profile,
      settings: { rdbchecksum: 'no', 'maxmemory-policy': 'allkeys-lfu' },
    });
    // One key a database, since the order of keys depends on the hash seed.
    const script = [
      ['FUNCTION', 'LOAD', LIBRARY],
      ['SET', 'a', 'xy'.repeat(40), 'PXAT', '4102444800123'],
      ['SELECT', '9'],
      ['RPUSH', '12', 'a', '7'],
    ];
    for (const args of script) await Promise.all([redis.send(args), engine.sendAsync(args)]);
    await redis.send(['SAVE']);
    const timeless = (file) => latin1(textOfFile(file).replace(/ctime.{5}\xfa.used-mem.{5}/s, ''));
    expect(timeless(joined(rdbChunks(engine.server)))).toEqual(timeless(readFileSync(join(dir, 'dump.rdb'))));
  });
});
