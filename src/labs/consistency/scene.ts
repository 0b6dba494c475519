import { Database } from '../kit/database';
import { Inbox } from '../kit/inbox';
import { say } from '../kit/lab';
import { idle, type Task } from '../kit/op';
import type { Scene } from '../kit/scene';
import type { Hazard } from '../kit/worker';

interface Row {
  price: number;
  /** Goes up with every commit. */
  version: number;
}

interface Read {
  me: string;
  db: { read(): Task<Row>; write(price: number): Task };
}

interface Write extends Read {
  price: number;
}

/** Two writes come close together, and then all is quiet for long enough to see what they left. */
const ROUND_MS = 2000;
const BINLOG_LAG_MS = 100;
/** By hand no step may come to notice that the console has mended the cache, so it is looked at this often. */
const WATCH_MS = 100;

type Parts = {
  write: (job: Write) => Task;
  onBinlog?: (row: Row) => Task;
  read: (job: Read) => Task;
};

export function stage(scene: Scene, code: Parts, controls: Record<'stall' | 'crashes', number>): void {
  let row: Row = { price: 100, version: 1 };
  const database = new Database(scene, 4, 20);
  const binlog = new Inbox<Row>();
  /** Commits that the binlog's reader has yet to deal with. */
  let unread = 0;
  let reported = '';
  let differsSince: number | null = null;
  let watching = false;

  const lag = (): number => scene.now - (differsSince ?? scene.now);
  scene.ongoing = () => ({ lag: lag() });

  /** Returns the cached price, if it is not the database's. */
  const compare = (): string | null => {
    const cached = scene.peek('price')?.text;
    const wrong = cached && cached !== String(row.price) ? cached : null;
    scene.count('lag', lag());
    differsSince = wrong ? (differsSince ?? scene.now) : null;
    if (wrong && scene.byHand && !watching) {
      watching = true;
      scene.after(WATCH_MS, () => {
        watching = false;
        compare();
      });
    }
    return wrong;
  };

  // A difference while a write is under way is no fault. One that outlives every write stays until the next.
  const check = (): void => {
    const cached = compare();
    const writing = scene.workers.some(({ name, busy }) => busy && name.startsWith('W'));
    const state = `${cached} ${row.version}`;
    if (writing || unread > 0 || !cached || state === reported) return;
    reported = state;
    const detail = say(
      `The cache keeps ${cached}, but the database has ${row.price}.`,
      `缓存里留着 ${cached}，数据库里却是 ${row.price}。`,
    );
    scene.violate('stale', null, detail);
  };
  scene.onStep.push(() => scene.after(0, check));
  scene.onCrash.push(check);

  const commit = (price: number): void => {
    const committed = (row = { price, version: row.version + 1 });
    if (!code.onBinlog) return;
    unread++;
    scene.after(BINLOG_LAG_MS, () => binlog.push(committed));
  };
  const db: Read['db'] = {
    *read() {
      const [price, version] = yield* database.query(
        'SELECT price, version',
        () => [row.price, row.version] as const,
      );
      scene.count('queries');
      return { price, version };
    },
    write: (price) => database.query(`UPDATE price = ${price}`, () => commit(price)),
  };

  let prices = 100;
  const nextWrite = (): { price: number; at: number } => ({ price: ++prices, at: scene.now });
  const writes = new Inbox('', nextWrite);
  scene.quietMs = ROUND_MS / 2;
  scene.repeat(
    () => ROUND_MS,
    () => {
      writes.push(nextWrite());
      scene.after(scene.dice('writes').between(0, 200), () => writes.push(nextWrite()));
    },
  );

  const stalls: Hazard = { mishap: 'stall', percent: controls.stall && 35, ms: [0, controls.stall] };
  scene.hire(['W1', 'W2'], {
    *job(me) {
      const { price, at } = yield* writes.job();
      const { version } = row;
      yield* code.write({ me, db, price });
      if (row.version > version) scene.credit('writes');
      scene.count('slowest', scene.now - at);
    },
    hazards: [{ mishap: 'crash', percent: controls.crashes, ms: [500, 1000] }, stalls],
  });
  scene.hire(['R1', 'R2'], {
    *job(me) {
      yield* idle(scene.dice(`reads ${me}`).between(20, 200));
      let asked = false;
      const read = (): Task<Row> => ((asked = true), db.read());
      yield* code.read({ me, db: { ...db, read } });
      if (!asked && scene.peek('price')?.text === String(row.price)) scene.credit('hits');
    },
    hazards: [stalls],
  });
  const { onBinlog } = code;
  let inHand: Row | null = null;
  if (onBinlog) {
    scene.hire(['Binlog'], {
      *job() {
        // Like any reader of a log, it starts again from the last entry that it finished.
        yield* onBinlog((inHand ??= yield* binlog.job()));
        inHand = null;
        unread--;
      },
    });
  }
  scene.watch.expect('price');
  scene.watch.subject = () => ({
    kind: 'copies',
    key: 'price',
    truth: String(row.price),
    abandoned: reported === `${scene.peek('price')?.text} ${row.version}`,
    locals: null,
  });
  scene.facts = () => [
    { label: say('Cache', '缓存'), value: scene.peek('price')?.text ?? '–' },
    { label: say('Database', '数据库'), value: String(row.price) },
  ];
}
