import { expect, test } from 'vitest';
import { frameSentinel } from '../inspect/sentinel-frame';
import { Deployment, MASTER } from './testing';

const [A, B, C] = [26_379, 26_380, 26_381] as const;
const QUICK = 'sentinel failover-timeout mymaster 10000';

const masters = (d: Deployment) => d.sentinels.map((port) => d.belief(port).port);

function failOver(d: Deployment, millis = 9000) {
  d.kill(MASTER);
  d.wait(millis);
  return d;
}

test('without auth-pass a master with a password seems down, and with it all is well', () => {
  const d = Deployment.settled({
    nodeConf: 'requirepass pw\nmasterauth pw',
    replicas: ['replica-priority 1', ''],
  });
  d.wait(2000);
  expect(d.belief(A)).toMatchObject({ sdown: true, replicas: [], peers: [] });
  for (const port of d.sentinels) d.ask(port, 'SENTINEL SET mymaster auth-pass pw');
  d.wait(4000);
  expect(d.logged('+set')[0]!.text).toMatch(/auth-pass \*{6}$/);
  expect(masters(failOver(d))).toEqual([6380, 6380, 6380]);
});

test('Sentinels that share a password use it with each other', () => {
  const d = failOver(Deployment.settled({ conf: 'requirepass pw' }));
  expect(d.ask(A, 'ROLE')).toBe('-NOAUTH Authentication required.');
  expect(d.all('sentinel.switch')).toHaveLength(3);
});

test('replicas and Sentinels log in as users with few permissions, and still fail over', () => {
  const watcher =
    '+multi +slaveof +ping +exec +subscribe +config|rewrite +role +publish +info +client|setname +client|kill';
  const d = Deployment.settled({
    nodeConf: `user default off
user copier on >c +psync +replconf +ping
user watcher on >w &__sentinel__:hello ${watcher}
masteruser copier
masterauth c`,
    conf: `user default off
user peer on >p &* +@all
sentinel sentinel-user peer
sentinel sentinel-pass p
sentinel auth-user mymaster watcher
sentinel auth-pass mymaster w`,
    replicas: ['replica-priority 1', ''],
  });
  expect(masters(failOver(d, 20_000))).toEqual([6380, 6380, 6380]);
  expect(d.ask(A, 'ROLE')).toBe('-NOAUTH Authentication required.');
  expect(d.all('repl.partial').length).toBeGreaterThan(0);
});

test('a renamed command makes the promotion fail, unless the Sentinels are told', () => {
  const nodeConf = 'rename-command CONFIG hidden';
  expect(
    failOver(Deployment.settled({ nodeConf, conf: QUICK }), 17_000).logged('-failover-abort-slave-timeout'),
  ).toHaveLength(1);
  const told = Deployment.settled({ nodeConf, conf: 'sentinel rename-command mymaster CONFIG hidden' });
  expect(failOver(told).all('sentinel.switch')).toHaveLength(3);
});

test('two masters fail over apart, over one link to each peer', () => {
  const d = Deployment.settled();
  d.addNode(7000, '');
  d.addNode(7001, 'replicaof 127.0.0.1 7000');
  d.wait(1500);
  for (const port of d.sentinels) {
    d.ask(port, 'SENTINEL MONITOR second 127.0.0.1 7000 2');
    d.ask(port, 'SENTINEL SET second down-after-milliseconds 2000');
  }
  d.wait(3000);
  const users = () =>
    (d.ask(A, 'SENTINEL SENTINELS mymaster') as string[][]).map(
      (fields) => fields[fields.indexOf('link-refcount') + 1],
    );
  expect(users()).toEqual(['2', '2']);
  d.kill(7000);
  d.wait(6000);
  expect(frameSentinel(d.host(B).server!)!.masters.map(({ port }) => port)).toEqual([MASTER, 7001]);
  d.ask(A, 'SENTINEL REMOVE second');
  expect(users()).toEqual(['1', '1']);
  expect(
    failOver(d)
      .all('sentinel.elected')
      .map(({ vars }) => [vars.name, vars.epoch]),
  ).toEqual([
    ['second', 1],
    ['mymaster', 2],
  ]);
});

test('a dead Sentinel counts towards the majority until SENTINEL RESET', () => {
  const d = Deployment.settled({ sentinels: 5 });
  d.kill(26_382, 26_383);
  d.wait(60_000);
  expect(d.belief(A).majority).toBe(3);
  expect(d.ask(A, 'SENTINEL RESET *')).toBe(1);
  d.wait(11_000);
  expect(d.belief(A)).toMatchObject({ majority: 2, replicas: { length: 2 } });
});

test('a Sentinel that returns with another ID or on another port is counted once', () => {
  const d = Deployment.settled();
  const watch = 'sentinel monitor mymaster 127.0.0.1 6379 2';
  const id = d.ask(B, 'SENTINEL MYID') as string;
  d.kill(B, C);
  d.addSentinel(26_390, `${watch}\nsentinel myid ${id}`);
  d.addSentinel(C, `${watch}\nsentinel myid ${'c'.repeat(40)}`);
  d.wait(3000);
  expect(
    d
      .belief(A)
      .peers.map(({ port }) => port)
      .sort((a, b) => a - b),
  ).toEqual([C, 26_390]);
  expect(
    d
      .logged('+sentinel-', [A])
      .map(({ text }) => text.split(' ')[0]!)
      .sort(),
  ).toEqual(['+sentinel-address-switch', '+sentinel-invalid-addr']);
});

test('parallel-syncs limits how many replicas are repointed at a time', () => {
  const spread = (count: number) => {
    const d = Deployment.settled({
      replicas: ['', '', ''],
      conf: `sentinel parallel-syncs mymaster ${count}`,
    });
    const [one, two] = failOver(d).all('sentinel.repoint');
    return (two!.at - one!.at) / 1000;
  };
  expect(spread(1)).toBeGreaterThan(500);
  expect(spread(2)).toBe(0);
});

test.each(['crash-after-election', 'crash-after-promotion'])(
  'after a leader’s %s the rest finish the work',
  (failure) => {
    const d = Deployment.settled({ conf: QUICK });
    for (const port of d.sentinels) d.ask(port, `SENTINEL SIMULATE-FAILURE ${failure}`);
    failOver(d);
    const alive = d.sentinels.filter((port) => d.host(port).server);
    expect(alive).toHaveLength(2);
    for (const port of alive) d.ask(port, 'SENTINEL SIMULATE-FAILURE help');
    d.wait(40_000);
    expect(d.all('sentinel.elected').map(({ vars }) => vars.epoch)).toEqual([1, 2]);
    const roles = [6380, 6381].map((port) => (d.ask(port, 'ROLE') as string[])[0]!);
    expect(roles.sort()).toEqual(['master', 'slave']);
  },
);

test('a master that restarts in time is not replaced, and empties its replicas', () => {
  const d = Deployment.settled({ nodeConf: 'save ""' });
  d.ask(MASTER, 'SET a 1');
  failOver(d, 1000).host(MASTER).start();
  d.wait(8000);
  expect(d.events.filter(({ kind }) => kind.startsWith('sentinel')).map(({ kind }) => kind)).toEqual(
    Array(3).fill('sentinel.reboot'),
  );
  expect(d.ask(6380, 'DBSIZE')).toBe(0);
});

test('a master that is made a replica by hand is replaced', () => {
  const d = Deployment.settled();
  d.addNode(7000, '');
  d.ask(MASTER, 'REPLICAOF 127.0.0.1 7000');
  expect(d.until('sentinel.sdown').vars).toMatchObject({ port: MASTER, why: 'role' });
});

test('a replica that follows another master is corrected after the failover-timeout', () => {
  const d = Deployment.settled({ conf: QUICK });
  d.ask(6381, 'REPLICAOF 127.0.0.1 6380');
  expect(d.until('sentinel.correct').vars).toMatchObject({ port: 6381, master: MASTER });
  expect(d.now).toBeGreaterThan(10_000);
});

test('a master that is busy with a script is sent SCRIPT KILL', async () => {
  const d = Deployment.settled({
    quorum: 4,
    nodeConf: 'busy-reply-threshold 10',
    conf: 'sentinel down-after-milliseconds mymaster 100',
  });
  const { reply } = await d.connect(MASTER).runAsync('EVAL "while true do end" 0');
  expect(reply).toMatchObject({ type: 'error', text: expect.stringContaining('Script killed by user') });
});

test('on slow links the vote splits, and a later epoch settles it', () => {
  const d = Deployment.settled({ conf: QUICK });
  d.network.links.setAll({ delay: 150_000 });
  d.wait(2000);
  failOver(d, 90_000);
  expect(d.all('sentinel.not-elected')[0]!.vars).toMatchObject({ epoch: 1, votes: 1, split: true });
  expect(d.all('sentinel.elected')).toHaveLength(1);
  expect(masters(d)).not.toContain(MASTER);
});

test('looking changes nothing', () => {
  const run = (look: boolean) => {
    const d = Deployment.settled();
    d.kill(MASTER);
    for (let i = 0; i < 200; i++) {
      d.wait(40);
      if (look) masters(d);
    }
    return d.logged('');
  };
  expect(run(true)).toEqual(run(false));
});

test('a replica that does not follow in time is told once more, and not waited for', () => {
  const replicas = ['replica-priority 1', 'rename-command SLAVEOF hidden'];
  const d = failOver(Deployment.settled({ replicas, conf: 'sentinel parallel-syncs mymaster 2' }), 20_000);
  const leader = Number(d.all('sentinel.elected')[0]!.site);
  const lines = d.logged('', [leader]).filter(({ text }) => /^.(slave-reconf|failover-end)/.test(text));
  expect(lines.map(({ text }) => text.split(' ')[0])).toEqual([
    '+slave-reconf-sent',
    '-slave-reconf-sent-timeout',
    '+slave-reconf-sent',
    '+failover-end',
  ]);
  expect(lines[3]!.at).toBe(lines[1]!.at);
  expect(d.ask(6381, 'INFO errorstats')).toContain('errorstat_EXECABORT:count=2');
});
