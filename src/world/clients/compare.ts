/** One workload under several eviction policies, each on a server of its own that nobody watches. */
import { bytes } from '../../engine/data/bytes';
import { POLICIES } from '../../engine/memory/policy';
import type { RunHeader } from '../api';
import { LIMITS } from '../common/limits';
import type { Localized } from '../common/localized';
import type { Pacer } from '../common/pacer';
import { Traffic } from './traffic';
import { World } from '../machines/world';
import type { Comparison, Contender, Contest, HitCurve, Workload } from '../workload/api';
import { ExactLru } from '../workload/exact-lru';
import { parseWorkload, trafficLine } from '../console/workload-line';
import type { Load } from '../workload/load';
import { TRAFFIC } from '../console/workload-messages';
import { Requests } from '../workload/requests';

const STRETCHES = 30;
/** For the cron to finish a rehash, whose second table would pass for room. */
const SETTLING_MICROS = 300_000;
const UNREAD = { lines: 0, characters: 0 };

interface Reads {
  hits: number;
  misses: number;
}

const within = (value: number, most: number): boolean =>
  Number.isInteger(value) && value >= 1 && value <= most;

function problemOf({ workload, room, seconds, contenders }: Contest): Localized | null {
  const parsed = parseWorkload(trafficLine(workload).split(' ').slice(1));
  if (!parsed || 'problem' in parsed) return parsed?.problem ?? TRAFFIC.badContest;
  const { contest } = LIMITS;
  const sound =
    within(room, Math.min(contest.room, contest.bytes / workload.size.most)) &&
    within(seconds, Math.min(contest.requests / workload.rate, LIMITS.wait / 1e6)) &&
    within(contenders.length, contest.contenders) &&
    contenders.every(
      ({ policy, samples }) => Object.hasOwn(POLICIES, policy) && within(samples, contest.samples),
    );
  return sound ? null : TRAFFIC.badContest;
}

/** `runUntil` gives the running totals, or null if it was stopped. */
async function hitCurve(
  seconds: number,
  runUntil: (time: number) => Promise<Reads | null>,
): Promise<Pick<HitCurve, 'hitRatio' | 'points'> | null> {
  const totals = [{ second: 0, hits: 0, misses: 0 }];
  for (let stretch = 1; stretch <= STRETCHES; stretch++) {
    const second = (seconds * stretch) / STRETCHES;
    const reads = await runUntil(Math.round(second * 1e6));
    if (!reads) return null;
    totals.push({ second, hits: reads.hits, misses: reads.misses });
  }
  const ratio = (from: Reads, to: Reads): number =>
    (to.hits - from.hits) / Math.max(1, to.hits - from.hits + to.misses - from.misses);
  return {
    hitRatio: ratio(totals[STRETCHES / 2]!, totals[STRETCHES]!),
    points: totals.slice(1).map((to, index) => ({ second: to.second, hitRatio: ratio(totals[index]!, to) })),
  };
}

class Trials {
  private finished = 0;

  constructor(
    private readonly header: RunHeader,
    private readonly contest: Contest,
    private readonly pacer: Pacer,
  ) {}

  /** What a server uses that holds as many keys as there is to be room for. */
  async measureRoom(): Promise<number> {
    const { workload, room } = this.contest;
    const { rate } = LIMITS.traffic;
    const ttl = workload.ttl && LIMITS.wait;
    const { world } = this.start({ ...workload, access: 'scan', reads: 0, keys: room, rate, ttl }, {});
    await this.run(world, Math.ceil((room * 1e6) / rate) + SETTLING_MICROS, () => 0);
    return world.server.eviction.counted;
  }

  async tryOut(
    { policy, samples }: Contender,
    maxmemory: number,
  ): Promise<Comparison['results'][number] | null> {
    const { workload, seconds, contenders } = this.contest;
    const { world, load } = this.start(workload, {
      maxmemory,
      'maxmemory-policy': policy,
      'maxmemory-samples': samples,
    });
    const fraction = (): number => (this.finished + world.clock.now / 1e6 / seconds) / contenders.length;
    const curve = await hitCurve(seconds, async (time) =>
      (await this.run(world, time, fraction)) ? load.counts : null,
    );
    this.finished++;
    const { stats, databases } = world.server;
    return (
      curve && {
        policy,
        samples,
        ...curve,
        evicted: stats.count.evictedKeys,
        keys: databases[0]!.keys.size,
        errors: load.counts.errors,
      }
    );
  }

  async tryExact(capacity: number): Promise<HitCurve> {
    const requests = new Requests(this.contest.workload, this.header.seed, 0);
    const cache = new ExactLru(capacity);
    const curve = await hitCurve(this.contest.seconds, async (time) => {
      for (let now = requests.due; now <= time; now = requests.due) cache.serve(requests.next(), now);
      if (this.pacer.due) await this.pacer.pause({ task: 'compare', fraction: 1 });
      return cache.counts;
    });
    return { ...curve!, evicted: cache.evicted, keys: cache.size };
  }

  private start(workload: Workload, values: Record<string, string | number>): { world: World; load: Load } {
    const settings = Object.entries({ ...values, save: '' }).map(
      ([name, value]) => [bytes(name), bytes(String(value))] as const,
    );
    const world = new World({ ...this.header, settings });
    world.clock.runUntil(0);
    return { world, load: new Traffic(world, UNREAD).startLoad(workload, world.port)! };
  }

  private async run({ clock }: World, time: number, fraction: () => number): Promise<boolean> {
    const { pacer } = this;
    while (!pacer.stopped && clock.runNext(time))
      if (pacer.due) await pacer.pause({ task: 'compare', fraction: fraction() });
    return !pacer.stopped;
  }
}

export async function compare(
  header: RunHeader,
  contest: Contest,
  pacer: Pacer,
): Promise<Comparison | { problem: Localized }> {
  const problem = problemOf(contest);
  if (problem) return { problem };
  const trials = new Trials(header, contest, pacer);
  const maxmemory = await trials.measureRoom();
  const results: Comparison['results'] = [];
  for (const contender of contest.contenders) {
    const result = await trials.tryOut(contender, maxmemory);
    if (!result) break;
    results.push(result);
  }
  // A server that never had to evict says nothing of how much it can hold.
  const held = results.filter(({ evicted }) => evicted > 0).map(({ keys }) => keys);
  const capacity =
    held.length > 0 ? Math.round(held.reduce((sum, keys) => sum + keys) / held.length) : contest.room;
  const exact = results.length > 0 ? await trials.tryExact(Math.max(1, capacity)) : null;
  return { maxmemory, results, exact, stopped: results.length < contest.contenders.length };
}
