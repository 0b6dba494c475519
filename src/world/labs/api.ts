/**
 * The labs, as the UI knows them. Buttons type these lines:
 *
 *     :lab start LAB [VERSION] [CONTROL VALUE]…      :lab race LAB [VERSION] [CONTROL VALUE]…
 *     :lab step|pause|resume|crash WORKER…           :lab finish      :lab stop      :lab search
 *     :lab edit "CODE"                               :lab revert
 */
import type { Choice, Fault, LabCard, LabFrame, Localized } from '../../labs/kit/frame';
import type { Scope } from '../../labs/kit/trial';

export type * from '../../labs/kit/frame';
export type * from '../../labs/kit/picture';

/** Every version of a lab, run to its end with the same seed and controls. */
export interface LabComparison {
  seed: number;
  versions: { id: string; counts: Record<string, number>; edited: boolean; fault: Fault | null }[];
}

/** A line of the application, as one worker ran it. */
export interface Spot {
  worker: string;
  line: number | null;
  label: string;
}

/** A schedule that fails. */
export interface Finding {
  /** The violation. Null if the code itself failed. */
  count: string | null;
  detail: Localized;
  /** How many forced switches, pauses and crashes it has. */
  forced: number;
  /** Console lines, each with the lab as they leave it. The first is the `:lab race`. */
  shots: { lines: string[]; frame: LabFrame }[];
  /** Two lines whose order did it, or between which a worker crashed. */
  raced: { by: 'order' | 'crash'; spots: [Spot, Spot] } | null;
}

export interface Search {
  found: Finding | null;
  tried: number;
  /** Every schedule with up to so many forced switches was covered, or is no shorter than the one found. */
  covered: number;
  scope: Required<Scope>;
  seed: number;
  /** The line that starts the lab as it was searched. */
  race: string;
}

/** It comes with the first line that `:lab search` prints. */
export interface SearchAnswer {
  found: Finding | null;
  headline: Localized;
  explanation: Localized;
}

export interface LabsApi {
  labs(): Promise<LabCard[]>;
  /** The console line that runs the choice's `source`, and why it would be refused, if it would. */
  labEdit(choice: Choice): Promise<{ line: string; fault: Fault | null }>;
  /** Of the lab that runs or that ran last, in worlds on the side. Null if there is none, or if this was stopped. */
  compareLab(): Promise<LabComparison | null>;
}
