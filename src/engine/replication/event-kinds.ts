/** What masters and replicas announce. Nodes are named by their ports, and offsets count bytes of the stream. */
import type { Overrun } from '../server/event-kinds';

/** Why a master has lost a replica. */
export type Fate = { why: 'closed' | 'timeout' } | { why: 'buffer'; overrun: Overrun };

/** A master's answer to a request for its stream. The first two are partial, and the rest are full. */
export type Verdict =
  /** The same history, and the backlog still has the next byte. */
  | 'continue'
  /** The history from before this master's promotion, and no further than where the two part. */
  | 'continuePrevious'
  /** `PSYNC ? -1` */
  | 'noHistory'
  /** `SYNC`, which cannot ask for less than everything. */
  | 'oldCommand'
  | 'unknownId'
  /** The previous history, but with bytes that this master never had. */
  | 'diverged'
  | 'noBacklog'
  /** The next byte has left the backlog. */
  | 'tooOld'
  /** It asks for a byte that has not been written. */
  | 'ahead';

/** One request for the stream, with all that the master judged it by. */
export interface Resync {
  /** 0 if it has not said where it listens. */
  replica: number;
  verdict: Verdict;
  /** Null if it named none. */
  askedId: string | null;
  /** The first byte that it lacks. */
  askedOffset: number;
  id: string;
  previous: { id: string; upTo: number } | null;
  /** The oldest byte in the backlog, or null without one. */
  first: number | null;
  offset: number;
}

export interface ReplicationEvents {
  /** On the node that becomes a replica, or changes its master. */
  'repl.follow': { master: number; wasMaster: boolean };
  'repl.promote': { id: string; previousId: string; offset: number };
  /** On the replica, as it sends `PSYNC`. */
  'repl.ask': { master: number; id: string | null; offset: number };
  /** On the master. */
  'repl.partial': Resync;
  'repl.full': Resync;
  'repl.fork': { target: 'disk' | 'sockets'; replicas: number; keys: number; offset: number };
  /** On the replica. `dropped` counts the keys that it had before. */
  'repl.loaded': { master: number; keys: number; dropped: number; bytes: number; offset: number };
  'repl.continued': { master: number; offset: number; newId: string | null };
  /** On the master, after a full sync. `waiting` bytes were written since the fork. */
  'repl.online': { replica: number; waiting: number };
  'repl.masterLost': { master: number; why: 'closed' | 'timeout'; offset: number };
  'repl.replicaLost': { replica: number } & Fate;
  /** `min-replicas-to-write` begins or ceases to refuse writes. */
  'repl.refusing': { good: number; wanted: number };
  'repl.accepting': { good: number; wanted: number };
  'repl.backlogFreed': { seconds: number };
  /** Of the `FAILOVER` command. The target is null until one has caught up. */
  'repl.handOver': { stage: 'waiting' | 'switching' | 'done' | 'aborted'; target: number | null };
}
