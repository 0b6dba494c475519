import { onReply, sleep, type Task } from '../kit/op';
import { lua, redis, subscribe } from '../kit/redis';

export interface Job {
  /** Unique to this worker and this job. */
  me: string;
  work: () => Task;
}

export function* setnx({ work }: Job): Task {
  while (!(yield* redis('SETNX', 'lock', 1))) {
    yield* sleep(1000);
  }
  yield* redis('EXPIRE', 'lock', 30);
  yield* work();
  yield* redis('DEL', 'lock');
}

export function* setNxPx({ work }: Job): Task {
  while (!(yield* redis('SET', 'lock', 1, 'NX', 'PX', 30_000))) {
    yield* sleep(1000);
  }
  yield* work();
  yield* redis('DEL', 'lock');
}

export function* token({ me, work }: Job): Task {
  while (!(yield* redis('SET', 'lock', me, 'NX', 'PX', 30_000))) {
    yield* sleep(1000);
  }
  yield* work();
  yield* lua(DELETE_IF_MINE, ['lock'], me);
}

const DELETE_IF_MINE = `-- unlock
  if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
  return redis.call('DEL', KEYS[1])`;

export function* watched({ me, work }: Job): Task {
  yield* lock(me, 30_000);
  // The watchdog starts as soon as the lock is granted.
  const dog = yield* onReply(watchdog(me));
  yield* work();
  dog.stop();
  yield* lua(UNLOCK, ['lock'], me);
}

export function* leased({ me, work }: Job): Task {
  // An explicit lease is a promise to be done by then.
  yield* lock(me, 30_000);
  yield* work();
  yield* lua(UNLOCK, ['lock'], me);
}

function* lock(me: string, lease: number): Task {
  // Nil means success. A number is how long to wait at most.
  let ttl = yield* lua<number | null>(LOCK, ['lock'], me, lease);
  if (ttl === null) return;
  const unlocked = yield* subscribe('unlocked');
  while ((ttl = yield* lua(LOCK, ['lock'], me, lease)) !== null) {
    yield* unlocked.next(ttl);
  }
  unlocked.close();
}

function* watchdog(me: string): Task {
  do yield* sleep(10_000);
  while (yield* lua(RENEW, ['lock'], me, 30_000));
}

const LOCK = `-- lock
  local lock, me = KEYS[1], ARGV[1]
  if redis.call('EXISTS', lock) == 1
    and redis.call('HEXISTS', lock, me) == 0 then
    return redis.call('PTTL', lock)
  end
  redis.call('HINCRBY', lock, me, 1)
  redis.call('PEXPIRE', lock, ARGV[2])`;

const RENEW = `-- renew
  local lock, me = KEYS[1], ARGV[1]
  if redis.call('HEXISTS', lock, me) == 0 then return 0 end
  return redis.call('PEXPIRE', lock, ARGV[2])`;

const UNLOCK = `-- unlock
  local lock, me = KEYS[1], ARGV[1]
  if redis.call('HEXISTS', lock, me) == 0 then return 0 end
  if redis.call('HINCRBY', lock, me, -1) > 0 then return 0 end
  redis.call('DEL', lock)
  redis.call('PUBLISH', 'unlocked', lock)
  return 1`;
