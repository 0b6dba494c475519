import { Database } from '../kit/database';
import { say } from '../kit/lab';
import { idle, type Task } from '../kit/op';
import { readable } from '../kit/readable';
import type { Scene } from '../kit/scene';
import { contentsOf } from './contents';

const MOST_ROWS = 1000;
const SHOWN_ROWS = 6;

type Cell = string | number | boolean | null;

interface Rows {
  get(name: Cell): Task<Cell>;
  set(name: Cell, value?: Cell): Task;
  add(name: Cell, amount: Cell): Task<number>;
  setIf(name: Cell, expected?: Cell, value?: Cell): Task<boolean>;
}

interface Sight {
  key: (name: Cell) => unknown;
  row: (name: Cell) => Cell;
  /** A job or a query is under way. */
  busy: boolean;
}

type Parts = {
  setup: (tools: { db: Rows }) => Task<unknown>;
  worker: (job: { me: string; job: number; db: Rows }) => Task<unknown>;
  invariant: (sight: Sight) => Task<Cell | undefined>;
};

/** Each call is one statement, which is atomic. */
function rowsIn(database: Database, rows: Map<string, Cell>, ms?: number): Rows {
  const read = (name: Cell): Cell => rows.get(String(name)) ?? null;
  function update<T>(name: Cell, how: string, effect: (write: (value: Cell) => void) => T): Task<T> {
    if (rows.size >= MOST_ROWS && !rows.has(String(name))) throw new Error('the database holds 1,000 rows');
    const write = (value: Cell): unknown =>
      value === null ? rows.delete(String(name)) : rows.set(String(name), value);
    return database.query(`UPDATE ${name} ${how}`, () => effect(write), ms);
  }
  return {
    get: (name) => database.query(`SELECT ${name}`, () => read(name), ms),
    set: (name, value = null) => update(name, `= ${value}`, (write) => write(value)),
    add: (name, amount) =>
      update(name, `+= ${amount}`, (write) => {
        const total = Number(read(name)) + Number(amount);
        write(total);
        return total;
      }),
    setIf: (name, expected = null, value = null) =>
      update(name, `= ${value} if ${expected}`, (write) => {
        const matches = read(name) === expected;
        if (matches) write(value);
        return matches;
      }),
  };
}

export function* stage(
  scene: Scene,
  code: Parts,
  controls: Record<'workers' | 'stall' | 'crashes', number>,
): Task {
  const rows = new Map<string, Cell>();
  const database = new Database(scene, 4, 20);
  yield* code.setup({ db: rowsIn(database, rows, 0) });
  const keys = scene.ground.server(scene.primary)?.databases[0]!.keys.entries() ?? [];
  scene.watch.expect(...keys.flatMap(({ key }) => (scene.keys.test(key) ? key : [])).slice(0, SHOWN_ROWS));

  let held = true;
  let due = false;
  function* check(): Task {
    due = false;
    const verdict = yield* scene.app.atOnce(
      'invariant',
      code.invariant({
        key: (name) => contentsOf(scene.ground.server(scene.primary), String(name)),
        row: (name) => rows.get(String(name)) ?? null,
        busy: database.busy || scene.workers.some(({ busy }) => busy),
      }),
    );
    const holds = verdict === true || verdict === undefined;
    if (held && !holds) {
      const told = typeof verdict === 'string' && verdict && say(verdict, verdict);
      scene.violate('broken', null, told || say('The invariant does not hold.', '不变式不成立。'));
    }
    held = holds;
  }
  const checkSoon = (): void => {
    if (!due) scene.backstage(check());
    due = true;
  };
  scene.onStep.push(checkSoon);
  scene.onCrash.push(checkSoon);
  checkSoon();

  const db = rowsIn(database, rows);
  let jobs = 0;
  scene.quietMs = 2000;
  scene.hire(controls.workers, {
    *job(me) {
      yield* idle(scene.dice(`jobs ${me}`).between(50, 500));
      // The end is quiet, so that an invariant which waits for that is checked.
      if (!scene.open) return;
      yield* code.worker({ me, job: ++jobs, db });
      scene.count('done');
    },
    hazards: [
      { mishap: 'crash', percent: controls.crashes, ms: [500, 1000] },
      { mishap: 'stall', percent: controls.stall && 35, ms: [0, controls.stall] },
    ],
  });
  scene.facts = () =>
    [...rows].slice(0, SHOWN_ROWS).map(([name, value]) => ({
      label: say(readable(name), readable(name)),
      value: readable(String(value)),
    }));
}
