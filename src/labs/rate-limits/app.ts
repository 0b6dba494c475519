import type { Task } from '../kit/op';
import { lua, NOW } from '../kit/redis';

export interface Request {
  id: number;
  /** In a second. */
  limit: number;
  serve: () => Task;
}

export function* unlimited({ serve }: Request): Task {
  yield* serve();
}

export function* fixed({ limit, serve }: Request): Task {
  if (yield* lua(FIXED, ['calls'], NOW, limit)) {
    yield* serve();
  }
}

const FIXED = `-- fixed window
  local key, limit = KEYS[1], tonumber(ARGV[2])
  local second = tostring(math.floor(ARGV[1] / 1000))
  if redis.call('HGET', key, 'second') ~= second then
    redis.call('HSET', key, 'second', second, 'count', 0)
    redis.call('PEXPIRE', key, 60000)
  end
  return redis.call('HINCRBY', key, 'count', 1) <= limit`;

export function* sliding({ id, limit, serve }: Request): Task {
  if (yield* lua(SLIDING, ['calls'], NOW, limit, id)) {
    yield* serve();
  }
}

const SLIDING = `-- sliding window
  local key, now, limit = KEYS[1], ARGV[1], tonumber(ARGV[2])
  redis.call('ZREMRANGEBYSCORE', key, '-inf', now - 1000)
  if redis.call('ZCARD', key) >= limit then return false end
  redis.call('ZADD', key, now, ARGV[3])
  redis.call('PEXPIRE', key, 60000)
  return true`;

export function* bucket({ limit, serve }: Request): Task {
  // A second can see a full bucket and a second's refill.
  const [size, refill] = [limit / 2, limit / 2];
  if (yield* lua(BUCKET, ['calls'], NOW, size, refill)) {
    yield* serve();
  }
}

const BUCKET = `-- token bucket
  local key, now = KEYS[1], ARGV[1]
  local size, refill = tonumber(ARGV[2]), ARGV[3]
  local last = redis.call('HMGET', key, 'tokens', 'at')
  local earned = (now - (last[2] or now)) * refill / 1000
  local tokens = math.min(size, (last[1] or size) + earned)
  if tokens < 1 then return false end
  redis.call('HSET', key, 'tokens', tokens - 1, 'at', now)
  redis.call('PEXPIRE', key, 60000)
  return true`;
