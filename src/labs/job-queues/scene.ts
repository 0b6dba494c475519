import type { Step } from '../kit/frame';
import { say } from '../kit/lab';
import { idle, spend, type Task } from '../kit/op';
import type { Scene } from '../kit/scene';

interface Consumer {
  me: string;
  work: (job: string) => Task;
}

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
  const dropped = new Map<string, { by: string; at: number; steps: Step[] }>();
  const lost: string[] = [];

  const lose = (job: string): void => {
    if (!undone.delete(job)) return;
    lost.push(job);
    const drop = dropped.get(job);
    if (!drop) return scene.violate('lost', null, say(`Nobody has done ${job}.`, `${job} 一直没有人处理。`));
    const seconds = (drop.at / 1000).toFixed(1);
    const detail = say(
      `${drop.by} died with ${job} at ${seconds} s, and nobody has found it.`,
      `${drop.by} 在第 ${seconds} 秒拿着 ${job} 崩溃了，之后没有人找到它。`,
    );
    scene.violate('lost', drop.by, detail, drop.steps);
  };
  scene.onEnd.push(() => undone.forEach(lose));
  scene.onCrash.push((name) => {
    const job = inHand.get(name);
    if (job === undefined) return;
    inHand.delete(name);
    takers.delete(job);
    dropped.set(job, { by: name, at: scene.now, steps: scene.evidence() });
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
    dropped.delete(job);
    yield* spend('work', `work on ${job}`, controls.work, () => {
      scene.count(finished.has(job) ? 'redone' : 'done');
      if (undone.has(job)) scene.credit('jobs');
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
      for (const [job, { at }] of dropped) if (scene.now - at > RESCUE_MS) lose(job);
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
  scene.watch.subject = () => ({
    kind: 'jobs',
    workMs: controls.work,
    inHand: Object.fromEntries(inHand),
    done: [...finished],
    dropped: [...dropped.keys()].filter((job) => undone.has(job)),
    lost: [...lost],
  });
  scene.facts = () => [{ label: say('Jobs to do', '待处理的任务'), value: String(undone.size) }];
}
