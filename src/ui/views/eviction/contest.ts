/** The comparison of policies: what is asked of the world, and its last answer. */
import { create } from 'zustand';
import type { Comparison, Contender, Contest, Localized, Workload } from '../../../world/api';
import { compare } from '../../state/aside';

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

export const useContest = create<{ outcome: Outcome | null; running: boolean }>(() => ({
  outcome: null,
  running: false,
}));

/** `share` is how much of the workload's keys there is room for. */
export async function runContest(workload: Workload, share: number): Promise<void> {
  const room = Math.max(1, Math.round(workload.keys * share));
  const contest = { workload, room, seconds: SECONDS, contenders: CONTENDERS };
  useContest.setState({ running: true });
  const answer = await compare(contest);
  useContest.setState({ running: false, outcome: answer && { contest, answer } });
}
