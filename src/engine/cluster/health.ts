/** `clusterUpdateState`: whether this node thinks that the cluster is up. While it does not, it serves no key. */
import type { Cluster } from './cluster';
import { SLOTS } from './key-slot';

/** A master that has just started, or has been cut off, first gives the others time to say that it was replaced. */
const START_DELAY_MS = 2000;
const REJOIN_DELAY_MS = { min: 500, max: 5000 };

export class ClusterHealth {
  up = false;
  /** The masters that own slots. */
  size = 1;
  /** Something has changed that bears on it. */
  due = false;
  private firstCheck = 0;
  private lastInMinority = 0;

  constructor(private readonly cluster: Cluster) {}

  get quorum(): number {
    return Math.floor(this.size / 2) + 1;
  }

  update(): void {
    const { machine, members, myself, nodeTimeout, now, settings } = this.cluster;
    const isMaster = myself.role === 'master';
    this.due = false;
    this.firstCheck ||= now;
    if (isMaster && !this.up && now - this.firstCheck < START_DELAY_MS) return;

    const masters = members.all.filter((node) => node.ownsSlots);
    const reachable = masters.filter((node) => node.health === 'ok').length;
    const served = masters.reduce((sum, node) => sum + (node.health === 'fail' ? 0 : node.slotCount), 0);
    this.size = masters.length;
    const inMinority = reachable < this.quorum;
    const uncovered = served < SLOTS && settings['cluster-require-full-coverage'];
    if (inMinority) this.lastInMinority = now;

    const up = !inMinority && !uncovered;
    const delay = Math.min(Math.max(nodeTimeout, REJOIN_DELAY_MS.min), REJOIN_DELAY_MS.max);
    if (up === this.up || (up && isMaster && now - this.lastInMinority < delay)) return;
    this.up = up;
    machine.warn(`Cluster state changed: ${up ? 'ok' : 'fail'}`);
    const cause = inMinority ? 'minority' : uncovered ? 'uncovered' : null;
    machine.announce('cluster.state', { cause, reachable, masters: this.size });
  }
}
