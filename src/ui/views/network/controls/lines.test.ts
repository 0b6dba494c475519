import { expect, test } from 'vitest';
import { see, start } from '../../../../world/session.test-helpers';
import { addMemberLines, appLine, confLine, hostLine, isAlone, joinLine, sentinelSetLines } from './lines';

async function open(topology) {
  const { session, ask } = await start(0, { topology });
  const frame = () => see(session, 'network');
  const node = async (port) => (await frame()).nodes.find((each) => each.port === port);
  return { ask, frame, node, press: async (lines, ...rest) => ask(lines(await frame(), ...rest)) };
}

test('a node joins those that are on a host already', async () => {
  const { ask, frame, press } = await open('sentinel');
  await press(hostLine, 'rack', 6379);
  await press(hostLine, 'rack', 26379);
  await ask(':powercut rack');
  const off = (await frame()).nodes.filter(({ state }) => state === 'off');
  expect(off.map(({ port }) => port)).toEqual([6379, 26379]);
});

test('the application keeps its port and time-out over a new rate, and over a stop', async () => {
  const { ask, frame, press } = await open('replicas');
  await ask(':app port 6380 timeout 2500us');
  await press(appLine, '7');
  await ask(':app off');
  await press(appLine);
  expect((await frame()).app).toMatchObject({ running: true, rate: 7, target: 6380, timeout: 2500 });
  await ask(':remove 6380');
  await press(appLine, '8');
  expect((await frame()).app).toMatchObject({ rate: 8, target: 6379 });
});

test('each Sentinel is given the quorum under its own name for the master', async () => {
  const { ask, frame, press } = await open('sentinel');
  await ask(confLine('sentinel monitor shop 127.0.0.1 6379 1'));
  await press(({ nodes }) => sentinelSetLines(nodes, 'mymaster', 'quorum', '3'));
  const masters = (await frame()).nodes.flatMap(({ sentinel }) => sentinel?.masters ?? []);
  expect(masters.map(({ name, quorum }) => `${name} ${quorum}`)).toEqual([
    ...Array(3).fill('mymaster 3'),
    'shop 3',
  ]);
});

test.each([
  'sentinel monitor shop 127.0.0.1 6379 1',
  '\ufeff# 哨兵\r\n```\r\n  sentinel monitor "shop" 127.0.0.1 6379 1\r\nsentinel auth-pass shop "密\\"码\\\\"\r\n```',
])('the dialog starts a Sentinel on %j', async (conf) => {
  const { ask, node } = await open('replicas');
  await ask(confLine(conf));
  expect((await node(26379)).sentinel.masters).toMatchObject([{ name: 'shop', port: 6379 }]);
});

test('the dialog runs no command', async () => {
  const { ask } = await open('replicas');
  await ask('SET a 1');
  expect(await ask(confLine('FLUSHALL'))).toMatch(/would not start/);
  expect(await ask('GET a')).toBe('"1"');
});

test('a new cluster node joins through one that runs, and a lone one can be made to', async () => {
  const { ask, node, press } = await open('cluster');
  await ask(':crash 6379\n:add node 6385');
  await press(addMemberLines);
  await ask(':add cluster 7000');
  expect(isAlone(await node(7000))).toBe(true);
  await press(joinLine, 7000);
  await ask(':wait 4s');
  expect((await node(6381)).cluster.nodes.map(({ port }) => port)).toEqual(
    expect.arrayContaining([6386, 7000]),
  );
  expect(isAlone(await node(7000))).toBe(false);
});
