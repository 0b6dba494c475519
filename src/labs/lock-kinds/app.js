async function plain(job) {
  await nested(PLAIN, job, job.depth);
}

async function reentrant(job) {
  await nested(REENTRANT, job, job.depth);
}

async function fair(job) {
  await nested(FAIR, job, job.depth);
}

async function nested(script, job, depth) {
  await lock(script, ['lock', 'queue', 'seen'], job);
  if (depth > 1) await nested(script, job, depth - 1);
  else await job.work();
  await lua(UNLOCK, ['lock'], job.me);
}

async function readWrite(job) {
  const { me, mode } = job;
  // Each holder has a lease of its own.
  const keys = ['lock', `lock:${me}`];
  await until(async () => await lua(SHARE, keys, me, mode));
  await onReply(() => watchdog(RENEW_SHARE, keys, me));
  if (mode === 'read') await job.read();
  else await job.work();
  await lua(UNSHARE, keys, me);
}

async function oneByOne(job) {
  for (const key of job.accounts) await lock(REENTRANT, [key], job);
  await job.work();
  for (const key of job.accounts) await lua(UNLOCK, [key], job.me);
}

async function allOrNone(job) {
  const { me, accounts } = job;
  const held = [];
  for (const key of accounts) {
    if ((await lua(REENTRANT, [key], me)) !== null) break;
    held.push(key);
    await onReply(() => watchdog(RENEW, [key], me));
  }
  if (held.length === accounts.length) await job.work();
  for (const key of held) await lua(UNLOCK, [key], me);
  if (held.length === accounts.length) return;
  await sleep(100 + job.random(400));
  await allOrNone(job);
}

async function semaphore({ download }) {
  await until(async () => await lua(TAKE_PERMIT, ['taken'], 2));
  await download();
  await lua(RETURN_PERMIT, ['taken']);
}

async function lock(script, keys, job) {
  await until(async () => await lua(script, keys, job.me, NOW));
  await onReply(() => watchdog(RENEW, keys, job.me));
}

async function until(attempt) {
  // Nil means success. A number is how long to wait at most.
  let wait = await attempt();
  if (wait === null) return;
  const unlocked = await subscribe('unlocked');
  while ((wait = await attempt()) !== null) {
    await unlocked.next(wait);
  }
  unlocked.close();
}

async function watchdog(renew, keys, me) {
  do await sleep(10_000);
  while (await lua(renew, keys, me));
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
