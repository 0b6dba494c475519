import type { ClusterEvents } from './cluster-events';
import type { Site } from './links';
import type { ReplicationEvents } from './replication-events';
import type { SentinelEvents } from './sentinel-events';

export type * from './cluster-events';
export type * from './replication-events';
export type * from './sentinel-events';

/** What happens between machines, by kind. These are to a network what steps are to a structure. */
export type EventVars = ReplicationEvents & SentinelEvents & ClusterEvents;
export type EventKind = keyof EventVars;

export type NodeEvent = {
  [K in EventKind]: { site: Site; at: number; kind: K; vars: EventVars[K] };
}[EventKind];
