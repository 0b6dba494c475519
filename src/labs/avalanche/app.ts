import type { Task } from '../kit/op';
import { redis } from '../kit/redis';

/** Null stands for a fallback, such as “try again later”. */
type Row = string | null;

export interface Request {
  id: number;
  db: { read(id: number): Task<string>; readAll(): Task<string[]> };
  /** A whole number below `bound`. */
  random: (bound: number) => number;
  now: () => number;
}

export function* naive(request: Request): Task<Row> {
  const cached = yield* redis<Row>('GET', `item:${request.id}`);
  if (cached) return cached;
  const row = yield* request.db.read(request.id);
  yield* store(request, row);
  return row;
}

export function* store({ id }: Request, row: string): Task {
  yield* redis('SET', `item:${id}`, row, 'PX', 5000);
}

export function* jittered(request: Request): Task<Row> {
  const cached = yield* redis<Row>('GET', `item:${request.id}`);
  if (cached) return cached;
  const row = yield* request.db.read(request.id);
  yield* scatter(request, row);
  return row;
}

export function* scatter({ id, random }: Request, row: string): Task {
  const ttl = 5000 + random(25_000);
  yield* redis('SET', `item:${id}`, row, 'PX', ttl);
}

export function* warmed(request: Request): Task<Row> {
  if (yield* redis('EXISTS', 'warm')) return yield* jittered(request);
  if (yield* redis('SET', 'warming', 1, 'NX', 'PX', 5000)) {
    const rows = yield* request.db.readAll();
    for (const [id, row] of rows.entries()) {
      yield* scatter({ ...request, id }, row);
    }
    yield* redis('SET', 'warm', 1);
  }
  return null;
}

export function* guarded(request: Request): Task<Row> {
  const { id, db, now } = request;
  const cached = yield* redis<Row>('GET', `item:${id}`);
  if (cached) return cached;
  if (yield* redis('EXISTS', 'breaker')) return null;
  // The rate limit: one query in 80 ms, among all workers.
  if (!(yield* redis('SET', 'turn', 1, 'NX', 'PX', 80))) return null;
  const began = now();
  const row = yield* db.read(id);
  if (now() - began > 250) {
    yield* redis('SET', 'breaker', 'open', 'PX', 2000);
  }
  yield* store(request, row);
  return row;
}
