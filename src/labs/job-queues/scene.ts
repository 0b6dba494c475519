import { say } from '../kit/lab';
import { idle, spend, type Task } from '../kit/op';
import type { Scene } from '../kit/scene';
import type { Consumer } from './app';

/** A job is lost once a consumer finds nothing to do, this long after the job's taker died. */
const RESCUE_MS = 8000;

type Parts = {
  consume: (consumer: Consumer) => Task;
  produce: (job: string, now: number) => Task;
  prepare?: () => Task;
};

export function* stage(scene: Scene, code: Parts, controls: Record<'crashes' | 'work', number>): Task {
  if (code.prepare) yield* code.prepare();
  const undone = new Set<string>();
  const finished = new Set<string>();
  /** Who took each job last, unless that worker died over it. */
  const takers = new Map<string, string>();
  const inHand = new Map<string, string>();
  const droppedAt = new Map<string, number>();

  const lose = (job: string): void => {
    if (undone.delete(job))
      scene.violate('lost', null, say(`Nobody will ever do ${job}.`, `再也没有人会处理 ${job}。`));
  };
  scene.onEnd.push(() => undone.forEach(lose));
  scene.onCrash.push((name) => {
    const job = inHand.get(name);
    if (job === undefined) return;
    inHand.delete(name);
    takers.delete(job);
    droppedAt.set(job, scene.now);
  });

  function* work(name: string, job: string): Task {
    const other = takers.get(job);
    if (other)
      scene.violate(
        'twice',
        name,
        say(`${other} and ${name} both took ${job}.`, `${other} 和 ${name} 都取走了 ${job}。`),
      );
    takers.set(job, name);
    inHand.set(name, job);
    droppedAt.delete(job);
    yield* spend('work', `work on ${job}`, controls.work, () => {
      scene.count(finished.has(job) ? 'redone' : 'done');
      finished.add(job);
      undone.delete(job);
    });
  }

  scene.quietMs = 10_000;
  scene.hire(scene.byHand ? 2 : 3, {
    *job(me) {
      yield* idle(0);
      yield* code.consume({ me, work: (job) => work(me, job) });
      if (inHand.delete(me)) return;
      for (const [job, at] of droppedAt) if (scene.now - at > RESCUE_MS) lose(job);
    },
    hazards: [
      { mishap: 'crash', percent: controls.crashes, ms: [500, 1500] },
      { mishap: 'stall', percent: 30, ms: [20, 200] },
    ],
  });

  let jobs = 0;
  const orders = scene.arrivals(scene.rate(2), () => `job-${++jobs}`);
  scene.hire(['Producer'], {
    *job() {
      const job = yield* orders.job();
      yield* code.produce(job, Math.floor(scene.now));
      if (!finished.has(job)) undone.add(job);
    },
  });
  scene.facts = () => [{ label: say('Jobs to do', '待处理的任务'), value: String(undone.size) }];
}
