async function unlimited({ serve }) {
  await serve();
}

async function fixed({ limit, serve }) {
  if (await lua(FIXED, ['calls'], NOW, limit)) {
    await serve();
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

async function sliding({ id, limit, serve }) {
  if (await lua(SLIDING, ['calls'], NOW, limit, id)) {
    await serve();
  }
}

const SLIDING = `-- sliding window
  local key, now, limit = KEYS[1], ARGV[1], tonumber(ARGV[2])
  redis.call('ZREMRANGEBYSCORE', key, '-inf', now - 1000)
  if redis.call('ZCARD', key) >= limit then return false end
  redis.call('ZADD', key, now, ARGV[3])
  redis.call('PEXPIRE', key, 60000)
  return true`;

async function bucket({ limit, serve }) {
  // A second can see a full bucket and a second's refill.
  const [size, refill] = [limit / 2, limit / 2];
  if (await lua(BUCKET, ['calls'], NOW, size, refill)) {
    await serve();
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
