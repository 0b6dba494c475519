/** Which of the Disk view's pictures is shown. It follows the steps, unless one has been asked for. */
import type { DiskFrame, Step } from '../../../world/api';
import type { RunState } from '../../state/store';

export type Pane = NonNullable<DiskFrame['topic']> | 'files';

export const PANES: Pane[] = ['writes', 'crash', 'fork', 'rewrite', 'files'];

export function paneIn({ pictures }: RunState): Pane {
  return PANES.find((each) => each === pictures.disk) ?? 'writes';
}

/** What is going on, for when no step says. */
export function paneAtRest({ fork, rewrite, crash }: DiskFrame): Pane {
  if (!crash.running) return 'crash';
  if (rewrite?.state === 'writing' || rewrite?.state === 'written') return 'rewrite';
  return fork?.state === 'writing' || fork?.state === 'syncing' ? 'fork' : 'writes';
}

/** A rewrite forks and logs too, but is watched in one picture. A `SAVE` has no child to draw. */
function paneOf(step: Step): Pane | null {
  const { frame } = step;
  if (frame.view !== 'disk') return null;
  const { topic, fork } = frame;
  if (topic === 'writes' && paneAtRest(frame) === 'rewrite') return 'rewrite';
  if (topic !== 'fork') return topic;
  const file = step.kind === 'save.rename' ? step.vars.from : 'file' in step.vars ? step.vars.file : null;
  if (!fork || (file !== null && file !== fork.file.name)) return 'writes';
  return fork.purpose === 'aof' ? 'rewrite' : 'fork';
}

/** Of the last step up to `position` that is about the disk or, before any such step, of the first. */
export function paneAt(steps: readonly Step[], position: number): Pane | null {
  const panes = steps.map(paneOf);
  return panes.slice(0, position + 1).findLast(Boolean) ?? panes.find(Boolean) ?? null;
}
