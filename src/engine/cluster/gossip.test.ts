import { expect, test } from 'vitest';
import { bytes, toArray } from '../data/bytes';
import { buildOf, loadProfile } from '../machine/profile';
import { expectNear, median } from '../testing-times';
import { TestCluster } from './testing';

const [A, B, C] = [7000, 7001, 7002];
const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 20);
const known = (cluster, port) => cluster.view(port).nodes.filter(({ role }) => role).length;

test('one MEET makes a node known to all, as a master with no slots', { timeout: 120_000 }, () => {
  const times = Array.from({ length: SEEDS }, (_, seed) => {
    const cluster = new TestCluster(seed + 1).form();
    const newcomer = cluster.add();
    cluster.run(newcomer, `CLUSTER MEET 127.0.0.1 ${A}`);
    const took = cluster.until(() => cluster.ports.every((port) => known(cluster, port) === 7));
    expect(cluster.opinion(C, newcomer)).toMatchObject({ role: 'master', configEpoch: 0, slots: [] });
    return took;
  });
  // 80 real runs took from 710 to 5,010 ms.
  expectNear(median(times), 2180);
});

test('one of 7 nodes pings about as often as a real one: 42 times in 20 s', () => {
  const cluster = new TestCluster().form(3, 4);
  const pings = () =>
    cluster.ports.reduce((sum, port) => sum + Number(cluster.info(port).cluster_stats_messages_ping_sent), 0);
  const before = pings();
  cluster.wait(100_000);
  expect(Math.abs((pings() - before) / 7 / 5 - 42)).toBeLessThan(4.2);
});

test('a heartbeat is a header of 2,256 bytes and 104 for each rumour', () => {
  const cluster = new TestCluster().form();
  const lengths = new Set();
  cluster.network.onFlight = ({ circuit, data }) => circuit.channel === 'bus' && lengths.add(data.length);
  cluster.wait(5000);
  expect(Math.max(...lengths)).toBe(2256 + 3 * 104);
});

test('masters that start with one epoch end with different ones', () => {
  const cluster = new TestCluster();
  const ports = Array.from({ length: 5 }, () => cluster.add());
  for (const port of ports.slice(1)) cluster.run(A, `CLUSTER MEET 127.0.0.1 ${port}`);
  cluster.wait(15_000);
  expect(new Set(cluster.view(B).nodes.map(({ configEpoch }) => configEpoch)).size).toBe(5);
});

test('a handshake that gets no answer is dropped after the node time-out', () => {
  const cluster = new TestCluster();
  cluster.add();
  cluster.run(A, 'CLUSTER MEET 10.0.0.1 7001');
  cluster.wait(4900);
  expect(cluster.run(A, 'CLUSTER NODES')).toContain('10.0.0.1:7001@17001 handshake');
  cluster.wait(300);
  expect(cluster.view(A).nodes).toHaveLength(1);
});

test('a node that only one has forgotten comes back after a minute', () => {
  const cluster = new TestCluster().form();
  cluster.run(A, `CLUSTER FORGET ${cluster.id(7005)}`);
  cluster.wait(59_000);
  expect(known(cluster, A)).toBe(5);
  cluster.until(() => known(cluster, A) === 6, 5000);
});

test('a node that has lost its file is a stranger at a known address', () => {
  const cluster = new TestCluster().form();
  const old = cluster.id(7005);
  cluster.host(7005).kill();
  cluster.host(7005).disk.remove('nodes.conf');
  cluster.host(7005).start();
  cluster.wait(1000);
  expect(cluster.run(A, 'CLUSTER NODES')).toContain(`${old} :0@0 slave,noaddr`);
  expect(known(cluster, 7005)).toBe(1);
});

test('a damaged file stops the node from starting', () => {
  const cluster = new TestCluster();
  const host = cluster.host(cluster.add());
  host.kill();
  host.disk.put('nodes.conf', toArray(bytes('nonsense\n')));
  expect(() => host.start()).toThrow(expect.objectContaining({ text: expect.stringContaining('corrupted') }));
});

test('a slot in migration is still in migration after a restart', () => {
  const cluster = new TestCluster().form(3, 0);
  cluster.run(A, `CLUSTER SETSLOT 7 MIGRATING ${cluster.id(B)}`);
  cluster.run(A, `CLUSTER SETSLOT 16000 IMPORTING ${cluster.id(C)}`);
  cluster.host(A).kill();
  cluster.host(A).start();
  expect(cluster.view(A)).toMatchObject({
    migrating: [{ slot: 7, to: B }],
    importing: [{ slot: 16000, from: C }],
  });
});

test.each([
  ['7.0', 2],
  ['7.2', 1],
])(
  'a master that loses a slot deletes its keys, and in %s its replica is left with %i',
  async (version, left) => {
    const cluster = new TestCluster(1, {}, await loadProfile(buildOf(version))).form();
    cluster.run(A, 'SET b 1');
    cluster.run(A, 'SET bar 1');
    cluster.run(B, `CLUSTER SETSLOT 3300 NODE ${cluster.id(B)}`);
    cluster.run(B, 'CLUSTER BUMPEPOCH');
    cluster.wait(3000);
    expect([cluster.run(A, 'KEYS *'), cluster.run(7003, 'DBSIZE')]).toEqual([['bar'], left]);
  },
);

test('a slow command keeps pings unanswered, so a busy master is replaced', () => {
  const cluster = new TestCluster().form();
  cluster.connect(A).post('DEBUG SLEEP 12');
  cluster.wait(13_000);
  expect(cluster.opinion(B, A)).toMatchObject({ role: 'replica', master: 7003 });
});
