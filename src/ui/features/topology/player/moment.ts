/** What the worker says of the moment where the player stands. It is read only while a view of it is open. */
import { create } from 'zustand';
import type { History, HistoryQuery, Message, NetworkEvent, NetworkFrame } from '../../../../world/api';
import { useClock } from '../../../state/clock';
import { useLesson } from '../../lessons';
import { prefersStillness } from '../../../state/preferences';
import { look } from '../../../state/connection';
import { useSession } from '../../../state/transcript';
import { useStage } from '../../../state/focus';
import { eventStop, messageStop, useCursor, usePace } from '../store';
import { type Page, pageFor, pageOfLately, spanWhileRunning } from '../../../views/network/page';
import { glide, playhead } from '../../../views/network/playhead';

const EVENTS = { behind: 300, ahead: 100 };
/** Further than this, the playhead jumps. */
const LONGEST_GLIDE = 400_000;
/** While running, a little longer than a tick, so that it does not stall when a frame is late. */
const GLIDE_MS = { running: 130, stepping: 350 };
/** A page's span times the nodes. Beyond it, routine messages would only shade the diagram. */
const MOST_WITH_HEARTBEATS = 40e6;

export interface Moment {
  frame: NetworkFrame;
  live: boolean;
  /** Up to the player's place, and beyond it. */
  events: NetworkEvent[];
  ahead: NetworkEvent[];
  /** The message that the player stands on. */
  message: Message | null;
  /** Those that are under way at some time in the playhead's glide. */
  flights: Message[];
  page: Page;
  history: History;
}

export const useMoment = create<{ moment: Moment | null }>(() => ({ moment: null }));

const FIRST_SPAN = 500_000;

export const useSpan = create<{ span: number }>(() => ({ span: FIRST_SPAN }));

const NOTHING: History = { events: [], messages: [], omitted: 0 };

/** Keeps the old list if it is the same, so that it is not drawn again. */
function kept(old: NetworkEvent[] | undefined, fresh: NetworkEvent[]): NetworkEvent[] {
  return old?.length === fresh.length && old.at(-1)?.id === fresh.at(-1)?.id ? old : fresh;
}

/** The record learns that a message is held back only when it is due, but a cut in its way can be seen coming. */
function foresee({ messages }: History, { links, nodes }: NetworkFrame, now: number): Message[] {
  const isBlocked = ({ from, to }: Message): boolean =>
    links.some((link) => link.cut && link.from === from && link.to === to) ||
    nodes.some(({ site, state }) => site === to && state === 'off');
  return messages.map((message) =>
    (message.arrivesAt ?? 0) > now && isBlocked(message) ? { ...message, arrivesAt: null } : message,
  );
}

/** A page with too many messages leaves out the routine ones, which would otherwise push out all that came early. */
async function historyOf(query: HistoryQuery): Promise<History | null> {
  const all = await look((world) => world.history(query));
  if (!all?.omitted || !(query.app || query.heartbeats)) return all;
  return look((world) => world.history({ ...query, app: false, heartbeats: false }));
}

async function read(): Promise<void> {
  const { status, epoch } = useSession.getState();
  const { overview } = useStage.getState();
  if (!status || !overview) return;
  const { at: cursor, stop, heartbeats, app } = useCursor.getState();
  const at = Math.min(cursor ?? Infinity, status.now);
  const live = at === status.now;
  const running = useClock.getState().hold === null;
  const { span } = useSpan.getState();
  const old = useMoment.getState().moment;
  // A lesson's text tells what has just happened, so the diagram shows that until the reader steps or zooms.
  const told = useLesson.getState().open && cursor === null && !running && span === FIRST_SPAN;
  const lately = told ? await look((world) => world.events({ limit: EVENTS.behind })) : null;
  const page =
    pageOfLately(at, lately?.map((event) => event.at) ?? [], span) ??
    pageFor(at, running ? spanWhileRunning(span, usePace.getState().pace) : span, old?.page ?? null);
  const near = old !== null && Math.abs(at - playhead()) <= LONGEST_GLIDE && !prefersStillness();
  const start = near ? Math.round(playhead()) : at;
  const glided = { from: Math.min(start, at), to: Math.max(start, at), heartbeats, app, limit: 200 };
  const paged = {
    from: page.from,
    to: Math.min(page.from + page.span, status.now),
    heartbeats: heartbeats && page.span * status.nodes.length <= MOST_WITH_HEARTBEATS,
    app,
  };
  const [frame, behind, latest, underWay, listed] = await Promise.all([
    look((world) => world.networkFrame(at)),
    look((world) => world.events({ limit: EVENTS.behind, until: at })),
    live ? [] : look((world) => world.events({ limit: EVENTS.behind })),
    look((world) => world.history(glided)),
    overview === 'network' ? historyOf(paged) : NOTHING,
  ]);
  if (!frame || !behind || !latest || !underWay || !listed || epoch !== useSession.getState().epoch) return;

  const count = behind.findIndex((event) => eventStop(event) === stop) + 1 || behind.length;
  const lastId = behind.at(-1)?.id ?? 0;
  const later = [...behind.slice(count), ...latest.filter(({ id }) => id > lastId)];
  const events = kept(old?.events, behind.slice(0, count));
  const ahead = kept(old?.ahead, later.slice(0, EVENTS.ahead));
  const flights = foresee(underWay, frame, status.now);
  const history = { ...listed, messages: foresee(listed, frame, status.now) };
  const message = flights.find((each) => messageStop(each) === stop) ?? null;
  useMoment.setState({
    moment: { frame, live, events, ahead, message, flights, page, history },
  });
  glide(at, near ? GLIDE_MS[running ? 'running' : 'stepping'] : 0);
}

let reading = false;
let wanted = false;
let moving = false;

/** Requests that come during a read are served by one more read. */
function refresh(): void {
  wanted = true;
  if (reading) return;
  reading = true;
  void (async () => {
    // The stores that one action changes have all changed by then.
    await Promise.resolve();
    while (wanted && !moving) {
      wanted = false;
      await read();
    }
  })().finally(() => (reading = false));
}

/** A step may run the world past the place where the player will stand, and that is not to be drawn. */
export async function unseen(move: () => Promise<void>): Promise<void> {
  moving = true;
  await move().finally(() => (moving = false));
  refresh();
}

useSession.subscribe(({ status, epoch }, old) => {
  if (epoch !== old.epoch) useMoment.setState({ moment: null });
  if (status !== old.status) refresh();
});
useStage.subscribe(({ overview }, old) => overview !== old.overview && refresh());
useClock.subscribe(({ hold }, old) => hold !== old.hold && refresh());
useCursor.subscribe(refresh);
useSpan.subscribe(refresh);
refresh();
