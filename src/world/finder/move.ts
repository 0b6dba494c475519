/** What a schedule is made of. */
import { formatDuration } from '../console/duration';

export type Move =
  | { verb: 'step' | 'crash'; worker: string }
  /** In an outage, `worker` names one of the lab's machines. */
  | { verb: 'pause' | 'outage'; worker: string; ms: number }
  | { verb: 'wait'; worker: null; ms: number };

/** What a step touched. A name is `key:NAME`, `channel`, `database`, `work`, or `key:` for every key. */
export interface Footprint {
  reads: string[];
  writes: string[];
  /** It let so much time pass, or set so much else going, that it changes places with nothing. */
  barrier: boolean;
}

/** A move, and what came of it. */
export interface Turn extends Footprint {
  move: Move;
  /** The line that the worker was at, and what that does. */
  line: number | null;
  label: string;
  /** Whether that line only waits. */
  waits: boolean;
  /** The worker had begun that line already, and the step waited for its end. */
  overdue: boolean;
  result: string;
  endsJob: boolean;
}

export const EVERY_KEY = 'key:';

const same = (a: string, b: string): boolean =>
  a === b || (a === EVERY_KEY && b.startsWith(a)) || (b === EVERY_KEY && a.startsWith(b));
const meet = (some: string[], others: string[]): boolean =>
  some.some((name) => others.some((other) => same(name, other)));

/** Whether one writes what the other reads or writes. */
export function conflict(a: Footprint, b: Footprint): boolean {
  return meet(a.writes, b.writes) || meet(a.writes, b.reads) || meet(a.reads, b.writes);
}

export function linesOf(move: Move): string[] {
  const order =
    move.verb === 'wait' ? [] : [`:lab ${move.verb === 'outage' ? 'crash' : move.verb} ${move.worker}`];
  return 'ms' in move ? [...order, `:wait ${formatDuration(move.ms * 1000)}`] : order;
}
