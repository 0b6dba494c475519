/**
 * Several machines, as the UI knows them. Times are virtual microseconds, and a preset stands settled at time 0.
 * A `Site` is a node's port as text, or an application's name such as `app`. Consoles stand outside the network.
 * The lines that act on them are in `console/network-directives.ts`.
 */
import type { ClusterFrame } from '../../engine/inspect/cluster-frame';
import type { ReplicationFrame } from '../../engine/inspect/replication-frame';
import type { SentinelFrame } from '../../engine/inspect/sentinel-frame';
import type { EventVars } from '../../engine/events';
import type { Flight } from '../../engine/machine/flight';
import type { Site } from '../../engine/machine/links';

export type { Site };

/** What a run starts with. Lines can then add to any of them. */
export type Topology = 'single' | 'replicas' | 'sentinel' | 'cluster';

export type NodeKind = 'redis' | 'sentinel' | 'cluster';

/** A node is `down` once its process has ended, and `off` if its machine has no power either. */
export type NodeState = 'up' | 'paused' | 'down' | 'off';

export interface NodeStatus {
  port: number;
  site: Site;
  /** A, B, C for data nodes and S1, S2 for Sentinels, in the order in which they were added. It outlives any role. */
  name: string;
  kind: NodeKind;
  /** What it takes itself for, or did when it ended. */
  role: 'master' | 'replica' | 'sentinel';
  state: NodeState;
  /** Null unless `:host` has put it on one. */
  host: string | null;
}

/** Counts of writes, from the replication histories. Between nodes that share no history, nothing is counted. */
export interface WriteCounts {
  /** No other node has these. */
  unshared: number;
  /** Its `successor`, or else its master, lacks these. They go when it is next resynchronised. */
  doomed: number;
  /** Its master has these, and it does not. */
  behind: number;
  /** The master that a failover has put in charge of its data, if that is another node. */
  successor: number | null;
  /** Those that its last full sync threw away. */
  dropped: { count: number; at: number } | null;
}

/** A node that is down has the beliefs that it ended with. */
export interface NodeFrame extends NodeStatus {
  keys: number;
  /** The port that it replicates from. */
  master: number | null;
  /** Its place in the replication stream. */
  offset: number;
  /** Null for a Sentinel. */
  replication: ReplicationFrame | null;
  writes: WriteCounts | null;
  sentinel: SentinelFrame | null;
  cluster: ClusterFrame | null;
}

export interface LinkQuality {
  /** One way. */
  delay: number;
  /** Null if there is no limit. */
  bytesPerSecond: number | null;
}

/** One direction between two sites. */
export interface LinkFrame extends LinkQuality {
  from: Site;
  to: Site;
  cut: boolean;
}

/** The application's writes, judged from outside against the nodes' data. */
export interface Ledger {
  acknowledged: number;
  /** Answered with an error, or never sent because no master could be reached. */
  refused: number;
  /** Sent, and given up on. They may or may not have been carried out. */
  unanswered: number;
  /** Acknowledged, and missing from the master that is in charge of their key. */
  lost: number;
  /** Those of the `lost` that some other running node still holds. */
  doomed: number;
  /** How many of the acknowledged writes each running data node holds. */
  copies: { port: number; held: number }[];
  lastError: string | null;
}

export interface AppFrame {
  /** Begun so far. Those that the ledger does not count still wait for their answer. */
  written: number;
  site: Site;
  running: boolean;
  /** Writes a second. */
  rate: number;
  timeout: number;
  /** Null unless `:app` named one. */
  port: number | null;
  /** The node that it writes to. Null while it looks for one, and in a cluster, where that depends on the key. */
  target: number | null;
  ledger: Ledger;
}

/** What the world itself reports. Its `site` is the node concerned, or the first of `sites`. */
export interface WorldEvents {
  'world.crash': object;
  'world.powercut': object;
  'world.pause': object;
  'world.resume': object;
  /** It has exited by itself, as after `SHUTDOWN`. */
  'world.exit': object;
  'world.start': { added: boolean };
  'world.remove': object;
  'world.partition': { sites: Site[]; others: Site[]; oneWay: boolean };
  /** `sites` is empty if all links were meant. */
  'world.heal': { sites: Site[] };
  'world.link': { sites: Site[]; delay: number | null; bytesPerSecond: number | null };
  /** The application has found a master, other than the last. `via` is the Sentinel that told it. */
  'app.master': { port: number; via: number | null };
  /** A write has failed after one that succeeded, and the other way round. */
  'app.failing': { error: string };
  'app.writing': { port: number; afterMs: number };
}

export type NetworkEventVars = EventVars & WorldEvents;
export type NetworkEventKind = keyof NetworkEventVars;

/** The command behind an event or a message. */
export interface Cause {
  trace: string;
  node: number;
  text: string;
}

/** `id` counts from 1, and is the same on every replay. An event of a timer or of the cluster bus has no `cause`. */
export type NetworkEvent = {
  [K in NetworkEventKind]: { id: number; at: number; site: Site; kind: K; vars: NetworkEventVars[K] };
}[NetworkEventKind] & { cause?: Cause };

/** What "Stop when…" offers. Each stands for some kinds of event. */
export type Milestone =
  'resync' | 'sdown' | 'odown' | 'vote' | 'promotion' | 'switch' | 'pfail' | 'fail' | 'slotMoved';

export interface Message {
  /** The same on every replay. */
  id: string;
  from: Site;
  to: Site;
  /** What the connection is for, such as `replication`, `bus` or `client`. */
  channel: string;
  kind: Flight['kind'];
  sentAt: number;
  /** Null while a cut holds it back, and for good if it is `lost`. */
  arrivesAt: number | null;
  /** When it would have arrived with nothing in its way. */
  dueAt: number;
  lost: boolean;
  /** A few words of it, such as `PSYNC ? -1` or `+OK`. Empty unless its kind is `data`. */
  label: string;
  /** Routine: pings, acknowledgements, hellos, `INFO`, their replies, and the opening of connections. */
  heartbeat: boolean;
  /** A request of an application or the reply to one. */
  app: boolean;
  /** In bytes. */
  length: number;
}

export interface MessageContent extends Message {
  /** Its first bytes, safe to display, with `\r\n` written out and a line break after each. Empty if it is typed. */
  text: string;
  /** How many bytes `text` leaves out. */
  omitted: number;
  /** The fields of a message of the cluster bus. */
  fields: [name: string, value: string][];
}

/** The network after all that happened at `at`. */
export interface NetworkFrame {
  at: number;
  topology: Topology;
  nodes: NodeFrame[];
  /** Of every link but those in `links`. */
  usual: LinkQuality;
  links: LinkFrame[];
  /** The sites that are not nodes: `app`, `traffic`, a lab's workers, `redis-cli`'s tools. */
  clients: Site[];
  /** The pairs that have talked in the last few seconds. `from` is the end that dialled. */
  connections: { from: Site; to: Site; channel: string }[];
  /** In flight or held back. At most 200, the heartbeats being the first to be left out. */
  messages: Message[];
  /** Null until `:app` has been typed. */
  app: AppFrame | null;
}

export interface HistoryQuery {
  from: number;
  to: number;
  heartbeats?: boolean;
  /** Whether to list the applications' messages. They are by default. */
  app?: boolean;
  /** Of messages: 500 by default. The latest are kept. */
  limit?: number;
  /** If there are more than that, heartbeats and the applications' messages are left out. */
  thinned?: boolean;
}

/** Oldest first. */
export interface History {
  /** The window that was asked for. */
  from: number;
  to: number;
  events: NetworkEvent[];
  /** Those that were under way at some time in the window. */
  messages: Message[];
  omitted: number;
}

/** What to look for in time. A message counts when it is sent, and a `line` of a lab's code when it begins. */
export interface Sought {
  what: 'event' | 'message' | 'line';
  heartbeats?: boolean;
  app?: boolean;
}

/** Why a write of `:app` got no reply. */
export type AppFailure = 'No connection to a master' | 'Connection closed' | 'Timed out';
