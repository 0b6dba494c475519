import type { Bytes } from '../data/bytes';
import type { DiskSteps } from '../persistence/steps';
import type { StepFacts, StepKind } from '../steps';

/** One piece of work on a database: a command and the keys that it names, or a turn of the cron. */
export type Work =
  | { cause: 'command'; db: number; args: readonly Bytes[]; keys: readonly Bytes[]; client?: number }
  | { cause: 'cron'; db: number };

/**
 * Hears what the engine does. A machine has none unless someone is watching, and calls are written
 * `machine.trace?.step(…)`, so that then not even the facts are gathered.
 */
export interface Tracer {
  /** Of the work in hand it wants only the landmarks, so a search need not tell of each hop. */
  readonly skims?: boolean;
  begin(work: Work): void;
  /** Within that work, another command starts: one of a transaction or a script, or a blocked one that it woke. */
  enter?(work: Work): void;
  /** `source` is the structure or value at work, and `node` the part of it in hand, if it is a linked one. */
  step<K extends StepKind>(source: object, kind: K, facts: StepFacts[K], node?: object): void;
  /** Comes within a piece of work or between two: from the end of a pass, a child, a crash or a start-up. */
  disk?<K extends keyof DiskSteps>(kind: K, vars: DiskSteps[K]): void;
  /** A replica has applied a command of its master's, and its offset has moved. */
  applied?(): void;
  end(): void;
}
