async function setnx({ work }) {
  while (!(await redis('SETNX', 'lock', 1))) {
    await sleep(1000);
  }
  await redis('EXPIRE', 'lock', 30);
  await work();
  await redis('DEL', 'lock');
}

async function setNxPx({ work }) {
  while (!(await redis('SET', 'lock', 1, 'NX', 'PX', 30_000))) {
    await sleep(1000);
  }
  await work();
  await redis('DEL', 'lock');
}

async function token({ me, work }) {
  while (!(await redis('SET', 'lock', me, 'NX', 'PX', 30_000))) {
    await sleep(1000);
  }
  await work();
  await lua(DELETE_IF_MINE, ['lock'], me);
}

const DELETE_IF_MINE = `-- unlock
  if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
  return redis.call('DEL', KEYS[1])`;

async function watched({ me, work }) {
  await lock(me, 30_000);
  // The watchdog starts as soon as the lock is granted.
  const dog = await onReply(() => watchdog(me));
  await work();
  dog.stop();
  await lua(UNLOCK, ['lock'], me);
}

async function leased({ me, work }) {
  // An explicit lease is a promise to be done by then.
  await lock(me, 30_000);
  await work();
  await lua(UNLOCK, ['lock'], me);
}

async function lock(me, lease) {
  // Nil means success. A number is how long to wait at most.
  let ttl = await lua(LOCK, ['lock'], me, lease);
  if (ttl === null) return;
  const unlocked = await subscribe('unlocked');
  while ((ttl = await lua(LOCK, ['lock'], me, lease)) !== null) {
    await unlocked.next(ttl);
  }
  unlocked.close();
}

async function watchdog(me) {
  do await sleep(10_000);
  while (await lua(RENEW, ['lock'], me, 30_000));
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
