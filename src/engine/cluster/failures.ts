/**
 * Failure detection, in two steps. Any node may suspect another (PFAIL). Once a majority of the masters are
 * known to share the suspicion, it is a verdict (FAIL), and everybody is told.
 */
import type { Cluster } from './cluster';
import { type ClusterNode, NO_ADDRESS } from './node';

/** Both in node time-outs. The second leaves a master's replicas time to replace it. */
const REPORT_LIFE = 2;
const VERDICT_LIFE = 2;

export class Failures {
  constructor(private readonly cluster: Cluster) {}

  /** Any message counts as a sign of life, since a pong can be stuck behind much else. */
  tick(): void {
    const { health, machine, members, myself, nodeTimeout, now } = this.cluster;
    for (const node of members.all) {
      if (!node.pingSent || node.health !== 'ok' || !node.role || node === myself) continue;
      const silentMs = now - Math.max(node.pingSent, node.dataReceived);
      if (silentMs <= nodeTimeout || node.address === NO_ADDRESS) continue;
      node.health = 'pfail';
      health.due = true;
      machine.announce('cluster.pfail', { peer: node.port, silentMs });
    }
  }

  /** The masters whose reports about it still count. */
  reporters({ reports }: ClusterNode): ClusterNode[] {
    if (reports.size === 0) return [];
    const since = this.cluster.now - REPORT_LIFE * this.cluster.nodeTimeout;
    return [...reports].filter(([, time]) => time >= since).map(([master]) => master);
  }

  /** `markNodeAsFailingIfNeeded`. No number of reports is enough about a node that this one can reach. */
  hearReport(from: ClusterNode, node: ClusterNode, seemsDown: boolean): void {
    if (!seemsDown) return void node.reports.delete(from);
    const { bus, health, machine, myself, now } = this.cluster;
    const others = this.reporters(node);
    const isNews = !others.includes(from);
    node.reports.set(from, now);
    if (node.health === 'fail') return;
    const suspected = node.health === 'pfail';
    const reports = others.length + Number(isNews) + Number(suspected && myself.role === 'master');
    const tally = { peer: node.port, reports, needed: health.quorum };
    if (isNews) machine.announce('cluster.report', { ...tally, from: from.port });
    if (!suspected || reports < health.quorum) return;
    machine.notice(`Marking node ${node.id} as failing (quorum reached).`);
    this.condemn(node);
    machine.announce('cluster.fail', tally);
    bus.broadcast({ type: 'fail', about: { id: node.id, port: node.port } });
  }

  hearVerdict(from: ClusterNode, id: string): void {
    const { machine, members, myself } = this.cluster;
    const node = members.get(id);
    if (!node || node === myself || node.health === 'fail') return;
    machine.notice(`FAIL message received from ${from.id} about ${id}`);
    this.condemn(node);
    machine.announce('cluster.failHeard', { peer: node.port, from: from.port });
  }

  hearPong(node: ClusterNode): void {
    const { machine, nodeTimeout, now } = this.cluster;
    node.pongReceived = now;
    node.pingSent = 0;
    if (node.health === 'ok') return;
    const condemned = node.health === 'fail';
    if (condemned && node.ownsSlots && now - node.failedAt <= VERDICT_LIFE * nodeTimeout) return;
    if (condemned) machine.notice(`Clear FAIL state for node ${node.id}: ${acquittal(node)}`);
    node.health = 'ok';
    this.cluster.changed();
    machine.announce(condemned ? 'cluster.failCleared' : 'cluster.pfailCleared', { peer: node.port });
  }

  private condemn(node: ClusterNode): void {
    node.health = 'fail';
    node.failedAt = this.cluster.now;
    this.cluster.changed();
  }
}

function acquittal({ ownsSlots, role }: ClusterNode): string {
  if (ownsSlots) return 'is reachable again and nobody is serving its slots after some time.';
  return `${role === 'replica' ? 'replica' : 'master without slots'} is reachable again.`;
}
