import { onReply, sleep, type Task } from '../kit/op';
import { lua, NOW, subscribe } from '../kit/redis';

/** How long to wait at most, or null if the lock was taken. */
type Wait = number | null;

export interface Job {
  me: string;
  /** How many nested calls take the lock. */
  depth: number;
  mode: 'read' | 'write';
  accounts: string[];
  random: (bound: number) => number;
  /** Must run alone. */
  work: () => Task;
  /** May run beside other reads. */
  read: () => Task;
  /** Two may run at once. */
  download: () => Task;
}

export function* plain(job: Job): Task {
  yield* nested(PLAIN, job, job.depth);
}

export function* reentrant(job: Job): Task {
  yield* nested(REENTRANT, job, job.depth);
}

export function* fair(job: Job): Task {
  yield* nested(FAIR, job, job.depth);
}

function* nested(script: string, job: Job, depth: number): Task {
  yield* lock(script, ['lock', 'queue', 'seen'], job);
  if (depth > 1) yield* nested(script, job, depth - 1);
  else yield* job.work();
  yield* lua(UNLOCK, ['lock'], job.me);
}

export function* readWrite(job: Job): Task {
  const { me, mode } = job;
  // Each holder has a lease of its own.
  const keys = ['lock', `lock:${me}`];
  yield* until(() => lua(SHARE, keys, me, mode));
  yield* onReply(watchdog(RENEW_SHARE, keys, me));
  if (mode === 'read') yield* job.read();
  else yield* job.work();
  yield* lua(UNSHARE, keys, me);
}

export function* oneByOne(job: Job): Task {
  for (const key of job.accounts) yield* lock(REENTRANT, [key], job);
  yield* job.work();
  for (const key of job.accounts) yield* lua(UNLOCK, [key], job.me);
}

export function* allOrNone(job: Job): Task {
  const { me, accounts } = job;
  const held = [];
  for (const key of accounts) {
    if ((yield* lua(REENTRANT, [key], me)) !== null) break;
    held.push(key);
    yield* onReply(watchdog(RENEW, [key], me));
  }
  if (held.length === accounts.length) yield* job.work();
  for (const key of held) yield* lua(UNLOCK, [key], me);
  if (held.length === accounts.length) return;
  yield* sleep(100 + job.random(400));
  yield* allOrNone(job);
}

export function* semaphore({ download }: Job): Task {
  yield* until(() => lua(TAKE_PERMIT, ['taken'], 2));
  yield* download();
  yield* lua(RETURN_PERMIT, ['taken']);
}

function* lock(script: string, keys: string[], job: Job): Task {
  yield* until(() => lua(script, keys, job.me, NOW));
  yield* onReply(watchdog(RENEW, keys, job.me));
}

function* until(attempt: () => Task<Wait>): Task {
  // Nil means success. A number is how long to wait at most.
  let wait = yield* attempt();
  if (wait === null) return;
  const unlocked = yield* subscribe('unlocked');
  while ((wait = yield* attempt()) !== null) {
    yield* unlocked.next(wait);
  }
  unlocked.close();
}

function* watchdog(renew: string, keys: string[], me: string): Task {
  do yield* sleep(10_000);
  while (yield* lua(renew, keys, me));
}

const PLAIN = `-- lock
  local lock, me = KEYS[1], ARGV[1]
  if redis.call('EXISTS', lock) == 1 then
    return redis.call('PTTL', lock)
  end
  redis.call('HSET', lock, me, 1)
  redis.call('PEXPIRE', lock, 30000)`;

const REENTRANT = `-- lock
  local lock, me = KEYS[1], ARGV[1]
  if redis.call('EXISTS', lock) == 1
    and redis.call('HEXISTS', lock, me) == 0 then
    return redis.call('PTTL', lock)
  end
  redis.call('HINCRBY', lock, me, 1)
  redis.call('PEXPIRE', lock, 30000)`;

const FAIR = `-- lock
  local lock, queue, seen = unpack(KEYS)
  local me, now = ARGV[1], tonumber(ARGV[2])
  local function leave(who)
    redis.call('LREM', queue, 0, who)
    redis.call('ZREM', seen, who)
  end
  -- A waiter that has not asked for 5 s is taken for dead.
  local dead = redis.call('ZRANGEBYSCORE', seen, 0, now - 5000)
  for _, who in ipairs(dead) do leave(who) end
  local first = redis.call('LINDEX', queue, 0) or me
  if redis.call('HEXISTS', lock, me) == 0
    and (first ~= me or redis.call('EXISTS', lock) == 1) then
    if redis.call('ZADD', seen, now, me) == 1 then
      redis.call('RPUSH', queue, me)
    end
    return 2000
  end
  leave(me)
  redis.call('HINCRBY', lock, me, 1)
  redis.call('PEXPIRE', lock, 30000)`;

const SHARE = `-- lock
  local lock, me, wanted = KEYS[1], ARGV[1], ARGV[2]
  local mode = redis.call('HGET', lock, 'mode')
  if mode == 'write' or (mode and wanted == 'write') then
    return redis.call('PTTL', lock)
  end
  redis.call('HSET', lock, 'mode', wanted, me, 1)
  redis.call('SET', KEYS[2], 1, 'PX', 30000)
  redis.call('PEXPIRE', lock, 30000)`;

const UNSHARE = `-- unlock
  local lock, me = KEYS[1], ARGV[1]
  if redis.call('HDEL', lock, me) == 0 then return 0 end
  redis.call('DEL', KEYS[2])
  -- The lock lasts as long as the longest lease that is left.
  local longest = 0
  for _, who in ipairs(redis.call('HKEYS', lock)) do
    local left = redis.call('PTTL', lock .. ':' .. who)
    longest = math.max(longest, left)
  end
  if longest > 0 then
    redis.call('PEXPIRE', lock, longest)
    return 0
  end
  redis.call('DEL', lock)
  redis.call('PUBLISH', 'unlocked', lock)
  return 1`;

const RENEW_SHARE = `-- renew
  if redis.call('PEXPIRE', KEYS[2], 30000) == 0 then return 0 end
  return redis.call('PEXPIRE', KEYS[1], 30000)`;

const UNLOCK = `-- unlock
  local lock, me = KEYS[1], ARGV[1]
  if redis.call('HEXISTS', lock, me) == 0 then return 0 end
  if redis.call('HINCRBY', lock, me, -1) > 0 then return 0 end
  redis.call('DEL', lock)
  redis.call('PUBLISH', 'unlocked', lock)
  return 1`;

const RENEW = `-- renew
  local lock, me = KEYS[1], ARGV[1]
  if redis.call('HEXISTS', lock, me) == 0 then return 0 end
  return redis.call('PEXPIRE', lock, 30000)`;

const TAKE_PERMIT = `-- take permit
  local taken = tonumber(redis.call('GET', KEYS[1]) or 0)
  if taken >= tonumber(ARGV[1]) then return 30000 end
  redis.call('INCR', KEYS[1])`;

const RETURN_PERMIT = `-- return permit
  redis.call('PUBLISH', 'unlocked', KEYS[1])
  return redis.call('DECR', KEYS[1])`;
