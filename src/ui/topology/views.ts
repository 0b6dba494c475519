/** The views of a whole run, as opposed to those of one server. Each one's code is fetched when it is first opened. */
import type { ComponentType } from 'react';
import type { NetworkEvent, NetworkFrame, Site, Topology } from '../../world/network/api';

export const OVERVIEWS = ['network', 'backlog', 'sentinel', 'slots', 'gossip', 'lab'] as const;
export type Overview = (typeof OVERVIEWS)[number];

/** The first is where a new run starts. `lab` gets a tab once it has been opened. */
export const OVERVIEWS_OF: Record<Topology, Overview[]> = {
  single: [],
  replicas: ['network', 'backlog'],
  sentinel: ['network', 'sentinel', 'backlog'],
  cluster: ['network', 'slots', 'gossip', 'backlog'],
};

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
}

export interface OverviewModule {
  View: ComponentType<OverviewProps>;
  /** These stand in for the caption, the player and the list of events, in a view that has steps of its own. */
  Caption?: ComponentType;
  Player?: ComponentType;
  Side?: ComponentType;
  /** Takes the Step and Back keys. False if there is no further to go. */
  step?: (by: 1 | -1) => boolean;
}

const found = import.meta.glob<OverviewModule>(['../views/*/mount.ts', '../labs/mount.ts']);

export function loadOverview(view: Overview): Promise<OverviewModule> {
  const load = found[view === 'lab' ? '../labs/mount.ts' : `../views/${view}/mount.ts`];
  return load ? load() : Promise.reject(new Error(view));
}
