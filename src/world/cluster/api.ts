/** What the Slots view asks for, besides the nodes' beliefs in the network frame. Nodes are named by their ports. */

export interface SlotsQuery {
  /** The slot whose keys are wanted. */
  slot: number | null;
  /** A key to be hashed. Null stands for the last one that the console used. */
  key: string | null;
}

/** Both ends are included. */
export interface OwnedRange {
  first: number;
  last: number;
  port: number;
}

/** A master's part in one slot, as it sees that itself. */
export interface Holder {
  port: number;
  /** The node that it would send a client to. */
  owner: number | null;
  migratingTo: number | null;
  importingFrom: number | null;
  /** The first few. */
  keys: string[];
  total: number;
}

export interface SlotFrame {
  slot: number;
  /** The running masters that claim it, have it open or hold keys of it. */
  holders: Holder[];
}

export interface KeyHash {
  /** `tag` is the part that is hashed. Without a hash tag, that is all of the key. */
  before: string;
  tag: string;
  after: string;
  tagged: boolean;
  /** Why braces in it make no tag. */
  flaw: 'empty' | 'unclosed' | null;
  crc: number;
  slot: number;
}

/** One node's answer to a request. */
export interface Hop {
  port: number;
  /** It was sent after `ASKING`. */
  asking: boolean;
  outcome: 'MOVED' | 'ASK' | 'TRYAGAIN' | 'error' | 'lost' | 'reply';
  /** Where a redirect points. */
  to: number | null;
  reply: string;
  /** The client's slot cache once it has this answer. Null for the console, which has none. */
  cache: OwnedRange[] | null;
}

/** A request's way from node to node. */
export interface Journey {
  id: number;
  at: number;
  /** A console tab's number, or an application's site. */
  client: number | string;
  command: string;
  key: string;
  /** The slot as it stood at the first answer, and all slots as the node that gave it believed them to be. */
  slot: SlotFrame;
  map: OwnedRange[];
  /** The cache before the first answer. */
  cache: OwnedRange[] | null;
  hops: Hop[];
}

/** A command of a tool, or one of the console that moves a slot by hand, with what it left behind. */
export interface ToolStep {
  id: number;
  at: number;
  port: number;
  kind: 'importing' | 'migrating' | 'list' | 'migrate' | 'node' | 'stable' | 'other';
  command: string;
  reply: string;
  failed: boolean;
  /** The node at the slot's other end or, for `node`, its new owner. */
  peer: number | null;
  /** How many keys it listed or moved. */
  keys: number;
  /** Null if its kind is `other`. */
  slot: SlotFrame | null;
  /** How many commands just before it the record has dropped. */
  skipped: number;
}

export interface ToolRecord {
  /** A new record has a new ID. */
  id: number;
  /** Null for the console's own commands. */
  tool: string | null;
  running: boolean;
  steps: ToolStep[];
}

export interface SlotsFrame {
  /** By slot, over the running masters. `requests` are those that each has accepted since it started. */
  keys: Uint32Array;
  requests: Uint32Array;
  slot: SlotFrame | null;
  /** The lowest slot that some master is migrating or importing. */
  open: SlotFrame | null;
  hash: KeyHash;
  caches: { client: string; ranges: OwnedRange[] }[];
  /** Newest first: the console's latest, and the applications' latest of each kind. */
  journeys: Journey[];
  record: ToolRecord | null;
}
