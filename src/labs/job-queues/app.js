async function pop({ work }) {
  const popped = await redis('BRPOP', 'jobs', 1);
  if (popped) await work(popped[1]);
}

async function push(job) {
  await redis('LPUSH', 'jobs', job);
}

async function move({ me, work }) {
  const mine = `doing:${me}`;
  // After a crash, the unfinished job is still there.
  let job = await redis('LINDEX', mine, 0);
  job ??= await redis('BLMOVE', 'jobs', mine, 'RIGHT', 'LEFT', 1);
  if (!job) return;
  await work(job);
  await redis('LREM', mine, 1, job);
}

async function group({ me, work }) {
  const entry = (await claim(me)) ?? (await readNew(me));
  if (!entry) return;
  const [id, [, job]] = entry;
  await work(job);
  await redis('XACK', 'jobs', 'team', id);
}

// Takes over an entry that has been pending for 3 s.
async function claim(me) {
  const args = ['jobs', 'team', me, 3000, 0, 'COUNT', 1];
  const [, entries] = await redis('XAUTOCLAIM', ...args);
  return entries[0];
}

async function readNew(me) {
  const who = ['GROUP', 'team', me];
  const what = ['COUNT', 1, 'BLOCK', 1000, 'STREAMS', 'jobs', '>'];
  const read = await redis('XREADGROUP', ...who, ...what);
  return read?.[0][1][0];
}

async function append(job) {
  await redis('XADD', 'jobs', '*', 'job', job);
}

async function createGroup() {
  await redis('XGROUP', 'CREATE', 'jobs', 'team', 0, 'MKSTREAM');
}

async function poll({ work }) {
  const [job] = await redis('ZRANGEBYSCORE', 'jobs', 0, NOW);
  if (!job) return await sleep(200);
  await redis('ZREM', 'jobs', job);
  await work(job);
}

async function take({ work }) {
  const job = await lua(TAKE, ['jobs'], NOW);
  if (!job) return await sleep(200);
  await work(job);
  await redis('ZREM', 'jobs', job);
}

async function schedule(job, now) {
  await redis('ZADD', 'jobs', now + 1000, job);
}

const TAKE = `-- take
  local jobs, now = KEYS[1], ARGV[1]
  local job = redis.call('ZRANGEBYSCORE', jobs, 0, now,
    'LIMIT', 0, 1)[1]
  -- It falls due again in 3 s, unless it is finished first.
  if job then redis.call('ZADD', jobs, now + 3000, job) end
  return job`;
