/** What happens in time, in the order in which a player walks it: events, the messages between them, a lab's lines. */
import type { Step as LabStep } from '../../labs/kit/frame';
import type { Message, NetworkEvent, Sought } from '../network/api';
import type { BeatName } from '../run/moment';
import type { Runner } from '../run/runner';

type Happening = { event: NetworkEvent } | { message: Message } | { line: LabStep };

export type Beat = BeatName & Happening & { at: number };

/** The beats up to a moment and beyond it, oldest first. */
export interface Beats {
  behind: Beat[];
  ahead: Beat[];
}

const LISTED = { behind: 300, ahead: 100 };

export const isSame = (a: BeatName, b: BeatName | undefined): boolean =>
  a.kind === b?.kind && a.site === b.site && a.occurrence === b.occurrence;

function numbered(beats: (Happening & { at: number; kind: string; site: string })[]): Beat[] {
  const counts = new Map<string, number>();
  return beats.map((beat) => {
    const name = `${beat.at} ${beat.kind} ${beat.site}`;
    const occurrence = counts.get(name) ?? 0;
    counts.set(name, occurrence + 1);
    return { ...beat, occurrence };
  });
}

const eventsOf = ({ fleet }: Runner): NetworkEvent[] => fleet?.chronicle.events ?? [];

export const eventBeats = (events: NetworkEvent[]): Beat[] =>
  numbered(events.map((event) => ({ at: event.at, kind: event.kind, site: event.site, event })));

function lineBeats({ world }: Runner): Beat[] {
  const lines = world.lab?.lines ?? [];
  return numbered(lines.map(({ at, step }) => ({ at, kind: 'line', site: step.worker, line: step })));
}

/** Whether a world still has all that `sought` looks for, from this time on. Events are kept much longer. */
export function remembers(runner: Runner, { what }: Sought, at: number): boolean {
  if (what === 'message') return (runner.fleet?.chronicle.record.since ?? -Infinity) < at;
  return what === 'event' || (runner.world.lab?.lines[0]?.at ?? Infinity) < at;
}

/** `present` has the events. `witness` is any world that `remembers` that time. */
export function beatsAt(present: Runner, witness: Runner, sought: Sought, at: number): Beat[] {
  if (sought.what === 'line') return lineBeats(witness).filter((beat) => beat.at === at);
  const events = eventBeats(eventsOf(present).filter((event) => event.at === at));
  if (sought.what === 'event') return events;
  const sent = witness.fleet?.chronicle.record.sentAt(at) ?? [];
  // All are numbered, so that a name does not depend on which are shown.
  const messages = numbered(sent.map((message) => ({ at, kind: 'message', site: message.from, message })));
  const { heartbeats = false, app = true } = sought;
  const isSought = (_: Beat, index: number): boolean =>
    (heartbeats || !sent[index]!.heartbeat) && (app || !sent[index]!.app);
  return [...events, ...messages.filter(isSought)];
}

/** The nearest time after or before `at` that has a beat, as far as these worlds know. */
export function timeBeside(
  present: Runner,
  witness: Runner,
  sought: Sought,
  at: number,
  by: 1 | -1,
): number | null {
  const beats: { at: number }[] = sought.what === 'line' ? lineBeats(witness) : eventsOf(present);
  const fits = (beat: { at: number }): boolean => (beat.at - at) * by > 0;
  const times = [
    (by === 1 ? beats.find(fits) : beats.findLast(fits))?.at,
    sought.what === 'message' ? witness.fleet?.chronicle.record.neighbour(at, by, sought) : undefined,
  ];
  return times.filter((time) => time !== undefined).sort((a, b) => (a - b) * by)[0] ?? null;
}

/** Events, or a lab's lines. `past` is the world at the moment, and only `present` knows what came after. */
export function listBeats(present: Runner, past: Runner, what: 'event' | 'line'): Beats {
  if (what === 'line') return { behind: lineBeats(past), ahead: [] };
  const last = eventsOf(past).at(-1)?.id ?? 0;
  const later = eventsOf(present).filter(({ id }) => id > last);
  const behind = eventsOf(past).slice(-LISTED.behind);
  const all = eventBeats([...behind, ...later.slice(0, LISTED.ahead)]);
  return { behind: all.slice(0, behind.length), ahead: all.slice(behind.length) };
}
