/**
 * The worker's API: all that the UI knows of the world. Everything here is plain data, and times are
 * virtual microseconds since the run began. Calls that change the world run one at a time, in order.
 */
import type { Landmark, Trace } from '../engine/inspect/frames';
import type { Build, Version } from '../engine/machine/profile';
import type { CheckedFiles, FileSource, GivenFile } from './files/api';
import type { LabsApi, SearchAnswer } from './labs/api';
import type { Localized } from './common/localized';
import type { Milestone, NetworkEvent, NodeStatus, Sought, Topology } from './network/api';
import type { Frames, Request } from './observe/framers';
import type { Located } from './run/seek';
import type { Instant, Moment } from './run/moment';
import type { ShareApi } from './share/api';
import type { Difference, KeyDifference, KeyFacts, VersionsApi } from './versions/api';
import type { Comparison, Contest, TrafficStatus, Workload } from './workload/api';

export type * from '../engine/inspect/frames';
export type * from '../engine/steps';
export type { EntryEncoding } from '../engine/structures/steps/listpack';
export type { SkiplistGoal } from '../engine/structures/steps/skiplist';
export type * from '../engine/values/encoding';
export type * from './cluster/api';
export type * from './files/api';
export type { Localized, Version };
export type * from './network/api';
export type { Beat } from './observe/beats';
export type { Frames, PictureOf, Request, ViewName } from './observe/framers';
export type { InsideFrame, Neighbour } from './observe/inside-frame';
export type { Arrival, Journey } from './observe/journeys';
export type { Located };
export type * from './run/moment';
export type * from './share/api';
export type * from './versions/api';
export type * from './workload/api';

/** With its lines, all that is needed to build the same world again. */
export interface RunHeader {
  format: 1;
  /** The engine's model number when the run began. */
  model: number;
  seed: number;
  /** Unix milliseconds at virtual time 0. */
  startDate: number;
  profile: Build;
  topology: Topology;
}

export interface NewRun {
  seed: number;
  startDate: number;
  /** One server of Redis 7.0, unless these say otherwise. */
  topology?: Topology;
  version?: Version;
}

export interface RunLine {
  at: number;
  /** The console tab, from 1. */
  client: number;
  /** As it ran, after tidying. */
  text: string;
  /** A short hash of the reply. Diagnostics such as `INFO` have none. */
  reply?: string;
  /** How the world stood when the line was over: see `story.ts`. */
  outcome?: string;
}

export interface SavedRun {
  header: RunHeader;
  lines: RunLine[];
  /** Where the clock stood. It is never before the last line. */
  now: number;
  /** How the world stood then. */
  outcome?: string;
}

/** What can be different about a line. `refused` means that this release does not run it at all. */
export type Aspect = 'refused' | 'reply' | 'roles' | 'events' | 'data';

/**
 * Where a run first goes differently from when it was saved. `line` is null for the time after the last line.
 * A run of another model that was saved without outcomes is `unchecked`.
 */
export interface Divergence {
  line: number | null;
  in: Aspect | 'unchecked';
}

/** Text is free of control characters other than `\n`. */
export type Output =
  | { kind: 'reply' | 'error'; text: string }
  /** Redscope speaking, not Redis: what was tidied, why nothing ran, a hint, or help. */
  | { kind: 'tidied' | 'refused' | 'hint' | 'help'; text: Localized; answer?: SearchAnswer }
  /** `CLEAR`. */
  | { kind: 'clear' };

/** Names a command, or a turn of the cron, that can be stepped. It stays valid over a reload. */
export type TraceId = string;

/** One item of a console's transcript. */
export interface Entry {
  /** Null for background work, such as the cron finishing a rehash. */
  client: number | null;
  /** As in `127.0.0.1:6379[2]> `. Empty for background work and for replies that came late, and so is `input`. */
  prompt: string;
  /** The line as it ran or, if nothing ran, as it was typed. Safe to display. */
  input: string;
  output: Output[];
  /** Its index in the run. Null if it is not part of the run: help, a refused line, background work. */
  line: number | null;
  trace: TraceId | null;
  landmarks: Landmark[];
  at: number;
  /** The port of the node that did this background work, if there are several. */
  node?: number;
  /** The first key that its command named, as the command left it. */
  left?: { label: string; facts: KeyFacts | null };
  /** Why its client was still waiting when the line was over. */
  waited?: Waiting;
  /** Set only while the run is compared with another version. */
  differs?: Difference;
}

/** Why a client's last line is not over. `listening` is after `SUBSCRIBE` or `MONITOR`. */
export type Waiting = 'blocked' | 'listening' | 'script' | 'reply';

/** The script editor's fields. `keys` and `argv` are words as they are typed in the console. */
export interface EvalCall {
  source: string;
  keys: string;
  argv: string;
}

export interface Status {
  now: number;
  /** Unix milliseconds. */
  date: number;
  /** To be saved with `now`. */
  outcome: string;
  topology: Topology;
  version: Version;
  /** In order of port. */
  nodes: NodeStatus[];
  /** The port of the node that is looked at. `databases`, `settings` and `running` are about it. */
  node: number;
  /** The clients that have sent a line. Any other is on database 0 of port 6379, with the default prompt. */
  clients: {
    id: number;
    port: number;
    db: number;
    prompt: string;
    connected: boolean;
    /** It has logged in as a user of its own, where a new connection would be let in as `default`. */
    limited?: boolean;
    waiting: Waiting | null;
  }[];
  /** The databases that hold keys. */
  databases: { db: number; keys: number }[];
  /** Settings that differ from their defaults. `argument` is the value as it is typed, and `restore` the line that undoes it. */
  settings: { name: string; value: string; argument: string; default: string; restore: string }[];
  /** A stopped server has no keys and no clients. Only its disk and its log can be seen. */
  running: boolean;
  traffic: TrafficStatus[];
  /** The lab that is open. */
  lab: string | null;
}

export interface Update {
  entries: Entry[];
  /** To be appended to the saved run. */
  lines: RunLine[];
  /** Of the last command or, from `advance`, of background work that reached a landmark. */
  trace: { id: TraceId; trace: Trace } | null;
  /** The breakpoint that cut this call short. `trace` is then the work that reached it. */
  hit: Landmark | null;
  /** The event that cut it short instead: one of a milestone, or the one that `advanceTo` sought. */
  event: NetworkEvent | null;
  /** Pasted lines that did not run, because of `hit` or `stop`. */
  remaining: string[];
  /** `stop` was called. A command that was under way has been undone, by replay. */
  stopped: boolean;
  status: Status;
  /** Present if a `:client` line moved on to another console tab. */
  client?: number;
}

export type Opened =
  | {
      ok: true;
      /** Shorter than the run that was given only if `stopped`, or after a rewind. */
      run: SavedRun;
      /** The last thousand. */
      entries: Entry[];
      diverged: Divergence | null;
      stopped: boolean;
      status: Status;
    }
  | { ok: false; problem: Localized };

export interface Framed extends Frames {
  /** In compare mode: the same frames of the other version, and which of the first hundred keys of each differ. */
  twin?: Frames;
  differing?: KeyDifference[];
  /** Set, and nothing else is, if this moment cannot be shown. */
  problem?: Localized;
}

export interface Progress {
  task: 'command' | 'wait' | 'replay' | 'compare' | 'search' | 'file';
  /** From 0 to 1, or null if unknown. */
  fraction: number | null;
}

export interface Completion {
  /** The candidates replace the text from this index on. */
  from: number;
  /** At most 50, quoted where they need it. */
  candidates: string[];
}

export interface WorldApi extends LabsApi, VersionsApi, ShareApi {
  /** Long work reports to the listener some ten times a second. */
  listen(listener: (progress: Progress) => void): void;
  /** Cuts short the long work that is under way. Unlike other calls, it does not wait its turn. */
  stop(): void;

  /** Starts an empty run. */
  create(options: NewRun): Promise<Opened>;
  /** Validates a saved run and replays it. If it is invalid, the present world stays. */
  open(saved: unknown): Promise<Opened>;
  /**
   * Drops all that came after this moment, and replays the rest. A `:wait` that spans the moment is shortened, and
   * any other line that does is dropped. The caller keeps the old future.
   */
  rewind(moment: Moment): Promise<Opened>;

  /** Runs typed or pasted text: any number of lines. */
  submit(client: number, text: string): Promise<Update>;
  /** Lets time pass. The caller paces this by the wall clock. */
  advance(micros: number): Promise<Update>;
  /** Lets time pass until the next event or message, for at most `micros`. */
  advanceTo(sought: Sought, micros: number): Promise<Update>;
  /** The same, until the next arrival on the journey of the line that began `at`. */
  advanceJourney(at: number, micros: number): Promise<Update>;
  setBreakpoints(kinds: Landmark['kind'][]): void;
  setMilestones(milestones: Milestone[]): void;

  /** From the record of recent traces, or else by replay on the side. Null if that was stopped. */
  trace(id: TraceId): Promise<Trace | null>;
  /** The transcript as it stood after so many lines, by replay on the side. Null if that was stopped. */
  transcript(lines: number): Promise<Entry[] | null>;

  /** Chooses the node that frames are about. So does a line that talks to its tab's node, or moves the tab. */
  lookAt(port: number): Promise<Status>;

  /**
   * All that is to be shown of one moment, or with null of the present. Looking changes nothing. The answer for a
   * past moment is null if the present has been asked for since, or another run has been opened.
   */
  frame(moment: Moment | null, request: Request, paired?: boolean): Promise<Framed | null>;
  /** The beat after or before a moment. Null if the run has none so far. */
  neighbour(from: Moment | null, sought: Sought, by: 1 | -1): Promise<Instant | null>;
  /** Where a stored moment is in this release. Null if the run has no such moment. */
  locate(stored: Moment): Promise<Located | null>;
  /** The name of a beat that release 0.1 or 0.2 stored as `event ID` or `message ID`. */
  countedBeat(at: number, id: string): Promise<Moment['beat']>;

  /** The console line for the editor's fields. Null if a quote in `keys` or `argv` is wrong. */
  evalLine(call: EvalCall): string | null;

  trafficLine(workload: Workload): string;

  /** Runs one workload under each contender, in worlds on the side. */
  compare(contest: Contest): Promise<Comparison | { problem: Localized }>;
  /** Loads them into a world on the side. They may be 256 MB in all. `today` is in Unix milliseconds. */
  checkFiles(files: GivenFile[], today: number): Promise<CheckedFiles>;
  /** A run holds only the hash of its files. The worker keeps those checked last, and asks here for any other. */
  findFilesIn(source: FileSource): void;

  /** For Tab: `text` is the line up to the cursor. */
  complete(client: number, text: string): Promise<Completion>;
  /** The arguments still to come after `text`, as `redis-cli` shows them but with no leading space. */
  hint(text: string): Promise<string>;
  /** All that `:events` has to tell. Null while there is only one machine. */
  events(): Promise<Localized | null>;
  /** Fetches the code that the first typed line will need. */
  fetchAhead(): Promise<void>;
}
