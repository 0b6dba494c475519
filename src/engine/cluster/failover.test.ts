// Log lines and timings are those of Redis 7.0.15 on loopback, with a node time-out of 5 s.
import { describe, expect, test } from 'vitest';
import { buildOf, loadProfile } from '../machine/profile';
import { expectNear, median } from '../testing-times';
import { TestCluster } from './testing';

const [A, B, C, A1, B1, C1] = [7000, 7001, 7002, 7003, 7004, 7005];
const DOWN = '-CLUSTERDOWN The cluster is down';
const SEEDS = Number(process.env.REDSCOPE_SEEDS ?? 20);

const formed = (settings, seed = 1) => new TestCluster(seed, settings).form();
const first = (cluster, kind, ...ports) =>
  cluster.events.find(
    (event) => event.kind === kind && (ports.length === 0 || ports.includes(Number(event.site))),
  );
const promoted = (cluster) => {
  cluster.until(() => first(cluster, 'cluster.promoted'));
  cluster.wait(10);
};

describe('a master is killed', () => {
  test('its replica is elected', () => {
    const cluster = formed();
    const [a, a1] = [cluster.id(A), cluster.id(A1)];
    cluster.run(A, 'SET b 1');
    cluster.wait(1);
    cluster.host(A).kill();
    cluster.until(() => first(cluster, 'cluster.pfail', B));
    expect(cluster.run(C, 'GET b')).toBe(`-MOVED 3300 127.0.0.1:${A}`);

    cluster.until(() => first(cluster, 'cluster.fail'));
    cluster.wait(1);
    const judge = Number(first(cluster, 'cluster.fail').site);
    const told = Number(first(cluster, 'cluster.failHeard').site);
    expect(cluster.log(judge)).toContain(`Marking node ${a} as failing (quorum reached).`);
    expect(cluster.log(told)).toContain(`FAIL message received from ${cluster.id(judge)} about ${a}`);
    expect(cluster.run(B, 'GET c')).toBe(DOWN);

    promoted(cluster);
    expect(
      cluster
        .log(A1)
        .filter((line) => /election|configEpoch.*failover|secondary|state changed/.test(line))
        .slice(-7),
    ).toEqual([
      'Cluster state changed: fail',
      expect.stringMatching(
        /^Start of election delayed for [5-9]\d\d milliseconds \(rank #0, offset \d+\)\.$/,
      ),
      'Starting a failover election for epoch 7.',
      "Failover election won: I'm the new master.",
      'configEpoch set to 7 after successful failover',
      expect.stringMatching(/^Setting secondary replication ID to /),
      'Cluster state changed: ok',
    ]);
    for (const port of [B, C])
      expect(cluster.log(port).slice(-2)).toEqual([
        `Failover auth granted to ${a1} for epoch 7`,
        'Cluster state changed: ok',
      ]);
    expect(cluster.run(B, 'CLUSTER NODES')).toMatch(
      new RegExp(`${a} \\S+ master,fail - \\d+ \\d+ 1 disconnected\n`),
    );
    expect(cluster.run(A1, 'GET b')).toBe('1');
  });

  test(`over ${SEEDS} seeds, the medians lie within the real server's ranges`, { timeout: 120_000 }, () => {
    const runs = Array.from({ length: SEEDS }, (_, seed) => {
      const cluster = formed({}, seed + 1);
      const killedAt = cluster.clock.now;
      cluster.host(A).kill();
      promoted(cluster);
      const ms = (event) => (event.at - killedAt) / 1000;
      const [down, up] = cluster.events
        .filter(({ kind, site }) => kind === 'cluster.state' && site === `${B}`)
        .map(ms);
      const won = ms(first(cluster, 'cluster.promoted'));
      expect(first(cluster, 'cluster.promoted').vars.epoch, `seed ${seed + 1}`).toBe(7);
      expect(won - ms(first(cluster, 'cluster.electionStarted'))).toBeLessThan(6);
      return {
        pfail: ms(first(cluster, 'cluster.pfail', B, C)),
        fail: ms(first(cluster, 'cluster.fail')),
        delay: first(cluster, 'cluster.electionPlanned').vars.delayMs,
        won,
        up,
        outage: up - down,
      };
    });
    const real = {
      pfail: [5153, 6872],
      fail: [6859, 8138],
      delay: [588, 985],
      won: [7868, 8960],
      up: [7890, 9013],
      outage: [696, 1121],
    };
    for (const [name, [least, most]] of Object.entries(real)) {
      const ours = median(runs.map((run) => run[name]));
      if (process.env.REDSCOPE_SEEDS) console.info(name, Math.round(ours));
      expect(ours, name).toBeGreaterThanOrEqual(least);
      expect(ours, name).toBeLessThanOrEqual(most);
    }
  });

  test('restarted, it takes no write and follows its successor', () => {
    const cluster = formed();
    const a = cluster.id(A);
    cluster.host(A).kill();
    promoted(cluster);
    cluster.run(A1, 'SET b new');
    cluster.host(A).start();
    expect(cluster.id(A)).toBe(a);
    expect(cluster.run(A, 'SET b old')).toBe(DOWN);
    expect(cluster.until(() => cluster.opinion(A, A).master === A1)).toBeLessThanOrEqual(110);
    expect(cluster.log(A)).toContain(
      `Configuration change detected. Reconfiguring myself as a replica of ${cluster.id(A1)}`,
    );
    cluster.wait(1000);
    expect(cluster.log(B).join()).toMatch(
      new RegExp(`Clear FAIL state for node ${a}: (master without slots|replica) is reachable again.`),
    );
    expect(cluster.log(A).join()).toContain('Full resync from master');
    expect(['READONLY', 'GET b'].map((line) => cluster.run(A, line))).toEqual(['OK', 'new']);
  });

  test('of two replicas, the one with more data asks first', () => {
    const cluster = new TestCluster().form(3, 6);
    cluster.network.links.cut(`${A}`, `${A1}`);
    cluster.run(A, 'SET b 1');
    cluster.wait(1);
    cluster.host(A).cutPower();
    promoted(cluster);
    expect(first(cluster, 'cluster.promoted').site).toBe('7006');
    expect(
      cluster.events.findLast(({ kind, site }) => kind === 'cluster.electionPlanned' && site === `${A1}`).vars
        .rank,
    ).toBe(1);
    expect(cluster.opinion(A1, A1).master).toBe(7006);
  });

  test('a replica that is told not to stand does not', () => {
    const cluster = formed({ 'cluster-replica-no-failover': 'yes' });
    cluster.host(A).kill();
    cluster.wait(20_000);
    expect(cluster.run(B, 'CLUSTER NODES')).toContain('slave,nofailover');
    expect([cluster.opinion(A1, A).health, cluster.view(A1).election]).toEqual(['fail', null]);
  });
});

test('a paused master answers a waiting write, and loses it', () => {
  const cluster = formed();
  const client = cluster.connect(A);
  const { station } = cluster.host(A).server.machine;
  station.pause();
  client.post('SET b lost');
  promoted(cluster);
  station.resume();
  cluster.wait(3);
  expect(client.heard()).toEqual(['+OK\r\n']);
  expect(cluster.opinion(A, A).master).toBe(A1);
  cluster.wait(2000);
  expect([A, A1].map((port) => cluster.run(port, 'DBSIZE'))).toEqual([0, 0]);
});

describe('a master and its replica are killed', () => {
  const bereft = (settings) => {
    const cluster = formed(settings);
    for (const port of [A, A1]) cluster.host(port).kill();
    cluster.until(() => cluster.opinion(B, A).health === 'fail');
    expect(cluster.info(B)).toMatchObject({ cluster_slots_ok: '10923', cluster_slots_fail: '5461' });
    expect([cluster.run(B, 'PING'), cluster.run(B, 'DBSIZE')]).toEqual(['PONG', 0]);
    return cluster;
  };
  const answers = (cluster) => [
    cluster.info(B).cluster_state,
    ...['GET c', 'SET c 1', 'GET b'].map((line) => cluster.run(B, line)),
  ];

  test('every slot stops', () => {
    expect(answers(bereft())).toEqual(['fail', DOWN, DOWN, DOWN]);
  });

  test('without full coverage, the others go on', () => {
    expect(answers(bereft({ 'cluster-require-full-coverage': 'no' }))).toEqual([
      'ok',
      null,
      'OK',
      `-MOVED 3300 127.0.0.1:${A}`,
    ]);
  });

  test('reads can be allowed', () => {
    expect(answers(bereft({ 'cluster-allow-reads-when-down': 'yes' })).slice(0, 3)).toEqual([
      'fail',
      null,
      `${DOWN} and only accepts read commands`,
    ]);
  });

  test('restarting the replica does not help, and restarting the master does', () => {
    const cluster = bereft();
    cluster.host(A1).start();
    const stale =
      "Currently unable to failover: Disconnected from master for longer than allowed. Please check the 'cluster-replica-validity-factor' configuration option.";
    const took = cluster.until(() => cluster.log(A1).includes(stale));
    expectNear(took, 16_000);
    cluster.host(A).start();
    cluster.until(() => cluster.view(B).state === 'ok', 3000);
    expect(cluster.log(B)).toContain(
      `Clear FAIL state for node ${cluster.id(A)}: is reachable again and nobody is serving its slots after some time.`,
    );
  });
});

test('with two of three masters dead there is no verdict, and so no election', () => {
  const cluster = formed();
  const logged = cluster.log(C).length;
  for (const port of [A, B]) cluster.host(port).kill();
  cluster.wait(20_000);
  for (const port of [C, A1, B1, C1])
    expect([A, B].map((dead) => cluster.opinion(port, dead).health)).toEqual(['pfail', 'pfail']);
  expect(cluster.log(C).slice(logged)).toEqual(['Cluster state changed: fail']);
  expect(cluster.info(C).cluster_slots_pfail).toBe('10923');
  expect(cluster.run(C, 'GET foo')).toBe(DOWN);
  expect(first(cluster, 'cluster.electionPlanned')).toBeUndefined();
});

test('a master in a minority takes writes until it notices, and loses them when an UPDATE reaches it', () => {
  const cluster = formed();
  cluster.partition([A]);
  expect(cluster.run(A, 'SET b lost')).toBe('OK');
  const noticed = cluster.until(() => cluster.run(A, 'GET b') === DOWN);
  expect(noticed).toBeGreaterThan(5000);
  expect(noticed).toBeLessThan(7800);
  promoted(cluster);
  for (const [from, to] of [
    [A, B],
    [B, A],
  ])
    cluster.network.links.mend(`${from}`, `${to}`);
  cluster.until(() => cluster.opinion(A, A).master === A1, 500);
  expect(first(cluster, 'cluster.updateSent').vars).toEqual({ peer: A, owner: A1, epoch: 7 });
  cluster.network.links.mendAll();
  cluster.wait(3000);
  expect([A, A1].map((port) => cluster.run(port, 'DBSIZE'))).toEqual([0, 0]);
});

test('a vote is remembered over a restart', () => {
  const cluster = formed();
  cluster.host(A).kill();
  promoted(cluster);
  cluster.host(B).cutPower();
  cluster.host(B).start();
  expect(cluster.view(B)).toMatchObject({ currentEpoch: 7, lastVote: { epoch: 7 } });
  expect(cluster.opinion(B, A1)).toMatchObject({ role: 'master', configEpoch: 7, slots: [[0, 5460]] });
});

test('a power cut in the instant of a vote does not free it for a rival in the same epoch', () => {
  const cluster = new TestCluster().form(3, 6);
  const rival = 7006;
  cluster.partition([rival]);
  cluster.connect(A1).socket.send('CLUSTER FAILOVER FORCE\r\n');
  while (!first(cluster, 'cluster.voteGranted', B)) cluster.clock.runNext();
  cluster.host(B).cutPower();
  // Now only its own disk can tell B of that epoch, and only B can tell the rival.
  cluster.partition([B]);
  cluster.network.links.mend(`${B}`, `${rival}`);
  cluster.network.links.mend(`${rival}`, `${B}`);
  cluster.host(B).start();
  cluster.wait(1000);
  cluster.run(rival, 'CLUSTER FAILOVER FORCE');
  cluster.wait(1000);
  const votes = cluster.events.filter(({ kind, site }) => kind === 'cluster.voteGranted' && site === `${B}`);
  expect(votes.map(({ vars }) => vars)).toEqual([
    { candidate: A1, epoch: 10 },
    { candidate: rival, epoch: 11 },
  ]);
});

test('in 7.2 a shard keeps its ID over a failover and a restart', async () => {
  const cluster = new TestCluster(1, {}, await loadProfile(buildOf('7.2'))).form();
  const shards = () => cluster.ports.map((port) => cluster.run(port, 'CLUSTER MYSHARDID'));
  const [a, b, c] = shards();
  expect(new Set([a, b, c]).size).toBe(3);
  expect(a).toMatch(/^[\da-f]{40}$/);
  cluster.kill(A);
  promoted(cluster);
  cluster.host(A).start();
  expect(shards()).toEqual([a, b, c, a, b, c]);
  cluster.run(C1, 'CLUSTER RESET HARD');
  expect(cluster.run(C1, 'CLUSTER MYSHARDID')).not.toBe(c);
  expect(formed().run(A, 'CLUSTER MYSHARDID')).toMatch(/^-ERR unknown subcommand/);
});

describe('CLUSTER FAILOVER', () => {
  test('waits for the last write, and redirects the writer that it held back', () => {
    const cluster = formed();
    cluster.network.links.set(`${A}`, `${A1}`, { delay: 50_000 });
    cluster.run(A, 'SET b 1');
    expect(cluster.run(A1, 'CLUSTER FAILOVER')).toBe('OK');
    cluster.wait(5);
    const writer = cluster.connect(A);
    writer.post('SET b 2');
    expect(cluster.until(() => first(cluster, 'cluster.promoted'))).toBeLessThan(100);
    cluster.wait(500);
    expect(writer.heard()).toEqual([`-MOVED 3300 127.0.0.1:${A1}\r\n`]);
    expect(cluster.run(A1, 'GET b')).toBe('1');
    expect(cluster.log(A).join()).toContain('Successful partial resynchronization');
  });

  test('FORCE needs a majority but no master, and TAKEOVER needs neither', () => {
    const cluster = formed();
    cluster.host(A).kill();
    cluster.wait(200);
    expect(cluster.run(A1, 'CLUSTER FAILOVER')).toBe(
      '-ERR Master is down or failed, please use CLUSTER FAILOVER FORCE',
    );
    cluster.run(A1, 'CLUSTER FAILOVER FORCE');
    cluster.until(() => cluster.opinion(C, A1).slotCount === 5461, 200);

    cluster.partition([B1]);
    cluster.run(B1, 'CLUSTER FAILOVER FORCE');
    cluster.wait(5200);
    expect(cluster.log(B1)).toContain('Manual failover timed out.');
    cluster.run(B1, 'CLUSTER FAILOVER TAKEOVER');
    expect(cluster.opinion(B1, B1).slotCount).toBe(5462);
    cluster.network.links.mendAll();
    cluster.until(() => cluster.opinion(B, B).master === B1, 5000);
  });
});

test.each([
  [{}, 1],
  [{ 'cluster-migration-barrier': '2' }, 0],
  [{ 'cluster-allow-replica-migration': 'no' }, 0],
])('with %j, %i spare replica moves to a master that has lost its own', (settings, moves) => {
  const cluster = new TestCluster(1, settings).form(3, 4);
  cluster.host(C1).kill();
  cluster.wait(20_000);
  const migrants = [A1, 7006].filter((port) => cluster.opinion(B, port).master === C);
  expect(migrants).toHaveLength(moves);
  for (const port of migrants)
    expect(cluster.log(port)).toContain(`Migrating to orphaned master ${cluster.id(C)}`);
});

describe(`over ${SEEDS} seeds`, { timeout: 120_000 }, () => {
  const times = (fault, kind, ...ports) =>
    Array.from({ length: SEEDS }, (_, seed) => {
      const cluster = formed({}, seed + 1);
      fault(cluster);
      return cluster.until(() => first(cluster, kind, ...ports));
    });

  test.each([
    ['cluster.fail', 6000, 7300],
    ['cluster.promoted', 6800, 8400],
  ])(
    'with a paused master, the median time to %s is within a tenth of the real %i to %i ms',
    (kind, least, most) => {
      const ours = median(times((cluster) => cluster.host(A).server.machine.station.pause(), kind));
      if (process.env.REDSCOPE_SEEDS) console.info(kind, ours);
      expectNear(ours, least, most);
    },
  );

  test('the last master stops between one and one and a half time-outs after the others died', () => {
    const ours = times((cluster) => [A, B].forEach((port) => cluster.host(port).kill()), 'cluster.state', C);
    if (process.env.REDSCOPE_SEEDS) console.info(Math.min(...ours), median(ours), Math.max(...ours));
    // Ten real runs took from 6,087 to 7,172 ms, with a median of 6,639.
    expectNear(median(ours), 6639);
    expect(Math.min(...ours)).toBeGreaterThan(5000);
    expect(Math.max(...ours)).toBeLessThanOrEqual(7500 + 200);
  });
});
