import { expect, test } from 'vitest';
import { TestClient, TestHost, TestServer } from '../../testing';

const watched = (settings = {}) =>
  new TestServer({ settings: { 'latency-monitor-threshold': '1', ...settings } });
const events = (client) => client.run('LATENCY LATEST').reply.items.map(({ items }) => items[0].text);
const info = (client, field) => new RegExp(`^${field}:(.*)`, 'm').exec(client.run('INFO all').raw)?.[1];

test('a second keeps its worst spike, and the graph draws each second with its age', () => {
  const client = watched();
  for (const sleeps of [[0.1, 0.3], [0.2], [0.1]]) {
    client.wait(1e6 - (client.server.machine.clock.now % 1e6));
    for (const seconds of sleeps) client.run(`DEBUG SLEEP ${seconds}`);
  }
  client.wait(58e6);
  const [title, , ...rows] = client.run('LATENCY GRAPH command').reply.text.split('\n');
  expect(title).toBe('command - high 300 ms, low 100 ms (all time high 300 ms)');
  expect(rows).toEqual(['#  ', '|_ ', '|| ', '||_', '   ', '155', 'm98', ' ss', '']);
  expect(client.run('LATENCY DOCTOR').reply.text).toContain(
    '1. command: 3 latency spikes (average 200ms, mean deviation 66ms, period 20.00 sec). Worst all time event 300ms.',
  );
});

test('only the last 160 seconds are kept, but the worst is remembered', () => {
  const client = watched();
  client.run('DEBUG SLEEP 5');
  for (let n = 0; n < 160; n++) client.run('DEBUG SLEEP 1');
  expect(client.run('LATENCY HISTORY command').reply.items).toHaveLength(160);
  expect(client.run('LATENCY GRAPH command').reply.text).toContain(
    'high 1000 ms, low 1000 ms (all time high 5000 ms)',
  );
});

test('a fork shows for as long as INFO says that it took, and the child has its own CPU time', () => {
  const client = watched();
  client.run('DEBUG POPULATE 100 key 1000000');
  client.run('BGSAVE');
  const [[, ms]] = client.run('LATENCY HISTORY fork').reply.items.map(({ items }) => items);
  expect(ms.value).toBe(Math.floor(Number(info(client, 'latest_fork_usec')) / 1000));
  expect(info(client, 'used_cpu_user_children')).toBe('0.000000');
  client.wait(10e6);
  expect(Number(info(client, 'used_cpu_user_children'))).toBeGreaterThan(0);
});

test('freeing a big value shows under its cause', () => {
  const fill = (client) =>
    client.run(`SADD big ${Array.from({ length: 40_000 }, (_, n) => `m${n}`).join(' ')}`);
  const client = watched({ 'maxmemory-policy': 'allkeys-lru' });
  fill(client);
  client.run('PEXPIRE big 1');
  client.run('LATENCY RESET');
  client.wait(2e5);
  expect(events(client)).toEqual(['expire-del', 'expire-cycle']);
  fill(client);
  client.run('LATENCY RESET');
  client.run('CONFIG SET maxmemory 2mb');
  expect(events(client)).toEqual(['eviction-del', 'eviction-cycle']);
});

test('appendfsync always shows the disk', () => {
  const settings = { 'latency-monitor-threshold': '1', appendonly: 'yes', appendfsync: 'always' };
  const client = new TestHost({ settings }).boot();
  client.run('SET a 1');
  expect(events(client)).toEqual(['aof-fsync-always']);
});

test('a blocked command is timed once, when it is woken, and not for its wait', () => {
  const client = watched();
  const other = new TestClient(client.server);
  other.post('BLPOP jobs 0');
  expect(info(client, 'latency_percentiles_usec_blpop')).toBeUndefined();
  client.wait(1e6);
  client.run('RPUSH jobs a');
  expect(client.run('LATENCY HISTOGRAM blpop').raw).toContain('calls\r\n:1\r\n');
  expect(Number(/p99=([\d.]+)/.exec(info(client, 'latency_percentiles_usec_blpop'))[1])).toBeLessThan(5);
});

test('dynamic-hz doubles the rate past 200 clients a tick', () => {
  const client = new TestServer({ settings: { hz: '1' } });
  const rateWith = (more) => {
    for (let n = 0; n < more; n++) new TestClient(client.server).wait(1);
    client.wait(1.1e6);
    return info(client, 'hz');
  };
  expect([rateWith(199), rateWith(1), rateWith(201)]).toEqual(['1', '2', '4']);
  client.run('CONFIG SET dynamic-hz no');
  expect([rateWith(0), info(client, 'configured_hz')]).toEqual(['1', '1']);
});

test('the traffic of the last 1.6 seconds is given in kilobytes a second', () => {
  const client = new TestServer();
  for (let n = 0; n < 200; n++) {
    client.run(`SET k ${'x'.repeat(995)}`);
    client.wait(9900);
  }
  expect(Number(info(client, 'instantaneous_input_kbps'))).toBeCloseTo(100, -0.7);
  expect(Number(info(client, 'instantaneous_output_kbps'))).toBeCloseTo(0.49, 1);
});
