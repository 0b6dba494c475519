import { sleep, type Task } from '../kit/op';
import { lua, redis } from '../kit/redis';

export interface Row {
  price: number;
  /** Goes up with every commit. */
  version: number;
}

export interface Read {
  me: string;
  db: { read(): Task<Row>; write(price: number): Task };
}

export interface Write extends Read {
  price: number;
}

export function* cacheFirst({ db, price }: Write): Task {
  yield* redis('SET', 'price', price);
  yield* db.write(price);
}

export function* cacheSecond({ db, price }: Write): Task {
  yield* db.write(price);
  yield* redis('SET', 'price', price);
}

export function* deleteFirst({ db, price }: Write): Task {
  yield* redis('DEL', 'price');
  yield* db.write(price);
}

export function* deleteSecond({ db, price }: Write): Task {
  yield* db.write(price);
  yield* redis('DEL', 'price');
}

export function* deleteTwice({ db, price }: Write): Task {
  yield* redis('DEL', 'price');
  yield* db.write(price);
  yield* sleep(500);
  yield* redis('DEL', 'price');
}

export function* read({ db }: Read): Task {
  if (yield* redis('GET', 'price')) return;
  const { price } = yield* db.read();
  yield* redis('SET', 'price', price);
}

export function* lockedWrite({ me, db, price }: Write): Task {
  yield* lock(me, 'write');
  yield* redis('DEL', 'price');
  yield* db.write(price);
  yield* lua(UNLOCK, ['lock'], me);
}

export function* lockedRead({ me, db }: Read): Task {
  if (yield* redis('GET', 'price')) return;
  yield* lock(me, 'read');
  const { price } = yield* db.read();
  yield* redis('SET', 'price', price);
  yield* lua(UNLOCK, ['lock'], me);
}

function* lock(me: string, mode: 'read' | 'write'): Task {
  while (!(yield* lua(LOCK, ['lock'], me, mode))) yield* sleep(100);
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

export function* writeOnly({ db, price }: Write): Task {
  yield* db.write(price);
}

export function* onBinlog({ version }: Row): Task {
  yield* lua(INVALIDATE, ['price', 'version'], version);
}

export function* versionedRead({ db }: Read): Task {
  if (yield* redis('GET', 'price')) return;
  const { price, version } = yield* db.read();
  yield* lua(FILL, ['price', 'version'], price, version);
}

const INVALIDATE = `-- invalidate
  redis.call('SET', KEYS[2], ARGV[1])
  return redis.call('DEL', KEYS[1])`;

const FILL = `-- fill
  local newest = tonumber(redis.call('GET', KEYS[2]) or 0)
  if tonumber(ARGV[2]) < newest then return 0 end
  redis.call('SET', KEYS[1], ARGV[1])
  return 1`;
