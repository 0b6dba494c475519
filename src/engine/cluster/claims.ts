/**
 * Slots and epochs. Each master claims its slots under its config epoch, and where two claims meet, the higher
 * epoch wins. That one rule carries both a failover and a resharding to every node.
 */
import type { ClusterEvents } from './event-kinds';
import { TO_ALL } from '../persistence/propagation';
import type { Cluster } from './cluster';
import type { BusMessage, Update } from './messages';
import type { ClusterNode } from './node';
import { type Ranges, countSlots, sameRanges, subtract, toRanges } from './ranges';
import { type Run, SlotMap } from './slot-map';

function rangesIn(runs: readonly Run[]): Ranges {
  return runs.map(({ first, last }) => [first, last]);
}

export class Claims {
  readonly slots = new SlotMap();
  /** The highest epoch that this node has heard of. */
  currentEpoch = 0;
  readonly migrating = new Map<number, ClusterNode>();
  readonly importing = new Map<number, ClusterNode>();

  constructor(private readonly cluster: Cluster) {}

  assign(ranges: Ranges, owner: ClusterNode | null): void {
    const { channels, members, myself } = this.cluster;
    const ours = this.slots.within(ranges).filter((run) => run.owner === myself.shardMaster);
    channels.abandon(rangesIn(ours));
    if (owner?.slotCount === 0 && ranges.length > 0)
      owner.wantsReplica ||= members.all.some((node) => node.role === 'master' && node.replicas.length > 0);
    for (const [first, last] of ranges) this.slots.set(first, last, owner);
    this.cluster.changed();
  }

  release(node: ClusterNode): void {
    this.assign(this.slots.rangesOf(node), null);
  }

  /** The first of these slots that is held under a higher epoch, by another than `except`. */
  newerThan(epoch: number, ranges: Ranges, except?: ClusterNode): Run | undefined {
    return this.slots
      .within(ranges)
      .find(({ owner, disowned }) => owner && owner !== except && !disowned && owner.configEpoch > epoch);
  }

  /** `clusterBumpConfigEpochWithoutConsensus`. False if its epoch is the highest already. */
  bump(reason: 'import' | 'command'): boolean {
    const { machine, members, myself } = this.cluster;
    const highest = Math.max(this.currentEpoch, ...members.all.map((node) => node.configEpoch));
    if (myself.configEpoch !== 0 && myself.configEpoch === highest) return false;
    this.takeEpoch(reason);
    machine.warn(`New configEpoch set to ${myself.configEpoch}`);
    return true;
  }

  hearEpochs(sender: ClusterNode, { currentEpoch, configEpoch }: BusMessage): void {
    const isNews = currentEpoch > this.currentEpoch;
    this.currentEpoch = Math.max(this.currentEpoch, currentEpoch);
    if (isNews)
      this.cluster.machine.announce('cluster.epochHeard', { epoch: currentEpoch, from: sender.port });
    if (configEpoch <= sender.configEpoch) return;
    sender.configEpoch = configEpoch;
    this.cluster.changed();
  }

  hear(sender: ClusterNode, { configEpoch, slots }: BusMessage): void {
    const { myself } = this.cluster;
    const master = sender.role === 'master' ? sender : sender.master;
    if (master && !sameRanges(this.slots.rangesOf(master), slots)) {
      if (master === sender) this.weigh(sender, configEpoch, slots);
      const newer = this.newerThan(configEpoch, slots, sender);
      if (newer) this.correct(sender, newer.owner!);
    }
    // Two masters with one epoch could never settle a conflict, so the one with the lower ID moves on.
    const bothMasters = sender.role === 'master' && myself.role === 'master';
    if (bothMasters && configEpoch === myself.configEpoch && myself.id < sender.id)
      this.takeEpoch('collision');
  }

  hearUpdate({ about, epoch, claim }: Update): void {
    const { machine, members, myself, roles } = this.cluster;
    const node = members.get(about.id);
    if (!node || node.configEpoch >= epoch) return;
    roles.makeMaster(node);
    node.configEpoch = epoch;
    this.cluster.changed();
    if (node === myself) machine.warn('Discarding UPDATE message about myself.');
    else this.weigh(node, epoch, claim);
  }

  private takeEpoch(reason: ClusterEvents['cluster.epochTaken']['reason']): void {
    const { machine, myself } = this.cluster;
    myself.configEpoch = ++this.currentEpoch;
    this.cluster.changed();
    machine.announce('cluster.epochTaken', { epoch: this.currentEpoch, reason });
  }

  /** An UPDATE, for a node whose claim is out of date and which may be unable to reach the real owner. */
  private correct(peer: ClusterNode, owner: ClusterNode): void {
    if (!peer.link) return;
    const { bus, machine } = this.cluster;
    const held = this.slots.rangesOf(owner);
    const claim = subtract(held, rangesIn(this.slots.within(held).filter((run) => run.disowned)));
    const epoch = owner.configEpoch;
    machine.announce('cluster.updateSent', { peer: peer.port, owner: owner.port, epoch });
    bus.send(peer.link, { type: 'update', about: { id: owner.id, port: owner.port }, epoch, claim });
  }

  /** `clusterUpdateSlotsConfigWith`. A slot that is being imported is left to whoever is moving it. */
  private weigh(claimant: ClusterNode, epoch: number, claim: Ranges): void {
    const { machine, myself, roles, settings } = this.cluster;
    const { slots } = this;
    const held = slots.rangesOf(claimant);
    const dropped = subtract(held, claim);
    for (const [first, last] of subtract(held, dropped)) slots.set(first, last, claimant);
    for (const [first, last] of dropped) slots.set(first, last, claimant, true);

    const won = slots
      .within(subtract(subtract(claim, held), toRanges(this.importing.keys())))
      .filter(({ owner, disowned }) => !owner || disowned || owner.configEpoch < epoch);
    const { shardMaster } = myself;
    const lost = rangesIn(won.filter(({ owner }) => owner === shardMaster));
    if (won.length > 0) {
      this.assign(rangesIn(won), claimant);
      machine.announce('cluster.slotsLearned', {
        owner: claimant.port,
        epoch,
        slots: countSlots(rangesIn(won)),
        first: won[0]!.first,
        from: won[0]!.owner?.port ?? null,
      });
    }

    const wasFailover = countSlots(lost) === countSlots(claim);
    const grandmaster = myself.master?.master;
    if (
      lost.length > 0 &&
      shardMaster.slotCount === 0 &&
      (wasFailover || settings['cluster-allow-replica-migration'])
    )
      roles.giveWayTo(claimant);
    else if (grandmaster && grandmaster !== myself) {
      machine.warn(`I'm a sub-replica! Reconfiguring myself as a replica of grandmaster ${grandmaster.id}`);
      roles.follow(grandmaster, 'replaced');
    } else if (shardMaster === myself) this.dropKeys(lost, claimant);
  }

  /** Before Redis 7.2 neither the replicas nor the AOF are told, and so they keep the keys. */
  private dropKeys(ranges: Ranges, owner: ClusterNode): void {
    const { keys, machine, server } = this.cluster;
    const doomed = keys.within(ranges);
    for (const key of doomed) {
      server.databases[0]!.delete(key);
      if (machine.profile.traits.propagatesDroppedKeys) server.propagation.also(0, ['DEL', key], TO_ALL);
    }
    if (doomed.length > 0)
      machine.announce('cluster.keysDropped', { keys: doomed.length, owner: owner.port });
  }
}
