/** The player's way through the steps that a view finds in its own frames. */
import { holdClock } from './clock';
import { momentAt, standInTime, timeOf, toPresent } from './cursor';
import { type RunState, useRun } from './store';
import { codeOnStage, type Story } from './views';

/** With the index of the step that the player stands at: the one that was chosen, or else the last so far. */
export function storyOf(state: RunState): Story & { index: number } {
  const story = codeOnStage(state)?.story?.(state) ?? { title: '', steps: [] };
  const chosen = story.steps.findIndex(({ id }) => id === state.part);
  const sofar = story.steps.findLastIndex(({ at = 0 }) => !state.moment || at <= timeOf(state));
  return { ...story, index: chosen < 0 ? Math.max(sofar, Math.min(0, story.steps.length - 1)) : chosen };
}

/** False if there is no such step. At the last one, the player follows any that come. */
export function standAtPart(index: number, playing: RunState['playing'] = null): boolean {
  const { steps } = storyOf(useRun.getState());
  const step = steps[index];
  if (!step) return false;
  const last = index === steps.length - 1;
  if (step.at !== undefined && last) toPresent();
  else if (step.at !== undefined) {
    holdClock('stepping');
    standInTime(momentAt(step.at));
  }
  useRun.setState(last ? { part: null, playing: null } : { part: step.id, playing });
  return true;
}
