import { Database } from '../kit/database';
import { say } from '../kit/lab';
import type { Task } from '../kit/op';
import { redis } from '../kit/redis';
import type { Scene } from '../kit/scene';
import { watchCache } from '../kit/watch/cache';

interface Request {
  id: number;
  db: { read(id: number): Task<string>; readAll(): Task<string[]> };
  /** A whole number below `bound`. */
  random: (bound: number) => number;
  now: () => number;
}

const ROWS = Array.from({ length: 50 }, (_, id) => `item-${id}`);
const RESTART_MS = 14_000;
const LONGEST_TTL_MS = 60_000;
const PATIENCE_MS = 200;
/** An overload this soon after a restart is put down to it. */
const COLD_MS = 5000;

type Parts = {
  get: (request: Request) => Task<string | null>;
  store: (request: Request, row: string) => Task;
};

export function* stage(scene: Scene, code: Parts, controls: Record<'rate' | 'query', number>): Task {
  const { ground } = scene;
  const database = new Database(scene, 2, controls.query);
  const requestFor = (id: number): Request => ({
    id,
    db: {
      read: (wanted) => database.query(`SELECT item ${wanted}`, () => ROWS[Number(wanted)]!),
      readAll: () => database.query('SELECT all items', () => ROWS, 5 * controls.query),
    },
    random: (bound) => scene.dice('jitter').below(bound),
    now: () => scene.now,
  });
  for (const [id, row] of ROWS.entries()) yield* code.store(requestFor(id), row);
  if (scene.choice.version === 'warmup') yield* redis('SET', 'warm', 1);

  let server = ground.server(ground.port);
  let restartedAt = -Infinity;
  database.onQuery = (waitMs, worker) => {
    scene.count('queries');
    if (ground.server(ground.port) !== server)
      [server, restartedAt] = [ground.server(ground.port), scene.now];
    if (waitMs <= PATIENCE_MS) return;
    const ms = Math.round(waitMs);
    const detail = say(`A query queues for ${ms} ms.`, `一次查询要排队 ${ms} 毫秒。`);
    scene.violate(scene.now - restartedAt < COLD_MS ? 'cold' : 'expiry', worker, detail);
  };
  if (!scene.byHand) {
    scene.after(RESTART_MS, () => {
      scene.report(say('Redis restarts empty', 'Redis 重启，数据全空'));
      ground.restartEmpty(ground.port);
    });
  }

  const requests = scene.arrivals(scene.rate(controls.rate), () => scene.dice('requests').below(ROWS.length));
  const slots = ROWS.map((_, id) => `item:${id}`);
  watchCache(scene, { family: /^item:\d+$/, slots, backlog: () => requests.length });
  scene.hire(scene.byHand ? 2 : 8, {
    *job() {
      const id = yield* requests.job();
      const row = yield* code.get(requestFor(id));
      if (row === null) scene.count('refused');
      // A row that stays in the cache for good would spare the database too.
      const ttlMs = scene.peek(`item:${id}`)?.ttlMs;
      if (row === ROWS[id] && ttlMs && ttlMs <= LONGEST_TTL_MS) scene.credit('answers');
    },
  });
  scene.facts = () => {
    const cached = ROWS.filter((_, id) => scene.peek(`item:${id}`)).length;
    return [{ label: say('Items cached', '已缓存的商品'), value: `${cached} / ${ROWS.length}` }];
  };
}
