/** Paces the world's clock by the real one. */
import { present } from './present';
import { usePlayer } from './cursor';
import { ask } from './connection';
import { useSession } from './transcript';
import { record } from './update';
import { isWorking, work } from './work';
import { isCounting, refreshLive } from './frames';
import { useStage } from './focus';
import { toPresent, useCursor, usePace } from '../features/topology/store';
import { holdClock, useClock } from './clock';

const TICK_MS = 100;
/** A longer gap between ticks means that the computer slept, and the world should not notice. */
const LONGEST_TICK_MS = 1000;
/** Countdowns show whole seconds, so the views need not be read on every tick. */
const TICKS_PER_REFRESH = 3;

function mayRun(): boolean {
  return (
    useSession.getState().ready &&
    useClock.getState().hold === null &&
    usePlayer.getState().playing === null &&
    !document.hidden &&
    !isCounting() &&
    !isWorking()
  );
}

/** Plays what has already happened, if the player of a topology stands before the present. */
function catchUp(micros: number): boolean {
  const { at } = useCursor.getState();
  const now = useSession.getState().status?.now ?? 0;
  if (at === null || at + micros >= now) {
    toPresent();
    return at !== null && at < now;
  }
  useCursor.setState({ at: at + micros, stop: null });
  return true;
}

export function startTicker(): void {
  let last = performance.now();
  let ticks = 0;
  setInterval(() => {
    const now = performance.now();
    const whole = useStage.getState().overview !== null;
    const pace = whole ? usePace.getState().pace : 1;
    const micros = Math.round(Math.min(now - last, LONGEST_TICK_MS) * 1000 * pace);
    last = now;
    if (!mayRun() || (whole && catchUp(micros))) return;
    void work('wait', async () => {
      const update = await ask((world) => world.advance(micros));
      record(update);
      if (update.stopped) holdClock('paused');
      present(update);
      if (update.trace || ++ticks % TICKS_PER_REFRESH === 0) refreshLive();
    });
  }, TICK_MS);
}
