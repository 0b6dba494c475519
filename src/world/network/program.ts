import type { Localized, Output } from '../api';
import type { World } from '../world';

/** What a line that starts or steers a simulated program is given. */
export interface Stage {
  /** `world.actor(site)` is a machine for it, and `world.resident(Class)` keeps its state between lines. */
  world: World;
  /** Prints in the line's console tab, at any later time. */
  print(...output: Output[]): void;
}

/** It takes no time, and may use no chance but the seed's. If it is `refused`, it must have changed nothing. */
export type Program = (stage: Stage) => Output[] | { refused: Localized };
