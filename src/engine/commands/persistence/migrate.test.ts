import { expect, test } from 'vitest';
import { Machine } from '../../machine/machine';
import { Server } from '../../server/server';
import { TestClient, TestServer } from '../../testing';
import { ALL_HANDLERS } from '../all';

function twoServers(settings = []) {
  const source = new TestServer();
  const { clock, network, profile } = source.server.machine;
  const machine = new Machine({ clock, network, profile, seed: 1, name: '6380', modelCost: true });
  return {
    source,
    target: new TestClient(new Server(machine, ALL_HANDLERS, [['port', '6380'], ...settings])),
  };
}

test('a key moves to another database of a single server, with its deadline', () => {
  const { source, target } = twoServers();
  source.run('SET k v EX 100');
  expect(source.run('MIGRATE localhost 6380 k 3 1000').raw).toBe('+OK\r\n');
  expect(source.run('EXISTS k').raw).toBe(':0\r\n');
  target.run('SELECT 3');
  expect(['GET k', 'TTL k'].map((line) => target.run(line).raw)).toEqual(['$1\r\nv\r\n', ':100\r\n']);
});

test('the connection is kept for ten seconds', () => {
  const { source } = twoServers();
  source.run('SET k v');
  source.run('MIGRATE 127.0.0.1 6380 k 0 1000');
  expect(source.run('INFO stats').raw).toContain('migrate_cached_sockets:1');
  source.wait(10_200_000);
  expect(source.run('INFO stats').raw).toContain('migrate_cached_sockets:0');
});

test('a key stays unless the target has taken it', () => {
  const { source } = twoServers([['requirepass', 'secret']]);
  source.run('SET k v');
  expect(source.run('MIGRATE 127.0.0.1 6381 k 0 1000').raw).toBe(
    '-IOERR error or timeout connecting to the client\r\n',
  );
  expect(source.run('MIGRATE 127.0.0.1 6379 k 0 1000').raw).toBe(
    '-IOERR error or timeout reading to target instance\r\n',
  );
  expect(source.run('MIGRATE 127.0.0.1 6380 k 0 1000').raw).toMatch(
    /^-ERR Target instance replied with error: NOAUTH/,
  );
  expect(source.run('MIGRATE 127.0.0.1 6380 k 0 1000 AUTH secret').raw).toBe('+OK\r\n');
});

test('with AUTH2 a key moves only if that user may restore it', () => {
  const { source } = twoServers([['user', 'mover on >pw ~a +select +restore']]);
  source.run('MSET a 1 b 2');
  expect(source.run('MIGRATE 127.0.0.1 6380 a 0 1000 AUTH2 mover pw').raw).toBe('+OK\r\n');
  expect(source.run('MIGRATE 127.0.0.1 6380 b 0 1000 AUTH2 mover pw').raw).toMatch(/error: NOPERM/);
  expect(source.run('EXISTS a b').raw).toBe(':1\r\n');
});

test('a single server has no cluster', () => {
  const server = new TestServer();
  for (const line of ['CLUSTER INFO', 'CLUSTER HELP', 'CLUSTER KEYSLOT a', 'ASKING', 'READONLY', 'READWRITE'])
    expect(server.run(line).raw).toBe('-ERR This instance has cluster support disabled\r\n');
});
