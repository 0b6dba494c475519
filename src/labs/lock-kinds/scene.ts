import { say } from '../kit/lab';
import { idle, spend, type Task } from '../kit/op';
import type { Scene } from '../kit/scene';
import { Section } from '../kit/section';
import { watchLocks } from '../kit/watch/locks';
import { Checker } from './checker';

interface Job {
  me: string;
  /** How many nested calls take the lock. */
  depth: number;
  mode: 'read' | 'write';
  accounts: string[];
  random: (bound: number) => number;
  /** Must run alone. */
  work: () => Task;
  /** May run beside other reads. */
  read: () => Task;
  /** Two may run at once. */
  download: () => Task;
}

type Activity = 'work' | 'read' | 'download';

/** How many of each may run together. Different ones never may. */
const AT_ONCE: Record<Activity, number> = { work: 1, read: Infinity, download: 2 };

export function stage(
  scene: Scene,
  code: { run: (job: Job) => Task },
  controls: Record<'nested' | 'reads' | 'crashes', number>,
): void {
  const checker = new Checker(scene);
  const section = new Section<{ name: string; activity: Activity }>();
  let jobs = 0;

  function* job(name: string): Task {
    const dice = scene.dice(`jobs ${name}`);
    yield* idle(dice.between(0, 600));
    const since = scene.now;
    const accounts = name === 'A' || name === 'C' ? ['x', 'y'] : ['y', 'x'];
    const ms = 100 * dice.between(3, 8);
    function* engage(activity: Activity): Task {
      const { inside } = section;
      if (inside.length >= AT_ONCE[activity] || inside.some((other) => other.activity !== activity))
        scene.violate(
          'overlap',
          name,
          say(`${name} got in when it should not.`, `${name} 本不该进来，却进来了。`),
        );
      if (accounts.every((key) => scene.peek(key))) scene.credit('transfers', name);
      checker.beginWork(name);
      scene.count('wait', scene.now - since);
      yield* section.enter(
        { name, activity },
        spend('work', `${activity} ${ms} ms`, ms, () => scene.count('done')),
      );
    }
    try {
      yield* code.run({
        me: `${name}:${++jobs}`,
        depth: dice.chance(controls.nested) ? 2 : 1,
        mode: dice.chance(controls.reads) ? 'read' : 'write',
        accounts,
        random: (bound) => scene.dice('back-off').below(bound),
        work: () => engage('work'),
        read: () => engage('read'),
        download: () => engage('download'),
      });
    } finally {
      checker.endJob(name);
    }
  }

  scene.hire(scene.byHand ? 3 : 4, {
    job,
    hazards: [
      { mishap: 'crash', percent: controls.crashes, ms: [1000, 3000] },
      { mishap: 'stall', percent: 10, ms: [5, 50] },
    ],
  });
  const clashing = (): string[] => {
    const { inside } = section;
    const crowded = inside.some(
      ({ activity }) => inside.length > AT_ONCE[activity] || activity !== inside[0]!.activity,
    );
    return crowded ? inside.map(({ name }) => name) : [];
  };
  watchLocks(scene, { keys: ['lock', 'x', 'y', 'taken'], counter: 'taken', windowMs: 8000, clashing });
  scene.facts = () => [{ label: say('Held', '持有情况'), value: checker.holders.join(', ') || '–' }];
}
