/** All that belongs to the run that is open. Opening another is one assignment. */
import { createStore, useStore } from 'zustand';
import type {
  Entry,
  Framed,
  Instant,
  KeyRef,
  Landmark,
  Milestone,
  Moment,
  Progress,
  RunHeader,
  RunLine,
  Status,
  Trace,
  TraceId,
  ViewName,
} from '../../world/api';
import type { Hold, Place, Versus } from './storage/place';

export interface CurrentRun {
  id: string;
  header: RunHeader;
  /** Grows in place: `lineCount` tells subscribers. */
  lines: RunLine[];
  /** How many of the lines are stored under `id`. */
  stored: number;
  /**
   * The lines that came from an example, a link or a file. A run with no others is stored only for the sake
   * of a reload: it is not listed, and newer ones of its kind push it out.
   */
  borrowed: number;
  /** If a rewind began it, the time at which it parted from the old future. */
  rewoundTo?: number;
  /** A lesson's run is never stored, and the tab goes on remembering the visitor's own. */
  lesson?: boolean;
}

/** A piece of work that can be stepped. */
export interface Recording {
  id: TraceId;
  trace: Trace;
  /** Its line in the transcript, if it has one. */
  entry: Entry | null;
  /** Its command, if no console sent that. */
  text?: string;
  /** The moment that names it, and those on either side of it. They are null if its place is not known. */
  name: Moment | null;
  before: Moment | null;
  after: Moment | null;
}

interface Run {
  run: CurrentRun | null;
  lineCount: number;
  /** The example that the run began with. */
  example: string | null;
  /** Counts the times that the transcript was replaced: by opening a run or by a rewind. */
  epoch: number;
  /** Of the present. See `seenStatus` for that of the moment on the screen. */
  status: Status | null;
  ready: boolean;
  /** Set only while work is taking long. */
  busy: Progress | null;
  /** What the run is held against: another version, or the one that it was switched from. */
  versus: Versus | undefined;
}

interface Consoles {
  /** The transcript. Entries keep their identity as it grows. */
  entries: Entry[];
  /** Earlier entries that the console shows in its place, and the end of them that was asked for. */
  page: { entries: Entry[]; from: 'first' | 'last' } | null;
  /** The tab in use, and the others to which a reply has come late. */
  client: number;
  unread: number[];
  /** Whether the server's log is in front of the tabs. */
  logOpen: boolean;
  /** Pasted lines that a breakpoint or Stop kept from running. */
  remaining: string[];
  remainingClient: number;
}

interface Clock {
  /** Why the clock stands until the user resumes it. Null while it follows real time. */
  hold: Hold | null;
  /** What the last breakpoint stopped at. */
  hit: Landmark | null;
  breakpoints: Landmark['kind'][];
  /** The breakpoints between machines. */
  milestones: Milestone[];
  /** Virtual seconds to a real one, while the player walks through time. */
  pace: number;
  /** Whether Play sets the pace itself, by the network's events. */
  paced: boolean;
  /** Set while a stretch of the past is played through: its end, or null for the present, and the hold to go back to. */
  stretch: { to: Instant | null; hold: Hold | null } | null;
}

/** Where the stage is pointed. */
export interface Focus {
  view: ViewName;
  /** The view that the user, a lesson or an example asked for, until a command takes the stage from it. */
  chosen: ViewName | null;
  /** A pinned stage does not follow commands. */
  pinned: boolean;
  db: number;
  key: KeyRef | null;
  /** Narrows the key list. */
  filter: string;
  /** By view: where its parts have been paged to, and which of its pictures is shown. */
  offsets: Partial<Record<ViewName, number[]>>;
  pictures: Partial<Record<ViewName, string>>;
  /** Whether a lesson has named the picture, which then does not follow the steps. */
  pictureHeld: boolean;
  /** What has been typed into a view's own field. */
  typed: string | null;
  /** Anything else that a view keeps about this run. See `viewState`. */
  kept: Record<string, object>;
}

/** Where the player stands. */
export interface Cursor {
  /** The moment that everything on the screen shows. Null follows the present. */
  moment: Moment | null;
  /** The work that is stepped, if any. `latest` is the one whose end is the present, and any other is `past`. */
  shown: Recording | null;
  latest: Recording | null;
  past: boolean;
  /** An index into its steps: see `stops.ts`. `opened` has the beginnings of the folds that are open. */
  position: number;
  opened: number[];
  /** Where the player was before it went into the command behind a beat. */
  outside: { view: ViewName; moment: Moment; node: number } | null;
  /** The ID of a step of the view's own story. Null follows its last. */
  part: number | string | null;
  /** A command that has just run plays `brisk`ly, and skips folds. Play is `steady`, at reading pace. */
  playing: 'brisk' | 'steady' | null;
  /** Background work that was kept off the stage, because the user was looking at something else. */
  offer: Recording | null;
  /** Whether Step stops at messages too, and which of them are drawn and stopped at. */
  byMessage: boolean;
  heartbeats: boolean;
  app: boolean;
  /** Set when Step has waited for an event in vain. */
  waitedInVain: boolean;
}

/** The worker's last answer. It stays until the next has come, so that the screen is never blank. */
interface Reading {
  frames: Framed;
  /** What they were asked for. `view` is null until some view's code has come. */
  framed: { view: ViewName | null; moment: Moment | null };
  /** Whether the next is taking long. */
  seeking: boolean;
}

export type RunState = Run & Consoles & Clock & Focus & Cursor & Reading;

export const NO_WORK = {
  shown: null,
  past: false,
  position: 0,
  opened: [],
  outside: null,
  part: null,
  playing: null,
  waitedInVain: false,
} satisfies Partial<Cursor>;

/** What a run starts with, wherever its place is silent. */
export const FRESH = {
  ...NO_WORK,
  moment: null,
  latest: null,
  offer: null,
  byMessage: false,
  page: null,
  unread: [],
  remaining: [],
  hit: null,
  stretch: null,
  filter: '',
  pictureHeld: false,
  kept: {},
} satisfies Partial<RunState>;

export const FIRST_PLACE: Place = {
  view: 'key',
  db: 0,
  key: null,
  pinned: false,
  hold: null,
  breakpoints: [],
  example: null,
};

const store = createStore<RunState>(() => ({
  ...FRESH,
  view: 'inside',
  chosen: null,
  pinned: false,
  db: 0,
  key: null,
  offsets: {},
  pictures: {},
  typed: null,
  run: null,
  lineCount: 0,
  example: null,
  epoch: 0,
  status: null,
  ready: false,
  busy: null,
  versus: undefined,
  entries: [],
  client: 1,
  logOpen: false,
  remainingClient: 1,
  heartbeats: false,
  app: true,
  hold: null,
  breakpoints: [],
  milestones: [],
  pace: 1,
  paced: true,
  frames: {},
  framed: { view: null, moment: null },
  seeking: false,
}));

/** What React draws. It is the same, but for the moment in which a change waits for its frames. */
const drawn = createStore<RunState>(() => store.getState());
let unseen = false;

function setState(change: Partial<RunState> | ((state: RunState) => Partial<RunState>)): void {
  store.setState(change);
  if (!unseen) drawn.setState(store.getState(), true);
}

/** These changes are drawn only together with the next one. See `withFrames`. */
export function setUnseen(change: () => void): void {
  unseen = true;
  try {
    change();
  } finally {
    unseen = false;
  }
}

export const useRun = Object.assign(
  function useRun<T>(select: (state: RunState) => T): T {
    return useStore(drawn, select);
  },
  { getState: store.getState, subscribe: store.subscribe, setState },
);

/** The status at the moment on the screen. */
export function seenStatus({ framed, frames, status }: RunState): Status | null {
  return (framed.moment && frames.status) ?? status;
}

interface ViewState<T> {
  of: (state: RunState) => T;
  set: (change: Partial<T>) => void;
}

/** A view's own state, which goes when another run is opened. */
export function viewState<T extends object>(name: ViewName, first: T): ViewState<T> {
  const of = ({ kept }: RunState): T => (kept[name] as T | undefined) ?? first;
  return {
    of,
    set: (change) => setState((state) => ({ kept: { ...state.kept, [name]: { ...of(state), ...change } } })),
  };
}
