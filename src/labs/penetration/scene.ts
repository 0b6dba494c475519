import { Database } from '../kit/database';
import { say } from '../kit/lab';
import { idle, sleep, type Task } from '../kit/op';
import { redis } from '../kit/redis';
import type { Scene } from '../kit/scene';
import { watchCache } from '../kit/watch/cache';
import { bloomFilter, CUCKOO_FILTER, showFilter } from './filters';

interface Item {
  id: number;
  /** The Bloom filter's bits, and its hashes. */
  m: number;
  k: number;
}

interface Request extends Item {
  db: { read(id: number): Task<string | null> };
}

interface Removal {
  id: number;
  db: { delete(id: number): Task };
}

const ITEMS = 100;
/** The absent ids that are asked for again and again. */
const FAVOURITES = [901, 902, 903, 904, 905, 906];
const REQUESTS_PER_SECOND = 40;
const ABSENT_PERCENT = 75;
const PATIENCE_MS = 200;
/** As long as a cached null lasts. */
const MEMORY_MS = 30_000;

type Parts = {
  get: (request: Request) => Task<string | null>;
  remove: (removal: Removal) => Task;
  add?: (item: Item) => Task;
};

export function* stage(
  scene: Scene,
  code: Parts,
  { fresh, bits: m, hashes: k }: Record<'fresh' | 'bits' | 'hashes', number>,
): Task {
  const rows = new Map(Array.from({ length: ITEMS }, (_, at) => [at + 1, `item-${at + 1}`]));
  for (const [id, row] of rows) {
    yield* redis('SET', `item:${id}`, row, 'EX', 600);
    if (code.add) yield* code.add({ id, m, k });
  }
  let lastId: number | null = null;
  const filter = code.add && (scene.choice.version === 'bloom' ? bloomFilter(m, k, ITEMS) : CUCKOO_FILTER);
  if (filter) showFilter(scene, filter, () => lastId);

  const database = new Database(scene, 2, 100);
  database.onQuery = (waitMs, worker) => {
    scene.count('queries');
    if (waitMs <= PATIENCE_MS) return;
    const ms = Math.round(waitMs);
    scene.violate('overload', worker, say(`A query queues for ${ms} ms.`, `一次查询要排队 ${ms} 毫秒。`));
  };
  /** When a request that had been to the database last came back empty-handed, by id. */
  const missed = new Map<number, number>();

  function* serve(name: string, id: number): Task {
    const known = scene.now - (missed.get(id) ?? -Infinity) < MEMORY_MS;
    let asked = false;
    function* read(): Task<string | null> {
      asked = true;
      const row = yield* database.query(`SELECT item ${id}`, () => rows.get(id) ?? null);
      if (row === null && id <= ITEMS) scene.count('deleted');
      if (known) {
        const detail = say(
          `The database is asked again for absent item ${id}.`,
          `不存在的商品 ${id} 又查了一次数据库。`,
        );
        scene.violate('repeated', name, detail);
      }
      return row;
    }
    lastId = id;
    const row = (yield* code.get({ id, m, k, db: { read } })) ?? null;
    lastId = id;
    if (row === (rows.get(id) ?? null)) scene.credit('answers');
    if (row === null && asked && !known) missed.set(id, scene.now);
    if (row === null && rows.has(id))
      scene.violate(
        'denied',
        name,
        say(`Item ${id} exists, but was refused.`, `商品 ${id} 明明存在，却被拒绝了。`),
      );
  }

  const erase = (id: number): Task => database.query(`DELETE item ${id}`, () => void rows.delete(id));
  const dice = scene.dice('requests');
  const requests = scene.arrivals(scene.rate(REQUESTS_PER_SECOND), () => {
    if (!dice.chance(ABSENT_PERCENT)) return dice.between(1, ITEMS);
    return dice.chance(fresh) ? dice.between(1000, 999_999) : dice.pick(scene.byHand ? [901] : FAVOURITES);
  });
  const watched = watchCache(scene, {
    family: /^item:\d+$/,
    slots: [...rows.keys()].map((id) => `item:${id}`),
    strays: FAVOURITES.map((id) => `item:${id}`),
    isReal: (key) => rows.has(Number(key.slice('item:'.length))),
    backlog: () => requests.length,
    filter,
  });
  scene.hire(scene.byHand ? 2 : 7, {
    *job(name) {
      const id = yield* requests.job();
      watched.begin(name, id, `item:${id}`);
      yield* serve(name, id);
      watched.end(name);
    },
  });
  scene.hire(['Admin'], {
    *job() {
      yield* idle(500);
      if (rows.size === 0) return yield* sleep(MEMORY_MS);
      const id = scene.dice('removals').pick([...rows.keys()]);
      yield* code.remove({ id, db: { delete: erase } });
    },
  });
}
