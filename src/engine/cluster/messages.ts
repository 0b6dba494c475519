/** What travels on the cluster bus. The fields are typed, and `length` is what Redis's packed form would take. */
import type { Bytes } from '../data/bytes';
import type { Address, Health, Role } from './node';
import type { Ranges } from './ranges';

/** In the order of `CLUSTER INFO`. */
export const MESSAGE_TYPES = [
  'ping',
  'pong',
  'meet',
  'fail',
  'publish',
  'auth-req',
  'auth-ack',
  'update',
  'mfstart',
  'publishshard',
] as const;

/** Every message starts with all that its sender believes about itself. */
interface Header {
  readonly length: number;
  readonly sender: string;
  readonly address: Address;
  /** Null if the sender is a master. A replica gives its master's `configEpoch` and `slots`. */
  readonly master: string | null;
  readonly noFailover: boolean;
  readonly shardId: string | null;
  readonly currentEpoch: number;
  readonly configEpoch: number;
  readonly slots: Ranges;
  readonly offset: number;
  /** A manual failover is under way: a master has stopped writing, or a replica asks for votes all the same. */
  readonly manual: boolean;
}

/** What the sender believes about a third node. */
export interface Rumour {
  readonly id: string;
  readonly address: Address;
  readonly role: Role;
  readonly health: Health;
  readonly noFailover: boolean;
  readonly wantsReplica: boolean;
  /** In whole seconds. */
  readonly pongReceived: number;
}

/** The bus names a node by its ID alone. The port is there for whoever watches. */
interface Subject {
  readonly id: string;
  readonly port: number;
}

export type Body =
  | { readonly type: 'ping' | 'pong' | 'meet'; readonly gossip: readonly Rumour[] }
  | { readonly type: 'fail'; readonly about: Subject }
  | { readonly type: 'publish' | 'publishshard'; readonly channel: Bytes; readonly text: Bytes }
  | { readonly type: 'update'; readonly about: Subject; readonly epoch: number; readonly claim: Ranges }
  | { readonly type: 'auth-req' | 'auth-ack' | 'mfstart' };

export type BusMessage = Header & Body;
export type Heartbeat = Header & Extract<Body, { gossip: unknown }>;
export type Update = Header & Extract<Body, { type: 'update' }>;

const ID_BYTES = 40;
const BITMAP_BYTES = 2048;
/** Nearly all of it is the bitmap of slots, which is why there are not more of them. */
const HEADER_BYTES = 2256;
const RUMOUR_BYTES = 104;
const SHARD_ID_BYTES = 8 + ID_BYTES;

export function lengthOf(body: Body, shardId: string | null): number {
  if ('gossip' in body)
    return HEADER_BYTES + body.gossip.length * RUMOUR_BYTES + (shardId ? SHARD_ID_BYTES : 0);
  if ('channel' in body) return HEADER_BYTES + 8 + body.channel.length + body.text.length;
  if (body.type === 'update') return HEADER_BYTES + 8 + ID_BYTES + BITMAP_BYTES;
  return HEADER_BYTES + (body.type === 'fail' ? ID_BYTES : 0);
}
