/** What a lab lets the race finder do. */

export interface Scope {
  /** Who takes part, and how many jobs each may do. Without it, every worker does one. */
  jobs?: Record<string, number>;
  /** Those who may crash in the middle of a job. They stay down. */
  crashes?: string[];
  /** Whether a worker may stand still in the middle of a job, until every lease has run out. */
  pauses?: boolean;
  /** Time may also pass between jobs: this long, and so many times. */
  rest?: { ms: number; times: number };
  /** The most forced switches, pauses and crashes in one schedule. Without it, two. */
  switches?: number;
}
