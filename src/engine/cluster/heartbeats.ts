/** MEET, PING and PONG: one message under three names. It says what its sender is, and gossips about a few others. */
import { LOCALHOST } from '../machine/station';
import type { BusLink } from './bus';
import type { Cluster } from './cluster';
import { chooseRumours, hearRumours } from './gossip';
import type { Heartbeat } from './messages';
import { type Address, type ClusterNode, NO_ADDRESS } from './node';

/** Once in this many ticks, it pings the longest silent of a few nodes picked at random. */
const RANDOM_PING = { ticks: 10, picks: 5 };
const MIN_HANDSHAKE_MS = 1000;

export class Heartbeats {
  private ticks = 0;

  constructor(private readonly cluster: Cluster) {}

  /** `CLUSTER MEET`. The stranger's ID is not known until it answers. */
  meet(address: Address): void {
    const { members } = this.cluster;
    const underWay = members.all.some(
      ({ role, address: { ip, port, busPort } }) =>
        !role && ip === address.ip && port === address.port && busPort === address.busPort,
    );
    if (!underWay) members.add(address).mustMeet = true;
  }

  /** The first part of `clusterCron`. */
  tick(): void {
    const { bus, members, myself, nodeTimeout, now } = this.cluster;
    for (const node of members.all.slice()) {
      if (node === myself || node.address === NO_ADDRESS) continue;
      if (!node.role && now - node.createdAt > Math.max(nodeTimeout, MIN_HANDSHAKE_MS)) members.remove(node);
      else if (!node.link) bus.connect(node);
    }
    if (++this.ticks % RANDOM_PING.ticks === 0) this.pingAtRandom();

    const half = nodeTimeout / 2;
    for (const node of members.all) {
      const { link, pingSent } = node;
      if (!link || !node.role) continue;
      if (!pingSent && now - node.pongReceived > half) this.send(link, 'ping');
      // The fault may be the connection's, so there is a new one before the node is blamed.
      else if (
        pingSent &&
        now - link.createdAt > nodeTimeout &&
        now - Math.max(pingSent, node.dataReceived) > half
      )
        bus.close(link);
    }
  }

  /** A link has opened. A ping that was waiting keeps its age, or a new link would excuse any silence. */
  greet(node: ClusterNode, link: BusLink): void {
    const { pingSent } = node;
    this.send(link, node.mustMeet ? 'meet' : 'ping');
    node.pingSent = pingSent || node.pingSent;
    node.mustMeet = false;
  }

  send(link: BusLink | null, type: Heartbeat['type']): void {
    if (!link) return;
    if (type === 'ping' && !link.inbound) link.node!.pingSent = this.cluster.now;
    this.cluster.bus.send(link, { type, gossip: chooseRumours(this.cluster) });
  }

  /** A pong that nobody asked for, when news cannot wait for the next ping. */
  proclaim(to: readonly ClusterNode[] = this.cluster.members.all): void {
    for (const node of to) if (node.role) this.send(node.link, 'pong');
  }

  receive(link: BusLink, sender: ClusterNode | undefined, message: Heartbeat): void {
    const { claims, failures, roles } = this.cluster;
    if (message.type !== 'pong') this.answer(link, sender, message);
    if (!link.inbound) {
      if (!this.verify(link, sender, message)) return;
      if (message.type === 'pong') failures.hearPong(link.node!);
    }
    if (!sender) return;
    sender.noFailover = message.noFailover;
    if (message.type === 'ping') this.updateAddress(sender, link, message);
    roles.hear(sender, message.master);
    claims.hear(sender, message);
    roles.hearShard(sender, message.shardId);
    hearRumours(this.cluster, sender, message.gossip);
  }

  private pingAtRandom(): void {
    let oldest: ClusterNode | null = null;
    for (let i = 0; i < RANDOM_PING.picks; i++) {
      const node = this.cluster.members.pick();
      if (node.link && node.role && !node.pingSent && node.pongReceived < (oldest?.pongReceived ?? Infinity))
        oldest = node;
    }
    if (oldest) this.send(oldest.link, 'ping');
  }

  /** Anyone gets a pong, but only a MEET gets a stranger into the list. */
  private answer(link: BusLink, sender: ClusterNode | undefined, message: Heartbeat): void {
    const { machine, members, myself } = this.cluster;
    if (myself.address.ip === '') {
      myself.address = { ...myself.address, ip: LOCALHOST };
      machine.warn(`IP address for this node updated to ${LOCALHOST}`);
      this.cluster.changed();
    }
    if (!sender && message.type === 'meet') members.add({ ...message.address, ip: LOCALHOST });
    this.send(link, 'pong');
  }

  /** Whether the node that was dialled is the one that has answered. Its first answer ends a handshake. */
  private verify(link: BusLink, sender: ClusterNode | undefined, message: Heartbeat): boolean {
    const { bus, machine, members } = this.cluster;
    const node = link.node!;
    if (node.role && node.id === message.sender) return true;
    this.cluster.changed();
    if (node.role) {
      node.address = NO_ADDRESS;
      bus.close(link);
      return false;
    }
    if (sender) {
      this.updateAddress(sender, link, message);
      members.remove(node);
      return false;
    }
    members.rename(node, message.sender);
    node.role = message.master === null ? 'master' : 'replica';
    machine.announce('cluster.met', { peer: node.port, via: null });
    return true;
  }

  private updateAddress(node: ClusterNode, link: BusLink, { address }: Heartbeat): void {
    const { bus, machine, myself, roles } = this.cluster;
    if (link === node.link || node === myself) return;
    if (node.port === address.port && node.address.busPort === address.busPort) return;
    node.address = { ...address, ip: LOCALHOST };
    bus.close(node.link);
    machine.warn(`Address updated for node ${node.id}, now ${LOCALHOST}:${node.port}`);
    if (myself.master === node) roles.replicate(node);
    this.cluster.changed();
  }
}
