/** One tick of play that paces itself. */
import type { Beat, Update } from '../../world/api';
import { beatsAround } from './beats';
import { holdClock } from './clock';
import { ask } from './connection';
import { isBehind, momentAt, momentOf, standInTime, timeOf, toPresent } from './cursor';
import { refresh, withFrames } from './frames';
import { endStretch } from './paced-play';
import { DWELL_MS, moveFrom } from './pacing';
import { keyBeats } from './plot';
import { type RunState, useRun } from './store';
import { present, record } from './update';
import { work } from './work';

/** A tick halts at so many echoes. After that it runs on, and the player goes back if it has passed a key beat. */
const MOST_HALTS = 8;
/** Microseconds. A typed fault is a little behind the present by the time that its line has ended. */
const FRESH = 1000;

/** The key beat that the player came to last, and the real time at which it did. */
let arrival = { id: 0, epoch: 0, ms: 0 };

/** Runs the world no further than its next key beat, so that the story can be interfered with just there. */
async function runOn({ status, milestones }: RunState, micros: number, lastId: number): Promise<void> {
  const until = (status?.now ?? 0) + micros;
  const updates: Update[] = [];
  let key: Beat | undefined;
  for (let now = status?.now ?? 0; now < until && !key;) {
    // A halt that was asked for could not be told from a breakpoint's.
    const halting = milestones.length === 0 && updates.length < MOST_HALTS;
    const left = until - now;
    const update = await ask((world) =>
      halting ? world.advanceTo({ what: 'event' }, left) : world.advance(left),
    );
    updates.push(halting ? { ...update, event: null } : update);
    if (update.stopped || update.hit || (halting ? !update.event : update.event)) break;
    const { behind = [] } =
      (await ask((world) => world.frame(null, { beats: { what: 'event' } })))?.beats ?? {};
    key = keyBeats(behind).find(({ at, event }) => event.id > lastId && at >= until - micros);
    now = halting ? update.status.now : until;
  }
  await withFrames(() => {
    const { moment, hold } = useRun.getState();
    // The user may have taken the player elsewhere meanwhile.
    if (moment && hold === null) toPresent();
    for (const update of updates) {
      record(update);
      if (update.stopped) holdClock('paused');
      present(update);
    }
    if (key && useRun.getState().hold === null) standInTime(momentOf(key));
    refresh();
  });
}

/** It also watches while the clock holds, so that a caption that has been read is not dwelt on again. */
export function tickPaced(state: RunState, ms: number, running: boolean): void {
  const { moment, framed, frames, stretch, status, epoch } = state;
  if (!frames.beats || JSON.stringify(framed.moment) !== JSON.stringify(moment)) return;
  const at = timeOf(state);
  const end = stretch?.to?.at ?? status?.now ?? 0;
  const around = beatsAround(frames.beats, undefined, moment?.beat);
  const { last, next, pace } = moveFrom(around, at, stretch ? end : undefined);
  const id = last?.event.id ?? 0;
  if (id !== arrival.id || epoch !== arrival.epoch) arrival = { id, epoch, ms: performance.now() };
  if (!running) return;
  if (pace !== state.pace) useRun.setState({ pace });
  if (last && at - last.at < FRESH && performance.now() - arrival.ms < DWELL_MS) return;

  const micros = Math.round(ms * 1000 * pace);
  if (next && next.at <= Math.min(at + micros, end)) void withFrames(() => standInTime(momentOf(next)));
  else if (at + micros < end) void withFrames(() => standInTime(momentAt(at + micros)));
  else if (stretch) endStretch();
  else if (isBehind(state)) toPresent();
  else void work('wait', () => runOn(state, micros, id));
}
