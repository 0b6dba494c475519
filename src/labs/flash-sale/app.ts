import { sleep, type Task } from '../kit/op';
import { lua, NOW, redis } from '../kit/redis';

/** The orders, in the database. */
export interface Orders {
  create(buyer: string): Task;
  markPaid(buyer: string): Task;
  cancel(buyer: string): Task;
}

export function* naive(buyer: string, orders: Orders): Task {
  const stock = yield* redis('GET', 'stock');
  if (Number(stock) <= 0) return;
  yield* redis('DECR', 'stock');
  yield* orders.create(buyer);
}

export function* watched(buyer: string, orders: Orders): Task {
  do {
    yield* redis('WATCH', 'stock');
    const stock = yield* redis('GET', 'stock');
    if (Number(stock) <= 0) return yield* redis('UNWATCH');
    yield* redis('MULTI');
    yield* redis('DECR', 'stock');
  } while (!(yield* redis('EXEC')));
  yield* orders.create(buyer);
}

export function* scripted(buyer: string, orders: Orders): Task {
  if (yield* lua(TAKE, ['stock'])) {
    yield* orders.create(buyer);
  }
}

const TAKE = `-- take
  if tonumber(redis.call('GET', KEYS[1])) <= 0 then return 0 end
  redis.call('DECR', KEYS[1])
  return 1`;

export function* idempotent(buyer: string, orders: Orders): Task {
  if (yield* lua(TAKE_ONCE, ['stock', 'buyers'], buyer)) {
    yield* orders.create(buyer);
  }
}

const TAKE_ONCE = `-- take once
  local stock, buyers = unpack(KEYS)
  if tonumber(redis.call('GET', stock)) <= 0 then return 0 end
  if redis.call('SADD', buyers, ARGV[1]) == 0 then return 0 end
  redis.call('DECR', stock)
  return 1`;

export function* reserve(buyer: string, orders: Orders): Task {
  const keys = ['stock', 'buyers', 'unpaid'];
  if (yield* lua(RESERVE, keys, buyer, NOW)) {
    yield* orders.create(buyer);
  }
}

// Payment and release race for one ZREM, so only one happens.
export function* pay(buyer: string, orders: Orders): Task {
  if (yield* redis('ZREM', 'unpaid', buyer)) {
    yield* orders.markPaid(buyer);
  }
}

export function* release(orders: Orders): Task {
  yield* sleep(200);
  const late = yield* redis('ZRANGEBYSCORE', 'unpaid', 0, NOW);
  for (const buyer of late as string[]) {
    if (!(yield* redis('ZREM', 'unpaid', buyer))) continue;
    yield* orders.cancel(buyer);
    yield* redis('INCR', 'stock');
  }
}

const RESERVE = `-- reserve
  local stock, buyers, unpaid = unpack(KEYS)
  if tonumber(redis.call('GET', stock)) <= 0 then return 0 end
  if redis.call('SADD', buyers, ARGV[1]) == 0 then return 0 end
  redis.call('DECR', stock)
  return redis.call('ZADD', unpaid, ARGV[2] + 2000, ARGV[1])`;
