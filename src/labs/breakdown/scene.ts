import { Database } from '../kit/database';
import { say } from '../kit/lab';
import { spend, type Task } from '../kit/op';
import type { Scene } from '../kit/scene';
import { Section } from '../kit/section';
import { watchCache } from '../kit/watch/cache';

interface Tools {
  db: { read(): Task<string> };
  now: () => number;
}

const TTL_MS = 4000;
/** A load this soon after the last was as needless as one beside it. */
const FRESH_MS = 1000;

type Parts = {
  get: (tools: Tools) => Task<string>;
  /** Puts the first copy in the cache. */
  fill: (tools: Tools) => Task<unknown>;
  refresh?: (tools: Tools) => Task;
};

export function* stage(scene: Scene, code: Parts, controls: Record<'rate' | 'query', number>): Task {
  const loadedAt = new Map<string, number>();
  const render = (): string => {
    const page = `page-${loadedAt.size + 1}`;
    loadedAt.set(page, scene.now);
    return page;
  };
  const now = (): number => Math.floor(scene.now);
  yield* code.fill({ now, db: { read: () => spend('database', '', 0, render) } });

  const database = new Database(scene, 2, controls.query);
  database.onQuery = () => scene.count('queries');
  const loading = new Section();
  let lastLoad = { name: '', at: -Infinity };
  function* read(name: string): Task<string> {
    const other = loading.inside[0] ?? (scene.now - lastLoad.at < FRESH_MS ? lastLoad.name : null);
    if (other) {
      const detail = say(
        `${name} repeats a load that ${other} has already made or begun.`,
        `${other} 正在加载或刚加载完，${name} 又加载一遍。`,
      );
      scene.violate('stampede', name, detail);
    }
    const page = yield* loading.enter(name, database.query('SELECT hot page', render));
    lastLoad = { name, at: scene.now };
    return page;
  }
  const toolsOf = (name: string): Tools => ({ now, db: { read: () => read(name) } });

  const requests = scene.arrivals(scene.rate(controls.rate), () => scene.now);
  watchCache(scene, { family: /^hot$/, slots: ['hot'], backlog: () => requests.length });
  scene.hire(scene.byHand ? 3 : 7, {
    *job(name) {
      const arrivedAt = yield* requests.job();
      const page = yield* code.get(toolsOf(name));
      scene.count('slowest', scene.now - arrivedAt);
      if (scene.now - (loadedAt.get(page) ?? 0) > TTL_MS + 10) scene.count('old');
      if (scene.now - (loadedAt.get(page) ?? -Infinity) < TTL_MS + FRESH_MS) scene.credit('answers');
    },
  });
  const { refresh } = code;
  if (refresh) scene.hire(['Timer'], { job: (name) => refresh(toolsOf(name)), unattended: true });

  scene.facts = () => {
    const hot = scene.peek('hot');
    const ttl = hot?.ttlMs ? `${(hot.ttlMs / 1000).toFixed(1)} s` : '∞';
    return [
      { label: say('Cached', '缓存中'), value: hot?.text ?? '–' },
      { label: say('TTL', 'TTL'), value: hot ? ttl : '–' },
    ];
  };
}
