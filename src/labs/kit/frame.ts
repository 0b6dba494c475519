/** A lab as plain data, for views and lessons. Times are milliseconds since the lab began. */
import type { Picture } from './picture';

export interface Localized {
  en: string;
  zh: string;
}

export interface Control {
  label: Localized;
  values: readonly number[];
  initial: number;
  /** In place of `initial`, where a race needs a smaller scene. */
  byHand?: number;
  unit?: string;
}

/** A `violation` is what the checker found. Of the others, a `sum` adds up and a `peak` keeps the highest. */
export interface Count {
  label: Localized;
  kind: 'violation' | 'sum' | 'peak';
  unit?: string;
  charted?: boolean;
}

export interface LabCard {
  id: string;
  title: Localized;
  problem: Localized;
  /** What to try by hand. */
  race: Localized;
  seconds: number;
  controls: Record<string, Control>;
  counts: Record<string, Count>;
  hasLesson: boolean;
  /** The first is the naive one. */
  versions: { id: string; label: Localized; about: Localized }[];
}

export interface Choice {
  lab: string;
  version: string;
  controls: Record<string, number>;
  /** The workers wait to be stepped, and no fault comes by chance. */
  byHand: boolean;
  /** Somebody's own code. What it leaves out is taken from the version's. */
  source?: string;
}

export type OpKind = 'redis' | 'database' | 'work' | 'wait';
export type Mishap = 'crash' | 'pause' | 'stall';

/** One line that a worker ran, or something that befell it. */
export interface Step {
  id: number;
  worker: string;
  kind: OpKind | Mishap | 'resume' | 'error';
  label: string;
  /** Null until it is over. */
  result: string | null;
  at: number;
  background: boolean;
}

export interface Span {
  kind: OpKind | Mishap;
  from: number;
  to: number;
}

export interface WorkerFrame {
  name: string;
  /** A `held` worker waits to be stepped, while its background tasks run. A `paused` process does nothing. */
  state: 'idle' | 'running' | 'held' | 'paused' | 'crashed';
  /** What it is doing, or is about to do. */
  doing: string | null;
  kind: OpKind | null;
  /** Whether it has begun that. */
  begun: boolean;
  line: number | null;
  backgroundLines: number[];
  /** What its background tasks are at. */
  behind: string[];
  /** The last lines of the job that it is in the middle of, if it is `busy`, or else of its last one. */
  trail: Step[];
  busy: boolean;
  spans: Span[];
}

export interface Violation {
  count: string;
  at: number;
  worker: string | null;
  detail: Localized;
  /** The steps that led to it. */
  steps: Step[];
}

/** Something that the lab does to the application, such as a power cut. */
export interface Incident {
  at: number;
  label: Localized;
}

export interface Fact {
  label: Localized;
  value: string;
}

/** A picture of a value in Redis, in cells of `bits` each. */
export interface Exhibit {
  key: string;
  bits: 1 | 8;
  cells: number[];
  /** Those that the last request looked at. */
  marked: number[];
}

/** What went wrong in the code itself. */
export interface Fault {
  line: number | null;
  cause: Localized;
  worker: string | null;
  /** It ended the lab. An error from Redis or the network ends only its job. */
  fatal: boolean;
}

export interface LabFrame extends Choice {
  card: LabCard;
  now: number;
  /** By the world's clock, in microseconds. */
  beganAt: number;
  running: boolean;
  /** For each version, the violations that it prevents with these controls. Edited code promises nothing. */
  promises: Record<string, string[]>;
  /** Those that this version prevents only with other controls. */
  defeated: string[];
  /** Its lines count from 1. Only the comments differ between the languages. */
  code: Localized;
  /** The latest. */
  fault: Fault | null;
  /** How many commands, queries and waits each line has begun. */
  runs: Record<number, number>;
  workers: WorkerFrame[];
  /** The latest. */
  steps: Step[];
  counts: Record<string, number>;
  /** Of the charted counts, one value for each equal slice of the lab's time. */
  series: Record<string, number[]>;
  /** A sample, spread over time. By hand, the latest. */
  violations: Violation[];
  incidents: Incident[];
  facts: Fact[];
  exhibit: Exhibit | null;
  picture: Picture;
}
