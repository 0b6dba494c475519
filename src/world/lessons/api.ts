/**
 * Lessons as the UI sees them. `open` plays a lesson's text once, in a world on the side, and returns plain
 * data with every figure, answer and plot filled in. The worker keeps nothing of it between calls.
 *
 * A lesson is one straight run. To teach it:
 * - Hold the clock. On coming to a page, `enter` its `start` and put its `show` on the stage.
 * - Reveal blocks in order, and none past a `run`, `predict` or `challenge` that is not done: later text
 *   gives the answer away.
 * - To run a script, `WorldApi.submit(1, script)` and then apply the block's `show`. If the world is not
 *   `isAt` the block's `before`, the learner has wandered off: `enter` it first.
 * - A challenge may be met by any route, but what follows it starts from its solution, at `after`.
 */
import type {
  Instant,
  ViewName,
  ByteRole,
  Localized,
  Opened,
  Part,
  Progress,
  SavedRun,
  Topology,
  TraceId,
  Version,
  WorldApi,
} from '../api';
import type { MarkerApi } from '../homework/api';

export type Language = keyof Localized;

export type Inline =
  | { kind: 'text' | 'code'; text: string }
  /** A value that the engine gave when `query` was asked. */
  | { kind: 'figure'; text: string; query: string }
  | { kind: 'strong' | 'emphasis'; children: Inline[] }
  /** Always http or https. */
  | { kind: 'link'; url: string; children: Inline[] }
  /** To a shipped lesson. Pages count from 0 here, and from 1 in a lesson's text. */
  | { kind: 'lesson'; id: string; page: number; children: Inline[] }
  | { kind: 'break' };

export type ProseNode =
  | { kind: 'paragraph' | 'heading'; children: Inline[] }
  /** `start` is null for bullets. */
  | { kind: 'list'; start: number | null; items: Prose[] }
  | { kind: 'quote'; children: Prose }
  | { kind: 'listing'; text: string }
  /** The first row is the header. */
  | { kind: 'table'; rows: Inline[][][] }
  | { kind: 'rule' };

/** Holds no HTML and nothing to fetch. Every string in it is to be rendered as text. */
export type Prose = ProseNode[];

/** A lesson's front matter. All of it is plain text, in which `backticks` may mark code. */
export interface LessonHead {
  title: string;
  summary: string;
  language: Language;
  minutes: number;
  /** Terms, synonyms and commands, for search. */
  keywords: string[];
  interview: { question: string; answer: string } | null;
  /** The page, from 0, whose experiment answers the interview question. */
  experiment: number;
  /** The world that it runs in. */
  topology: Topology;
  version: Version;
  /** The versions on which it does not hold. A reader of one of those gets 7.0. */
  except?: Version[];
  /** Its words hold on any seed on which its checks do, so homework may give each student their own. */
  anySeed: boolean;
}

/** What to put on the stage. Null leaves the choice to the workbench. */
export interface Show {
  view: ViewName | null;
  picture?: string;
  /** The port of the node to look at. */
  node?: number;
  /** Stand at this past time of the network, which is that of an event. */
  at?: number;
  db: number;
  /** `key` is as in `KeyRef`. */
  key: { key: string; label: string } | null;
  /** Stand at `trace.steps[index]`. If null, a script's last command plays as usual, and a page shows the present. */
  step: { trace: TraceId; index: number } | null;
}

/** Something in the diagram that can be clicked. */
export interface Target {
  part: Part['part'];
  element: 'bucket' | 'entry' | 'node' | 'field';
  /** The element's `id` in the frame. For a bucket, `TABLE:INDEX`. In the keyspace view, the dict is `keys`. */
  id: string;
  /** The guess that a click on it stands for. */
  value: string;
  /** For a list of buttons, which a keyboard needs. */
  label: string;
  /** Set if it holds no data, and goes by the name that the diagram gives it in the reader's language. */
  role?: ByteRole | 'header';
}

export type Asking =
  | { by: 'choice'; choices: { value: string; label: Inline[] }[] }
  | { by: 'number' }
  /** In the present state (not a step) of the view in `show`. */
  | { by: 'click'; show: Show; targets: Target[] };

/** What `run`, `predict` and `challenge` have in common. */
export interface Action {
  /** Starts as client 1. A challenge's is its solution. Empty if a prediction is about the present. */
  script: string;
  before: Instant;
  after: Instant;
  /** For afterwards. */
  show: Show;
  /** What a projector shows above it, in place of the page's prose. */
  cue?: Prose;
}

/** What a question keeps out of sight while it is open. Headlines and forecasts always are. */
export interface Mask {
  /** Each label of the picture or its caption that has one of these. */
  words: string[];
  parts: ('picture' | 'caption' | 'console' | 'commands')[];
}

export interface Prediction extends Action {
  kind: 'predict';
  question: Prose;
  mask: Mask;
  asking: Asking;
  /** As the engine gave it. */
  answer: string;
  /** For particular wrong guesses, and `otherwise` for the rest. `judge` picks. */
  reasons: { value: string; reason: Prose }[];
  otherwise: Prose;
  /** For after the reveal, whether the guess was right or wrong. */
  why: Prose;
}

/** For `LessonApi.progress`, and not for display. */
export interface Goal {
  check: string;
  missing: string;
}

export interface Challenge extends Action {
  kind: 'challenge';
  task: Prose;
  goals: Goal[];
  hint: Prose;
  /** For when it has been met, or the solution has been shown. */
  why: Prose;
}

export interface Axis {
  label: Localized;
  scale: 'linear' | 'log';
}

export interface Chart {
  x: Axis;
  y: Axis;
  series: { label: Localized; points: [x: number, y: number][] }[];
}

/** `line` is where it starts in the text, from 1. */
export type LessonBlock = { line: number } & (
  | { kind: 'prose' | 'remember'; prose: Prose }
  | ({ kind: 'run' } & Action)
  /** A button that changes only the stage. */
  | { kind: 'show'; at: Instant; show: Show }
  | Prediction
  | Challenge
  | { kind: 'plot'; chart: Chart; caption: Prose }
);

export interface LessonPage {
  title: string;
  line: number;
  /** What has been run for the learner on arrival, to be shown folded. It may be empty. */
  setup: string;
  /** After `setup`. */
  start: Instant;
  show: Show;
  blocks: LessonBlock[];
}

/** The UI shows `head.interview` after the last page. */
export interface Lesson {
  head: LessonHead;
  pages: LessonPage[];
  /** Every script and solution, in order. */
  run: SavedRun;
}

export interface Problem {
  /** From 1. */
  line: number;
  message: Localized;
}

export type OpenedLesson =
  | { ok: true; lesson: Lesson }
  /** In order of line. `lesson` is what could be played all the same, for a preview. */
  | { ok: false; problems: Problem[]; stopped: boolean; lesson: Lesson | null };

/** `reason` is empty if `right`. */
export interface Verdict {
  right: boolean;
  reason: Prose;
}

export interface GoalStatus {
  met: boolean;
  /** Empty if `met`. Its figures are those of the learner's world. */
  missing: Prose;
}

export interface Unit {
  id: string;
  title: Localized;
  lessons: ({ id: string } & Record<Language, LessonHead>)[];
}

/** A command or subcommand, as search shows it. */
export interface CommandSummary {
  /** As it is typed: `CONFIG GET`. */
  name: string;
  syntax: string;
  summary: Localized;
}

export interface LessonApi {
  /** As in `WorldApi`, but for `open`, `progress` and `draft`. */
  listen(listener: (progress: Progress) => void): void;
  /** Cuts short the call that is under way. An editor calls it before it opens newer text. */
  stop(): void;

  /** The shipped lessons, in order. */
  catalogue(): Promise<Unit[]>;
  commands(): Promise<CommandSummary[]>;
  /** The front matter of anyone's lesson, which is not played. Null if it has none. */
  head(text: string): Promise<LessonHead | null>;
  /** The text of a shipped lesson, or null if there is none of that id. */
  source(id: string, language: Language): Promise<string | null>;
  /** Reads, plays and checks a lesson from anyone. The learner's world is left alone. `version` is for one that names none, and `seed` for one that allows any. */
  open(text: string, version?: Version, seed?: number): Promise<OpenedLesson>;

  /** Replaces the learner's world, as `WorldApi.open` does. */
  enter(run: SavedRun, moment: Instant): Promise<Opened>;
  isAt(run: SavedRun, moment: Instant): Promise<boolean>;
  /** `guess` is a choice's or a target's `value`, or a number as it was typed. */
  judge(prediction: Prediction, guess: string): Promise<Verdict>;
  /** Looks at the learner's world and changes nothing. Null if that was stopped. */
  progress(goals: Goal[]): Promise<GoalStatus[] | null>;

  /** A lesson's text that plays this run, with places to fill in. */
  draft(run: SavedRun, language: Language): Promise<{ text: string } | { problem: Localized }>;
}

/** All that the worker exposes. */
export type WorkerApi = WorldApi & { lessons: LessonApi; marker(): Promise<MarkerApi> };
