import type { Bytes } from '../../engine/data/bytes';
import type { Localized, Output, Workload } from '../api';
import type { Settings } from '../machines/node';
import { formatDuration } from './duration';
import type { CauseName } from './mystery-directives';

/** What a prefix such as `:db` can change. */
export interface Manner {
  /** Sent on a connection of its own, to this database. */
  db?: number;
  /** That connection is to this node, and `follows` a cluster's redirects only if this says so. */
  port?: number;
  follows?: boolean;
  /** Which lines of the reply to show. */
  filter?: (line: string) => boolean;
  /** The line does not wait for the replies. */
  detached?: boolean;
}

export interface Command extends Manner {
  kind: 'command';
  args: Bytes[];
  times: number;
  /** The same line with another repeat count, to record a repeat that was cut short. */
  withTimes: (times: number) => string;
}

export interface Pipeline extends Manner {
  kind: 'pipeline';
  commands: Command[];
}

/** A whole iteration. `options` follow the cursor. */
export interface Scan extends Manner {
  kind: 'scan';
  options: Bytes[];
}

/** One of `redis-cli`'s searches of the keyspace. */
export interface Survey extends Manner {
  kind: 'survey';
  of: 'bigkeys' | 'memkeys' | 'hotkeys';
}

/** What a client says to the server. */
export type Talk = Command | Pipeline | Scan | Survey;

/** What is done to a machine. `targets` are ports and names; none stands for the console's own node. */
export type Operation =
  | { kind: 'crash' | 'powercut'; targets: string[] }
  | { kind: 'restart'; targets: string[]; fresh: boolean; settings: Settings }
  | { kind: 'disk'; change: 'full' | 'ok' | { syncMicros: number; bytesPerSecond: number } }
  | { kind: 'load'; hash: string; date: number | null; skipped: number[] };

/** The two ends of some links. If `those` is empty, it stands for all the rest. */
export interface Sides {
  these: string[];
  those: string[];
  oneWay: boolean;
}

export interface Addition {
  kind: 'add';
  what: 'node' | 'replica' | 'sentinel' | 'cluster';
  /** If there are none, one node starts on the next free port. */
  ports: number[];
  /** The master to follow or to watch. */
  of?: number;
  settings: Settings;
  /** A whole `sentinel.conf`. */
  conf?: string;
}

export interface AppPlan {
  rate: number;
  timeout: number;
  port?: number;
}

/** What is done between machines. */
export type NetworkInstruction =
  | Addition
  | { kind: 'pause' | 'resume'; targets: string[] }
  | { kind: 'remove'; targets: string[] }
  | ({ kind: 'partition' } & Sides)
  | ({ kind: 'heal' } & Sides)
  | ({ kind: 'link'; delay?: number; bytesPerSecond?: number } & Sides)
  | { kind: 'host'; name: string; ports: number[] }
  | { kind: 'app'; plan: AppPlan | null };

/** What changes the world, and so becomes a line of the run. */
export type Instruction =
  | Talk
  | Operation
  | NetworkInstruction
  | { kind: 'connect'; port: number; db: number }
  | { kind: 'redirects'; on: boolean }
  /** A tool of `redis-cli --cluster`. */
  | { kind: 'cluster'; words: string[] }
  | { kind: 'lab'; words: string[] }
  /** Opens a case or, with a `suspect`, answers it. */
  | { kind: 'mystery'; seed?: number; suspect?: CauseName }
  | { kind: 'traffic'; workload: Workload }
  /** Ends the traffic with this prefix, or all. */
  | { kind: 'quiet'; prefix: string | null }
  | { kind: 'wait' | 'delay'; micros: number }
  /** If `noticed`, the line lasts until the server has heard of it. */
  | { kind: 'quit'; noticed?: boolean }
  | { kind: 'stall'; on: boolean }
  | { kind: 'crowd'; size: number; talk?: Talk }
  | { kind: 'poller'; poller: 'epoll' | 'poll' }
  | { kind: 'threads'; count: number; reads: boolean };

export type InstructionOf<Kind> = Extract<Instruction, { kind: Kind }>;

/** What is only looked at, and so is no line of the run. */
export type Report = { kind: 'report' } & Pick<Manner, 'filter'> &
  ({ of: 'app' | 'traffic' | 'events' } | { of: 'log'; port?: number });

/** What a line means. */
export type Action =
  | Instruction
  | Report
  | { kind: 'client'; id: number }
  | { kind: 'literal'; on: boolean }
  | { kind: 'help'; topic: string[] }
  | { kind: 'say'; output: readonly Output[] };

export function isInstruction(action: Action): action is Instruction {
  return !['client', 'literal', 'help', 'report', 'say'].includes(action.kind);
}

export function isTalk(action: Action): action is Talk {
  return ['command', 'pipeline', 'scan', 'survey'].includes(action.kind);
}

/** How many requests it makes, not counting a scan's later calls. */
export function requestCount(talk: Talk): number {
  if (talk.kind === 'scan' || talk.kind === 'survey') return 1;
  return talk.kind === 'command' ? talk.times : talk.commands.reduce((total, { times }) => total + times, 0);
}

/** The line that does what this one did in its first `micros`, if there is one. A tool goes on in the background. */
export function cutShort({ kind }: Action, text: string, micros: number): string | null {
  if (kind === 'cluster') return `${text} &`;
  return kind === 'wait' || /^:lab\s+finish/i.test(text) ? `:wait ${formatDuration(micros)}` : null;
}

export function print(...output: Output[]): Action {
  return { kind: 'say', output };
}

export function refuse(text: Localized): Action {
  return print({ kind: 'refused', text });
}
