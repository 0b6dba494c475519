import type { Machine } from '../../machine/machine';

/** Where a step took place: the structure at work, and the part of it in hand. */
export interface Setting<Source, Node> {
  source: Source;
  node: Node;
  machine: Machine;
}

/** For some kinds of step, how to get from their facts to their variables. A rule only reads. */
export type Rules<Steps, Source = never, Node = never> = {
  [K in keyof Steps]?: (step: Steps[K] & Setting<Source, Node>) => object;
};
