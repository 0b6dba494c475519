import { sleep, type Task } from '../kit/op';
import { ask, askAll, command, lua, redis, script } from '../kit/redis';

export interface Job {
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

export interface Pair {
  master: number;
  replica: number;
  /** Sends the application to this node from now on. */
  redirect: (port: number) => void;
}

export function* single(job: Job): Task {
  while (!(yield* redis('SET', 'lock', job.me, 'NX', 'PX', LEASE))) {
    yield* sleep(300 + job.random(600));
  }
  yield* deposit(job);
  yield* lua(UNLOCK, ['lock'], job.me);
}

export function* monitor({ master, replica, redirect }: Pair): Task {
  yield* sleep(500);
  const [pong] = yield* askAll([master], 500, command('PING'));
  if (pong) return;
  yield* ask(command('REPLICAOF', 'NO', 'ONE'), replica);
  redirect(replica);
}

export function* redlock(job: Job): Task {
  yield* lock(job);
  yield* deposit(job);
  yield* unlock(job);
}

export function* fenced(job: Job): Task {
  yield* lock(job);
  const seen = yield* askAll(job.nodes, 50, command('GET', 'fence'));
  const token = 1 + Math.max(...seen.map(Number));
  // Two workers cannot both win a majority for one token.
  const raise = script(RAISE, ['fence'], token);
  if (majority(yield* askAll(job.nodes, 50, raise))) {
    yield* deposit(job, token);
  }
  yield* unlock(job);
}

function* deposit({ db, work }: Job, token?: number): Task {
  const balance = yield* db.read(token);
  yield* work();
  yield* db.write(balance + 1, token);
}

function* lock(job: Job): Task {
  const set = command('SET', 'lock', job.me, 'NX', 'PX', LEASE);
  while (true) {
    const elapsed = yield* job.stopwatch();
    const votes = yield* askAll(job.nodes, 50, set);
    if (majority(votes) && elapsed() < LEASE - DRIFT) return;
    yield* unlock(job);
    yield* sleep(300 + job.random(600));
  }
}

function* unlock({ me, nodes }: Job): Task {
  yield* askAll(nodes, 50, script(UNLOCK, ['lock'], me));
}

function majority(votes: unknown[]): boolean {
  return votes.filter(Boolean).length > votes.length / 2;
}

const LEASE = 8000;

// What the nodes' clocks may gain on ours during a lease.
const DRIFT = 100;

const UNLOCK = `-- unlock
  if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
  return redis.call('DEL', KEYS[1])`;

const RAISE = `-- raise
  local highest = tonumber(redis.call('GET', KEYS[1]) or 0)
  if tonumber(ARGV[1]) <= highest then return 0 end
  redis.call('SET', KEYS[1], ARGV[1])
  return 1`;
