import { describe, expect, it } from 'vitest';
import { DEFAULT_BUILD } from '../../engine/machine/profile';
import { TestClient } from '../../engine/testing';
import { Pacer } from '../common/pacer';
import { openLesson } from '../lessons/open';
import { expectReplayable, start } from '../session.test-helpers';
import { World } from './world';

const MIB = 1024 * 1024;
const OPTIONS = { seed: 1, startDate: 0, profile: DEFAULT_BUILD };
const TOGETHER = 'on all servers together';

/** The simulated heap holds no data, so it can be filled at no cost. */
const fill = (node, megabytes) => node.server.machine.heap.allocate(megabytes * MIB);

function worldOf(count) {
  const world = new World(OPTIONS);
  while (world.nodes.size < count) world.add({ kind: 'redis', port: 6379 + world.nodes.size });
  const nodes = [...world.nodes.values()];
  return { world, nodes, clients: nodes.map(({ server }) => new TestClient(server)) };
}

it('a world weighs what its heaps and disks hold', () => {
  const { world, nodes } = worldOf(2);
  const empty = world.weight;
  expect(empty).toBe(2 * world.server.machine.heap.stored);
  fill(nodes[0], 8);
  nodes[1].host.disk.put('file', new Uint8Array(1000));
  expect(world.weight).toBe(empty + 8 * MIB + 1000);
});

describe('the limit of a whole world', () => {
  it('refuses a write that its replicas have no room for, and a replay does too', async () => {
    const user = await start();
    await user.submit(':add replica 6380-6395\nSET kept 1');
    expect(await user.ask('DEBUG POPULATE 12000 key 20000')).toContain(TOGETHER);
    expect(await user.ask('SETRANGE blob 100000000 x')).toContain(TOGETHER);
    expect(await user.ask('DBSIZE')).toBe('(integer) 1');
    await expectReplayable(user);
  });

  it('refuses replicas that there is no room for, and a replay does too', async () => {
    const user = await start();
    await user.submit('DEBUG POPULATE 3500 key 20000');
    expect(await user.ask(':add replica 6380-6395')).toContain('at most 1024 MB');
    await expectReplayable(user);
  });

  it('has room for a full server and one replica, and counts a replica’s replicas', () => {
    const { nodes, clients } = worldOf(3);
    for (const megabytes of [448, 56, 7]) fill(nodes[0], megabytes);
    expect(clients[1].run('REPLICAOF 127.0.0.1 6379').raw).toBe('+OK\r\n');
    expect(clients[2].run('REPLICAOF 127.0.0.1 6380').raw).toContain(TOGETHER);
  });

  it('keeps a replica that was started by its settings waiting until there is room', () => {
    const { world, nodes } = worldOf(2);
    const ballast = fill(nodes[0], 384);
    fill(nodes[1], 384);
    const { server, host } = world.add({ kind: 'redis', port: 6381, conf: 'replicaof 127.0.0.1 6379' });
    world.clock.runUntil(10e6);
    expect(host.log.lines.filter(({ text }) => text.includes(TOGETHER))).toHaveLength(1);
    expect(server.replication.link.state).toBe('connect');
    nodes[0].server.machine.heap.free(ballast);
    world.clock.runUntil(20e6);
    expect(server.replication.link.state).toBe('connected');
  });

  it('never makes a replica refuse a write that its master has taken', () => {
    const { world, nodes, clients } = worldOf(2);
    clients[1].run('REPLICAOF 127.0.0.1 6379');
    world.clock.runUntil(10e6);
    fill(nodes[1], 512);
    expect(clients[0].run('SETRANGE k 100000 x').raw).toBe(':100001\r\n');
    world.clock.runUntil(11e6);
    expect(clients[1].run('STRLEN k').raw).toBe(':100001\r\n');
  });

  it('refuses to load a file that the other servers leave no room for', () => {
    const { world, nodes, clients } = worldOf(2);
    for (const line of ['DEBUG POPULATE 100 key 20000', 'SAVE']) clients[0].run(line);
    nodes[0].host.kill();
    fill(nodes[1], 1280);
    nodes[0].start([]);
    world.clock.runUntil(10e6);
    expect(nodes[0].host.recovery.refusal.fault).toMatchObject({ code: 'tooLarge', what: 'memory' });
  });
});

describe('a world on the side', () => {
  // Each of 13 servers is to hold 32 MB. The replicas are cut off, so that nothing is really copied.
  const REPLICAS = ':add replica 6380-6391\n:isolate 6379';
  const HEAVY = 'SETRANGE blob 30000000 x';
  const STOPS = 'at most 384 MB';

  it('that follows the run stops with a note, and is not built again', async () => {
    const { session, submit, ask } = await start();
    await submit(REPLICAS);
    await session.compareWith({ version: '7.2' }, []);
    expect(await ask(HEAVY)).toMatch(new RegExp(`30000001\\n.*${STOPS}`));
    await expect(session.compareWith({ version: '7.2' }, [])).rejects.toMatchObject({ name: 'TooHeavy' });
    expect(await ask('STRLEN blob')).toBe('(integer) 30000001');
  });

  it('draws an older command only if the run was light enough by then', async () => {
    const { session, submit, entries } = await start();
    await submit(`SET early 1\n${REPLICAS}\n${HEAVY}\nSET late 1\n${'PING\n'.repeat(5)}`);
    const traceOf = (text) => session.trace(entries.find(({ input }) => input === text).trace);
    expect((await traceOf('SET early 1')).steps).not.toEqual([]);
    await expect(traceOf('SET late 1')).rejects.toMatchObject({ name: 'TooHeavy' });
  });

  it('that rehearses a lesson names the line that asks for too much', async () => {
    const text = '---\ntitle: Heavy\n---\n\n## Page\n\n```run\nDEBUG POPULATE 20000 key 22000\n```\n';
    const { problems } = await openLesson(text, new Pacer({ now: () => 0, pause: async () => {} }));
    expect(problems).toMatchObject([{ line: 8, message: { en: expect.stringContaining(STOPS) } }]);
  });
});
