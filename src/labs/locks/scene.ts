import { say } from '../kit/lab';
import { idle, spend, type Task } from '../kit/op';
import type { Scene } from '../kit/scene';
import { watchLocks } from '../kit/watch/locks';

interface Job {
  /** Unique to this worker and this job. */
  me: string;
  work: () => Task;
}

/** A longer one is little better than none, and could outlast the finder's pauses. */
const LONGEST_LEASE_MS = 60_000;

/**
 * Follows whose lock it is, from the replies. `holders` have been granted it, and have yet to finish their work. What
 * it returns is told of a worker that begins its work, since edited code may take the lock in a way not known here.
 */
function checkOwnership(scene: Scene, holders: Set<string>): (worker: string) => void {
  let owner = '';
  let leaseEnd = 0;
  const grant = (worker: string): void => {
    if (holders.has(worker)) return;
    const [other] = holders;
    if (other) {
      const detail = say(`${worker} and ${other} both hold the lock.`, `${worker} 和 ${other} 同时持有锁。`);
      scene.violate('overlap', worker, detail);
    }
    holders.add((owner = worker));
  };
  scene.onStep.push((worker, [word, script, key], reply) => {
    const command = word?.toUpperCase();
    const name = command === 'EVAL' ? script : command;
    const [target, lock] = [command === 'EVAL' ? key : script, scene.peek('lock')];
    if (name === 'lock' ? reply === null && lock : name?.startsWith('SET') && reply && target === 'lock')
      grant(worker);
    // Whatever the script is called, a lock that goes before its time, while its owner works, was taken from it.
    const vanished = command && !lock && holders.has(owner) && scene.now < leaseEnd - 2;
    if (
      owner !== worker &&
      (vanished || ((name === 'DEL' || name === 'unlock') && target === 'lock' && reply === 1))
    ) {
      const detail = say(`${worker} deleted ${owner}’s lock.`, `${worker} 删掉了 ${owner} 的锁。`);
      scene.violate('stolen', worker, detail);
    }
    leaseEnd = lock ? scene.now + (lock.ttlMs ?? Infinity) : 0;
  });
  scene.onCrash.push((worker) => {
    if (owner !== worker || scene.peek('lock')?.ttlMs !== null) return;
    const detail = say(
      `${worker} died, and its lock will never expire.`,
      `${worker} 崩溃了，它的锁永远不会过期。`,
    );
    scene.violate('stuck', worker, detail);
    owner = '?';
  });
  scene.facts = () => {
    const lock = scene.peek('lock');
    const left = lock?.ttlMs ? `${Math.ceil(lock.ttlMs / 1000)} s` : '∞';
    return [
      { label: say('Lock taken by', '锁属于'), value: lock ? owner : '–' },
      { label: say('Lease left', '剩余租期'), value: lock ? left : '–' },
    ];
  };
  return grant;
}

export function stage(
  scene: Scene,
  code: { run: (job: Job) => Task },
  controls: Record<'crashes' | 'slow' | 'pauses', number>,
): void {
  const holders = new Set<string>();
  let jobs = 0;
  const enter = checkOwnership(scene, holders);
  watchLocks(scene, {
    keys: ['lock'],
    windowMs: 90_000,
    clashing: () => (holders.size > 1 ? [...holders] : []),
  });

  function* work(name: string, seconds: number): Task {
    enter(name);
    if ((scene.peek('lock')?.ttlMs ?? Infinity) <= LONGEST_LEASE_MS) scene.credit('jobs', name);
    yield* spend('work', `work ${seconds} s`, seconds * 1000, () => scene.count('done'));
    holders.delete(name);
  }

  scene.hire(3, {
    *job(name) {
      const dice = scene.dice(`jobs ${name}`);
      yield* idle(dice.between(1000, 6000));
      const seconds = dice.chance(controls.slow) ? dice.between(33, 40) : dice.between(3, 7);
      try {
        yield* code.run({ me: `${name}:${++jobs}`, work: () => work(name, seconds) });
      } finally {
        holders.delete(name);
      }
    },
    hazards: [
      { mishap: 'crash', percent: controls.crashes, ms: [5000, 10_000] },
      { mishap: 'pause', percent: controls.pauses, ms: [35_000, 45_000] },
    ],
  });
}
