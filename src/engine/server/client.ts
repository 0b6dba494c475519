import type { Command } from '../commands/table';
import { type Bytes, EMPTY } from '../data/bytes';
import type { Socket } from '../machine/network';
import { RequestParser } from '../protocol/request';
import { ReplyWriter } from '../protocol/writer';
import type { MasterLink } from '../replication/master-link';
import type { Greeting, Replica } from '../replication/replica';
import type { TrackingOptions } from '../tracking/tracking';
import type { ClientMemory } from './client-memory';
import { Inbox } from './inbox';

export interface Transaction {
  readonly queue: { readonly command: Command; readonly args: readonly Bytes[] }[];
  /** A command was refused instead of queued, so `EXEC` will run none. */
  refused: boolean;
}

export type ChannelKind = 'channel' | 'pattern' | 'shard';

/** The server's side of one connection. */
export class Client {
  readonly inbox = new Inbox();
  readonly requests: RequestParser;
  readonly reply = new ReplyWriter();
  /** Null unless it is connected. */
  memory: ClientMemory | null = null;
  fd = -1;
  db = 0;
  name = EMPTY;
  authenticated = true;
  /** Whose permissions it has. Null for a master and for a file that is replayed, which may do everything. */
  user: string | null = null;
  noEvict = false;
  /** Its commands leave idle times alone. */
  noTouch = false;
  /** Unix milliseconds. */
  connectedAt = 0;
  activeAt = 0;
  lastCommand: string | null = null;

  /** The other end has closed. What it sent before that is still run. */
  hungUp = false;
  /** Its requests wait until it has read more of its replies. */
  lagging = false;
  /** It is to be disconnected once its replies are written, and nothing more of it is read. */
  closing = false;
  /** It is on the event loop's list of those to write to. */
  awaitsWrite = false;
  /** Inside a transaction or a script, a blocking command acts as if it had timed out. */
  mayBlock = true;
  /** `CLIENT REPLY`. A `skip` becomes `skipping` for the one command that follows it. */
  replies: 'on' | 'off' | 'skip' | 'skipping' = 'on';
  /** The request that `CLIENT PAUSE` holds back. */
  postponed: readonly Bytes[] | null = null;
  /** From `MULTI` until `EXEC` has finished. */
  transaction: Transaction | null = null;
  /** A key that it watched has changed, so its next `EXEC` will fail. */
  watchBroken = false;
  monitoring = false;
  tracking: TrackingOptions | null = null;
  /** In a cluster: `ASKING`, which covers the next command or transaction; `READONLY`; and its command's slot. */
  asking = false;
  readOnly = false;
  slot: number | null = null;
  /** Set if the other end is this server's master, or one of its replicas. */
  master: MasterLink | null = null;
  replica: Replica | null = null;
  greeting: Greeting | null = null;
  /** The replication offset after its last command, which is what `WAIT` waits for. */
  writeOffset = 0;
  /** Its last write's number in the ledger, which is what `WAITAOF` waits for. */
  lastWrite = 0;
  /** Whether any of its `subscriptions` is not empty. */
  subscribed = false;
  readonly subscriptions: Record<ChannelKind, Set<Bytes>> = {
    channel: new Set(),
    pattern: new Set(),
    shard: new Set(),
  };

  constructor(
    readonly id: number,
    /** Null for the client through which a script calls commands. */
    readonly socket: Socket | null,
    maxBulk: () => number,
    /** Whether it has yet to give a password. */
    stranger: () => boolean = () => false,
  ) {
    this.requests = new RequestParser(maxBulk, stranger);
  }

  get address(): string {
    return this.socket?.remoteAddress ?? '?:0';
  }

  get inScript(): boolean {
    return this.socket === null;
  }

  get type(): 'normal' | 'pubsub' | 'master' | 'replica' {
    if (this.master) return 'master';
    if (this.replica) return 'replica';
    return this.subscribed ? 'pubsub' : 'normal';
  }

  /** Bytes of replies that the other end has not taken yet. */
  get unsent(): number {
    return this.reply.size + (this.socket?.unsent ?? 0);
  }

  setReplies(mode: Client['replies']): void {
    this.replies = mode;
    this.reply.mute(mode !== 'on');
  }
}
