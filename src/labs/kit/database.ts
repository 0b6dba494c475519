import { act, type Task } from './op';
import type { DatabaseSight, Query } from './picture';
import type { Scene } from './scene';

/** A database that serves a few queries at a time. The rest wait their turn. */
export class Database {
  /** Hears of each query as it arrives, and how long it will wait. */
  onQuery: (waitMs: number, worker: string) => void = () => {};
  private readonly freeAt: number[];
  private readonly queries = new Set<Query>();
  private ids = 0;

  /** A query takes `queryMs`, give or take a fifth. */
  constructor(
    private readonly scene: Scene,
    slots: number,
    private readonly queryMs: number,
  ) {
    this.freeAt = Array<number>(slots).fill(0);
    scene.watch.database = this;
  }

  sight(): DatabaseSight {
    return { slots: this.freeAt.length, queries: [...this.queries] };
  }

  get busy(): boolean {
    return Math.max(...this.freeAt) > this.scene.clock.now / 1000;
  }

  /** `effect` happens in the database as the query ends, even if whoever asked has died since. */
  query<T>(label: string, effect: () => T, ms = this.queryMs): Task<T> {
    const { scene, freeAt } = this;
    return act<T>({
      kind: 'database',
      label,
      perform: ({ worker }, done) => {
        const now = scene.clock.now / 1000;
        const slot = freeAt.indexOf(Math.min(...freeAt));
        const waitMs = Math.max(0, freeAt[slot]! - now);
        const totalMs = waitMs + ms * (0.8 + 0.4 * scene.dice('database').fraction());
        freeAt[slot] = now + totalMs;
        const at = scene.now;
        const query = {
          id: ++this.ids,
          worker: worker.name,
          label,
          at,
          startsAt: at + waitMs,
          endsAt: at + totalMs,
        };
        this.queries.add(query);
        this.onQuery(waitMs, worker.name);
        scene.after(totalMs, () => {
          this.queries.delete(query);
          const value = effect();
          worker.after(0, () => done(value));
        });
      },
    });
  }
}
