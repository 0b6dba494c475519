/** The figures are those of Redis 7.0.15. `conformance/clients.test.ts` asks a live one. */
import { describe, expect, it } from 'vitest';
import { buildOf, loadProfile } from '../machine/profile';
import { encodeRequest } from '../protocol/request';
import { TestServer } from '../testing';

const SECOND = 1e6;
const MEGA = 'x'.repeat(1_000_000);
const info = (test, field) => Number(new RegExp(`\n${field}:(\\d+)`).exec(test.run('INFO').raw)[1]);
const fieldsOf = (line) =>
  Object.fromEntries(
    line
      .trim()
      .split(' ')
      .map((pair) => pair.split('=')),
  );
const listed = (test, id) => fieldsOf(test.run(`CLIENT LIST ID ${id}`).reply.text);

function heardEvents(test) {
  const events = [];
  test.server.machine.network.onEvent = ({ vars }) => events.push(vars);
  return events;
}

function stalledSubscriber(test, channel = 'news') {
  const client = test.connect();
  client.run(`SUBSCRIBE ${channel}`);
  client.stall();
  return client;
}

describe('replies', () => {
  it('of a burst of big reads evict every key that may go', async () => {
    const test = new TestServer();
    test.run('DEBUG POPULATE 2000 k 1000');
    await test.runAsync(`EVAL "for i=0,1999 do redis.call('expire','k:'..i,3600) end" 0`);
    test.run('SETRANGE big 999999 x');
    test.run('CONFIG SET maxmemory 8mb maxmemory-policy volatile-lru');
    test.post(...Array(20).fill('GET big'));
    test.wait(SECOND);
    expect(test.heard()).toHaveLength(20);
    expect([test.run('DBSIZE').raw, info(test, 'evicted_keys')]).toEqual([':1\r\n', 2000]);
  });

  it('stay on the heap while a subscriber does not read, and leave with it', () => {
    const test = new TestServer();
    const slow = stalledSubscriber(test);
    test.wait(SECOND);
    for (let i = 0; i < 17; i++) test.run(`PUBLISH news ${MEGA}`);
    test.wait(SECOND);
    expect(listed(test, 2)).toMatchObject({ oll: '17', omem: '17039768', events: 'rw' });
    expect(info(test, 'client_recent_max_output_buffer')).toBe(17_039_768);
    expect(info(test, 'mem_clients_normal') / 1e6).toBeCloseTo(17.07, 1);
    expect(info(test, 'used_memory') / 1e6).toBeCloseTo(17.97, 1);
    expect(info(test, 'used_memory_dataset')).toBeLessThan(50_000);
    expect(test.run('MEMORY DOCTOR').raw).toContain('Clients: their buffers hold 16.');
    slow.socket.close();
    test.wait(9 * SECOND);
    expect([test.server.machine.heap.lent, info(test, 'client_recent_max_output_buffer')]).toEqual([2248, 0]);
  });

  it('stop a pipeline at the hard limit', () => {
    const test = new TestServer({ settings: { 'client-output-buffer-limit': 'normal 3mb 0 0' } });
    const events = heardEvents(test);
    const greedy = test.connect();
    test.run('SETRANGE big 999999 x');
    greedy.post(...Array(10).fill('GET big'), 'SET reached 1');
    expect([greedy.closed, greedy.heard(), test.run('EXISTS reached').raw]).toEqual([true, [], ':0\r\n']);
    expect(events).toMatchObject([{ id: 2, limit: 'hard', allowed: 3 * 2 ** 20, held: 4_063_328 }]);
  });
});

it('a connection’s buffers shrink while it is idle, and grow again with use', () => {
  const test = new TestServer();
  const other = test.connect();
  other.run('PING');
  expect(listed(test, 2)).toMatchObject({ fd: '9', 'qbuf-free': '20474', rbs: '16384', 'tot-mem': '37632' });
  test.wait(SECOND / 2);
  expect(listed(test, 2)).toMatchObject({ rbs: '1024', 'tot-mem': '22272' });
  test.wait(4 * SECOND);
  expect(listed(test, 2)).toMatchObject({ 'qbuf-free': '0', 'tot-mem': '1800' });
  other.run(`SET big ${MEGA}`);
  expect(listed(test, 2)).toMatchObject({ 'qbuf-free': '1048566', 'tot-mem': '1050368' });
  for (let i = 0; i < 8; i++) {
    other.run('GET big');
    test.wait(SECOND / 10);
  }
  expect(listed(test, 2)).toMatchObject({ 'qbuf-free': '20474', rbs: '16384' });
});

it('a request’s own arguments count against maxmemory', () => {
  const test = new TestServer({ settings: { maxmemory: '2500kb' } });
  expect(test.run(`SET big ${MEGA}`).raw).toMatch(/^-OOM/);
  expect(test.run('SET small x').raw).toBe('+OK\r\n');
});

it('a transaction’s queue takes memory until it runs, and is not counted twice', () => {
  const test = new TestServer();
  const { heap } = test.server.machine;
  test.run('MULTI');
  const before = heap.used;
  for (let i = 0; i < 100; i++) test.run(`SET k${i} ${'x'.repeat(10_000)}`);
  expect((heap.used - before) / 1e6).toBeCloseTo(1.04, 2);
  test.run('EXEC');
  expect((heap.peak - before) / 1e6).toBeCloseTo(1.04, 2);
});

it('nothing is left of a client, whatever it was in the middle of', () => {
  const test = new TestServer();
  test.run('SETRANGE big 999999 x');
  const { heap } = test.server.machine;
  const { lent } = heap;
  const clients = [['MULTI', 'SET a b'], ['BLPOP q 0', 'PING'], ['GET big', 'GET big'], []].map((lines) => {
    const client = test.connect();
    client.stall();
    client.post(...lines);
    return client;
  });
  clients[3].socket.send(encodeRequest(['SET', 'k', MEGA]).slice(0, 50_000));
  test.wait(1000);
  expect(heap.lent).toBeGreaterThan(3_000_000);
  test.run('CLIENT KILL TYPE normal');
  expect([heap.lent, test.server.clients.limits.measured.size]).toEqual([lent, 0]);
});

describe('maxmemory-clients', () => {
  it('evicts the largest client, and says what would have been enough', () => {
    const test = new TestServer({ settings: { 'maxmemory-clients': '1mb' } });
    const events = heardEvents(test);
    const [small, large] = [stalledSubscriber(test, 'few'), stalledSubscriber(test, 'many')];
    const publish = (channel) => test.run(`PUBLISH ${channel} ${'x'.repeat(10_000)}`).raw;
    for (let i = 0; i < 20; i++) publish('few');
    while (publish('many') === ':1\r\n');
    expect([small.closed, large.closed, info(test, 'evicted_clients')]).toEqual([false, true, 1]);
    const [{ held, enough, own, ...event }] = events;
    expect(event).toMatchObject({ id: 3, limit: 'clients', allowed: 2 ** 20 });
    expect([held - 2 ** 20 < 21_000, enough, own > 700_000]).toEqual([true, held + 1, true]);
  });

  it('spares a client that said NO-EVICT, until it takes that back', () => {
    const test = new TestServer({ settings: { maxmemory: '10mb', 'maxmemory-clients': '5%' } });
    const other = test.connect();
    other.post('CLIENT NO-EVICT on', `WATCH ${Array.from({ length: 10_000 }, (_, i) => i).join(' ')}`);
    expect([other.closed, info(test, 'evicted_clients')]).toEqual([false, 0]);
    other.post('CLIENT NO-EVICT off');
    expect([other.closed, info(test, 'evicted_clients')]).toEqual([true, 1]);
  });
});

it('scripts and functions take memory until they are flushed', async () => {
  const test = new TestServer();
  await test.runAsync('EVAL "return 1" 0');
  test.run('EVAL "return 2" 0');
  expect([info(test, 'used_memory_scripts_eval'), info(test, 'used_memory_functions')]).toEqual([240, 184]);
  test.run(`FUNCTION LOAD "#!lua name=lib\\nredis.register_function('f', function() return 1 end)"`);
  expect(test.server.machine.heap.stored - test.server.startupMemory).toBe(240 + 2 * 16 + 232);
  for (const line of ['SCRIPT FLUSH', 'FUNCTION FLUSH']) test.run(line);
  expect(test.server.machine.heap.stored).toBe(test.server.startupMemory);
});

it.each([
  ['6.2', { 'qbuf-free': '40928', 'tot-mem': '61466' }, ['rbs', 'multi-mem']],
  ['7.2', { 'qbuf-free': '20448', rbs: '16384', 'tot-mem': '37786' }, []],
])('a client of %s has that version’s buffers', async (version, fields, absent) => {
  const test = new TestServer({ profile: await loadProfile(buildOf(version)) });
  const own = fieldsOf(test.run('CLIENT INFO').reply.text);
  expect(own).toMatchObject({ qbuf: '26', 'argv-mem': '10', ...fields });
  expect(absent.filter((name) => name in own)).toEqual([]);
});
