/** The comparison of policies: what is asked of the world, and its last answer. */
import type { Comparison, Contender, Contest, Localized, Workload } from '../../../world/api';
import { compare } from '../../state/aside';
import { viewState } from '../../state/store';

const SECONDS = 60;

const CONTENDERS: Contender[] = [
  { policy: 'allkeys-lru', samples: 1 },
  { policy: 'allkeys-lru', samples: 5 },
  { policy: 'allkeys-lru', samples: 10 },
  { policy: 'allkeys-lfu', samples: 5 },
  { policy: 'allkeys-random', samples: 5 },
];

export interface Outcome {
  contest: Contest;
  answer: Comparison | { problem: Localized };
}

export const contestState = viewState<{ outcome: Outcome | null; running: boolean }>('eviction', {
  outcome: null,
  running: false,
});

/** `share` is how much of the workload's keys there is room for. */
export async function runContest(workload: Workload, share: number): Promise<void> {
  const room = Math.max(1, Math.round(workload.keys * share));
  const contest = { workload, room, seconds: SECONDS, contenders: CONTENDERS };
  contestState.set({ running: true });
  const answer = await compare(contest);
  contestState.set({ running: false, outcome: answer && { contest, answer } });
}
