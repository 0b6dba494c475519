async function naive(buyer, orders) {
  const stock = await redis('GET', 'stock');
  if (Number(stock) <= 0) return;
  await redis('DECR', 'stock');
  await orders.create(buyer);
}

async function watched(buyer, orders) {
  do {
    await redis('WATCH', 'stock');
    const stock = await redis('GET', 'stock');
    if (Number(stock) <= 0) return await redis('UNWATCH');
    await redis('MULTI');
    await redis('DECR', 'stock');
  } while (!(await redis('EXEC')));
  await orders.create(buyer);
}

async function scripted(buyer, orders) {
  if (await lua(TAKE, ['stock'])) {
    await orders.create(buyer);
  }
}

const TAKE = `-- take
  if tonumber(redis.call('GET', KEYS[1])) <= 0 then return 0 end
  redis.call('DECR', KEYS[1])
  return 1`;

async function idempotent(buyer, orders) {
  if (await lua(TAKE_ONCE, ['stock', 'buyers'], buyer)) {
    await orders.create(buyer);
  }
}

const TAKE_ONCE = `-- take once
  local stock, buyers = unpack(KEYS)
  if tonumber(redis.call('GET', stock)) <= 0 then return 0 end
  if redis.call('SADD', buyers, ARGV[1]) == 0 then return 0 end
  redis.call('DECR', stock)
  return 1`;

async function reserve(buyer, orders) {
  const keys = ['stock', 'buyers', 'unpaid'];
  if (await lua(RESERVE, keys, buyer, NOW)) {
    await orders.create(buyer);
  }
}

// Payment and release race for one ZREM, so only one happens.
async function pay(buyer, orders) {
  if (await redis('ZREM', 'unpaid', buyer)) {
    await orders.markPaid(buyer);
  }
}

async function release(orders) {
  await sleep(200);
  const late = await redis('ZRANGEBYSCORE', 'unpaid', 0, NOW);
  for (const buyer of late) {
    if (!(await redis('ZREM', 'unpaid', buyer))) continue;
    await orders.cancel(buyer);
    await redis('INCR', 'stock');
  }
}

const RESERVE = `-- reserve
  local stock, buyers, unpaid = unpack(KEYS)
  if tonumber(redis.call('GET', stock)) <= 0 then return 0 end
  if redis.call('SADD', buyers, ARGV[1]) == 0 then return 0 end
  redis.call('DECR', stock)
  return redis.call('ZADD', unpaid, ARGV[2] + 2000, ARGV[1])`;
