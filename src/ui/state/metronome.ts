/** Moves a playing trace on, and gives the diagrams' transitions the time that there is between steps. */
import { prefersStillness, usePreferences } from './preferences';
import { useStage } from './focus';
import { briskMs, STEADY_MS } from '../features/player/pace';
import { usePlayer } from './cursor';
import { playOn } from './transport';

const MOTION_MS = 320;

function beatMs(): number | null {
  const { playing, shown } = usePlayer.getState();
  if (!playing || !shown) return null;
  const beat = playing === 'steady' ? STEADY_MS : briskMs(shown.trace.steps, useStage.getState().view);
  return (beat ?? 0) / usePreferences.getState().speed;
}

/** How long a diagram takes to move. Style sheets have it as `--motion`. */
export function motionMs(): number {
  return prefersStillness() ? 0 : Math.round(Math.min(MOTION_MS, 0.8 * (beatMs() ?? Infinity)));
}

export function startMetronome(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  usePlayer.subscribe(() => {
    clearTimeout(timer);
    const beat = beatMs();
    document.getElementById('stage')?.style.setProperty('--motion', `${motionMs()}ms`);
    if (beat !== null) timer = setTimeout(playOn, beat);
  });
}
