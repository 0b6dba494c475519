/** Finding places in a run's past: the next beat, and what a stored moment stands for in this release. */
import type { Sought, TraceId } from '../api';
import { type BeatName, type Instant, instantAt, type Moment } from './moment';
import type { Runner } from './runner';
import type { Timeline } from './timeline';
import { type Beat, beatsAt, eventBeats, isSame, remembers, timeBeside } from '../observe/beats';

/** Microseconds by which a server's work may have drifted since its moment was stored. */
const DRIFT = 50_000;

export interface Located {
  moment: Instant;
  /** Set if the moment is inside a piece of work. `text` is its command, unless a console sent that. */
  work?: { trace: TraceId; node?: number; text?: string; at: number };
}

const nameOf = ({ kind, site, occurrence }: Beat): BeatName => ({ kind, site, occurrence });

/** A world that knows what happened at this time. Null if the way there was stopped. */
function witnessOf(timeline: Timeline, sought: Sought, at: number): Promise<Runner | null> {
  const { runner, lines } = timeline;
  if (remembers(runner, sought, at) || at >= runner.now) return Promise.resolve(runner);
  return timeline.past.reach(instantAt(lines, at));
}

/** A world on the side knows nothing of what is to come, so it is taken there an instant at a time. */
async function nextTime(
  timeline: Timeline,
  witness: Runner,
  sought: Sought,
  at: number,
): Promise<number | null> {
  const present = timeline.runner;
  for (let world: Runner | null = witness; world;) {
    const time = timeBeside(present, world, sought, at, 1);
    const lineDue = timeline.lines.find((line) => line.at > world!.now)?.at ?? Infinity;
    const next = Math.min(Math.ceil(world.world.clock.nextEventTime), lineDue);
    if (world === present || (time !== null && time <= next)) return time;
    world = await witnessOf(timeline, sought, next);
  }
  return null;
}

/** The beat after or before a moment. With no beat of its own, a moment is after its instant's events. */
export async function neighbour(
  timeline: Timeline,
  from: Instant,
  sought: Sought,
  by: 1 | -1,
): Promise<Instant | null> {
  const present = timeline.runner;
  const momentOf = (beat: Beat | undefined): Instant | null =>
    beat ? { ...instantAt(timeline.lines, beat.at), beat: nameOf(beat) } : null;
  const witness = await witnessOf(timeline, sought, from.at);
  if (!witness) return null;

  const here = beatsAt(present, witness, sought, from.at);
  const found = here.findIndex((beat) => isSame(beat, from.beat));
  const settled = here.findLastIndex(({ kind }) => kind !== 'message');
  // From a message, at the grain of events, Back goes to the last of the instant's events.
  const index = found >= 0 ? found : from.beat?.kind === 'message' && by === -1 ? settled + 1 : settled;
  if (here[index + by]) return momentOf(here[index + by]);

  const time =
    by === 1
      ? await nextTime(timeline, witness, sought, from.at)
      : timeBeside(present, witness, sought, from.at, by);
  if (time === null) return null;
  const there =
    (by === -1 && remembers(witness, sought, time) ? witness : null) ??
    (await witnessOf(timeline, sought, time));
  return there && momentOf(beatsAt(present, there, sought, time).at(by === 1 ? 0 : -1));
}

const nearest = <T extends { at: number }>(all: T[], at: number): T | undefined =>
  all.toSorted((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at))[0];

type Found = NonNullable<Located['work']>;

/** Takes a world through a short stretch of the past, and gathers what `listen` finds there. */
async function search(
  { past, lines, runner }: Timeline,
  [from, until]: [number, number],
  listen: (side: Runner, found: Found[]) => void,
): Promise<Found[]> {
  const found: Found[] = [];
  const side = await past.reach(
    from < 0 ? { line: -1, at: 0 } : instantAt(lines, Math.min(from, runner.now)),
  );
  if (!side) return found;
  listen(side, found);
  await past.goOn(instantAt(lines, Math.min(until, runner.now)));
  side.onLandmarks = side.tracers.onBegin = null;
  return found;
}

/** The work nearest to a time that reached a landmark of this kind. */
async function workReaching(timeline: Timeline, at: number, beat: BeatName): Promise<Found | undefined> {
  const found = await search(timeline, [at - DRIFT, at + DRIFT], (side, all) => {
    side.onLandmarks = ({ id, node, landmarks }) => {
      if (node.site === beat.site && landmarks.some(({ kind }) => kind === beat.kind))
        all.push({ trace: id, at: side.now });
    };
  });
  return nearest(found, at);
}

/** A lab's workers share one site, so a line is known by its command's name and first argument. */
const isSentBy = ({ label }: { label: string }, command: string): boolean => {
  const [name, first] = command.split(' ');
  return label.startsWith(/^eval/i.test(name!) ? 'EVAL' : `${name} ${first ?? ''}`.trim());
};

/** The command that an event came of, that a message carried, or that a lab's line sent. */
async function commandBehind(timeline: Timeline, beat: Beat): Promise<Found | undefined> {
  if ('event' in beat) return beat.event.cause && { ...beat.event.cause, at: beat.at };
  const message = 'message' in beat ? beat.message : null;
  const from = message?.arrivesAt ?? beat.at;
  const [first] = await search(timeline, [from - 1, from + DRIFT], (side, all) => {
    side.tracers.onBegin = ({ node, sender, command }) => {
      if (
        command &&
        ('line' in beat
          ? isSentBy(beat.line, command.text)
          : sender === beat.site && node.site === message?.to)
      )
        all.push({ ...command, at: side.now });
    };
  });
  return first;
}

async function findBeat(timeline: Timeline, at: number, name: BeatName): Promise<Beat | undefined> {
  const present = timeline.runner;
  const isIt = (beat: Beat): boolean => isSame(beat, name);
  if (name.kind !== 'message' && name.kind !== 'line')
    return nearest(eventBeats(present.fleet?.chronicle.events ?? []).filter(isIt), at);
  const sought: Sought = { what: name.kind, heartbeats: true };
  const witness = await witnessOf(timeline, sought, at);
  return witness ? beatsAt(present, witness, sought, at).find(isIt) : undefined;
}

export async function countedBeat(timeline: Timeline, at: number, id: string): Promise<BeatName | undefined> {
  const sought: Sought = { what: 'message', heartbeats: true };
  const witness = await witnessOf(timeline, sought, at);
  const beat = (witness ? beatsAt(timeline.runner, witness, sought, at) : []).find((each) =>
    'event' in each
      ? id === `event ${each.event.id}`
      : 'message' in each && id === `message ${each.message.id}`,
  );
  return beat && nameOf(beat);
}

/** Null if the run has no such moment. */
export async function locate(timeline: Timeline, stored: Moment): Promise<Located | null> {
  const { lines, runner } = timeline;
  if (stored.line >= lines.length || (stored.at ?? 0) > runner.now + DRIFT) return null;
  const { step, ...moment } = timeline.instantOf(stored);
  if (!moment.beat) return { moment };
  if (moment.beat.kind === 'command') {
    const trace = timeline.traceIds[moment.line];
    return { moment, work: trace ? { trace, at: moment.at } : undefined };
  }
  const beat = await findBeat(timeline, moment.at, moment.beat);
  if (!beat) return { moment, work: step && (await workReaching(timeline, moment.at, moment.beat)) };
  return {
    moment: { ...instantAt(lines, beat.at), beat: moment.beat },
    work: step && (await commandBehind(timeline, beat)),
  };
}
