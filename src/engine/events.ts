import type { ClusterEvents } from './cluster/event-kinds';
import type { Site } from './machine/links';
import type { ReplicationEvents } from './replication/event-kinds';
import type { SentinelEvents } from './sentinel/event-kinds';
import type { ClientEvents } from './server/event-kinds';

export type * from './cluster/event-kinds';
export type * from './replication/event-kinds';
export type * from './sentinel/event-kinds';
export type * from './server/event-kinds';

/** What happens between machines, by kind. These are to a network what steps are to a structure. */
export type EventVars = ReplicationEvents & SentinelEvents & ClusterEvents & ClientEvents;
export type EventKind = keyof EventVars;

export type NodeEvent = {
  [K in EventKind]: { site: Site; at: number; kind: K; vars: EventVars[K] };
}[EventKind];
