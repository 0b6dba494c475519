import type { BusLink } from './bus';

export const BUS_PORT_OFFSET = 10_000;

export interface Address {
  /** Empty for a node that nobody has pinged yet, and for one whose address has been taken over. */
  readonly ip: string;
  readonly port: number;
  readonly busPort: number;
}

export const NO_ADDRESS: Address = { ip: '', port: 0, busPort: 0 };

export type Role = 'master' | 'replica';
/** `pfail` is this node's own suspicion. `fail` has been agreed by a majority of the masters. */
export type Health = 'ok' | 'pfail' | 'fail';

/** What one node knows of another, or of itself. Times are Unix milliseconds, and 0 is never. */
export class ClusterNode {
  /** Null during the handshake, when `id` is only a placeholder. */
  role: Role | null = null;
  health: Health = 'ok';
  /** The first message to it is to be a MEET, which makes it trust a stranger. */
  mustMeet = false;
  noFailover = false;
  /** It has had replicas, or could be expected to, so a spare one may move to it. */
  wantsReplica = false;

  /** Null before Redis 7.2. A replica takes its master's, and keeps it when it is promoted. */
  shardId: string | null = null;
  configEpoch = 0;
  slotCount = 0;
  master: ClusterNode | null = null;
  readonly replicas: ClusterNode[] = [];
  offset = 0;

  /** This node sends its pings on `link`, and answers the other's on `inbound`. */
  link: BusLink | null = null;
  inbound: BusLink | null = null;
  /** Of the ping that it has yet to answer. */
  pingSent = 0;
  pongReceived = 0;
  dataReceived = 0;

  /** When each master last said that it seems down. */
  readonly reports = new Map<ClusterNode, number>();
  failedAt = 0;
  /** When this node last voted for one of its replicas. */
  votedAt = 0;
  orphanedAt = 0;

  constructor(
    public id: string,
    public address: Address,
    readonly createdAt: number,
  ) {}

  get port(): number {
    return this.address.port;
  }

  /** Only these vote, and only they are counted when a majority is worked out. */
  get ownsSlots(): boolean {
    return this.role === 'master' && this.slotCount > 0;
  }

  /** The master of its shard, which may be itself. */
  get shardMaster(): ClusterNode {
    return this.master ?? this;
  }

  setMaster(master: ClusterNode | null): void {
    const old = this.master;
    if (old) {
      old.replicas.splice(old.replicas.indexOf(this), 1);
      old.wantsReplica &&= old.replicas.length > 0;
    }
    this.master = master;
    if (!master) return;
    master.replicas.push(this);
    master.wantsReplica = true;
  }
}
