import type { Show } from '../../world/lessons/api';
import { momentAt, showWork, standInFold, standInTime } from './cursor';
import { fetchWork } from './fetch-work';
import { withFrames } from './frames';
import { chooseNode } from './nodes';
import { useRun } from './store';

/** Goes to the node and the moment that a `show` block names. A step of an earlier command is shown as the past. */
export async function standAtShow({ node, at, step }: Show): Promise<void> {
  if (node !== undefined) await chooseNode(node);
  const recording = await fetchWork(step?.trace);
  await withFrames(() => {
    const { latest } = useRun.getState();
    if (at !== undefined) standInTime(momentAt(at));
    if (!recording || !step) return;
    showWork(recording, !latest || latest.id === step.trace ? 'latest' : 'past');
    standInFold(step.index);
  });
}
