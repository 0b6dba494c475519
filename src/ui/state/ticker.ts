/** Paces the world's clock by the real one. */
import { lazy } from '../kit/lazy';
import { holdClock } from './clock';
import { ask } from './connection';
import { isBehind, momentAt, standInTime, timeOf, toPresent } from './cursor';
import { isCounting, refresh, withFrames } from './frames';
import { endStretch, isPaced } from './paced-play';
import { type RunState, useRun } from './store';
import { present, record } from './update';
import { isTimed, isWhole } from './views';
import { isWorking, work } from './work';

const TICK_MS = 100;
/** A longer gap between ticks means that the computer slept, and the world should not notice. */
const LONGEST_TICK_MS = 1000;
/** Countdowns show whole seconds, so a view of one server need not be read on every tick. */
const TICKS_PER_REFRESH = 3;

const pacedTick = lazy(() => import('./paced-tick'));

function mayRun({ ready, hold, playing }: RunState): boolean {
  return ready && hold === null && playing === null && !document.hidden && !isWorking() && !isCounting();
}

/** Plays what has already happened, if the player stands before the present. */
function catchUp(state: RunState, micros: number): boolean {
  if (!state.moment) return false;
  const at = timeOf(state) + micros;
  if (at < (state.stretch?.to?.at ?? state.status?.now ?? 0))
    void withFrames(() => standInTime(momentAt(at)));
  else if (endStretch()) return true;
  else toPresent();
  return isBehind(state);
}

export function startTicker(): void {
  let last = performance.now();
  let ticks = 0;
  setInterval(() => {
    const state = useRun.getState();
    const now = performance.now();
    const ms = Math.min(now - last, LONGEST_TICK_MS);
    last = now;
    // Whatever has taken the player out of a stretch has ended it.
    if (state.stretch && !(state.moment && isTimed(state)))
      return useRun.setState({ stretch: null, hold: state.stretch.hold ?? state.hold });
    if (isPaced(state)) {
      const code = pacedTick.peek();
      if (code) return code.tickPaced(state, ms, mayRun(state));
      void pacedTick.load();
    }
    const micros = Math.round(ms * 1000 * (isTimed(state) ? state.pace : 1));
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
