import { expect, test } from 'vitest';
import { expectReplayable, printed, start } from '../session.test-helpers';

const replicas = () => start(0, { topology: 'replicas' });
const ran = ({ lines }) => lines.map(({ text }) => text);
const lastReply = ({ entries }) => entries.at(-1).output.findLast(({ text }) => !text.en).text;

test('a line runs on the node that its prompt names', async () => {
  const world = await replicas();
  const update = await world.submit(
    '127.0.0.1:6379> set tide high\nOK\n127.0.0.1:6380> set tide low\n(error) …',
  );
  expect(ran(update)).toEqual(['set tide high', ':connect 6380', 'set tide low']);
  expect(lastReply(update)).toMatch(/^\(error\) READONLY/);
  const role = await world.submit('127.0.0.1:6381> replicaof 127.0.0.1 6380\nOK\n127.0.0.1:6379> role');
  expect(lastReply(role)).toMatch(/^1\) "master"/);
  await expectReplayable(world);
});

test('a line runs in the database that its prompt names', async () => {
  const { submit } = await start();
  const update = await submit('127.0.0.1:6379[3]> set a 1\nOK\n127.0.0.1:6379[3]> info keyspace');
  expect(ran(update)).toEqual(['SELECT 3', 'set a 1', 'info keyspace']);
  expect(lastReply(update)).toContain('db3:keys=1');
  expect(lastReply(await submit('redis> get a'))).toBe('"1"');
  expect(lastReply(await submit('127.0.0.1:6379> get a'))).toBe('(nil)');
  expect(lastReply(await submit('测试:3>get a'))).toBe('"1"');
});

test.each([
  ['127.0.0.1:6379> select 1\n127.0.0.1:6379[1]> get a', ['select 1', 'get a']],
  ['127.0.0.1:6379> select 1\n127.0.0.1:6379> get a\n127.0.0.1:6379> get b', ['select 1', 'get a', 'get b']],
  [
    '127.0.0.1:6379> select 1\n127.0.0.1:6379[1]> get a\n127.0.0.1:6379> get a',
    ['select 1', 'get a', 'SELECT 0', 'get a'],
  ],
  ['127.0.0.1:6380[2]> get a\n127.0.0.1:6380[2]> :crash', [':connect 6380', 'SELECT 2', 'get a', ':crash']],
  ['127.0.0.1:6379[2]> auth x\n127.0.0.1:6380> help get', ['auth x']],
  ['127.0.0.1:6380> :client 2\n127.0.0.1:6379> ping', ['ping']],
  [
    '127.0.0.1:6379> multi\n127.0.0.1:6380[1]> get a\n127.0.0.1:6379(TX)> exec',
    ['multi', ':on 6380 :db 1 get a', 'exec'],
  ],
])('%j', async (paste, lines) => {
  expect(ran(await (await replicas()).submit(paste))).toEqual(lines);
});

test('a line does not run if its database cannot be selected', async () => {
  const update = await (await start()).submit('127.0.0.1:6379[20]> set a 1');
  expect(ran(update)).toEqual(['SELECT 20']);
  expect(printed(update)).toMatch(/out of range[^]*did not run/);
});

test('a server that is not here has a stand-in, which is said once', async () => {
  const { submit } = await replicas();
  const update = await submit('127.0.0.1:7000> ping\n127.0.0.1:7000> ping\n10.0.0.2:6380> ping');
  expect(ran(update)).toEqual(['ping', 'ping', ':connect 6380', 'ping']);
  expect(printed(update).match(/no node at .*/g)).toEqual([
    'no node at 127.0.0.1:7000 here, so 127.0.0.1:6379 stands in for it.',
    'no node at 10.0.0.2:6380 here, so 127.0.0.1:6380 stands in for it.',
  ]);
});

test('lines that a breakpoint hands back keep their node and database, beside plain lines', async () => {
  const { session, submit } = await replicas();
  session.setBreakpoints(['conversion']);
  const { remaining } = await submit(
    'redis> sadd s 1\nredis> sadd s a\n127.0.0.1:6380[2]> get a\nredis> get b',
  );
  expect(remaining).toHaveLength(2);
  const update = await submit([...remaining, 'get c'].join('\n'));
  expect(ran(update)).toEqual([':connect 6380', 'SELECT 2', 'get a', 'get b', 'get c']);
});

test('a newer redis-cli’s subscriber unsubscribes', async () => {
  const { submit } = await start();
  const update = await submit(
    '127.0.0.1:6379> subscribe news\n127.0.0.1:6379(subscribed mode)> unsubscribe news',
  );
  expect(lastReply(update)).toContain('"unsubscribe"');
  expect(update.status.clients[0].waiting).toBeNull();
});

test('DEBUG SEGFAULT, as the cluster tutorial has it, ends that process without a reply or a save', async () => {
  const world = await replicas();
  expect(await world.ask('redis-cli -p 6380 debug segfault')).toContain(
    'Error: Server closed the connection',
  );
  expect(await world.ask(':on 6380 PING')).toContain('Connection refused');
  await world.submit('SET a 1\nDEBUG SEGFAULT\n:restart');
  expect(await world.ask('GET a')).toBe('(nil)');
  await expectReplayable(world);
});
