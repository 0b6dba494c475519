import type { Server } from '../../../engine/server/server';
import { OPERATOR } from '../../console/operator-messages';
import type { Node } from '../../machines/node';
import type { Pacer } from '../../common/pacer';
import type { Timeline } from '../../run/timeline';
import type { Chart } from '../api';
import { QUERY } from '../mistakes/messages';
import { Mistake } from '../mistakes/problems';

/** Measurements away from the lesson's run. */
export interface Side {
  /** A new world, in which these scripts have run. */
  after(names: string[]): Promise<Timeline>;
  experiment(name: { text: string; line?: number }): Promise<Chart>;
}

/** What queries are about. */
export interface Subject {
  timeline: Timeline;
  pacer: Pacer;
  /** The last plot so far. */
  chart?: Chart;
  /** The one that `on` has named. */
  node?: Node;
  /** Absent where a query is asked again and again: in a goal, or in a plot's measure. */
  side?: Side;
}

export function sideOf({ side }: Subject): Side {
  if (!side) throw new Mistake(QUERY.noSide);
  return side;
}

/** Unless another is named, the one that a learner who types in the first console is on. */
export function nodeOf({ node, timeline: { runner } }: Subject): Node {
  return node ?? runner.world.nodeOr(runner.client(1).port);
}

export const serverOf = (subject: Subject): Server => nodeOf(subject).server;

export function nodeOn({ timeline }: Subject, port: string): Node {
  const { nodes } = timeline.runner.world;
  const node = nodes.get(Number(port));
  if (!node) throw new Mistake(OPERATOR.noSuchTarget(port.slice(0, 20), [...nodes.keys()].map(String)));
  return node;
}
