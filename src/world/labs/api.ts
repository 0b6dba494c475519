/**
 * The labs, as the UI knows them. Buttons type these lines:
 *
 *     :lab start LAB [VERSION] [CONTROL VALUE]…      :lab race LAB [VERSION] [CONTROL VALUE]…
 *     :lab step|pause|resume|crash WORKER…           :lab finish      :lab stop
 */
import type { LabCard } from '../../labs/kit/frame';

export type * from '../../labs/kit/frame';
export type * from '../../labs/kit/picture';

/** Every version of a lab, run to its end with the same seed and controls. */
export interface LabComparison {
  seed: number;
  versions: { id: string; counts: Record<string, number> }[];
}

export interface LabsApi {
  labs(): Promise<LabCard[]>;
  /** Of the lab that runs or that ran last, in worlds on the side. Null if there is none, or if this was stopped. */
  compareLab(): Promise<LabComparison | null>;
}
