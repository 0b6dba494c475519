/** The player's buttons and keys. They mean the same at every grain. */
import { holdClock, PACES, runClock } from './clock';
import { endOf, standAtStep, stopsIn, timeOf, toPresent, traceOf } from './cursor';
import { endStretch } from './paced-play';
import { changeSpeed } from './preferences';
import { standAt, stepInTime } from './seeking';
import { indexAt, nextMain } from './stops';
import { type RunState, useRun } from './store';
import { standAtPart, storyOf } from './story';
import { grainOf, isTimed } from './views';

/** Where the player stands among the places that its slider offers. In time, they are milliseconds. */
export function sliderOf(state: RunState): { value: number; max: number } {
  if (isTimed(state))
    return { value: Math.ceil(timeOf(state) / 1000), max: Math.ceil((state.status?.now ?? 0) / 1000) };
  if (grainOf(state) === 'story') {
    const { index, steps } = storyOf(state);
    return { value: Math.max(0, index), max: Math.max(0, steps.length - 1) };
  }
  const stops = stopsIn(state);
  return stops.length > 2
    ? { value: indexAt(stops, state.position), max: stops.length - 1 }
    : { value: 0, max: 0 };
}

/** Moving by hand holds the clock, or the present would change behind the user's back. */
export function goTo(position: number): void {
  if (!useRun.getState().shown) return;
  standAtStep(position);
  if (position < endOf(useRun.getState())) holdClock('stepping');
}

/** False if there is no such place. */
export function slideTo(value: number, playing: RunState['playing'] = null): boolean {
  const state = useRun.getState();
  if (grainOf(state) === 'story') return standAtPart(value, playing);
  const stop = isTimed(state) ? undefined : stopsIn(state)[value];
  if (isTimed(state)) standAt(value * 1000);
  else if (stop && playing) standAtStep(stop.from, playing);
  else if (stop) goTo(stop.from);
  return isTimed(state) || stop !== undefined;
}

function indexOf(state: RunState): number {
  return grainOf(state) === 'story' ? storyOf(state).index : indexAt(stopsIn(state), state.position);
}

/** False if the player has no further to go that way. */
export function step(by: 1 | -1): boolean {
  const state = useRun.getState();
  if (!isTimed(state)) return slideTo(indexOf(state) + by);
  stepInTime(by);
  return true;
}

export function goToStart(): void {
  slideTo(0);
}

export function goToEnd(): void {
  const state = useRun.getState();
  if (isTimed(state)) toPresent();
  else if (grainOf(state) === 'story') slideTo(sliderOf(state).max);
  else goTo(endOf(state));
}

export function isPlaying(state: RunState): boolean {
  return isTimed(state) ? state.hold === null : state.playing !== null;
}

/** In time, Play runs the clock. Unlike the clock's own Run, it goes on from where the player stands. */
export function togglePlay(): void {
  const state = useRun.getState();
  if (isTimed(state)) return state.hold === null ? holdClock('paused') : runClock();
  const { value, max } = sliderOf(state);
  if (state.playing) slideTo(indexOf(state));
  else if (max > 0) slideTo(value < max ? value + 1 : Number(grainOf(state) === 'steps'), 'steady');
}

/** One beat of playing. */
export function playOn(): void {
  const state = useRun.getState();
  if (state.playing === 'brisk')
    standAtStep(nextMain(traceOf(state)?.steps ?? [], state.view, state.position), 'brisk');
  else if (!slideTo(indexOf(state) + 1, 'steady')) useRun.setState({ playing: null });
}

export function changePace(by: 1 | -1): void {
  if (!isTimed(useRun.getState())) return changeSpeed(by);
  useRun.setState(({ pace }) => ({ pace: PACES[PACES.indexOf(pace) + by] ?? pace, paced: false }));
}

export function toggleFold(from: number): void {
  const { opened } = useRun.getState();
  if (opened.includes(from)) return useRun.setState({ opened: opened.filter((other) => other !== from) });
  useRun.setState({ opened: [...opened, from] });
  goTo(from);
}

export function toggleClock(): void {
  if (useRun.getState().hold === null) return holdClock('paused');
  // Time passes in the present, so the stage goes there to show it.
  endStretch();
  toPresent();
  runClock();
}
