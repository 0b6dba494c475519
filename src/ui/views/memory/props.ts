import type { KeyRef } from '../../../world/api';

/** What the stage gives the Expiry, Eviction and Memory views. */
export interface MemoryViewProps<F> {
  frame: F;
  details: boolean;
  /** False while the player stands at a step. */
  live: boolean;
  onRun: (line: string) => void;
  onOpenKey: (ref: KeyRef) => void;
}
