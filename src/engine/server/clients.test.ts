import { expect, it } from 'vitest';
import { TestServer } from '../testing';

it('turns away a client beyond maxclients', () => {
  const test = new TestServer({ settings: { maxclients: '1' } });
  const late = test.connect();
  test.wait(1000);
  expect([late.heard(), late.closed]).toEqual([['-ERR max number of clients reached\r\n'], true]);
  expect(test.run('INFO stats').raw).toContain('rejected_connections:1\r\n');
});

it('drops an idle client after the timeout, but none that is waiting', () => {
  const test = new TestServer({ settings: { timeout: '2' } });
  const clients = ['PING', 'BLPOP k 0', 'SUBSCRIBE c', 'MONITOR'].map((line) => {
    const client = test.connect();
    client.post(line);
    return client;
  });
  test.wait(2_500_000);
  expect(clients.map(({ closed }) => closed)).toEqual([false, false, false, false]);
  test.wait(1_000_000);
  expect(clients.map(({ closed }) => closed)).toEqual([true, false, false, false]);
});

it('drops a client whose unread input passes client-query-buffer-limit', () => {
  const test = new TestServer({ settings: { 'client-query-buffer-limit': '1mb' } });
  const greedy = test.connect();
  greedy.socket.send(`*1\r\n$2000000\r\n${'x'.repeat(1_100_000)}`);
  test.wait(1000);
  expect([greedy.closed, test.run('PING').raw]).toEqual([true, '+PONG\r\n']);
});

it('drops a subscriber that stays over the soft limit for too long', () => {
  const test = new TestServer({ settings: { 'client-output-buffer-limit': 'pubsub 0 1mb 5' } });
  const slow = test.connect();
  slow.post('SUBSCRIBE c');
  slow.stall();
  test.run(`PUBLISH c ${'m'.repeat(2_000_000)}`);
  test.wait(5_000_000);
  expect(slow.closed).toBe(false);
  test.wait(1_200_000);
  expect(slow.closed).toBe(true);
});

it('keeps nothing of a client that has gone', () => {
  const test = new TestServer();
  for (const lines of [
    ['WATCH k', 'BLPOP k j 0'],
    ['HELLO 3', 'PSUBSCRIBE *', 'SSUBSCRIBE s'],
    ['MONITOR'],
  ]) {
    const client = test.connect();
    client.post(...lines);
    client.socket.close();
  }
  test.wait(1000);
  const { blocking, monitors, pubsub, watches } = test.server;
  const tables = [blocking.clients, blocking.queues.get(0), monitors.clients, watches.clients];
  expect([...tables, ...Object.values(pubsub.subscribers)].map(({ size }) => size)).toEqual(Array(7).fill(0));
});

it('lists each client with what it is doing', () => {
  const test = new TestServer();
  test.connect().post('CLIENT SETNAME worker', 'SELECT 2', 'BLPOP jobs 0');
  test.connect().post('MULTI', 'GET k');
  test.wait(3_000_000);
  const [, blocked, queueing] = test.run('CLIENT LIST').reply.text.split('\n');
  expect(blocked).toMatch(
    /^id=2 addr=127.0.0.1:49153 .* name=worker age=3 idle=3 flags=b db=2 .* cmd=blpop /,
  );
  expect(queueing).toMatch(/ flags=x .* multi=1 /);
});

it('knows commands by the names that rename-command gives', () => {
  const start = (names) => new TestServer({ settings: { 'rename-command': names } });
  const test = start('FLUSHALL wipe');
  expect(test.run('FLUSHALL').raw).toContain("unknown command 'FLUSHALL'");
  expect(test.run('WIPE').raw).toBe('+OK\r\n');
  expect(test.run('COMMAND INFO flushall').raw).toBe('*1\r\n$-1\r\n');
  expect(start('keys ').run('keys *').raw).toContain('unknown command');
  expect(() => start('get set')).toThrow(
    expect.objectContaining({ text: expect.stringContaining('exists') }),
  );
});

it('puts a command in the slow log with its modelled time', () => {
  const test = new TestServer();
  test.run('DEBUG SLEEP 0.02');
  expect(test.server.slowLog.entries).toMatchObject([{ micros: 20_000, args: ['DEBUG', 'SLEEP', '0.02'] }]);
});
