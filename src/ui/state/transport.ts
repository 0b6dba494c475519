/** The player's buttons. */
import { holdClock } from './clock';
import { useStage } from './focus';
import { load, usePlayer } from './cursor';
import { BEFORE, indexAt, nextMain, type Stop, stopsOf } from './stops';

function endPosition(): number {
  return usePlayer.getState().shown?.trace.steps.length ?? 0;
}

function neighbour(by: 1 | -1): Stop | undefined {
  const { shown, opened, position } = usePlayer.getState();
  if (!shown) return undefined;
  const stops = stopsOf(shown.trace.steps, useStage.getState().view, opened);
  return stops[indexAt(stops, position) + by];
}

/** Moving by hand holds the clock, or the present would change behind the user's back. */
export function goTo(position: number): void {
  if (!usePlayer.getState().shown) return;
  usePlayer.setState({ position, playing: null });
  if (position < endPosition()) holdClock('stepping');
}

export function goToStart(): void {
  goTo(BEFORE);
}

export function goToEnd(): void {
  goTo(endPosition());
}

export function step(by: 1 | -1): void {
  const stop = neighbour(by);
  if (stop) goTo(stop.from);
}

export function togglePlay(): void {
  const { playing, position, shown } = usePlayer.getState();
  if (!shown) return;
  if (playing) return goTo(position);
  usePlayer.setState({ playing: 'steady', position: position === endPosition() ? BEFORE : position });
  playOn();
}

/** One beat of playing. */
export function playOn(): void {
  const { shown, playing, position } = usePlayer.getState();
  if (!shown) return;
  const next =
    playing === 'brisk'
      ? nextMain(shown.trace.steps, useStage.getState().view, position)
      : (neighbour(1)?.from ?? endPosition());
  usePlayer.setState({ position: next, playing: next === endPosition() ? null : playing });
}

export function toggleFold(from: number): void {
  const { opened } = usePlayer.getState();
  if (opened.includes(from)) return usePlayer.setState({ opened: opened.filter((other) => other !== from) });
  usePlayer.setState({ opened: [...opened, from] });
  goTo(from);
}

export function backToNow(): void {
  const { past, latest } = usePlayer.getState();
  if (past) load(latest, 'latest');
  else goToEnd();
}
