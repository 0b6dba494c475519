/** The player's way through time, from beat to beat. In the present, a step lets the world run on to its next one. */
import type { Instant, Moment, Sought, Update } from '../../world/api';
import { expectAnswer } from '../kit/answer';
import { holdClock } from './clock';
import { submit } from './commands';
import { ask, unlessTooHeavy } from './connection';
import { isBehind, momentAt, standInTime, toPresent } from './cursor';
import { refresh, withFrames } from './frames';
import { loadRewound } from './load';
import { isPaced, playStory } from './paced-play';
import { awaited, PATIENCE_SECONDS, type Wait } from './patience';
import { prefersStillness } from './preferences';
import { type RunState, useRun } from './store';
import { record } from './update';
import { codeOnStage, grainOf } from './views';
import { work } from './work';

/** A far moment takes a replay, and the player waits this long for it before it moves alone. */
const SEEK_MS = 300;

/** Microseconds within which a command has been run, and has sent its messages. */
const JUST_RUN = 5000;

async function waitInPresent(): Promise<Wait | null> {
  const network = (await ask((world) => world.frame(null, { network: true })))?.network;
  return network ? awaited(network) : null;
}

/** The world may run past the beat, which is not to be drawn. What cut it short was asked for, and is no breakpoint. */
function arrive(updates: Update[], stand: () => void): Promise<void> {
  return withFrames(() => {
    for (const update of updates) record({ ...update, event: null });
    stand();
    refresh();
  }, SEEK_MS);
}

/** The messages of a line that has just run are a few microseconds behind the present, and have yet to be seen. */
function startOf({ moment, run, status }: RunState, by: 1 | -1, { what }: Sought): Moment {
  const [now, typedAt] = [status?.now ?? 0, run?.lines.at(-1)?.at ?? -Infinity];
  return moment ?? momentAt(by === 1 && what === 'message' && now - typedAt < JUST_RUN ? typedAt : now);
}

async function move(by: 1 | -1, sought: Sought): Promise<void> {
  const state = useRun.getState();
  const from = startOf(state, by, sought);
  const next = (): Promise<Instant | null> =>
    unlessTooHeavy(ask((world) => world.neighbour(from, sought, by)));
  const updates: Update[] = [];
  let beat = await next();
  if (!beat && by === -1) return arrive([], () => standInTime(momentAt(0)));
  if (!beat) {
    const line = codeOnStage()?.stepLine?.(state.frames);
    // A lesson's present is where its text goes on.
    if (isBehind(state) && (state.run?.lesson || line !== undefined)) return arrive([], toPresent);
    if (line !== undefined) return void (line && submit(line));
    const patience = PATIENCE_SECONDS * 1e6 + ((await waitInPresent())?.left ?? 0);
    updates.push(await ask((world) => world.advanceTo(sought, patience)));
    beat = await next();
  }
  // A message leaves only when the work behind it has been paid for.
  const early = (beat?.at ?? 0) - (updates[0]?.status.now ?? state.status?.now ?? 0);
  if (early > 0) updates.push(await ask((world) => world.advance(early)));
  await arrive(updates, () => {
    if (beat) return standInTime(beat);
    toPresent();
    useRun.setState({ waitedInVain: true });
  });
}

/** From a message, Back goes to the message before it. */
export function stepInTime(by: 1 | -1, toMessage = false): void {
  holdClock('stepping');
  void work('wait', () => {
    const state = useRun.getState();
    const { byMessage, heartbeats, app, moment } = state;
    const fine = toMessage || byMessage || (by === -1 && moment?.beat?.kind === 'message');
    const what = grainOf(state) === 'lines' ? 'line' : fine ? 'message' : 'event';
    return expectAnswer(move(by, { what, heartbeats, app }));
  });
}

/** Runs on to what ends the wait. Play goes on from there, if it was playing. */
export function skipWait(): void {
  void work('wait', async () => {
    const wait = await waitInPresent();
    // The Sentinels' other announcements that they are waiting are passed over.
    const micros = wait?.what === 'retry' ? (wait.left ?? 0) : 0;
    const due = (useRun.getState().status?.now ?? 0) + micros;
    const update = await ask((world) => world.advance(micros));
    await arrive([update], toPresent);
    // It is short of that if the wait was stopped.
    if (update.status.now >= due) await move(1, { what: 'event' });
  });
}

export function standAt(at: number, beat?: Instant['beat']): void {
  const time = Math.max(0, Math.min(Math.round(at), useRun.getState().status?.now ?? 0));
  const name = beat && { kind: beat.kind, site: beat.site, occurrence: beat.occurrence };
  holdClock('stepping');
  void withFrames(() => standInTime({ ...momentAt(time), beat: name }), beat ? SEEK_MS : 0);
}

/** False if the replay was stopped. */
export async function rewindHere(): Promise<boolean> {
  let arrived = false;
  await work('replay', async () => {
    const state = useRun.getState();
    const moment = state.past ? state.shown?.after : state.moment;
    arrived = !moment || !isBehind(state) || (await loadRewound(moment));
  });
  return arrived;
}

/** A button acts on the world that is drawn, so in the past it starts a new future. */
export function runHere(lines: string): void {
  void rewindHere().then((arrived) => (arrived ? submit(lines) : undefined));
}

/** What follows a fault is over in seconds, so the clock waits for Step unless Play paces itself. */
export function injectFault(lines: string): void {
  holdClock('fault');
  void rewindHere().then(async (arrived) => {
    if (!arrived) return;
    await submit(lines);
    if (isPaced(useRun.getState()) && !prefersStillness()) playStory();
  });
}
