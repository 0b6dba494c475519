/** The views of a whole run, as opposed to those of one server. */
import type { ComponentType } from 'react';
import type { NetworkEvent, NetworkFrame, NodeKind, Site, Status } from '../../../world/api';

export const OVERVIEWS = ['lab', 'network', 'sentinel', 'slots', 'gossip', 'backlog'] as const;
export type Overview = (typeof OVERVIEWS)[number];

/** Those that have something to show of this run. Nodes of any kind can be added to any topology. */
export function overviewsOf({ topology, nodes, lab }: Status): Overview[] {
  const has = (kind: NodeKind): boolean => nodes.some((node) => node.kind === kind);
  const several = topology !== 'single' || nodes.length > 1;
  const shown: Record<Overview, boolean> = {
    lab: Boolean(lab),
    network: several,
    sentinel: has('sentinel'),
    slots: has('cluster'),
    gossip: has('cluster'),
    backlog: several,
  };
  return OVERVIEWS.filter((view) => shown[view]);
}

export interface OverviewProps {
  /** The world at the moment where the player stands. */
  frame: NetworkFrame;
  /** The event that the player stands on, or else the last one before its moment. */
  event: NetworkEvent | null;
  /** The events up to that moment, oldest first. */
  events: NetworkEvent[];
  /** The chosen node. It may be of any kind, or gone. */
  node: Site;
  /** Whether the moment is the present. */
  live: boolean;
  details: boolean;
  onChoose: (node: Site) => void;
  /** Submits console lines. In the past, it first rewinds to the player's moment. */
  onRun: (lines: string) => void;
  /** The same for a fault, after which the clock holds. */
  onFault: (lines: string) => void;
}

export interface OverviewModule {
  View: ComponentType<OverviewProps>;
  /** These stand in for the caption, the player and the list of events, in a view that has steps of its own. */
  Caption?: ComponentType;
  Player?: ComponentType;
  Side?: ComponentType;
  /** Is offered the Step and Back keys first. False if it has no use for them. */
  step?: (by: 1 | -1) => boolean;
}
