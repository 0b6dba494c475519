async function cacheFirst({ db, price }) {
  await redis('SET', 'price', price);
  await db.write(price);
}

async function cacheSecond({ db, price }) {
  await db.write(price);
  await redis('SET', 'price', price);
}

async function deleteFirst({ db, price }) {
  await redis('DEL', 'price');
  await db.write(price);
}

async function deleteSecond({ db, price }) {
  await db.write(price);
  await redis('DEL', 'price');
}

async function deleteTwice({ db, price }) {
  await redis('DEL', 'price');
  await db.write(price);
  await sleep(500);
  await redis('DEL', 'price');
}

async function read({ db }) {
  if (await redis('GET', 'price')) return;
  const { price } = await db.read();
  await redis('SET', 'price', price);
}

async function lockedWrite({ me, db, price }) {
  await lock(me, 'write');
  await redis('DEL', 'price');
  await db.write(price);
  await lua(UNLOCK, ['lock'], me);
}

async function lockedRead({ me, db }) {
  if (await redis('GET', 'price')) return;
  await lock(me, 'read');
  const { price } = await db.read();
  await redis('SET', 'price', price);
  await lua(UNLOCK, ['lock'], me);
}

async function lock(me, mode) {
  while (!(await lua(LOCK, ['lock'], me, mode))) await sleep(100);
}

const LOCK = `-- lock
  local lock, me, wanted = KEYS[1], ARGV[1], ARGV[2]
  local mode = redis.call('HGET', lock, 'mode')
  if mode == 'write' or (mode and wanted == 'write') then
    return 0
  end
  redis.call('HSET', lock, 'mode', wanted, me, 1)
  return redis.call('PEXPIRE', lock, 30000)`;

const UNLOCK = `-- unlock
  redis.call('HDEL', KEYS[1], ARGV[1])
  if redis.call('HLEN', KEYS[1]) > 1 then return 0 end
  return redis.call('DEL', KEYS[1])`;

async function writeOnly({ db, price }) {
  await db.write(price);
}

async function onBinlog({ version }) {
  await lua(INVALIDATE, ['price', 'version'], version);
}

async function versionedRead({ db }) {
  if (await redis('GET', 'price')) return;
  const { price, version } = await db.read();
  await lua(FILL, ['price', 'version'], price, version);
}

const INVALIDATE = `-- invalidate
  redis.call('SET', KEYS[2], ARGV[1])
  return redis.call('DEL', KEYS[1])`;

const FILL = `-- fill
  local newest = tonumber(redis.call('GET', KEYS[2]) or 0)
  if tonumber(ARGV[2]) < newest then return 0 end
  redis.call('SET', KEYS[1], ARGV[1])
  return 1`;
