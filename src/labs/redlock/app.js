async function single(job) {
  while (!(await redis('SET', 'lock', job.me, 'NX', 'PX', LEASE))) {
    await sleep(300 + job.random(600));
  }
  await deposit(job);
  await lua(UNLOCK, ['lock'], job.me);
}

async function monitor({ master, replica, redirect }) {
  await sleep(500);
  const [pong] = await askAll([master], 500, command('PING'));
  if (pong) return;
  await ask(command('REPLICAOF', 'NO', 'ONE'), replica);
  redirect(replica);
}

// The Sentinels promote the replica. The client only asks them.
async function follow({ sentinels, redirect }) {
  await sleep(500);
  const query = command(
    'SENTINEL',
    'GET-MASTER-ADDR-BY-NAME',
    'mymaster',
  );
  const [address] = (await askAll(sentinels, 200, query)).filter(
    Boolean,
  );
  if (address) redirect(Number(address[1]));
}

async function redlock(job) {
  await lock(job);
  await deposit(job);
  await unlock(job);
}

async function fenced(job) {
  await lock(job);
  const seen = await askAll(job.nodes, 50, command('GET', 'fence'));
  const token = 1 + Math.max(...seen.map(Number));
  // Two workers cannot both win a majority for one token.
  const raise = script(RAISE, ['fence'], token);
  if (majority(await askAll(job.nodes, 50, raise))) {
    await deposit(job, token);
  }
  await unlock(job);
}

async function deposit({ db, work }, token) {
  const balance = await db.read(token);
  await work();
  await db.write(balance + 1, token);
}

async function lock(job) {
  const set = command('SET', 'lock', job.me, 'NX', 'PX', LEASE);
  while (true) {
    const elapsed = await job.stopwatch();
    const votes = await askAll(job.nodes, 50, set);
    if (majority(votes) && elapsed() < LEASE - DRIFT) return;
    await unlock(job);
    await sleep(300 + job.random(600));
  }
}

async function unlock({ me, nodes }) {
  await askAll(nodes, 50, script(UNLOCK, ['lock'], me));
}

function majority(votes) {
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
