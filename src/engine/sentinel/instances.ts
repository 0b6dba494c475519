/** What a Sentinel has been told of each master, and of that master's replicas and other Sentinels. */
import type { Choice, FailoverState, MasterBelief, ReplicaBelief } from '../inspect/sentinel-frame';
import type { Address } from './address';
import { Link } from './link';
import { NEVER } from './periods';
import type { MasterOptions } from './settings';

export type Instance = Master | Replica | Peer;

/** `leader` is a Sentinel's ID. The epoch outlives it: that alone is needed never to vote twice. */
interface Ballot {
  leader: string | null;
  epoch: number;
}

export interface Failover {
  state: FailoverState;
  /** When it came to this state. */
  since: number;
  readonly epoch: number;
  readonly forced: boolean;
  chosen: Replica | null;
}

abstract class Watched {
  /** Subjectively down: by this Sentinel's own pings. */
  sdown = false;
  /** When it was last found to be so. */
  sdownAt = NEVER;
  scriptKillSent = false;
  /** When it last took a hello from this Sentinel. */
  greetedAt: number;

  constructor(
    public address: Address,
    readonly link: Link,
    now: number,
  ) {
    this.greetedAt = now;
  }
}

abstract class DataNode extends Watched {
  runId: string | null = null;
  info: string | null = null;
  infoAt = NEVER;
  /** Since when its `INFO` has given the role that it `reports`. */
  reportsSince: number;

  constructor(
    address: Address,
    public reports: 'master' | 'slave',
    now: number,
  ) {
    super(address, new Link(true, now), now);
    this.reportsSince = now;
  }
}

export class Master extends DataNode {
  readonly kind = 'master';
  readonly master: Master = this;
  replicas: Replica[] = [];
  peers: Peer[] = [];
  /** Objectively down: by a quorum. */
  odown = false;
  odownAt = NEVER;
  /** When it was seen to have restarted, until it answers a ping. */
  rebootedAt: number | null = null;
  /** The epoch of the failover that made this address the master's. The highest one wins everywhere. */
  configEpoch = 0;
  readonly vote: Ballot = { leader: null, epoch: 0 };
  failover: Failover | null = null;
  /** Of this Sentinel's last attempt, or of its last vote for another's, with up to a second added at random. */
  attemptAt = NEVER;
  /** The attempt whose delay has been logged. */
  delayLoggedFor = NEVER;
  /** These two are kept only to be looked at. */
  election: MasterBelief['election'] = null;
  choice: Choice | null = null;

  constructor(
    readonly name: string,
    address: Address,
    readonly options: MasterOptions,
    now: number,
  ) {
    super(address, 'master', now);
  }

  /** The leader gives out the new address as soon as the promotion is confirmed. */
  get announced(): Address {
    const { failover } = this;
    const promoted = failover?.state === 'reconf_slaves' || failover?.state === 'update_config';
    return promoted ? failover.chosen!.address : this.address;
  }

  /** A dead Sentinel is never forgotten, or a minority could come to think itself a majority. */
  get voters(): number {
    return this.peers.length + 1;
  }

  get majority(): number {
    return Math.floor(this.voters / 2) + 1;
  }

  get votesNeeded(): number {
    return Math.max(this.majority, this.options.quorum);
  }

  /** How many Sentinels hold it to be down. The others count only once this one does. */
  get agree(): number {
    return this.sdown ? 1 + this.peers.filter((peer) => peer.saysDown).length : 0;
  }

  get notBefore(): number {
    return this.attemptAt + 2 * this.options['failover-timeout'];
  }

  /** The name by which its data nodes know a command. */
  command(name: string): string {
    const { renamed } = this.options;
    return renamed.size === 0 ? name : (renamed.get(name.toLowerCase())?.to ?? name);
  }

  /** `sentinelResetMaster`: forgets its replicas, and all that was thought of it. */
  reset(now: number): void {
    for (const { link } of this.replicas.splice(0)) link.release();
    this.link.reset(now);
    this.sdown = this.odown = this.scriptKillSent = false;
    this.rebootedAt = this.vote.leader = this.failover = this.runId = null;
    this.attemptAt = NEVER;
    this.reports = 'master';
    this.reportsSince = now;
  }

  forgetPeers(unwanted: (peer: Peer) => boolean = () => true): number {
    const gone = this.peers.filter(unwanted);
    this.peers = this.peers.filter((peer) => !gone.includes(peer));
    for (const { link } of gone) link.release();
    return gone.length;
  }
}

export class Replica extends DataNode {
  readonly kind = 'replica';
  /** From here to `announces`, as its last `INFO` had it. */
  follows: { host: string; port: number } | null = null;
  linkUp = false;
  linkDownFor = 0;
  priority = 100;
  offset = 0;
  announces = true;
  followsSince: number;
  stage: ReplicaBelief['stage'] = null;
  /** It took too long to follow the promoted replica, and counts as done whatever its stage. */
  overdue = false;
  repointedAt = NEVER;

  constructor(
    readonly master: Master,
    readonly name: string,
    address: Address,
    now: number,
  ) {
    super(address, 'slave', now);
    this.followsSince = now;
  }
}

export class Peer extends Watched {
  readonly kind = 'sentinel';
  helloAt: number;
  /** From here on, its last answer to `is-master-down-by-addr`. */
  answeredAt: number;
  saysDown = false;
  readonly vote: Ballot = { leader: null, epoch: 0 };

  constructor(
    readonly master: Master,
    /** Its ID. */
    readonly name: string,
    address: Address,
    link: Link,
    now: number,
  ) {
    super(address, link, now);
    this.helloAt = this.answeredAt = now;
  }
}
