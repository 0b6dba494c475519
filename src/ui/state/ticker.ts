/** Paces the world's clock by the real one. */
import { holdClock } from './clock';
import { ask } from './connection';
import { isBehind, momentAt, standInTime, timeOf, toPresent } from './cursor';
import { isCounting, refresh, withFrames } from './frames';
import { type RunState, useRun } from './store';
import { present, record } from './update';
import { isTimed, isWhole } from './views';
import { isWorking, work } from './work';

const TICK_MS = 100;
/** A longer gap between ticks means that the computer slept, and the world should not notice. */
const LONGEST_TICK_MS = 1000;
/** Countdowns show whole seconds, so a view of one server need not be read on every tick. */
const TICKS_PER_REFRESH = 3;

function mayRun({ ready, hold, playing }: RunState): boolean {
  return ready && hold === null && playing === null && !document.hidden && !isWorking() && !isCounting();
}

/** Plays what has already happened, if the player stands before the present. */
function catchUp(state: RunState, micros: number): boolean {
  if (!state.moment) return false;
  const at = timeOf(state) + micros;
  if (at < (state.status?.now ?? 0)) void withFrames(() => standInTime(momentAt(at)));
  else toPresent();
  return isBehind(state);
}

export function startTicker(): void {
  let last = performance.now();
  let ticks = 0;
  setInterval(() => {
    const state = useRun.getState();
    const now = performance.now();
    const pace = isTimed(state) ? state.pace : 1;
    const micros = Math.round(Math.min(now - last, LONGEST_TICK_MS) * 1000 * pace);
    last = now;
    if (!mayRun(state) || (isTimed(state) && catchUp(state, micros))) return;
    void work('wait', async () => {
      const update = await ask((world) => world.advance(micros));
      await withFrames(() => {
        record(update);
        if (update.stopped) holdClock('paused');
        present(update);
        if (isWhole(state.view) || ++ticks % TICKS_PER_REFRESH === 0) refresh();
      });
    });
  }, TICK_MS);
}
