/** The buttons of a topology's player. Behind the present they read the record, and at the present they move the world. */
import type { Sought } from '../../../../world/api';
import { holdClock, useClock } from '../../../state/clock';
import { useLesson } from '../../lessons';
import { loadRewoundTo } from '../../../state/load';
import { expectAnswer } from '../../../kit/answer';
import { submit } from '../../../state/commands';
import { ask, unlessTooHeavy } from '../../../state/connection';
import { useSession } from '../../../state/transcript';
import { record } from '../../../state/update';
import { work } from '../../../state/work';
import { refreshLive } from '../../../state/frames';
import { eventStop, messageStop, toPresent, useCursor } from '../store';
import { unseen } from './moment';
import { PATIENCE_SECONDS, untilRetry } from '../../../state/patience';

type Grain = Sought['what'];

/** Back goes by whatever was last stepped over. */
let lastGrain: Grain = 'event';

function now(): number {
  return useSession.getState().status?.now ?? 0;
}

export function isBehind(): boolean {
  return (useCursor.getState().at ?? Infinity) < now();
}

function sought(what: Grain): Sought {
  const { heartbeats, app } = useCursor.getState();
  return { what, heartbeats, app };
}

/** What happens at one instant: the events, and then the messages that leave. */
async function stopsAt(at: number): Promise<Record<Grain, string[]>> {
  const { heartbeats, app } = useCursor.getState();
  const history = await unlessTooHeavy(ask((world) => world.history({ from: at, to: at, heartbeats, app })));
  return {
    event: history?.events.map(eventStop) ?? [],
    message: history?.messages.filter(({ sentAt }) => sentAt === at).map(messageStop) ?? [],
  };
}

async function neighbour(at: number, by: 1 | -1, grain: Grain): Promise<number | null> {
  const kinds: Grain[] = grain === 'event' ? ['event'] : ['event', 'message'];
  const times = await Promise.all(
    kinds.map((what) => unlessTooHeavy(ask((world) => world.neighbour({ ...sought(what), at, by })))),
  );
  return times.filter((time) => time !== null).sort((a, b) => (a - b) * by)[0] ?? null;
}

/** What cuts these calls short is what was asked for, and not a breakpoint. */
async function runOn(grain: Grain | null, micros: number): Promise<void> {
  const update = await ask((world) =>
    grain ? world.advanceTo(sought(grain), micros) : world.advance(micros),
  );
  record({ ...update, event: null });
  refreshLive();
}

async function move(by: 1 | -1, grain: Grain): Promise<void> {
  const at = useCursor.getState().at ?? now();
  const here = await stopsAt(at);
  const all = [...here.event, ...here.message];
  const found = all.indexOf(useCursor.getState().stop ?? '');
  const index = found >= 0 ? found : here.event.length - 1;
  const reach = grain === 'event' ? here.event : all;
  const beside = by === 1 ? reach[index + 1] : reach[Math.min(index, reach.length) - 1];
  if (beside !== undefined) return useCursor.setState({ at, stop: beside });

  let time = await neighbour(at, by, grain);
  if (time === null && by === 1) {
    // A lesson's present is where its text goes on.
    if (isBehind() && useLesson.getState().open) return toPresent();
    const frame = await ask((world) => world.networkFrame(null));
    await runOn(grain, PATIENCE_SECONDS * 1e6 + (frame ? untilRetry(frame) : 0));
    time = await neighbour(at, by, grain);
    if (time === null) return useCursor.setState({ at: now(), stop: QUIET });
  }
  if (time === null) return useCursor.setState({ at: 0, stop: null });
  // A message leaves only when the work behind it has been paid for.
  if (time > now()) await runOn(null, time - now());
  const there = await stopsAt(time);
  const stops = grain === 'event' ? there.event : [...there.event, ...there.message];
  useCursor.setState({ at: time, stop: stops.at(by === 1 ? 0 : -1) ?? null });
}

/** Where the player stands when it has waited in vain. */
export const QUIET = 'quiet';

export function step(by: 1 | -1, grain: Grain = lastGrain): void {
  lastGrain = grain;
  holdClock('stepping');
  void work('wait', () => expectAnswer(unseen(() => move(by, grain))));
}

/** Passes over the Sentinels' other announcements that they are waiting. */
export function skipToRetry(): void {
  holdClock('stepping');
  void work('wait', () =>
    unseen(async () => {
      const frame = await ask((world) => world.networkFrame(null));
      const due = now() + (frame ? untilRetry(frame) : 0);
      await runOn(null, due - now());
      toPresent();
      // It is short of that if the wait was stopped.
      if (now() >= due) await move(1, 'event');
    }),
  );
}

export function standAt(at: number, stop: string | null = null): void {
  holdClock('stepping');
  useCursor.setState({ at: Math.max(0, Math.min(Math.round(at), now())), stop });
}

/** Unlike the clock's Run, this goes on from where the player stands. */
export function togglePlay(): void {
  if (useClock.getState().hold === null) holdClock('paused');
  else useClock.setState({ hold: null, hit: null });
}

/** False if the replay was stopped. */
export async function rewindHere(): Promise<boolean> {
  let arrived = false;
  await work('replay', async () => {
    arrived = !isBehind() || (await loadRewoundTo(useCursor.getState().at ?? 0));
  });
  return arrived;
}

/** A button acts on the world that is drawn, so in the past it starts a new future. */
export function runHere(lines: string): void {
  void rewindHere().then((arrived) => (arrived ? submit(lines) : undefined));
}

/** The clock then waits, since what follows a fault is over in seconds. */
export function injectFault(lines: string): void {
  holdClock('fault');
  runHere(lines);
}
