/** The player's way through the steps that a view finds in its own frames. */
import { holdClock } from './clock';
import { momentAt, standInTime, timeOf, toPresent } from './cursor';
import { type RunState, useRun } from './store';
import { codeOnStage, type Story } from './views';

/** Stands for a story's first step, before the story is known. */
const FIRST = 'first';

/** With the index of the step that the player stands at: the one that was chosen, or else the last so far. */
export function storyOf(state: RunState): Story & { index: number } {
  const story = codeOnStage(state)?.story?.(state) ?? { title: '', steps: [] };
  const chosen = story.steps.findIndex(({ id }) => id === state.part || state.part === FIRST);
  const sofar =
    story.reached ?? story.steps.findLastIndex(({ at = 0 }) => !state.moment || at <= timeOf(state));
  return { ...story, index: chosen < 0 ? Math.max(sofar, Math.min(0, story.steps.length - 1)) : chosen };
}

/** False if there is no such step. At the last one, the player follows any that come. */
export function standAtPart(index: number, playing: RunState['playing'] = null): boolean {
  const { steps, stand } = storyOf(useRun.getState());
  const step = steps[index];
  if (!step) return false;
  stand?.(index, playing);
  if (stand) return true;
  const last = index === steps.length - 1;
  if (step.at !== undefined && last) toPresent();
  else if (step.at !== undefined) {
    holdClock('stepping');
    standInTime(momentAt(step.at));
  }
  useRun.setState(last ? { part: null, playing: null } : { part: step.id, playing });
  return true;
}

/** For a command that has just run. It takes the place of any that was playing. */
export function playStoryBriskly(): void {
  if (codeOnStage()) useRun.setState({ part: FIRST, playing: 'brisk' });
}

/** One beat of playing. */
export function playStoryOn(): void {
  const state = useRun.getState();
  if (standAtPart(storyOf(state).index + 1, state.playing)) return;
  useRun.setState({ playing: null, part: state.playing === 'brisk' ? null : state.part });
}
