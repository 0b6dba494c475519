/** RDB 13 and Valkey's 80: the files that those servers wrote, ours given to them, and their new records damaged. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { buildOf, loadProfile, versionOf } from '../src/engine/machine/profile';
import { annotate, commandChunks, indexFile, rdbChunks } from '../src/engine/persistence/formats';
import { seal } from '../src/engine/persistence/formats/dump-payload';
import { Kvstore } from '../src/engine/releases/embedded/kvstore';
import { valueDigest } from '../src/engine/server/digest';
import { TestServer } from '../src/engine/testing';
import { Dice } from './differential/generators/dice';
import { textOf } from './differential/pair';
import {
  everyType,
  faultOf,
  finish,
  joined,
  latin1,
  load,
  mended,
  mutate,
  MUTATIONS,
  sample,
  textOfFile,
} from './files-support';
import { startRedis } from './real-redis';

const VERSIONS = ['6.2', '7.0', '7.2', '8.6', 'valkey-9.1'];
const MODERN = VERSIONS.slice(3);
const PROFILES = Object.fromEntries(
  await Promise.all(VERSIONS.map(async (version) => [version, await loadProfile(buildOf(version))])),
);
const serverOf = (version, settings) => new TestServer({ profile: PROFILES[version], settings });
const digestOf = (engine) => textOf(engine.run('DEBUG DIGEST').reply);
const snapshot = (engine) => joined(rdbChunks(engine.server));

const NOTE = '\x00\x04note\x02hi';
const JSON_ID = '\x81\x45\xe2\x52\x38\xdf\x91\x2c\x03';
/** One value of each kind, and the end. */
const MODULE_VALUES = '\x01\x07\x02\x40\x99\x03\0\0\xc0\x3f\x04\0\0\0\0\0\0\x04\x40\x05\x02{}\x00';
const MODULES = `\xf7${JSON_ID}\x02\x02${MODULE_VALUES}\xfc\0\xd8\xc3\x2c\xbb\x03\0\0\x07\x01j${JSON_ID}${MODULE_VALUES}`;
/** The class `KMT1`. */
const METADATA = `\xf3\x01\x09\xf5\xc4\x28${MODULE_VALUES}`;
const SLOT_IMPORT = `\xf3\x28${'a'.repeat(40)}\x01\x05\x40\x99`;
const PRODUCERS = '\x1a\x01s\0\0\x05\0\0\0\0\0\0\0\x3c\x0a\x01\x01p\x01\x01i\x05\0\x01\x02';
const RARE = {
  '8.6': mended(`REDIS0013${MODULES}\xf4\x05\x01\x00${PRODUCERS}${METADATA}${NOTE}\xff`),
  'valkey-9.1': mended(`VALKEY080${MODULES}${SLOT_IMPORT}${NOTE}\xff`),
};

const TIMED = [
  'HSET timed a 1 b 2 c 3',
  'HPEXPIREAT timed 4102444800123 FIELDS 2 a c',
  `HSET large a 1 b ${'x'.repeat(70)}`,
  'HPEXPIREAT large 4102444800456 FIELDS 1 b',
];

describe.for(MODERN)('%s', (version) => {
  const expected = JSON.parse(sample(`${version}/expected.json`).toString());

  function check(engine) {
    for (const {
      db: id,
      key,
      type,
      encoding,
      length,
      digest,
      expireAtMs,
      fieldExpireAtMs,
    } of expected.keys) {
      const db = engine.server.databases[id];
      const { value } = db.keys.peek(key);
      expect([key, value.type, value.encoding, value.length, valueDigest(db, key), db.deadline(key)]).toEqual(
        [key, type, encoding, length, digest, expireAtMs],
      );
      engine.run(`SELECT ${id}`);
      for (const [field, time] of Object.entries(fieldExpireAtMs ?? {}))
        expect(engine.send(['HPEXPIRETIME', key, 'FIELDS', '1', field]).raw).toBe(
          `*1\r\n:${Number(time ?? -1)}\r\n`,
        );
    }
    expect(digestOf(engine)).toBe(expected.digest);
  }

  test('loads the real server’s dump to its digest, and again from our own', async () => {
    const [first, second] = [serverOf(version), serverOf(version)];
    const dump = sample(`${version}/dump.rdb`);
    expect(await load(first.server, dump)).toMatchObject({ keys: expected.keyCount, libraries: 1 });
    check(first);
    const ours = snapshot(first);
    const head = (file) => textOfFile(file).split('ctime')[0];
    expect(head(ours)).toBe(head(dump));
    await load(second.server, ours);
    check(second);
  });

  test('the inspector accounts for every byte of it, and of the rarer records', async () => {
    for (const data of [sample(`${version}/dump.rdb`), RARE[version]]) {
      const index = await finish(indexFile(data, 'rdb'));
      expect(index.fault).toBeNull();
      const all = [];
      for (let at = 0; at < data.length; at = all.at(-1).end)
        all.push(...annotate(data, index, at, Infinity).spans);
      expect(all.filter(({ start }, i) => start !== (all[i - 1]?.end ?? 0))).toEqual([]);
      expect(annotate(data, index, 10_000, 10_099).spans).toEqual(
        all.filter(({ start, end }) => end > 10_000 && start < 10_099),
      );
    }
  });

  test(
    'damaged files are refused, or load and can be saved',
    { timeout: 60_000 + MUTATIONS * 200 },
    async () => {
      const dice = new Dice(4);
      const source = serverOf(version, { rdbcompression: 'no' });
      for (const line of [...TIMED, 'XADD s 1-1 a 1', 'XGROUP CREATE s g 0']) source.run(line);
      const originals = [snapshot(source), RARE[version]].map(textOfFile);
      const engine = serverOf(version);
      const { heap } = engine.server.machine;
      const baseline = heap.stored;
      const outcomes = new Set();
      for (let round = 0; round < MUTATIONS * 2; round++) {
        const data = mended(mutate(dice, dice.pick(originals).slice(0, -8)));
        const fault = await faultOf(() => load(engine.server, data, 'keep'));
        outcomes.add(fault?.structure ?? fault?.code ?? 'loaded');
        const index = await finish(indexFile(data, 'rdb'));
        if (!/database|library/.test(fault?.code)) expect(index.fault).toEqual(fault);
        annotate(data, index, 0, index.end);
        if (!fault) {
          joined(commandChunks(engine.server));
          await load(engine.server, snapshot(engine), 'keep');
        }
        engine.run('FLUSHALL SYNC');
        expect(heap.stored).toBe(baseline);
      }
      expect([...outcomes]).toEqual(expect.arrayContaining(['loaded', 'module', 'unknownType', 'length']));
    },
  );
});

test('each version loads the formats that it knows, and restores their payloads', async () => {
  const formats = {
    REDIS0011: 11,
    REDIS0012: 12,
    REDIS0013: 13,
    VALKEY080: 80,
    REDIS0080: 14,
    VALKEY011: 81,
  };
  const accepted = async (version, loads) => {
    const engine = serverOf(version);
    const found = [];
    for (const [head, rdbVersion] of Object.entries(formats)) {
      const payload = seal('\x00\x01v', { profile: { traits: { rdbVersion } } });
      const taken = loads
        ? !(await faultOf(() => load(engine.server, mended(`${head}${NOTE}\xff`))))
        : engine.send(['RESTORE', head, '0', payload]).raw === '+OK\r\n';
      if (taken) found.push(rdbVersion);
    }
    return found;
  };
  for (const loads of [true, false]) {
    expect(await accepted('7.2', loads)).toEqual(loads ? [11, 12] : [11]);
    expect(await accepted('8.6', loads)).toEqual([11, 12, 13]);
    expect(await accepted('valkey-9.1', loads)).toEqual([11, 80]);
  }
});

test.for(VERSIONS)('%s leaves out module data, and keeps the rest', async (version) => {
  const engine = serverOf(version);
  const { keys, leftOut } = await load(engine.server, mended(`REDIS0009${MODULES}${NOTE}\xff`));
  expect([keys, ...leftOut]).toEqual([1, ['ReJSON-RL', { keys: 1, first: 'j' }]]);
  // The deadline was the module key's.
  expect(engine.run('TTL note').raw).toBe(':-1\r\n');
});

test.for([
  ['8.6', ['\xf4\x7c\x87\x02\x01', '', '\xf4\x4c\xe4\x01\x00']],
  ['valkey-9.1', ['\xfa\x09slot-info\x0915495,2,1', '', '\xfa\x09slot-info\x083300,1,0']],
])('a cluster node of %s gives a slot’s sizes before its first key', ([version, records]) => {
  const { machine } = serverOf(version).server;
  const [keys, expires] = [0, 1].map(() => new Kvstore(machine, { keys: false }, true));
  const names = ['a', '{a}2', 'b'];
  for (const name of names) keys.add(name, null);
  expires.add('a', 1);
  expect(names.map(machine.profile.parts.slotRecords({ keys, expires }))).toEqual(records);
});

test('a key keeps its deadline when its metadata is left out', async () => {
  const engine = serverOf('8.6');
  const { leftOut } = await load(
    engine.server,
    mended(`REDIS0013\xfc\0\xd8\xc3\x2c\xbb\x03\0\0${METADATA}${NOTE}\xff`),
  );
  expect([...leftOut.keys()]).toEqual(['KMT1']);
  expect(engine.run('EXPIRETIME note').raw).toBe(':4102444800\r\n');
});

test('the inspector names the parts of idempotent producers and of module data', async () => {
  const told = async (records) => {
    const data = latin1(`REDIS0013${records}`);
    const { spans } = annotate(data, await finish(indexFile(data, 'rdb')), 0, data.length);
    return spans
      .flatMap(({ role, value }) => (/length|count|Kind/.test(role) ? [] : `${role} ${value}`))
      .join();
  };
  expect(await told(PRODUCERS)).toContain(
    'idempotentFor 60,idempotentMost 10,producer p,idempotentId i,producedId 5-0,idempotentAdded 1,duplicates 2',
  );
  expect(await told(METADATA)).toContain(
    'opcode keyMetadata,module KMT1,moduleData 7,moduleData 153,moduleData 1.5,moduleData 2.5,moduleData {}',
  );
});

test.skipIf(!process.env.REDSCOPE_REDIS)(
  'the server that REDSCOPE_REDIS names loads our file, and we exchange dumps with it',
  { timeout: 120_000 },
  async () => {
    const dir = mkdtempSync(join(tmpdir(), 'redscope-files-'));
    onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
    const redis = await startRedis(['--dir', dir, '--sanitize-dump-payload', 'yes']);
    onTestFinished(() => redis.stop());
    const version = versionOf(redis.profile);
    const engine = new TestServer({ profile: redis.profile });
    await load(engine.server, sample(`${version}/dump.rdb`));
    for (const args of everyType(1, 200)) engine.send(args);
    writeFileSync(join(dir, 'dump.rdb'), snapshot(engine));
    expect((await redis.send(['DEBUG', 'RELOAD', 'NOSAVE'])).raw).toBe('+OK\r\n');
    const digest = digestOf(engine);
    expect(textOf((await redis.send(['DEBUG', 'DIGEST'])).reply)).toBe(digest);
    for (const db of engine.server.databases) {
      engine.run(`SELECT ${db.id}`);
      await redis.send(['SELECT', String(db.id)]);
      for (const key of Array.from(db.keys, (entry) => entry.key)) {
        const [ours, theirs] = [engine.send(['DUMP', key]), await redis.send(['DUMP', key])].map(
          ({ reply }) => textOf(reply),
        );
        const restore = ['RESTORE', key, String(db.deadline(key) ?? 0)];
        expect((await redis.send([...restore, ours, 'REPLACE', 'ABSTTL'])).raw).toBe('+OK\r\n');
        expect(engine.send([...restore, theirs, 'REPLACE', 'ABSTTL']).raw).toBe('+OK\r\n');
      }
    }
    expect([digestOf(engine), textOf((await redis.send(['DEBUG', 'DIGEST'])).reply)]).toEqual([
      digest,
      digest,
    ]);
  },
);
