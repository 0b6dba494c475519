/** Starting and ending play that paces itself. The ticker moves it on. */
import type { Instant } from '../../world/api';
import { runClock } from './clock';
import { standInTime, toPresent } from './cursor';
import { type RunState, useRun } from './store';
import { grainOf } from './views';

/** A lab chooses its own speed, since its workers never stop. */
export const canPace = (state: RunState): boolean => grainOf(state) === 'events' && !state.status?.lab;

export const isPaced = (state: RunState): boolean => state.paced && canPace(state);

/** Plays on from where the player stands, at the story's own pace. */
export function playStory(): void {
  useRun.setState({ paced: true });
  runClock();
}

/** Goes back to a moment and plays from there, until `to` or else the present. The clock is then as it was. */
export function playThrough(from: Instant, to: Instant | null = null): void {
  useRun.setState(({ hold }) => ({ stretch: { to, hold } }));
  standInTime(from);
  playStory();
}

/** Goes to the end of what `playThrough` is playing. False if it plays nothing. */
export function endStretch(): boolean {
  const { stretch } = useRun.getState();
  if (!stretch) return false;
  if (stretch.to) standInTime(stretch.to);
  else toPresent();
  useRun.setState({ stretch: null, hold: stretch.hold, pace: 1 });
  return true;
}
