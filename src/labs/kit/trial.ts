/** What a lab lets the race finder do, and how its challenge is judged. */

export interface Scope {
  /** Who takes part, and how many jobs each may do. Without it, every worker does one. */
  jobs?: Record<string, number>;
  /**
   * The workers who may crash in the middle of a job, and the machines that may. They stay down. Without it, every worker may
   * if the lab has a control `crashes` that is above 0.
   */
  crashes?: string[];
  /** Whether a worker may stand still in the middle of a job, until every lease has run out. */
  pauses?: boolean;
  /** Time may also pass between jobs: this long, and so many times. */
  rest?: { ms: number; times: number };
  /** The most forced switches, pauses and crashes in one schedule. Without it, two. */
  switches?: number;
}

/** "Fix this code": what must hold of a learner's edit of one version. */
export interface Challenge {
  version: string;
  /** In each of these, the finder must find none of the violations. */
  races: { prevents: string[]; controls?: Record<string, number>; scope?: Scope }[];
  /** Nor may these occur under traffic. */
  prevents: string[];
  controls?: Record<string, number>;
  /** The least of each thing that the scene must `credit` under that traffic. Code that does nothing violates nothing. */
  work: Record<string, number>;
}
