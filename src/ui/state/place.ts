/** Between the state and a place that can be stored. */
import type { Moment, Status, Step } from '../../world/api';
import { ask, unlessTooHeavy } from './connection';
import { momentAt, showWork, standAtStep, standInFold, standInTime, stopsIn, traceOf } from './cursor';
import { fetchLocated, fetchWork } from './fetch-work';
import { withFrames } from './frames';
import { BEFORE } from './stops';
import type { Place } from './storage/place';
import { type Recording, type RunState, useRun } from './store';
import { standAtPart, storyOf } from './story';
import { isView, isWhole, MAP, specOf, viewsOf } from './views';

const NAMED_PART_MS = 5000;

type StepName = NonNullable<Moment['step']>;

export function nameStep(steps: Step[], position: number): StepName {
  const kind = steps[position]?.kind;
  if (!kind) return { kind: position === BEFORE ? 'before' : 'after', occurrence: 0 };
  return { kind, occurrence: steps.slice(0, position).filter((step) => step.kind === kind).length };
}

/** If there are now fewer of its kind, it is the last of them, and if there are none, the end. */
export function findStep(steps: Step[], { kind, occurrence }: StepName): number {
  const alike = steps.flatMap((step, position) => (step.kind === kind ? [position] : []));
  return alike[occurrence] ?? alike.at(-1) ?? (kind === 'before' ? BEFORE : steps.length);
}

function cursorOf(state: RunState): Partial<Place> {
  const { shown, moment, position, past, playing, view, part } = state;
  // A command that has just been typed is on its way to its end.
  if (!shown?.name || playing === 'brisk' || (isWhole(view) && !moment))
    return { moment: moment ?? undefined, part: playing === 'brisk' ? undefined : (part ?? undefined) };
  const step = nameStep(traceOf(state)?.steps ?? [], position);
  const unfolded = stopsIn(state).some(({ from, fold }) => from === position && fold !== undefined);
  return { moment: { ...shown.name, step }, past, unfolded, part: part ?? undefined };
}

export function currentPlace(state = useRun.getState()): Place {
  const { view, chosen, db, key, pinned, offsets, pictures, typed, status } = state;
  const { hold, breakpoints, milestones, example, versus, client, heartbeats, app } = state;
  return {
    view,
    picture: pictures[view],
    typed: typed ?? undefined,
    db,
    key,
    pinned,
    followed: view !== chosen,
    offsets: offsets[view],
    node: status?.node,
    ...cursorOf(state),
    heartbeats,
    app,
    hold,
    breakpoints,
    milestones,
    example,
    versus,
    client,
  };
}

/** For a run that is to be replayed into another: the player's place would not be in it. */
export function placeInPresent(): Place {
  return { ...currentPlace(), moment: undefined, part: undefined };
}

/** The view in which a run is first seen. One that has lines already opens on their keys. */
export function firstView(status: Status, empty: boolean): string {
  return viewsOf(status).find(isWhole) ?? (empty ? MAP : 'key');
}

export function stateAt(place: Place, status: Status): Partial<RunState> {
  const { db, key, pinned, hold, breakpoints, example, picture, offsets } = place;
  const view = isView(place.view) ? place.view : 'key';
  return {
    view,
    chosen: place.followed ? null : view,
    db,
    key: key?.db === db ? key : null,
    pinned,
    offsets: { [view]: offsets },
    pictures: { [view]: picture },
    typed: place.typed ?? null,
    hold,
    breakpoints,
    milestones: place.milestones ?? [],
    example,
    heartbeats: place.heartbeats ?? status.topology !== 'sentinel',
    app: place.app ?? true,
    ...(place.client !== undefined && { client: place.client }),
  };
}

/** A moment of release 0.1 or 0.2, whose beat is `event ID` or `message ID`. */
async function countedMoment({ cursor }: Partial<Place>): Promise<Moment | undefined> {
  if (typeof cursor?.at !== 'number') return undefined;
  const moment = momentAt(Math.round(cursor.at));
  const { stop } = cursor;
  const beat = stop ? await unlessTooHeavy(ask((world) => world.countedBeat(moment.at, stop))) : null;
  return { ...moment, beat: beat ?? undefined };
}

/** The kinds of step that releases 0.1 and 0.2 did not count. */
const ADDED_SINCE = new Set<Step['kind']>(['rank.reverse', 'acl.login']);
/** They recorded so many steps, and then one for the rest. */
const COUNTED_STEPS = 200;

function countedPosition(steps: Step[], position: number): number {
  const known = steps.flatMap(({ kind }, index) => (ADDED_SINCE.has(kind) ? [] : [index]));
  if (position === COUNTED_STEPS && steps.at(-1)?.kind === 'trace.rest') return steps.length - 1;
  if (position > COUNTED_STEPS && steps.some(({ kind }) => kind === 'trace.skip')) return steps.length;
  return position === BEFORE ? BEFORE : (known[position] ?? steps.length);
}

/** Whether the player is to stand anywhere but at the present's end. */
export function isAway({ moment, step, cursor }: Partial<Place>): boolean {
  return Boolean(moment ?? step) || typeof cursor?.at === 'number';
}

/**
 * For a job of `work`, once the run is open. With `last`, the last command's steps are fetched too. A place may come
 * from a link, and name a moment that the run does not have.
 */
export async function standAtPlace(place: Partial<Place>, last: boolean): Promise<void> {
  const { step: counted } = place;
  const stored = place.moment ?? (await countedMoment(place));
  const located = stored && (await unlessTooHeavy(ask((world) => world.locate(stored))));
  const shown: Recording | null = counted
    ? await fetchWork(counted.trace)
    : stored?.step && located
      ? await fetchLocated(located)
      : null;
  const past = counted?.past ?? place.past ?? false;
  const lastId = useRun
    .getState()
    .entries.findLast(({ trace, client }) => trace !== null && client !== null)?.trace;
  const latest = shown && !past ? shown : last ? await fetchWork(lastId) : null;
  await withFrames(() => {
    showWork(latest, 'latest');
    if (!shown && located && !stored.step) standInTime(located.moment);
    if (!shown) return useRun.setState({ part: place.part ?? null });
    if (past) showWork(shown, 'past');
    const state = useRun.getState();
    const steps = traceOf(state)?.steps ?? [];
    const position = stored?.step
      ? findStep(steps, stored.step)
      : countedPosition(steps, counted?.position ?? 0);
    useRun.setState({ opened: counted?.opened.map((from) => countedPosition(steps, from)) ?? [] });
    (place.unfolded ? standInFold : standAtStep)(position);
  });
  if (typeof place.part === 'string') await standAtNamedPart(place.part);
}

/** Its story is known only once the view's code and frames have come. */
async function standAtNamedPart(part: string): Promise<void> {
  await specOf(useRun.getState().view).code.load();
  await withFrames(() => useRun.setState({ part }), NAMED_PART_MS);
  standAtPart(storyOf(useRun.getState()).index);
}
