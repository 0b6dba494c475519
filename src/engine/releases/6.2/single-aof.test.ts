import { expect, test } from 'vitest';
import { frameRewrite } from '../../inspect/files-frame';
import { buildOf, loadProfile } from '../../machine/profile';
import { TestHost } from '../../testing';

const profile = await loadProfile(buildOf('6.2'));
const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 12);

function rewriting(settings = {}, seed = 1) {
  const host = new TestHost({
    profile,
    seed,
    settings: { appendonly: 'yes', save: '', 'rdb-key-save-delay': '20000', ...settings },
  });
  const client = host.boot();
  client.run('MSET a 1 b 2 c 3');
  client.run('BGREWRITEAOF');
  return { host, client };
}

test('writes during a rewrite go to the old file, and reach the new one by the child or else by the parent', () => {
  const { host, client } = rewriting();
  const { heap } = client.server.machine;
  client.run(`SET big ${'x'.repeat(100_000)}`);
  client.wait(100);
  const { diff, oldGrownBy } = frameRewrite(client.server).single;
  expect(diff).toMatchObject({ total: oldGrownBy, piped: 65_536, buffered: oldGrownBy - 65_536 });
  expect(client.run('INFO persistence').raw).toContain(`aof_rewrite_buffer_length:${diff.buffered}\r\n`);
  expect(heap.used).toBeGreaterThan(10 * 2 ** 20);

  let count = 0;
  for (; client.server.persistence.child; client.wait(7000)) count = client.run('INCR n').reply.value;
  const { total, byChild, byParent } = frameRewrite(client.server).single.diff;
  expect(Math.min(byChild, byParent)).toBeGreaterThan(0);
  expect(byChild + byParent).toBe(total);
  expect(heap.used).toBeLessThan(2 ** 21);
  expect([...host.disk.files.keys()]).toEqual(['appendonly.aof']);
  host.kill();
  expect(host.boot().run('GET n').reply.text).toBe(String(count));
});

test('no acknowledged write is lost to a kill, or under always to a power cut, at any point of a rewrite', () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const always = seed % 2 === 0;
    const { host, client } = rewriting({ appendfsync: always ? 'always' : 'everysec' }, seed);
    const writes = 1 + ((seed * 37) % 160);
    for (let at = 0; at < writes; at++) {
      client.run('INCR n');
      client.wait(9000);
    }
    if (always) host.cutPower();
    else host.kill();
    expect(host.boot().run('GET n').reply.text, `seed ${seed}`).toBe(String(writes));
  }
});

test('a restart before the first rewrite has ended finds an empty AOF, and so no data', () => {
  const host = new TestHost({ profile, settings: { save: '', 'rdb-key-save-delay': '1000000' } });
  const client = host.boot();
  for (const line of ['SET a 1', 'SAVE', 'CONFIG SET appendonly yes']) client.run(line);
  host.kill();
  expect(host.disk.files.get('appendonly.aof').size).toBe(0);
  host.settings = [['appendonly', 'yes']];
  expect(host.boot().run('DBSIZE').raw).toBe(':0\r\n');
});
