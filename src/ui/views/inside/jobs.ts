import { submit } from '../../state/commands';
import { markBorrowed } from '../../state/current';
import { features } from '../../state/features';
import { playStory } from '../../state/paced-play';
import { startTopology } from '../../state/runs';
import { useRun } from '../../state/store';
import { startExample } from '../examples/start';
import type { InsideText } from './text';

/** The application has written a little by the time that the master goes. */
async function crashMaster(): Promise<void> {
  startTopology('sentinel', useRun.getState().status?.version);
  await submit(':wait 1s\n:crash 6379');
  markBorrowed();
  playStory();
}

export const JOBS: Record<keyof InsideText['jobs'], () => void> = {
  rehash: () => startExample('rehash'),
  skiplist: () => startExample('skiplist'),
  failover: () => void crashMaster(),
  slot: () => startExample('slotMove'),
  power: () => startExample('powerCut'),
  course: () => void features.startCourse(),
};
