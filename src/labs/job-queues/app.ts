import { sleep, type Task } from '../kit/op';
import { lua, NOW, redis } from '../kit/redis';

type Job = string | null;
type Entry = [id: string, [field: string, job: string]];
type Claimed = [cursor: string, Entry[]];
type Read = [[key: string, Entry[]]] | null;

export interface Consumer {
  me: string;
  work: (job: string) => Task;
}

export function* pop({ work }: Consumer): Task {
  const popped = yield* redis<string[] | null>('BRPOP', 'jobs', 1);
  if (popped) yield* work(popped[1]!);
}

export function* push(job: string): Task {
  yield* redis('LPUSH', 'jobs', job);
}

export function* move({ me, work }: Consumer): Task {
  const mine = `doing:${me}`;
  // After a crash, the unfinished job is still there.
  let job = yield* redis<Job>('LINDEX', mine, 0);
  job ??= yield* redis<Job>('BLMOVE', 'jobs', mine, 'RIGHT', 'LEFT', 1);
  if (!job) return;
  yield* work(job);
  yield* redis('LREM', mine, 1, job);
}

export function* group({ me, work }: Consumer): Task {
  const entry = (yield* claim(me)) ?? (yield* readNew(me));
  if (!entry) return;
  const [id, [, job]] = entry;
  yield* work(job);
  yield* redis('XACK', 'jobs', 'team', id);
}

// Takes over an entry that has been pending for 3 s.
function* claim(me: string): Task<Entry | undefined> {
  const args = ['jobs', 'team', me, 3000, 0, 'COUNT', 1];
  const [, entries] = yield* redis<Claimed>('XAUTOCLAIM', ...args);
  return entries[0];
}

function* readNew(me: string): Task<Entry | undefined> {
  const who = ['GROUP', 'team', me];
  const what = ['COUNT', 1, 'BLOCK', 1000, 'STREAMS', 'jobs', '>'];
  const read = yield* redis<Read>('XREADGROUP', ...who, ...what);
  return read?.[0][1][0];
}

export function* append(job: string): Task {
  yield* redis('XADD', 'jobs', '*', 'job', job);
}

export function* createGroup(): Task {
  yield* redis('XGROUP', 'CREATE', 'jobs', 'team', 0, 'MKSTREAM');
}

export function* poll({ work }: Consumer): Task {
  const [job] = yield* redis<Job[]>('ZRANGEBYSCORE', 'jobs', 0, NOW);
  if (!job) return yield* sleep(200);
  yield* redis('ZREM', 'jobs', job);
  yield* work(job);
}

export function* take({ work }: Consumer): Task {
  const job = yield* lua<Job>(TAKE, ['jobs'], NOW);
  if (!job) return yield* sleep(200);
  yield* work(job);
  yield* redis('ZREM', 'jobs', job);
}

export function* schedule(job: string, now: number): Task {
  yield* redis('ZADD', 'jobs', now + 1000, job);
}

const TAKE = `-- take
  local jobs, now = KEYS[1], ARGV[1]
  local job = redis.call('ZRANGEBYSCORE', jobs, 0, now,
    'LIMIT', 0, 1)[1]
  -- It falls due again in 3 s, unless it is finished first.
  if job then redis.call('ZADD', jobs, now + 3000, job) end
  return job`;
