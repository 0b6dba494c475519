import { say } from '../kit/lab';
import { idle, spend, type Task } from '../kit/op';
import { readable } from '../kit/readable';
import { redis } from '../kit/redis';
import type { Scene } from '../kit/scene';
import { sightOf } from '../kit/watch/keys';

/** A cache in the worker's own memory. */
interface Local {
  get(key: string): Task<string | null>;
  set(key: string, value: string, ttlMs: number): Task;
  delete(key: string): Task;
}

const SERVERS = ['A', 'B', 'C'];
/** How old an answer may be. */
const TOLERANCE_MS = 1000;
const WRITE_GAP_MS = 3000;

class LocalCache {
  /** What the code is given. */
  readonly tools: Local = {
    get: (key) => this.get(key),
    set: (key, value, ttlMs) => this.set(key, value, ttlMs),
    delete: (key) => this.delete(key),
  };
  private readonly copies = new Map<string, { value: string; until: number }>();

  constructor(private readonly scene: Scene) {}

  get newest(): string | null {
    const copy = [...this.copies.values()].at(-1);
    return copy && copy.until > this.scene.now ? copy.value : null;
  }

  private get(key: string): Task<string | null> {
    return spend('work', `local.get ${key}`, 0, () => {
      const copy = this.copies.get(key);
      if (!copy || copy.until <= this.scene.now) return null;
      this.scene.credit('hits');
      return copy.value;
    });
  }

  private set(key: string, value: string, ttlMs: number): Task {
    return spend('work', `local.set ${key} ${value}`, 0, () => {
      this.copies.set(key, { value, until: this.scene.now + ttlMs });
    });
  }

  private delete(key: string): Task {
    return spend('work', `local.delete ${key}`, 0, () => void this.copies.delete(key));
  }
}

function* dropSubscribers(scene: Scene): Task {
  if (yield* redis('CLIENT', 'KILL', 'TYPE', 'pubsub')) scene.report(say('subscriptions drop', '订阅断开'));
}

type Parts = {
  read: (local: Local) => Task<string>;
  write: (price: number) => Task;
  listen?: (local: Local) => Task;
};

export function* stage(scene: Scene, code: Parts, controls: Record<'drops' | 'rate', number>): Task {
  let price = 100;
  yield* code.write(price);
  const locals = new Map(SERVERS.map((name) => [name, new LocalCache(scene)]));
  scene.onCrash.push((name) => locals.has(name) && locals.set(name, new LocalCache(scene)));

  const replacedAt = new Map<string, number>();
  let current = String(price);
  scene.onStep.push((_, [command]) => {
    if (command === 'GET') scene.count('reads');
    const latest = scene.peek('price')?.text;
    if (!latest || latest === current) return;
    replacedAt.set(current, scene.now).delete(latest);
    current = latest;
    scene.credit('writes');
  });

  const { listen } = code;
  scene.hire(SERVERS, {
    boot: listen && ((name) => listen(locals.get(name)!.tools)),
    *job(name) {
      yield* idle((2000 / controls.rate) * scene.dice(`reads ${name}`).fraction());
      const answer = yield* code.read(locals.get(name)!.tools);
      const age = scene.now - (replacedAt.get(answer) ?? scene.now);
      scene.count('age', age);
      if (answer === current || replacedAt.has(answer)) scene.credit('answers');
      if (age <= TOLERANCE_MS) return;
      const seconds = (age / 1000).toFixed(1);
      const detail = say(
        `${name} answers ${answer}, ${seconds} s after it changed.`,
        `价格已经改了 ${seconds} 秒，${name} 还在返回 ${answer}。`,
      );
      scene.violate('stale', name, detail);
    },
  });
  scene.hire(['Admin'], {
    *job() {
      yield* idle(WRITE_GAP_MS);
      yield* code.write(++price);
    },
  });
  if (controls.drops > 0) {
    const gap = (): number =>
      (scene.durationMs / controls.drops) * (0.4 + 0.8 * scene.dice('drops').fraction());
    scene.repeat(gap, () => scene.backstage(dropSubscribers(scene)));
  }
  scene.watch.subject = () => ({
    kind: 'copies',
    key: 'price',
    truth: sightOf(scene.ground.server(scene.primary), 'price')?.text ?? null,
    locals: Object.fromEntries(
      [...locals].map(([name, local]) => [name, local.newest && readable(local.newest)]),
    ),
  });
  scene.facts = () => [
    { label: say('Redis', 'Redis'), value: scene.peek('price')?.text ?? '–' },
    ...[...locals].map(([name, local]) => ({
      label: say(`${name}’s copy`, `${name} 的副本`),
      value: local.newest ?? '–',
    })),
  ];
}
