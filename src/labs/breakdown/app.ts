import { background, sleep, type Task } from '../kit/op';
import { redis } from '../kit/redis';

type Pair = [string, string];

export interface Tools {
  db: { read(): Task<string> };
  now: () => number;
}

export function* naive(tools: Tools): Task<string> {
  const cached = yield* redis<string | null>('GET', 'hot');
  return cached ?? (yield* load(tools));
}

export function* load({ db }: Tools): Task<string> {
  const page = yield* db.read();
  yield* redis('SET', 'hot', page, 'PX', 4000);
  return page;
}

export function* mutex(tools: Tools): Task<string> {
  while (true) {
    const cached = yield* redis<string | null>('GET', 'hot');
    if (cached) return cached;
    if (yield* redis('SET', 'mutex', 1, 'NX', 'PX', 2000)) break;
    yield* sleep(100);
  }
  // Look again: the last holder may just have filled it.
  const page = yield* naive(tools);
  yield* redis('DEL', 'mutex');
  return page;
}

export function* logical(tools: Tools): Task<string> {
  const [page, until] = yield* redis<Pair>('MGET', 'hot', 'until');
  if (tools.now() < Number(until)) return page;
  if (yield* redis('SET', 'mutex', 1, 'NX', 'PX', 2000)) {
    yield* background(rebuild(tools));
  }
  return page;
}

export function* rebuild({ db, now }: Tools): Task {
  // Look again: the last holder may just have filled it.
  if (Number(yield* redis('GET', 'until')) <= now()) {
    const page = yield* db.read();
    yield* redis('MSET', 'hot', page, 'until', now() + 4000);
  }
  yield* redis('DEL', 'mutex');
}

export function* refresh(tools: Tools): Task {
  yield* sleep(2500);
  yield* load(tools);
}
