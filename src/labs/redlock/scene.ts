import { Database } from '../kit/database';
import { say } from '../kit/lab';
import { idle, sleep, spend, type Task } from '../kit/op';
import { ask, command } from '../kit/redis';
import type { Scene } from '../kit/scene';
import { watchLocks } from '../kit/watch/locks';

interface Job {
  me: string;
  nodes: number[];
  /** What it gives tells the milliseconds since. */
  stopwatch: () => Task<() => number>;
  work: () => Task;
  random: (bound: number) => number;
  /** It refuses to write for a token below the highest that it has seen. */
  db: {
    read(token?: number): Task<number>;
    write(balance: number, token?: number): Task<unknown>;
  };
}

interface Pair {
  master: number;
  replica: number;
  sentinels: number[];
  /** Sends the application to this node from now on. */
  redirect: (port: number) => void;
}

/** From the master to its replica. */
const LAG_MICROS = 20_000;
/** The first node loses its power as the first lock after this is granted. */
const FAULT_MS = 8000;
/** The versions in which a holder stands still for longer than its lease. */
const PAUSED = ['paused', 'fencing'];

/** Far below a usual setting, so that a failover is over within a lease. */
const DOWN_AFTER_MS = 500;

type Parts = { run: (job: Job) => Task; monitor?: (pair: Pair) => Task };

function* addReplica({ ground }: Scene, watched: boolean): Task<{ replica: number; sentinels: number[] }> {
  const { network, port } = ground;
  const replica = ground.addNode({ replicaof: `127.0.0.1 ${port}` });
  const sentinels = [];
  if (watched) {
    ground.fetchSentinel();
    // They learn of the replica from the master, so it must have connected first.
    yield* sleep(1500);
    while (sentinels.length < 3) sentinels.push(ground.addSentinel(DOWN_AFTER_MS));
  }
  do yield* sleep(500);
  while (!(yield* ask<string>(command('INFO', 'replication'), replica)).includes('master_link_status:up'));
  // A replica gets no writes until it has acknowledged the sync.
  yield* sleep(1100);
  network.links.set(network.siteOf(port), network.siteOf(replica), { delay: LAG_MICROS });
  return { replica, sentinels };
}

export function* stage(scene: Scene, code: Parts, controls: Record<'failures' | 'pause', number>): Task {
  const { ground } = scene;
  const { network } = ground;
  const { monitor } = code;
  const watched = scene.choice.version === 'sentinel';
  const pair = monitor && (yield* addReplica(scene, watched));
  const others = pair ? [pair.replica] : Array.from({ length: 4 }, () => ground.addNode());
  const nodes = [ground.port, ...others];
  scene.timeoutMs = 500;

  let failed = scene.byHand;
  const failNodes = (count: number): void => {
    failed = true;
    for (const port of nodes.slice(0, monitor ? Math.min(1, count) : count)) {
      // What has yet to reach the replica is lost with the machine.
      if (monitor) network.links.cut(network.siteOf(port), network.siteOf(others[0]!));
      ground.cutPower(port);
      scene.report(say('power cut', '节点断电'));
    }
  };

  if (pair) scene.machines.set('Master', { crash: () => failNodes(1), recoveryMs: watched ? 4000 : 2000 });

  const database = new Database(scene, 4, 50);
  const holders = new Set<string>();
  let balance = 0;
  let fence = 0;
  const dbOf = (name: string): Job['db'] => ({
    *read(token) {
      const [other] = holders;
      if (other) {
        const detail = say(`${name} and ${other} both hold the lock.`, `${name} 和 ${other} 同时持有锁。`);
        scene.violate('overlap', name, detail);
      }
      holders.add(name);
      if (!failed && scene.now > FAULT_MS) scene.after(0, () => failNodes(controls.failures));
      return yield* database.query(`SELECT balance${token ? `, token ${token}` : ''}`, () => {
        fence = Math.max(fence, token ?? 0);
        return balance;
      });
    },
    *write(value, token) {
      yield* database.query(`UPDATE balance = ${value}${token ? `, token ${token}` : ''}`, () => {
        if (token !== undefined && token < fence) {
          scene.count('fenced');
          return 'refused';
        }
        if (value !== balance + 1) {
          const detail = say(
            `${name} writes ${value} over ${balance}.`,
            `${name} 用 ${value} 覆盖了 ${balance}。`,
          );
          scene.violate('lost', name, detail);
        }
        scene.count('done');
        scene.credit('deposits');
        balance = value;
        return 'OK';
      });
      holders.delete(name);
    },
  });
  scene.onCrash.push((name) => holders.delete(name));

  const stopwatch: Job['stopwatch'] = () =>
    spend('work', 'start the stopwatch', 0, () => {
      const began = scene.now;
      return () => scene.now - began;
    });
  const seconds = watched ? 6 : 3;
  const work = (): Task => spend('work', `work ${seconds} s`, seconds * 1000, () => {});
  let jobs = 0;
  const pauseMs = controls.pause * 1000;
  scene.hire(3, {
    *job(name) {
      yield* idle(scene.dice(`jobs ${name}`).between(200, 2000));
      const random = (bound: number): number => scene.dice(`back-off ${name}`).below(bound);
      yield* code.run({ me: `${name}:${++jobs}`, nodes, stopwatch, work, random, db: dbOf(name) });
    },
    hazards: [
      { mishap: 'pause', percent: PAUSED.includes(scene.choice.version) ? 12 : 0, ms: [pauseMs, pauseMs] },
    ],
  });
  if (monitor && pair) {
    const redirect = (port: number): void => void (scene.primary = port);
    const job = (): Task => monitor({ ...pair, master: scene.primary, redirect });
    scene.hire(['Monitor'], { job, unattended: true });
  }
  watchLocks(scene, {
    keys: ['lock'],
    windowMs: 24_000,
    nodes,
    asked: () => (monitor ? [scene.primary] : nodes),
    clashing: () => (holders.size > 1 ? [...holders] : []),
  });
  scene.facts = () => [
    ...nodes.map((port) => ({
      label: say(String(port), String(port)),
      value: ground.server(port) ? (scene.peek('lock', port)?.text ?? '–') : '✕',
    })),
    { label: say('Balance', '余额'), value: String(balance) },
  ];
}
