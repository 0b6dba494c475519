/**
 * `CLUSTER FAILOVER`, which loses no write. The master holds its writers back and says where its stream ends,
 * and the replica asks for votes only when it has got that far.
 */
import type { BusLink } from './bus';
import type { Cluster } from './cluster';
import type { ClusterNode } from './node';

const LIMIT_MS = 5000;

export class Handover {
  /** On the replica: it may ask for votes although its master has not failed. */
  ready = false;
  private deadline = 0;
  /** On the master. */
  private successor: ClusterNode | null = null;
  private finalOffset: number | null = null;

  constructor(private readonly cluster: Cluster) {}

  get active(): boolean {
    return this.deadline !== 0;
  }

  /** On the replica. With `force` it does not wait for the master. */
  start(master: ClusterNode, force: boolean): void {
    const { bus, machine, now } = this.cluster;
    this.end();
    this.deadline = now + LIMIT_MS;
    this.ready = force;
    machine.warn(`${force ? 'Forced' : 'Manual'} failover user request accepted.`);
    if (!force) bus.send(master.link, { type: 'mfstart' });
  }

  pauseFor(replica: ClusterNode, link: BusLink): void {
    const { heartbeats, machine, myself, now, server } = this.cluster;
    if (replica.master !== myself) return;
    this.end();
    this.deadline = now + LIMIT_MS;
    this.successor = replica;
    server.pause.start('write', now + 2 * LIMIT_MS, 'failover');
    machine.warn(`Manual failover requested by replica ${replica.id}.`);
    machine.announce('cluster.handover', { stage: 'paused' });
    heartbeats.send(link, 'ping');
  }

  hearPaused(sender: ClusterNode): void {
    const { machine, myself } = this.cluster;
    if (!this.active || sender !== myself.master || this.finalOffset !== null) return;
    this.finalOffset = sender.offset;
    machine.warn(`Received replication offset for paused master manual failover: ${sender.offset}`);
  }

  checkProgress(): void {
    const { election, machine, roles } = this.cluster;
    if (this.finalOffset === null || this.ready || this.finalOffset !== roles.offset) return;
    this.ready = election.due = true;
    machine.warn('All master replication stream processed, manual failover can start.');
    machine.announce('cluster.handover', { stage: 'caughtUp' });
  }

  tick(): void {
    const { heartbeats, machine, now } = this.cluster;
    if (this.successor) heartbeats.send(this.successor.link, 'ping');
    if (!this.active || now <= this.deadline) return;
    this.end();
    machine.warn('Manual failover timed out.');
    machine.announce('cluster.handover', { stage: 'timedOut' });
  }

  end(): void {
    if (this.successor) this.cluster.server.pause.end('failover');
    this.deadline = 0;
    this.ready = false;
    this.successor = this.finalOffset = null;
  }
}
