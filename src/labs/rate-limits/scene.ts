import { say } from '../kit/lab';
import { spend, type Task } from '../kit/op';
import type { LimiterSubject } from '../kit/picture';
import type { Scene } from '../kit/scene';

interface Request {
  id: number;
  /** In a second. */
  limit: number;
  serve: () => Task;
}

/** A little under a second, since a reply takes a moment to come back. */
const WINDOW_MS = 995;
const BURST_GAP_MS = 3000;
/** A burst lasts this long, and has a second's edge in its middle. */
const BURST_MS = 400;
const SHOWN_REQUESTS = 160;

export function stage(
  scene: Scene,
  code: { handle: (request: Request) => Task },
  { limit, burst }: Record<'limit' | 'burst', number>,
): void {
  let admitted: number[] = [];
  const recent = (): number => (admitted = admitted.filter((at) => at > scene.now - WINDOW_MS)).length;

  let shown: LimiterSubject['requests'] = [];
  const show = (place: number | null): void => {
    shown = [...shown.slice(-SHOWN_REQUESTS), { id: (shown.at(-1)?.id ?? 0) + 1, at: scene.now, place }];
  };
  scene.watch.subject = () => ({ kind: 'limiter', limit, windowMs: WINDOW_MS, requests: shown });

  function admit(name: string): void {
    admitted.push(scene.now);
    scene.credit('served');
    const count = recent();
    show(count);
    scene.count('recent', count);
    const detail = say(`${count} requests were let in within a second.`, `一秒之内放进了 ${count} 个请求。`);
    if (count > limit) scene.violate('over', name, detail);
    if (count > 2 * limit) scene.violate('flood', name, detail);
  }

  let ids = 0;
  const requests = scene.arrivals(scene.rate(2), () => ++ids);
  const dice = scene.dice('bursts');
  for (let edge = 2000; edge < scene.durationMs && !scene.byHand; edge += BURST_GAP_MS) {
    for (let sent = 0; sent < burst; sent++)
      scene.after(edge + BURST_MS * (dice.fraction() - 0.5), () => requests.push(++ids));
  }

  scene.hire(scene.byHand ? 2 : 4, {
    *job(name) {
      const id = yield* requests.job();
      let served = false;
      function* serve(): Task {
        yield* spend('work', 'serve', 0, () => admit(name));
        served = true;
      }
      yield* code.handle({ id, limit, serve });
      scene.count(served ? 'served' : 'refused');
      if (!served) show(null);
    },
  });
  scene.facts = () => {
    const count = admitted.filter((at) => at > scene.now - WINDOW_MS).length;
    return [{ label: say('Let in, last second', '最近一秒放行'), value: `${count} / ${limit}` }];
  };
}
