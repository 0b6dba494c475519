/** Where scripts, transactions and the files meet. */
import { describe, expect, test } from 'vitest';
import { bytes } from '../data/bytes';
import { Recorder } from '../inspect/recorder';
import { TestClient, TestHost } from '../testing';

async function start(settings = {}) {
  const host = new TestHost({ settings });
  const client = host.boot();
  await client.runAsync('SCRIPT FLUSH');
  return { host, client, other: new TestClient(host.server) };
}

describe.each(['RELOAD', 'LOADAOF'])('in the middle of DEBUG %s', (subcommand) => {
  async function loading() {
    const { host, client, other } = await start({ appendonly: 'yes', 'aof-use-rdb-preamble': 'no' });
    client.run('DEBUG POPULATE 3000');
    client.run('BGREWRITEAOF');
    client.wait(1e6);
    const begin = () => {
      client.socket.send(bytes(`DEBUG ${subcommand}\r\n`));
      while (!host.server.loading) host.clock.runNext();
    };
    host.disk.transferMicros = () => 50_000;
    return { host, client, other, begin };
  }

  test('a transaction that was queued before does not see half the data', async () => {
    const { other, begin } = await loading();
    other.run('MULTI');
    other.run('DBSIZE');
    begin();
    expect(other.run('EXEC').raw).toMatch(/^-EXECABORT .* LOADING/);
  });

  test('a change of appendonly is obeyed when the load ends', async () => {
    const { host, client, other, begin } = await loading();
    begin();
    expect(other.run('CONFIG SET appendonly no').raw).toBe('+OK\r\n');
    expect(host.server.loading).toBe(true);
    client.wait(1e6);
    expect(other.run('INFO persistence').raw).toContain('aof_enabled:0');
  });
});

describe('with an AOF', () => {
  test('SHUTDOWN NOSAVE leaves nothing of a script that has written, and ends its trace', async () => {
    const { host, client, other } = await start({ appendonly: 'yes', 'busy-reply-threshold': '1' });
    client.run('SET k before');
    const traces = [];
    host.server.machine.trace = new Recorder(host.server, 'frames', (record) => traces.push(record));
    client.post(`EVAL "redis.call('set', 'k', 'half') while true do end" 0`);
    expect(other.run('SCRIPT KILL').raw).toMatch(/^-UNKILLABLE/);
    const earlier = traces.length;
    other.post('SHUTDOWN NOSAVE');
    while (host.server) host.clock.runNext();
    expect(traces).toHaveLength(earlier + 1);
    expect(host.boot().run('GET k').reply.text).toBe('before');
  });

  test('a script or a transaction cannot pile up writes without end', { timeout: 60_000 }, async () => {
    const { host, client } = await start({ appendonly: 'yes' });
    const { dispatcher, clients, persistence } = host.server;
    const limit = /beyond Redscope's limit of 384 MB of writes waiting for the AOF/;
    // Requests that share one string stand in for hundreds of megabytes on the wire.
    const own = clients.all.get(1);
    const write = ['SETNX', 'k', 'x'.repeat(2 ** 20)];
    for (const args of [['MULTI'], ...Array(400).fill(write), ['EXEC']]) dispatcher.run(own, args);
    expect(own.reply.take()).toMatch(limit);

    persistence.aof.feed = () => {};
    const script = "local v = ('x'):rep(2^20) while true do redis.call('set', 'k', v) end";
    expect(client.run(`EVAL "${script}" 0`).raw).toMatch(limit);
    expect(client.run('SET k small').raw).toBe('+OK\r\n');
  });
});
