import { describe, expect, test } from 'vitest';
import { printed, see, start } from '../session.test-helpers';

const roles = ({ nodes }) => nodes.map(({ port, role, state }) => `${port} ${role} ${state}`);
const kinds = (events) => events.map(({ kind }) => kind);
const ledger = async (session) => (await see(session, 'network')).app.ledger;
const masterIn = ({ nodes }) => nodes.find(({ role, state }) => role === 'master' && state === 'up').port;

describe('a preset', () => {
  test.each(['6.2', '7.0', '7.2'])('of Sentinel stands settled at time 0, in Redis %s', async (version) => {
    const { session, submit } = await start(0, { topology: 'sentinel', version });
    const { at, nodes, usual } = await see(session, 'network');
    expect([at, usual.delay]).toEqual([0, 20_000]);
    expect(nodes.slice(1, 3).map(({ replication }) => replication.link.state)).toEqual([
      'connected',
      'connected',
    ]);
    for (const { sentinel } of nodes.slice(3)) {
      const [{ port, downAfter, replicas, peers }] = sentinel.masters;
      expect([port, downAfter, replicas.length, peers.length]).toEqual([6379, 5000, 2, 2]);
    }
    const { events, status } = await submit(':wait 15s');
    expect([events, status.version, status.nodes.length]).toEqual([[], version, 6]);
  });

  test('of Cluster has three masters with a replica each, and its console follows redirects', async () => {
    const { session, ask, submit } = await start(0, { topology: 'cluster' });
    const { nodes } = await see(session, 'network');
    expect(nodes.map(({ cluster, replication }) => [cluster.state, replication.link?.state])).toEqual([
      ...Array(3).fill(['ok', undefined]),
      ...Array(3).fill(['ok', 'connected']),
    ]);
    const { entries, status, trace } = await submit('SET foo bar');
    expect(printed({ entries })).toBe('-> Redirected to slot [12182] located at 127.0.0.1:6381\nOK');
    expect([status.node, status.clients[0].port, trace.trace.after.key.value.type]).toEqual([
      6381,
      6381,
      'string',
    ]);
    expect(await ask(':on 6379 GET foo')).toMatch(/MOVED 12182/);
    expect(await ask(':on -c 6379 GET foo')).toMatch(/"bar"/);
    expect(await ask(':redirects off\nGET bar')).toMatch(/MOVED 5061/);
    expect(await ask(':restart 6381\n:wait 3s\nGET foo')).toMatch(/1 key from the snapshot[^]*"bar"/);
  });

  test('a console that follows ASK sends ASKING first', async () => {
    const { session, ask } = await start(0, { topology: 'cluster' });
    const [first, , third] = (await see(session, 'network')).nodes.map(({ cluster }) => cluster.id);
    await ask(
      `:on 6379 CLUSTER SETSLOT 12182 IMPORTING ${third}\n:connect 6381\nCLUSTER SETSLOT 12182 MIGRATING ${first}`,
    );
    expect(await ask('SET foo 1')).toMatch(/located at 127.0.0.1:6379\nOK$/);
  });
});

describe('a console', () => {
  test('moves between nodes, and the views follow it', async () => {
    const { session, ask, submit } = await start(0, { topology: 'replicas' });
    await submit('SET pet cat\n:wait 1s');
    expect((await submit('redis-cli -p 6380')).status).toMatchObject({ node: 6380, settings: [] });
    expect(await ask('SET pet dog')).toMatch(/READONLY/);
    expect(await ask('redis-cli -p 6379 APPEND pet s')).toMatch(/\(integer\) 4/);
    expect((await see(session, 'keys', { db: 0, filter: '' })).total).toBe(1);
    expect((await see(session, 'log')).at(-1).text).toMatch(/^\d+:S /);
    expect(await ask(':connect 7000')).toMatch(/no node on port 7000. There are 6379, 6380, 6381/);
    await session.lookAt(6379);
    expect((await see(session, 'log')).at(-1).text).toMatch(/^\d+:M /);
    expect((await session.complete(1, ':isolate 638')).candidates).toEqual(['6380', '6381']);
  });

  test('knows the commands of its node', async () => {
    const { session, ask } = await start(0, { topology: 'sentinel' });
    expect(await ask('SENTINEL MASTERS')).toMatch(/unknown command[^]*:connect 26379/);
    expect(await ask(':connect 26379\nHELP SENTINEL CKQUORUM')).toMatch(/SENTINEL CKQUORUM/);
    expect((await session.complete(1, 'SE')).candidates).toEqual(['SENTINEL']);
    expect((await session.complete(1, 'sentinel get-')).candidates).toEqual(['get-master-addr-by-name']);
    expect(await session.hint('SENTINEL FAILOVER')).toMatch(/name/);
  });

  test('waits for a paused node without holding anything up', async () => {
    const { ask, submit } = await start(0, { topology: 'replicas' });
    const { status } = await submit(':pause\nPING\nPING');
    expect(status.now).toBeLessThan(1e6);
    expect(status.clients[0].waiting).toBe('reply');
    expect(await ask(':restart', 2)).toMatch(/is paused/);
    expect(await ask(':resume 6379\n:wait 1ms', 2)).toBe('PONG');
  });

  test('waits behind WAIT for replicas that answer, but not for ever', async () => {
    const { ask } = await start(0, { topology: 'replicas' });
    expect(await ask('SET a 1\nWAIT 2 0\nPING')).toBe('OK\n(integer) 2\nPONG');
    expect(await ask('WAIT 3 0\nPING')).toMatch(/still waiting/);
  });
});

describe('faults', () => {
  test('a crash closes connections, and a power cut is silence', async () => {
    const { submit } = await start(0, { topology: 'replicas' });
    const lost = async (line) =>
      (await submit(`${line}\n:wait 1s`)).events.filter(({ kind }) => kind === 'repl.replicaLost');
    expect(await lost(':crash 6380')).toMatchObject([{ vars: { replica: 6380, why: 'closed' } }]);
    expect(await lost(':powercut 6381')).toEqual([]);
    expect(await lost(':wait 61s')).toMatchObject([{ vars: { replica: 6381, why: 'timeout' } }]);
  });

  test('a one-way cut holds back one direction until it is healed', async () => {
    const { session, ask } = await start(0, { topology: 'replicas' });
    await ask(':partition 6379 -> 6380\nSET pet cat\n:wait 8s');
    const { links, messages } = await see(session, 'network');
    expect(links).toMatchObject([{ from: '6379', to: '6380', cut: true }]);
    expect(messages.filter(({ heartbeat }) => !heartbeat)).toMatchObject([
      { label: 'SET pet cat', arrivesAt: null },
    ]);
    expect(await ask(':on 6380 GET pet\n:on 6381 GET pet\n:heal\n:wait 21ms\n:on 6380 GET pet')).toBe(
      '(nil)\n"cat"\n"cat"',
    );
  });

  test('a slow link delays the stream by its delay and its bandwidth', async () => {
    const { ask } = await start(0, { topology: 'replicas' });
    await ask(`:link 6379 6380 delay 1s bandwidth 1kb\nSET big ${'x'.repeat(2000)}`);
    expect(await ask(':wait 2.9s\n:on 6380 EXISTS big\n:wait 200ms\n:on 6380 EXISTS big')).toBe(
      '(integer) 0\n(integer) 1',
    );
  });

  test('a host fails as a whole', async () => {
    const { submit } = await start(0, { topology: 'replicas' });
    const { status } = await submit(':host rack 6379 6381\n:powercut rack');
    expect(roles(status)).toEqual(['6379 master off', '6380 replica up', '6381 replica off']);
    expect((await submit(':restart rack')).status.nodes.map(({ state }) => state)).toEqual([
      'up',
      'up',
      'up',
    ]);
  });

  test('the role that Sentinel gave a node lasts over a restart', async () => {
    const { submit } = await start(0, { topology: 'sentinel' });
    const promoted = masterIn((await submit(':crash\n:wait 10s\n:restart\n:wait 20s')).status);
    const { status } = await submit(':crash 6379 6380 6381\n:restart 6379 6380 6381 fresh');
    expect(status.nodes.filter(({ role }) => role === 'master').map(({ port }) => port)).toEqual([promoted]);
    expect(promoted).not.toBe(6379);
  });
});

describe('building by hand', () => {
  const CONF =
    'port 26400\nsentinel monitor shop 127.0.0.1 6379 1\nsentinel down-after-milliseconds shop 1000';

  test.each([
    CONF,
    `\ufeff# 哨兵\r\n${CONF.replaceAll('\n', '\r\n\r\n')}\r\n`,
    `\`\`\`conf\n  ${CONF.replace('sentinel monitor', 'SENTINEL MONITOR')}\ndaemonize yes\n\`\`\``,
  ])('a pasted sentinel.conf fails a hand-made replica over (%#)', async (conf) => {
    const { submit } = await start();
    await submit(':add node\n:on 6380 REPLICAOF 127.0.0.1 6379\n:wait 7s');
    await submit(conf);
    const { status } = await submit(':wait 1s\n:crash\n:wait 5s');
    expect(roles(status)).toEqual(['6379 master down', '6380 master up', '26400 sentinel up']);
  });

  test('a sentinel.conf that watches another computer is warned of', async () => {
    const { ask } = await start();
    expect(await ask(CONF.replace('127.0.0.1', '192.168.1.10'))).toMatch(/never reach 192.168.1.10/);
    expect(await ask(CONF.replace('26400', '26401'))).not.toMatch(/never reach/);
  });

  test('nodes come and go', async () => {
    const { submit, ask } = await start(0, { topology: 'sentinel' });
    const { status } = await submit(':add replica of 6381\n:add sentinel\n:remove 6380\n:wait 8s');
    expect(status.nodes.map(({ port }) => port)).toEqual([6379, 6381, 6382, 26379, 26380, 26381, 26382]);
    expect(await ask(':on 6382 :grep master_port|link_status INFO')).toBe(
      'master_port:6381\nmaster_link_status:up',
    );
    expect(await ask(':on 26382 SENTINEL CKQUORUM mymaster')).toMatch(/^OK 4 usable/);
  });

  test.each([
    [':add node 6379', /Port 6379 is in use/],
    [':add cluster 7000 17000', /Port 17000 is in use/],
    [':add cluster 60000', /55535 at most/],
    [':add cluster 7000-8000', /at most 48 nodes/],
    [':add node --hz x', /would not start/],
    [':add replica of 7000', /no node on port 7000/],
    [':add master', /Usage: :add/],
    ['port 26379\nsentinel monitor m 127.0.0.1 6379 0', /would not start, because of “sentinel monitor m/],
    [':remove 6379', /has to stay/],
    [':partition 6379 / 6379', /both sides/],
    [':partition 6379', /Usage: :partition/],
    [':crash rack', /no host named rack/],
    [':host app 6379', /is taken/],
    [':link delay 2h', /Usage: :link/],
    [':resume', /Nothing is paused/],
    [':app rate 0', /Usage: :app/],
    [':app off', /not running/],
    [':cluster check 6379', /no cluster nodes/],
  ])('%j is refused, and changes nothing', async (text, why) => {
    const { submit } = await start();
    const update = await submit(text);
    expect(printed(update)).toMatch(why);
    expect([update.lines, update.events, update.status.nodes.length]).toEqual([[], [], 1]);
  });
});

describe('the application', () => {
  /** Asks the nodes themselves, so that the ledger is checked against something other than its own audit. */
  const keysOn = async (ask, ports) => {
    const sizes = await ask(ports.map((port) => `:on ${port} DBSIZE`).join('\n'));
    return sizes.match(/\d+/g).reduce((sum, size) => sum + Number(size), 0);
  };

  test('follows a failover through Sentinel', async () => {
    const { session, submit } = await start(0, { topology: 'sentinel' });
    const { events, status } = await submit(':app\n:wait 2s\n:crash\n:wait 10s');
    expect(kinds(events).filter((kind) => kind.startsWith('app.'))).toEqual([
      'app.master',
      'app.failing',
      'app.master',
      'app.writing',
    ]);
    const { app } = await see(session, 'network');
    expect(app).toMatchObject({ target: masterIn(status), ledger: { lost: 0 } });
    expect(app.ledger.refused).toBeGreaterThan(45);
  });

  test('loses what it wrote on the wrong side of a partition', async () => {
    const { session, submit, ask } = await start(0, { topology: 'sentinel' });
    const { status } = await submit(
      ':app\n:wait 2s\n:isolate 6379 app\n:wait 10s\n:app off\n:wait 1s\n:heal\n:wait 25s',
    );
    const { acknowledged, lost, copies } = await ledger(session);
    const kept = await keysOn(ask, [masterIn(status)]);
    expect([acknowledged - lost, ...copies.map(({ held }) => held)]).toEqual([kept, kept, kept, kept]);
    expect(lost).toBeGreaterThanOrEqual(100);
  });

  test('sees writes go when they are deleted, or when a master comes back empty', async () => {
    const { session, submit } = await start(0, { topology: 'replicas' });
    await submit(':app\n:wait 1s\n:app off\n:wait 1s\nDEL order:3');
    expect(await ledger(session)).toMatchObject({ acknowledged: 11, lost: 1 });
    await submit(':crash');
    expect((await ledger(session)).lost).toBe(1);
    await submit(':restart\n:wait 8s');
    expect(await ledger(session)).toMatchObject({
      lost: 11,
      copies: [{ held: 0 }, { held: 0 }, { held: 0 }],
    });
  });

  describe('where a replica is promoted by hand', () => {
    const SPLIT = ':app rate 5\n:wait 2s\n:isolate 6379 app\n:wait 4s';
    const PROMOTE = ':on 6380 REPLICAOF NO ONE';
    const REPOINT = ':on 6381 REPLICAOF 127.0.0.1 6380';

    test.each([
      [20, [PROMOTE, REPOINT, ':crash 6379', ':heal', ':wait 5s']],
      [20, [':powercut 6379', PROMOTE]],
      [20, [':remove 6379']],
      [20, [PROMOTE, REPOINT, ':crash 6379', ':app off', ':restart 6379']],
      [20, [PROMOTE, REPOINT, ':crash 6379 6380']],
      [0, [':crash 6379']],
      [0, [PROMOTE]],
      [0, [':add node', ':add replica of 6382', ':crash 6379']],
    ])('has lost %i after %j', async (lost, lines) => {
      const { session, submit } = await start(0, { topology: 'replicas' });
      await submit([SPLIT, ...lines].join('\n'));
      expect((await ledger(session)).lost).toBe(lost);
    });

    test('has lost everything if the new master never heard of a write', async () => {
      const { session, submit } = await start(0, { topology: 'replicas' });
      await submit(`:isolate 6379 app\n:app rate 5\n:wait 1900ms\n:crash 6379\n${PROMOTE}`);
      expect(await ledger(session)).toMatchObject({ acknowledged: 10, lost: 10 });
    });

    test('is judged by a replica that was added while it wrote', async () => {
      const { session, submit, ask } = await start();
      await submit(`:app\n:add replica\n:wait 7s\n:isolate 6380\n:wait 1s\n:crash 6379\n${PROMOTE}`);
      const { acknowledged, lost } = await ledger(session);
      expect([lost, acknowledged - lost]).toEqual([10, await keysOn(ask, [6380])]);
    });
  });

  test('loses a slot’s writes with the last node that holds them', async () => {
    const { session, submit, ask } = await start(0, { topology: 'cluster' });
    await submit(':app\n:wait 3s\n:app off\n:wait 1s');
    const held = await keysOn(ask, [6379]);
    expect(held).toBeGreaterThan(5);
    await submit(':remove 6379');
    expect((await ledger(session)).lost).toBe(0);
    await submit(':remove 6382');
    expect((await ledger(session)).lost).toBe(held);
  });

  test('loses nothing in a reshard, and the unreplicated writes in a cluster’s failover', async () => {
    const { session, submit, ask, advance } = await start(0, { topology: 'cluster' });
    await submit(':app rate 100\n:wait 3s\n:cluster move 0-300 6380 &');
    for (let look = 0; look < 30; look++) {
      await advance(23_000);
      expect((await ledger(session)).lost).toBe(0);
    }
    const { status } = await submit(
      ':wait 5s\n:partition 6379 / 6382\n:wait 1s\n:crash 6379\n:wait 12s\n:app off\n:wait 2s',
    );
    const masters = status.nodes.filter(({ role, state }) => role === 'master' && state === 'up');
    const { acknowledged, lost } = await ledger(session);
    expect(acknowledged - lost).toBe(
      await keysOn(
        ask,
        masters.map(({ port }) => port),
      ),
    );
    expect(lost).toBeGreaterThan(10);
  });

  test.each(['replicas', 'sentinel', 'cluster'])(':traffic finds the masters of %s', async (topology) => {
    const { submit } = await start(0, { topology });
    const [{ counts }] = (await submit(':connect 6380\n:traffic rate 100\n:wait 2s')).status.traffic;
    expect(counts).toMatchObject({ errors: 0, lost: 0 });
    expect(counts.replies).toBeGreaterThan(200);
  });
});
