/**
 * Against runs of Redis 7.0.15 on loopback: a master, two replicas and three Sentinels with a quorum of 2 and
 * `down-after-milliseconds 5000`. Times are milliseconds after the fault.
 */
import { describe, expect, test } from 'vitest';
import { expectNear, expectSpread, median } from '../testing-times';
import { Deployment, MASTER } from './testing';

const SEEDS = Array.from({ length: Number(process.env.REDSCOPE_SEEDS ?? 15) }, (_, i) => i + 1);
const TICK = 100;
const [A, B, C] = [26_379, 26_380, 26_381] as const;
const OLD = 'master mymaster 127.0.0.1 6379';

const slave = (port: number, master = MASTER) =>
  `slave 127.0.0.1:${port} 127.0.0.1 ${port} @ mymaster 127.0.0.1 ${master}`;
const texts = (d: Deployment, port: number, start = '') => d.logged(start, [port]).map(({ text }) => text);
const types = (d: Deployment, port: number) => texts(d, port).map((text) => text.split(' ')[0]);
const first = (d: Deployment, start: string, ports?: number[]) => d.logged(start, ports)[0]!.at;
const idOf = (d: Deployment, port: number) => d.ask(port, 'SENTINEL MYID') as string;
const names = (fields: unknown) => (fields as string[]).filter((_, at) => at % 2 === 0).join(' ');

function killMaster(layout?: Parameters<typeof Deployment.settled>[0], millis = 14_000) {
  const d = Deployment.settled(layout);
  d.kill(MASTER);
  d.wait(millis);
  return d;
}

/** What is sent from now on, with spaces in place of RESP's headers. */
function tap(d: Deployment) {
  const sent: { from: number; to: number; at: number; circuit: number; text: string }[] = [];
  d.network.onFlight = ({ circuit, data, from, to }) => {
    if (typeof data !== 'string') return;
    const text = (data as string)
      .replace(/[*$]\d+\r\n/g, '')
      .replaceAll('\r\n', ' ')
      .trim();
    sent.push({ from: Number(from), to: Number(to), at: d.now, circuit: circuit.id, text });
  };
  return sent;
}

/** Sends `INCR n` every 100 ms until the connection is closed. Returns the replies. */
function keepWriting(d: Deployment, client: ReturnType<Deployment['connect']>) {
  const replies: string[] = [];
  for (let i = 0; i < 300 && !client.closed; i++) {
    client.post('INCR n');
    d.wait(99);
    replies.push(...client.heard());
  }
  return replies;
}

describe('S1: discovery', () => {
  test('replicas are learnt from the master, and Sentinels from their hellos', () => {
    const d = new Deployment();
    d.wait(3000);
    const log = d.logged('', [A]).slice(-6);
    expect(log.slice(0, 4).map(({ text }) => text)).toEqual([
      `Sentinel ID is ${idOf(d, A)}`,
      `+monitor ${OLD} quorum 2`,
      `+slave ${slave(6380)}`,
      `+slave ${slave(6381)}`,
    ]);
    expect(log[3]!.at - log[1]!.at).toBeLessThan(5);
    for (const port of [B, C]) {
      const found = log.find(
        ({ text }) =>
          text === `+sentinel sentinel ${idOf(d, port)} 127.0.0.1 ${port} @ mymaster 127.0.0.1 6379`,
      );
      expectNear(found!.at - first(d, '+monitor', [port]), 2000);
    }
  });

  test('a node gets two connections, and a hello goes to everyone', () => {
    const d = Deployment.settled();
    const sent = tap(d);
    d.addSentinel(26_382, 'sentinel monitor mymaster 127.0.0.1 6379 2');
    const offset = () => (d.ask(MASTER, 'ROLE') as number[])[1]!;
    const before = offset();
    d.wait(5000);
    const id = idOf(d, 26_382);
    const own = sent.filter(({ from }) => from === 26_382);
    const ids = new Set(own.filter(({ to }) => to === MASTER).map(({ circuit }) => circuit));
    const circuits = [...ids].map((id) => own.filter(({ circuit }) => circuit === id));
    expect(circuits.map((all) => all.slice(0, 3).map(({ text }) => text))).toEqual([
      [`CLIENT SETNAME sentinel-${id.slice(0, 8)}-cmd`, 'PING', 'INFO'],
      [`CLIENT SETNAME sentinel-${id.slice(0, 8)}-pubsub`, 'SUBSCRIBE __sentinel__:hello'],
    ]);
    const hello = `PUBLISH __sentinel__:hello 127.0.0.1,26382,${id},0,mymaster,127.0.0.1,6379,0`;
    const greeted = new Set(own.filter(({ text }) => text === hello).map(({ to }) => to));
    expect(greeted).toEqual(new Set([6379, 6380, 6381, A, B, C]));
    expect(offset() - before).toBeGreaterThan(8 * hello.length);
  });

  test('PING goes every second, a hello every two and INFO every ten', () => {
    const d = Deployment.settled();
    const sent = tap(d);
    d.wait(40_000);
    for (const [word, period] of [
      ['PING', 1000],
      ['PUBLISH', 2000],
      ['INFO', 10_000],
    ] as const) {
      const times = sent.filter(({ from, to, text }) => from === A && to === MASTER && text.startsWith(word));
      expect(times.length).toBeGreaterThan(2);
      for (const gap of times.slice(1).map(({ at }, i) => at - times[i]!.at)) {
        expect(gap).toBeGreaterThan(period);
        expect(gap).toBeLessThan(period + TICK + 2);
      }
    }
  });
});

test('S2: commands', () => {
  const d = Deployment.settled();
  const link =
    'name ip port runid flags link-pending-commands link-refcount last-ping-sent last-ok-ping-reply last-ping-reply down-after-milliseconds';
  const node = `${link} info-refresh role-reported role-reported-time`;
  expect(d.ask(A, 'INFO sentinel')).toMatch(
    /master0:name=mymaster,status=ok,address=127.0.0.1:6379,slaves=2,sentinels=3\r\n$/,
  );
  expect(names(d.ask(A, 'SENTINEL MASTER mymaster'))).toBe(
    `${node} config-epoch num-slaves num-other-sentinels quorum failover-timeout parallel-syncs`,
  );
  expect((d.ask(A, 'SENTINEL REPLICAS mymaster') as unknown[]).map(names)).toEqual(
    Array(2).fill(
      `${node} master-link-down-time master-link-status master-host master-port slave-priority slave-repl-offset replica-announced`,
    ),
  );
  expect((d.ask(A, 'SENTINEL SENTINELS mymaster') as unknown[]).map(names)).toEqual(
    Array(2).fill(`${link} last-hello-message voted-leader voted-leader-epoch`),
  );
  expect(d.ask(A, 'SENTINEL CKQUORUM mymaster')).toBe(
    'OK 3 usable Sentinels. Quorum and failover authorization can be reached',
  );
  expect(d.ask(A, 'ROLE')).toEqual(['sentinel', ['mymaster']]);
  expect(d.ask(A, 'SENTINEL GET-MASTER-ADDR-BY-NAME other')).toBeNull();
  expect(d.ask(A, 'SENTINEL MASTER other')).toBe('-ERR No such master with that name');
  expect(d.ask(A, 'GET a')).toMatch(/^-ERR unknown command 'GET'/);
  expect(d.ask(A, 'PUBLISH news hi')).toBe('-ERR Only HELLO messages are accepted by Sentinel instances.');
});

describe('S3: the master is killed', () => {
  let cached: Deployment[] | undefined;
  /** A split vote is rare, and is retried only after six minutes. */
  const runs = () => {
    cached ??= SEEDS.map((seed) => killMaster({ seed }));
    return cached.filter((d) => d.logged('+elected-leader').length > 0);
  };
  const leaderOf = (d: Deployment) => d.logged('+elected-leader')[0]!.port;
  const followersOf = (d: Deployment) => d.sentinels.filter((port) => port !== leaderOf(d));

  test('the leader logs the recorded lines in the recorded order', () => {
    expect(runs().length).toBeGreaterThanOrEqual(SEEDS.length * 0.95);
    for (const d of runs()) {
      const leader = leaderOf(d);
      const chosen = d.belief(leader).port;
      const other = chosen === 6380 ? 6381 : 6380;
      const lines = texts(d, leader).filter((text) => !/^-odown| voted for /.test(text));
      expect(lines).toEqual([
        `+sdown ${OLD}`,
        expect.stringMatching(/^\+odown master mymaster 127.0.0.1 6379 #quorum [23]\/2$/),
        '+new-epoch 1',
        `+try-failover ${OLD}`,
        `+vote-for-leader ${idOf(d, leader)} 1`,
        `+elected-leader ${OLD}`,
        `+failover-state-select-slave ${OLD}`,
        `+selected-slave ${slave(chosen)}`,
        `+failover-state-send-slaveof-noone ${slave(chosen)}`,
        `+failover-state-wait-promotion ${slave(chosen)}`,
        `+promoted-slave ${slave(chosen)}`,
        `+failover-state-reconf-slaves ${OLD}`,
        `+slave-reconf-sent ${slave(other)}`,
        `+slave-reconf-inprog ${slave(other)}`,
        `+slave-reconf-done ${slave(other)}`,
        `+failover-end ${OLD}`,
        `+switch-master mymaster 127.0.0.1 6379 127.0.0.1 ${chosen}`,
        `+slave ${slave(other, chosen)}`,
        `+slave ${slave(MASTER, chosen)}`,
        `+sdown ${slave(MASTER, chosen)}`,
      ]);
      expect(texts(d, leader).filter((text) => / voted for \w{40} 1$/.test(text))).toHaveLength(2);
      expect(d.ask(chosen, 'INFO stats')).toMatch(/sync_full:0\r\nsync_partial_ok:1\r\n/);
    }
  });

  test('the others vote, and switch when a hello tells them to', () => {
    for (const d of runs())
      for (const port of followersOf(d)) {
        const varying = /sdown master|odown|^Next|try-failover| voted for /;
        const lines = texts(d, port).filter((text) => !varying.test(text));
        expect(lines.map((text) => text.split(' ')[0]).join(' ')).toBe(
          '+new-epoch +vote-for-leader +config-update-from +switch-master +slave +slave +sdown',
        );
        expect(d.belief(port)).toMatchObject({ port: d.belief(leaderOf(d)).port, configEpoch: 1 });
      }
    const delays = runs().flatMap((d) => d.logged('Next failover delay'));
    expect(delays[0]!.text).toMatch(/: I will not start a failover before Tue Jan {2}1 00:06:\d\d 2030$/);
  });

  test.each<[string, number, number, (d: Deployment) => number]>([
    ['first +sdown', 5011, 5119, (d) => first(d, '+sdown')],
    ['last +sdown', 5061, 5166, (d) => d.logged('+sdown master').at(-1)!.at],
    ["leader's +odown", 5101, 5201, (d) => first(d, '+odown', [leaderOf(d)])],
    ['+elected-leader', 5155, 5274, (d) => first(d, '+elected-leader')],
    ['+selected-slave', 5207, 5367, (d) => first(d, '+selected-slave')],
    ['+promoted-slave', 5330, 6313, (d) => first(d, '+promoted-slave')],
    ["first follower's +switch-master", 5405, 6364, (d) => first(d, '+switch-master', followersOf(d))],
    ["leader's +switch-master", 6461, 7404, (d) => first(d, '+switch-master', [leaderOf(d)])],
  ])('the median of %s is from %i to %i', (_, least, most, timeOf) => {
    const middle = median(runs().map(timeOf));
    expect(middle).toBeGreaterThanOrEqual(least);
    expect(middle).toBeLessThanOrEqual(most);
  });

  test('each Sentinel wins sometimes, and mostly the second to notice', () => {
    expect(new Set(runs().map(leaderOf))).toEqual(new Set([A, B, C]));
    const second = runs().filter((d) => d.logged('+sdown master')[1]!.port === leaderOf(d));
    expect(second.length).toBeGreaterThan(runs().length * 0.7);
  });

  test('the order is one transaction, which throws off the clients, and subscribers hear of each step', () => {
    const d = Deployment.settled({ replicas: ['replica-priority 1', ''] });
    const client = d.connect(6380);
    const listeners = d.sentinels.map((port) => d.connect(port));
    for (const listener of listeners) listener.run('PSUBSCRIBE *');
    const sent = tap(d);
    d.kill(MASTER);
    d.wait(9000);
    const rest = 'CONFIG REWRITE CLIENT KILL TYPE normal CLIENT KILL TYPE pubsub EXEC';
    expect(
      sent.filter(({ text }) => text.startsWith('MULTI SLAVEOF')).map(({ to, text }) => [to, text]),
    ).toEqual([
      [6380, `MULTI SLAVEOF NO ONE ${rest}`],
      [6381, `MULTI SLAVEOF 127.0.0.1 6380 ${rest}`],
    ]);
    expect(client.closed).toBe(true);
    const heard = listeners[d.sentinels.indexOf(leaderOf(d))]!.heard().map((raw) => raw.split('\r\n'));
    const at = heard.findIndex((parts) => parts[6] === '+promoted-slave');
    expect(heard[at - 1]!.slice(6, 9).toSpliced(1, 1)).toEqual([
      '-role-change',
      `${slave(6380)} new reported role is master`,
    ]);
    expect(heard.find((parts) => parts[6] === '+switch-master')![8]).toBe(
      'mymaster 127.0.0.1 6379 127.0.0.1 6380',
    );
  });
});

test('S4: is-master-down-by-addr answers, and gives one vote in an epoch', () => {
  const d = Deployment.settled({ quorum: 4 });
  const ask = (rest: string) => d.ask(A, `SENTINEL is-master-down-by-addr 127.0.0.1 6379 ${rest}`);
  const sent = tap(d);
  expect(ask('0 *')).toEqual([0, '*', 0]);
  d.kill(MASTER);
  d.wait(7000);
  const questions = sent.filter(
    ({ from, to, text }) => from === A && to === B && text.startsWith('SENTINEL'),
  );
  expect(questions[0]!.text).toBe('SENTINEL is-master-down-by-addr 127.0.0.1 6379 0 *');
  expect(Math.abs(questions[0]!.at - first(d, '+sdown', [A]))).toBeLessThan(2);
  expectNear(questions[1]!.at - questions[0]!.at, 1000);
  expect(ask('0 *')).toEqual([1, '*', 0]);
  expect(ask('1 early')).toEqual([1, 'early', 1]);
  expect(ask('1 late')).toEqual([1, 'early', 1]);
  expect(ask('1 *')).toEqual([1, '*', 0]);
  expect(ask('2 late')).toEqual([1, 'late', 2]);
});

test('S5: the old master returns as a master, and what it then accepts is lost', () => {
  const d = killMaster().mark();
  d.host(MASTER).start();
  d.wait(10);
  expect(d.ask(MASTER, 'SET stray 1')).toBe('OK');
  d.wait(14_000);
  expect(d.logged('-sdown slave')).toHaveLength(3);
  for (const { at } of d.logged('-sdown slave')) expectNear(at, 70, 1030);
  expectNear(first(d, '+convert-to-slave'), 10_000, 10_800);
  expect(d.ask(MASTER, 'INFO replication')).toMatch(/role:slave[^]*master_link_status:up/);
  expect(d.ask(MASTER, 'GET stray')).toBeNull();
});

describe('S6: which replica is chosen', () => {
  const runId = (d: Deployment, port: number) =>
    /run_id:(\w+)/.exec(d.ask(port, 'INFO server') as string)![1]!;
  /** The replicas, the one with the smaller run ID first. */
  function prepare(seed = 1) {
    const d = Deployment.settled({ seed });
    const [small, large] = [6380, 6381].sort((a, b) => (runId(d, a) < runId(d, b) ? -1 : 1));
    return { d, small: small!, large: large! };
  }
  function choice(d: Deployment) {
    d.kill(MASTER);
    return d.until('sentinel.selected').vars;
  }

  test.each([
    [100, 10, 'priority'],
    [0, 200, 'only'],
  ])('of priorities %i and %i, the second', (worse, better, rule) => {
    const { d, small, large } = prepare();
    d.ask(small, `CONFIG SET replica-priority ${worse}`);
    d.ask(large, `CONFIG SET replica-priority ${better}`);
    expect(choice(d)).toMatchObject({ port: large, rule });
  });

  test('then the higher offset', () => {
    const { d, small, large } = prepare();
    d.partition([MASTER], [small]);
    d.ask(MASTER, 'SET late 1');
    d.wait(10);
    expect(choice(d)).toMatchObject({ port: large, rule: 'offset' });
  });

  test.each([1, 2, 3, 4])('then the smaller run ID (seed %i)', (seed) => {
    const { d, small } = prepare(seed);
    expect(choice(d)).toMatchObject({ port: small, rule: 'runId' });
  });

  test('a Sentinel that restarts late in an outage finds the replicas cut off for too long', () => {
    const d = Deployment.settled({ sentinels: 1, quorum: 1 });
    d.kill(A, MASTER);
    d.wait(50_000);
    d.host(A).start();
    d.until('sentinel.no-replica');
    expect(d.belief(A).choice.candidates.map(({ excluded }) => excluded)).toEqual([
      'longCutOff',
      'longCutOff',
    ]);
  });
});

test('S7: every replica has priority 0', () => {
  const d = killMaster(
    { nodeConf: 'replica-priority 0', conf: 'sentinel failover-timeout mymaster 10000' },
    28_000,
  );
  const [one, two] = d.logged('-failover-abort-no-good-slave');
  expect(types(d, one!.port).join(' ')).toContain(
    '+elected-leader +failover-state-select-slave -failover-abort-no-good-slave Next',
  );
  expect(one!.at - first(d, '+elected-leader')).toBeLessThanOrEqual(2 * TICK);
  expectNear(two!.at - one!.at, 20_400);
  expect(d.all('sentinel.elected').map(({ vars }) => vars.epoch)).toEqual([1, 2]);
  expect(d.ask(A, 'SENTINEL FAILOVER mymaster')).toBe('-NOGOODSLAVE No suitable replica to promote');
});

describe('S8: too few Sentinels', () => {
  const NO_MAJORITY = 'Not enough available Sentinels to reach the majority and authorize a failover';
  function survive(layout: Parameters<typeof Deployment.settled>[0], millis: number, lead = 0) {
    const d = Deployment.settled(layout);
    d.wait(lead);
    d.kill(...d.sentinels.slice(-2));
    d.wait(6000);
    d.mark().kill(MASTER);
    d.wait(millis);
    return d;
  }
  function expectTimes(d: Deployment, start: string, recorded: number[]) {
    expect(d.logged(start)).toHaveLength(recorded.length);
    d.logged(start).forEach(({ at }, i) => expectNear(at, recorded[i]!));
  }

  test('two of four reach a quorum of 2, but elect nobody', () => {
    const d = survive({ sentinels: 4 }, 380_000);
    expect(d.logged('+odown')[0]!.text).toBe(`+odown ${OLD} #quorum 2/2`);
    expectTimes(d, '+try-failover', [5140, 365_500]);
    expectTimes(d, '-failover-abort-not-elected', [15_500, 375_800]);
    expect(d.all('sentinel.not-elected')[0]!.vars).toMatchObject({
      votes: 2,
      voters: 4,
      needed: 3,
      split: false,
    });
  });

  test('one of three reaches a quorum of 1, and goes on giving out the dead address', () => {
    const d = survive({ quorum: 1, conf: 'sentinel failover-timeout mymaster 15000' }, 50_000);
    expect(first(d, '+try-failover') - first(d, '+sdown')).toBeLessThan(2);
    expectTimes(d, `+odown ${OLD} #quorum 1/1`, [5070]);
    expectTimes(d, '+try-failover', [5070, 35_300]);
    expectTimes(d, '-failover-abort-not-elected', [15_400, 46_400]);
    expect(d.ask(A, 'INFO sentinel')).toContain('status=odown,address=127.0.0.1:6379,slaves=2,sentinels=3');
    expect(d.ask(A, 'SENTINEL CKQUORUM mymaster')).toBe(`-NOQUORUM 1 usable Sentinels. ${NO_MAJORITY}`);
  });

  test('one of three does not reach a quorum of 2', () => {
    const d = survive({}, 12_000);
    expect(texts(d, A)).toEqual([`+sdown ${OLD}`]);
    expect(d.ask(A, 'SENTINEL CKQUORUM mymaster')).toBe(
      `-NOQUORUM 1 usable Sentinels. Not enough available Sentinels to reach the specified quorum for this master. ${NO_MAJORITY}`,
    );
  });

  test('ordered to fail over, it takes as long as in 60 real runs', () => {
    // It depends on the phase of the INFO timer. The real runs began anywhere within two seconds.
    const times = Array.from({ length: 60 }, (_, run) => {
      // By then a routine INFO has shown the replicas' links down, so that their INFO is kept fresh.
      const d = survive({ seed: run + 1 }, 12_000, Math.round((run * 2000) / 60));
      expect(d.mark().ask(A, 'SENTINEL FAILOVER mymaster')).toBe('OK');
      d.until('sentinel.switch');
      return d.now / 1000;
    });
    expectSpread(times, [1.29, 1.84, 2.41]);
  });
});

describe('S9: the master is paused for 12 s', () => {
  function splitBrain(nodeConf = '') {
    const d = Deployment.settled({ nodeConf });
    const client = d.connect(MASTER);
    client.run('SET n 10');
    d.wait(10);
    d.mark().pause(MASTER);
    client.post('INCR n');
    d.wait(12_000);
    const sdowns = d.logged('+sdown master').map(({ at }) => at);
    d.mark().resume(MASTER);
    const replies = keepWriting(d, client);
    d.wait(3000);
    return { d, sdowns, replies, client };
  }

  test('it acknowledges writes for ten seconds more, and all are lost', () => {
    const { d, sdowns, replies, client } = splitBrain();
    for (const at of sdowns) expectNear(at, 5070, 6090);
    expect(d.logged('Connection with replica', [MASTER])).toHaveLength(2);
    expectNear(first(d, '+convert-to-slave'), 10_000);
    expect(replies.every((raw) => raw.startsWith(':'))).toBe(true);
    expectNear(replies.length * 100, 9500, 10_000);
    expect(client.closed).toBe(true);
    expect(d.nodes.map((port) => d.ask(port, 'GET n'))).toEqual(['10', '10', '10']);
  });

  test('with min-replicas-to-write it loses only the write that was waiting', () => {
    const { d, replies } = splitBrain('min-replicas-to-write 1\nmin-replicas-max-lag 3');
    expect(replies[0]).toBe(':11\r\n');
    expect(new Set(replies.slice(1))).toEqual(
      new Set(['-NOREPLICAS Not enough good replicas to write.\r\n']),
    );
    expect(d.ask(MASTER, 'GET n')).toBe('10');
  });
});

test('S10: SENTINEL FAILOVER needs no votes, and the old master is told last', () => {
  const runs = SEEDS.slice(0, 5).map((seed) => {
    const d = Deployment.settled({ seed });
    const client = d.connect(MASTER);
    expect(d.ask(A, 'SENTINEL FAILOVER mymaster')).toBe('OK');
    expect(d.ask(A, 'SENTINEL FAILOVER mymaster')).toBe('-INPROG Failover already in progress');
    const last = Number(keepWriting(d, client).at(-1)!.slice(1));
    d.wait(3000);
    expect(types(d, A).slice(0, 5)).toEqual([
      'Executing',
      '+new-epoch',
      '+try-failover',
      '+vote-for-leader',
      '+elected-leader',
    ]);
    expect(types(d, B).slice(0, 3)).toEqual(['+new-epoch', '+config-update-from', '+switch-master']);
    expect([...d.logged('+sdown'), ...d.logged('+odown'), ...d.logged('+vote', [B, C])]).toEqual([]);
    return { d, lost: last - Number(d.ask(MASTER, 'GET n')) };
  });
  const middle = (start: string, ports?: number[]) => median(runs.map(({ d }) => first(d, start, ports)));
  expectNear(middle('+elected-leader'), 50);
  expectNear(middle('+switch-master', [B, C]), 1150, 1160);
  expectNear(middle('+switch-master', [A]), 2140, 2230);
  expectNear(middle('+convert-to-slave'), 11_200);
  expectNear(median(runs.map(({ lost }) => lost * 100)), 10_500, 11_000);
});

describe('S11: TILT', () => {
  function freeze(d: Deployment, ports: number[], millis: number) {
    for (const port of ports) d.pause(port);
    d.wait(millis);
    d.mark();
    for (const port of ports) d.resume(port);
  }

  test('a gap of 1.2 s does nothing, and one of 3 s stops it for 30', () => {
    const d = Deployment.settled();
    freeze(d, [A], 1200);
    d.wait(1000);
    expect(texts(d, A)).toEqual([]);
    expect(d.ask(A, 'INFO sentinel')).toContain('sentinel_tilt:0\r\nsentinel_tilt_since_seconds:-1');
    freeze(d, [A], 3000);
    d.wait(4500);
    expect(d.ask(A, 'INFO sentinel')).toContain('sentinel_tilt:1\r\nsentinel_tilt_since_seconds:4');
    d.wait(27_000);
    expect(texts(d, A)).toEqual(['+tilt #tilt mode entered', '-tilt #tilt mode exited']);
    expect(first(d, '+tilt')).toBeLessThan(2);
    expectNear(first(d, '-tilt') - 30_000, 0, 50);
  });

  test('two in TILT hold a failover up until they leave it', () => {
    const d = Deployment.settled();
    freeze(d, [A, B], 3000);
    d.wait(2000);
    d.kill(MASTER);
    d.wait(27_000);
    expect(texts(d, C)).toEqual([`+sdown ${OLD}`]);
    expect(d.ask(A, 'SENTINEL is-master-down-by-addr 127.0.0.1 6379 0 *')).toEqual([0, '*', 0]);
    d.wait(5000);
    for (const port of [A, B]) expect(first(d, '+sdown', [port]) - first(d, '-tilt', [port])).toBeLessThan(2);
    expect(first(d, '+elected-leader') - first(d, '-tilt')).toBeLessThan(3 * TICK);
    expect(d.logged('+switch-master')).toHaveLength(3);
  });
});
