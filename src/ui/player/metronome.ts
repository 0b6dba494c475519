/** Moves a playing trace on, and gives the diagrams' transitions the time that there is between steps. */
import { prefersStillness, usePreferences } from '../preferences/store';
import { useStage } from '../stage/store';
import { usePlayer } from './store';
import { isMain } from './timeline';
import { playOn } from './transport';

/** Long enough to read a caption. */
const STEADY_MS = 1800;
/** A typed command's steps share `total`, within bounds that keep each visible and none tedious. */
const BRISK_MS = { total: 3000, shortest: 60, longest: 500 };
const MOTION_MS = 320;

function beatMs(): number | null {
  const { playing, shown } = usePlayer.getState();
  if (!playing || !shown) return null;
  const { speed } = usePreferences.getState();
  if (playing === 'steady') return STEADY_MS / speed;
  const { view } = useStage.getState();
  const share = BRISK_MS.total / shown.trace.steps.filter((step) => isMain(step, view)).length;
  return Math.min(Math.max(share, BRISK_MS.shortest), BRISK_MS.longest) / speed;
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
