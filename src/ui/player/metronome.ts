/** Moves a playing trace on, and gives the diagrams' transitions the time that there is between steps. */
import { prefersStillness, usePreferences } from '../preferences/store';
import { useStage } from '../stage/store';
import { briskMs, STEADY_MS } from './pace';
import { usePlayer } from './store';
import { playOn } from './transport';

const MOTION_MS = 320;

function beatMs(): number | null {
  const { playing, shown } = usePlayer.getState();
  if (!playing || !shown) return null;
  const beat = playing === 'steady' ? STEADY_MS : briskMs(shown.trace.steps, useStage.getState().view);
  return (beat ?? 0) / usePreferences.getState().speed;
}

export function startMetronome(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  usePlayer.subscribe(() => {
    clearTimeout(timer);
    const beat = beatMs();
    const motion = Math.round(Math.min(MOTION_MS, 0.8 * (beat ?? Infinity)));
    document.getElementById('stage')?.style.setProperty('--motion', `${prefersStillness() ? 0 : motion}ms`);
    if (beat !== null) timer = setTimeout(playOn, beat);
  });
}
