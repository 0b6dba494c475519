import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { workload } from '../../../conformance/differential/generators/workload';
import { bytes, toArray } from '../data/bytes';
import { buildOf, loadProfile, profileOf } from '../machine/profile';
import { rdbChunks } from '../persistence/formats';
import { TestHost, TestServer } from '../testing';

const [old, usual, newer] = await Promise.all(
  ['6.2', '7.0', '7.2'].map((version) => loadProfile(buildOf(version))),
);

test('version checks are confined to the profile', () => {
  const root = join(import.meta.dirname, '..');
  const sources = readdirSync(root, { recursive: true }).filter(
    (path) => /(?<!\.test)\.ts$/.test(path) && !/^(releases[\\/]|machine[\\/]profile\.ts)/.test(path),
  );
  const checks = [
    /\b(versionOf|buildOf|RELEASES)\b/,
    /\brelease\s*([<>]|[!=]=|\.(startsWith|includes|match|slice|localeCompare))/,
    /([<>]|[!=]==?|test\()\s*[\w.]*\brelease\b/,
    /(?<!since: |help\()['"`][67]\.[02](\.\d+)?['"`]/,
    /^import (?!type\b)[^;]*releases\/\d/m,
  ];
  const offenders = sources.filter((path) => {
    const code = readFileSync(join(root, path), 'utf8').replace(/\/\*.*?\*\/|\/\/ .*?\n|=>/gs, '');
    return checks.some((check) => check.test(code));
  });
  expect(sources.length).toBeGreaterThan(200);
  expect(offenders).toEqual([]);
});

test('a version that is not modelled is refused by name', () => {
  expect(() => profileOf({ ...usual, release: '5.0.14' })).toThrow('Redscope does not model Redis 5.0.14');
});

describe('a newer format is refused', () => {
  test.for([
    { writer: usual, version: 10 },
    { writer: newer, version: 11 },
  ])('in a file', ({ writer, version }) => {
    const source = new TestServer({ profile: writer });
    source.run('SET a 1');
    const host = new TestHost({ profile: old });
    host.disk.put(
      'dump.rdb',
      toArray(bytes(Array.from(rdbChunks(source.server), ({ data }) => data).join(''))),
    );
    expect(host.boot()).toBeNull();
    expect(JSON.stringify(host.log)).toContain(`Can't handle RDB format version ${version}`);
  });

  test('in a dump, while an older one is converted', () => {
    const [from, to] = [old, newer].map((profile) => new TestServer({ profile }));
    const carry = (source, target) =>
      target.send(['RESTORE', 'h', '0', source.run('DUMP h').reply.text, 'REPLACE']).raw;
    from.run('HSET h f v');
    expect(carry(from, to)).toBe('+OK\r\n');
    expect(to.run('OBJECT ENCODING h').reply.text).toBe('listpack');
    expect(carry(to, from)).toBe('-ERR DUMP payload version or checksum are wrong\r\n');
  });
});

test.for([
  { profile: old, name: 'hash-max-ziplist-entries' },
  { profile: newer, name: 'set-max-listpack-entries' },
])('a config file is read and rewritten in its release’s names', ({ profile, name }) => {
  const host = new TestHost({ profile });

  host.disk.put('redis.conf', toArray(`${name} 7\n`));
  const client = host.boot();
  expect(client.run(`CONFIG GET ${name}`).reply.items[1].text).toBe('7');
  client.run(`CONFIG SET ${name} 9`);
  expect(client.run('CONFIG REWRITE').raw).toBe('+OK\r\n');
  expect(Buffer.from(host.disk.files.get('redis.conf').data).toString()).toBe(`${name} 9\n`);
});

describe('7.2', () => {
  test('CLIENT NO-TOUCH leaves idle times alone, except for TOUCH', () => {
    const server = new TestServer({ profile: newer });
    server.run('SET k v');
    server.wait(5e6);
    server.run('CLIENT NO-TOUCH ON');
    server.run('GET k');
    expect(server.run('OBJECT IDLETIME k').raw).toBe(':5\r\n');
    expect(server.run('CLIENT INFO').raw).toMatch(/flags=T .* lib-name= lib-ver=/);
    server.run('TOUCH k');
    expect(server.run('OBJECT IDLETIME k').raw).toBe(':0\r\n');
  });

  test('a write survives a power cut once WAITAOF has said so', () => {
    const host = new TestHost({ profile: newer, settings: { appendonly: 'yes', save: '' } });
    const client = host.boot();
    client.run('SET k v');
    expect(client.run('WAITAOF 1 0 100').raw).toBe('*2\r\n:0\r\n:0\r\n');
    expect(client.run('WAITAOF 1 0 0').raw).toBe('*2\r\n:1\r\n:0\r\n');
    host.cutPower();
    expect(host.boot().run('GET k').reply.text).toBe('v');
  });

  test('a set’s member needs an entry only if another shares its bucket', () => {
    const server = new TestServer({ profile: newer });
    const { heap } = server.server.machine;
    server.run('SET warm up');
    const before = heap.used;
    for (let at = 0; at < 600; at++) server.run(`SADD s member:${at}`);
    const { dict } = server.server.databases[0].keys.peek('s').value.store;
    const entries = [...dict];
    expect(entries.filter(({ next, address }) => next && address === 0)).toEqual([]);
    expect(entries.filter(({ address }) => address === 0).length).toBeGreaterThan(300);
    for (let at = 0; at < 600; at++) server.run(`SREM s member:${at}`);
    expect(heap.used).toBe(before);
  });
});

describe('6.2 with lua-replicate-commands no', () => {
  const start = () => {
    const host = new TestHost({
      profile: old,
      settings: { appendonly: 'yes', 'lua-replicate-commands': 'no' },
    });
    return [host.boot(), () => Buffer.from(host.disk.files.get('appendonly.aof').data).toString(), host];
  };

  test('logs the script, which is run again on loading', async () => {
    const [client, log] = start();
    await client.runAsync(`EVAL "return redis.call('INCR', 'n')" 0`);
    await client.runAsync(`EVAL "return redis.call('GET', 'n')" 0`);
    expect(log().match(/^(EVAL|INCR|MULTI)\r/gm)).toEqual(['EVAL\r']);
    await client.runAsync('DEBUG LOADAOF');
    expect(client.run('GET n').reply.text).toBe('1');
  });

  test('refuses a write after chance, unless the script asks for its effects to be logged', async () => {
    const [client, log] = start();
    const body = "redis.call('TIME') return redis.call('INCR', 'n')";
    expect((await client.runAsync(`EVAL "${body}" 0`)).raw).toContain(
      'Write commands not allowed after non deterministic',
    );
    expect((await client.runAsync(`EVAL "redis.replicate_commands() ${body}" 0`)).raw).toBe(':1\r\n');
    expect(log().match(/^(EVAL|INCR)\r/gm)).toEqual(['INCR\r']);
  });
});

test.for([old, newer])(
  'in $release, watching changes nothing, and nothing leaks',
  { timeout: 120_000 },
  (profile) => {
    const [watched, plain] = [new TestServer({ profile }), new TestServer({ profile })];
    const { heap } = plain.server.machine;
    const before = heap.stored;
    const commands = workload(1, 'tiny');
    for (let sent = 0; sent < 300 * Number(process.env.REDSCOPE_SEEDS ?? 1); sent++) {
      const args = commands.next().value;
      const { raw } = plain.send(args);
      watched.watch(() => expect(watched.send(args).raw, args.join(' ')).toBe(raw));
    }
    expect(watched.server.machine.heap.used).toBe(heap.used);
    plain.run('FLUSHALL');
    expect(heap.stored).toBe(before);
  },
);
