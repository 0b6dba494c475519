/** Moves a playing trace on, and gives the diagrams' transitions the time that there is between steps. */
import { setMotion } from '../kit/canvas/motion';
import { traceOf } from './cursor';
import { BRISK_BEAT_MS, briskMs, STEADY_MS } from './pace';
import { prefersStillness, usePreferences } from './preferences';
import { type RunState, useRun } from './store';
import { playStoryOn } from './story';
import { playOn } from './transport';
import { grainOf } from './views';

const MOTION_MS = 320;

function beatMs(state: RunState): number | null {
  if (!state.playing) return null;
  const brisk = grainOf(state) === 'story' ? BRISK_BEAT_MS : briskMs(traceOf(state)?.steps ?? [], state.view);
  const beat = state.playing === 'steady' ? STEADY_MS : brisk;
  return (beat ?? 0) / usePreferences.getState().speed;
}

export function startMetronome(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useRun.subscribe((state, old) => {
    const same = (['playing', 'position', 'part', 'shown', 'epoch'] as const).every(
      (name) => state[name] === old[name],
    );
    if (same) return;
    clearTimeout(timer);
    const beat = beatMs(state);
    setMotion(prefersStillness() ? 0 : Math.round(Math.min(MOTION_MS, 0.8 * (beat ?? Infinity))));
    if (beat !== null) timer = setTimeout(grainOf(state) === 'story' ? playStoryOn : playOn, beat);
  });
}
