// Sizes and bytes here were measured on Redis 8.6.3 and Valkey 9.1.2.
import { describe, expect, test } from 'vitest';
import { Dice } from '../../../../conformance/differential/generators/dice';
import { workload } from '../../../../conformance/differential/generators/workload';
import { buildOf, loadProfile } from '../../machine/profile';
import { Bed, SECOND, resp } from '../../replication/bed.test-helpers';
import { TestHost, TestServer } from '../../testing';
import { plain } from '../../testing-network';

const VERSIONS = ['8.6', 'valkey-9.1'];
const PROFILES = await Promise.all(VERSIONS.map((version) => loadProfile(buildOf(version))));
const [redis, valkey] = PROFILES;
const YEAR_2100 = 4_102_444_800_000;

const ask = (client, line) => plain(client.run(line).reply);
const nameOf = (n) => `key:${String(n).padStart(6, '0')}`;
const names = (count) => Array.from({ length: count }, (_, n) => `f${n}`);
const listed = (fields) => `FIELDS ${fields.length} ${fields.join(' ')}`;
const hashOf = (client, key) => client.server.databases[0].keys.peek(key).value;

/** A small hash, and a large one whose deadlines are a second apart. Each has a field with none. */
function fill(client, from) {
  client.run('HSET small a 1 b 2 c 3');
  client.run(`HPEXPIREAT small ${from + 500} FIELDS 1 b`);
  client.run(`HSET large stays 1 ${names(600).join(' v ')} v`);
  for (let n = 0; n < 6; n++)
    client.run(`HPEXPIREAT large ${from + 1000 * n} ${listed(names(600).filter((_, at) => at % 6 === n))}`);
}

const deadlinesOf = (client) => [
  ask(client, 'HPEXPIRETIME small FIELDS 3 a b c'),
  ask(client, `HPEXPIRETIME large ${listed(['stays', ...names(600)])}`),
  ask(client, 'DEBUG DIGEST'),
  /(subexpiry|items)=\d+/.exec(ask(client, 'INFO keyspace'))[0],
];

describe.for(VERSIONS.map((version, side) => [version, side]))('on %s', ([, side]) => {
  const profile = PROFILES[side];

  /** The growth of `used_memory` for each of 100,000 items. */
  function sizeOfEach(client, add) {
    const { heap } = client.server.machine;
    const [db] = client.server.databases;
    const before = heap.stored;
    for (let n = 1; n < 100_000; n++) add(n);
    for (const table of [db.keys, db.fields.table, db.keys.peek('big')?.value.store.dict])
      while (table?.rehashing) table.rehashUntil(Infinity);
    return (heap.stored - before) / 100_000;
  }

  test('a hash of five with one deadline takes what it really does, within 2%', () => {
    const client = new TestServer({ profile });
    client.run(`HSET ${nameOf(0)} ${['m1', 'm2', 'm3', 'm4', 'm5', ''].join(' xxxxxxxx ')}`);
    client.run(`HEXPIRE ${nameOf(0)} 1000000 FIELDS 1 m1`);
    expect(ask(client, `MEMORY USAGE ${nameOf(0)}`)).toBe([151, 280][side]);
    const first = hashOf(client, nameOf(0));
    const each = sizeOfEach(client, (n) => {
      const copy = first.copy();
      if (side === 0) copy.store.filed += 1000 * n;
      client.server.databases[0].add(nameOf(n), copy);
    });
    expect(Math.abs(each / [174.8, 314.8][side] - 1)).toBeLessThan(0.02);
  });

  test('so does a field of a big hash with a deadline of its own', () => {
    const client = new TestServer({ profile, settings: { 'hash-max-listpack-entries': '0' } });
    client.run(`HSETEX big PXAT ${YEAR_2100} FIELDS 1 ${nameOf(0)} ${'x'.repeat(16)}`);
    const { store } = hashOf(client, 'big');
    const each = sizeOfEach(client, (n) =>
      store.addTimed({ field: nameOf(n), text: 'x'.repeat(16), deadline: YEAR_2100 + 1000 * n }),
    );
    expect(Math.abs(each / [78.8, 76.4][side] - 1)).toBeLessThan(0.02);
  });

  test('the cron deletes fields as they fall due, and the key with the last', () => {
    const client = new TestServer({ profile });
    const { machine } = client.server;
    client.run('HSETEX warm PX 1 FIELDS 1 a 1');
    client.run('FLUSHALL');
    const before = machine.heap.stored;
    const start = machine.date + 20_000;
    fill(client, start);
    client.run('HDEL large stays');
    client.wait(19 * SECOND);
    expect([ask(client, 'HLEN small'), ask(client, 'HLEN large')]).toEqual([3, 600]);
    client.wait(3.5 * SECOND);
    // Valkey waits for the end of a window.
    expect([ask(client, 'HLEN small'), ask(client, 'HGETALL large').length / 2]).toEqual([2, 300]);
    client.wait(20 * SECOND);
    expect(ask(client, 'KEYS *')).toEqual(['small']);
    expect(ask(client, 'INFO')).toMatch(
      [
        /expired_subkeys:601\r\nexpired_subkeys_active:601\r[^]*subexpiry=0/,
        /expired_fields:601\r[^]*keys_with_volatile_items=0/,
      ][side],
    );
    client.run('FLUSHALL');
    expect(machine.heap.stored).toBe(before);
  });

  test('the index holds exactly the fields with deadlines, through any changes', () => {
    const client = new TestServer({ profile, settings: { 'hash-max-listpack-entries': '0' } });
    const { machine } = client.server;
    const before = machine.heap.stored;
    const d = new Dice(1);
    const forms = new Set();
    client.run('HSET h stays 1');
    for (let turn = 0; turn < 300; turn++) {
      const fields = [...new Set(d.times(d.pick([1, 1, 5, 40, 300]), () => `f${d.between(0, 500)}`))];
      const pairs = `FIELDS ${fields.length} ${fields.join(' v ')} v`;
      const time = d.pick([d.between(1, 40), d.between(1, 20_000)]);
      client.run(
        d.pick([
          `HSETEX h PX ${time} ${pairs}`,
          `HPEXPIRE h ${time} ${listed(fields)}`,
          `HPERSIST h ${listed(fields)}`,
          `HGETDEL h ${listed(fields)}`,
        ]),
      );
      client.wait(d.chance(0.05) ? 30 * SECOND : d.between(0, 50_000));
      const { store } = hashOf(client, 'h');
      const groups = [...(store.index?.groups() ?? [])].map((group) => [...group.items()]);
      const timed = store.stored().filter(({ deadline }) => deadline !== null);
      const sorted = (entries) => entries.map(({ field }) => field).sort((a, b) => (a < b ? -1 : 1));
      expect(sorted(groups.flat())).toEqual(sorted(timed));
      const times = groups.map((group) => group.map(({ deadline }) => deadline));
      const ordered = times.flatMap((each) =>
        store.index.form === 'windows' ? each.toSorted((a, b) => a - b) : each,
      );
      expect(ordered.join()).toBe(
        times
          .flat()
          .sort((a, b) => a - b)
          .join(),
      );
      if (timed.length > 0) forms.add(store.index.form);
    }
    expect(forms).toEqual(
      new Set(
        [
          ['list', 'tree'],
          ['single', 'vector', 'windows'],
        ][side],
      ),
    );
    client.wait(40 * SECOND);
    expect(hashOf(client, 'h').store.timedCount).toBe(0);
    client.run('FLUSHALL SYNC');
    expect(machine.heap.stored).toBe(before);
  });

  test.for([
    ['a snapshot', { save: '100 1' }, 'SAVE'],
    ['a log', { appendonly: 'yes' }, 'PING'],
    ['a rewritten log', { appendonly: 'yes', 'aof-use-rdb-preamble': 'no' }, 'BGREWRITEAOF'],
    ['a log with a preamble', { appendonly: 'yes' }, 'BGREWRITEAOF'],
  ])('deadlines come back from %s, and then expire', ([, settings, line]) => {
    const host = new TestHost({ profile, settings });
    let client = host.boot();
    fill(client, client.server.machine.date + 60_000);
    const expected = deadlinesOf(client);
    client.run(line);
    client.wait(3 * SECOND);
    host.kill();
    client = host.boot();
    expect(deadlinesOf(client)).toEqual(expected);
    client.wait(80 * SECOND);
    expect([ask(client, 'HLEN small'), ask(client, 'HLEN large')]).toEqual([2, 1]);
  });

  test('they go with a key that is dumped, copied, renamed, moved, swapped and freed in the background', () => {
    const client = new TestServer({ profile });
    const { machine } = client.server;
    const before = machine.heap.stored;
    fill(client, machine.date + 60_000);
    const expected = deadlinesOf(client);
    for (const key of ['small', 'large']) {
      client.send(['RESTORE', 'restored', '0', ask(client, `DUMP ${key}`)]);
      for (const line of ['COPY restored copied', 'UNLINK restored', `RENAME copied ${key}`, `MOVE ${key} 1`])
        client.run(line);
    }
    client.run('SWAPDB 0 1');
    expect(deadlinesOf(client)).toEqual(expected);
    client.run('SET small text');
    client.wait(80 * SECOND);
    expect([ask(client, 'GET small'), ask(client, 'HLEN large')]).toEqual(['text', 1]);
    client.run('FLUSHALL SYNC');
    expect(machine.heap.stored).toBe(before);
  });

  test('a replica hides an expired field, and waits for its master to delete it', () => {
    const bed = new Bed({ profile });
    const [master, replica] = bed.group(1);
    master.run('DEBUG SET-ACTIVE-EXPIRE 0');
    master.run('HSETEX h PX 100 FIELDS 1 a 1');
    bed.wait(SECOND);
    expect(['HGET h a', 'HGETALL h', 'HLEN h'].map((line) => replica.run(line))).toEqual([null, [], 1]);
    bed.sent(master, replica);
    master.run('DEBUG SET-ACTIVE-EXPIRE 1');
    bed.wait(SECOND);
    const lines = [['HDEL h a'], ['MULTI', 'HDEL h a', 'UNLINK h', 'EXEC']][side];
    expect(bed.sent(master, replica).replace(resp('ping'), '').replace(resp('PING'), '')).toBe(
      lines.map(resp).join(''),
    );
    expect(replica.run('DBSIZE')).toBe(0);
  });

  test('watching changes nothing, and nothing leaks', { timeout: 120_000 }, () => {
    const [watched, alone] = [new TestServer({ profile }), new TestServer({ profile })];
    const { heap } = alone.server.machine;
    const before = heap.stored;
    const commands = workload(1, 'tiny', true);
    for (let sent = 0; sent < 150 * Number(process.env.REDSCOPE_SEEDS ?? 1);) {
      const args = commands.next().value;
      if (!/^(H|CONFIG)/i.test(args[0])) continue;
      const { raw } = alone.send(args);
      watched.watch(() => expect(watched.send(args).raw, args.join(' ')).toBe(raw));
      sent++;
    }
    expect(watched.server.machine.heap.used).toBe(heap.used);
    alone.run('FLUSHALL SYNC');
    expect(heap.stored).toBe(before);
  });
});

test.for([
  [redis, 'HSET h a 1 b 2', '1900d8c32cbb0300001d1d00000006008162020201f400d8c32cbb0300000981610201010001ff'],
  [redis, `HSET h b ${'x'.repeat(65)}`, '1800d8c32cbb03000001010162c3094041017878e03400017878'],
  [valkey, 'HSET h a 1 b 2', '16020161c001ffffffffffffffff0162c00200d8c32cbb030000'],
])('a dump has the real server’s bytes before its footer (%#)', ([profile, line, hex]) => {
  const client = new TestServer({ profile });
  client.run(line);
  client.run(`HPEXPIREAT h ${YEAR_2100} FIELDS 1 b`);
  expect(Buffer.from(client.run('DUMP h').reply.text.slice(0, -10), 'latin1').toString('hex')).toBe(hex);
});

test('Valkey leaves expired fields out as it loads a snapshot, and Redis leaves them to the cron', () => {
  const lengths = PROFILES.map((profile) => {
    const host = new TestHost({ profile, settings: { save: '100 1' } });
    const client = host.boot();
    for (const line of ['HSET h a 1', 'HSETEX h EX 5 FIELDS 1 b 2', 'SAVE']) client.run(line);
    host.kill();
    host.clock.runUntil(host.clock.now + 10 * SECOND);
    host.start();
    while (host.recovery.state !== 'done') host.clock.runNext();
    return hashOf(host, 'h').length;
  });
  expect(lengths).toEqual([2, 1]);
});
