/** The second port, on which every node keeps a connection to every other. */
import { COST } from '../machine/cpu';
import type { Socket } from '../machine/socket';
import type { Cluster } from './cluster';
import { type Body, type BusMessage, lengthOf } from './messages';
import type { ClusterNode } from './node';

export interface BusLink {
  readonly socket: Socket<BusMessage>;
  readonly inbound: boolean;
  readonly createdAt: number;
  /** An inbound link has none until a known node has spoken on it. */
  node: ClusterNode | null;
  closed: boolean;
}

type Counts = Map<Body['type'], number>;

function count(counts: Counts, { type }: Body): void {
  counts.set(type, (counts.get(type) ?? 0) + 1);
}

export class Bus {
  readonly sent: Counts = new Map();
  readonly received: Counts = new Map();
  /** The bus shares the one thread with the clients, so a slow command keeps all this waiting. */
  private readonly news: (() => void)[] = [];

  constructor(private readonly cluster: Cluster) {}

  listen(port: number): void {
    this.cluster.machine.station.listen<BusMessage>(port, (socket) => void this.adopt(socket, null));
  }

  connect(node: ClusterNode): void {
    const { ip, busPort } = node.address;
    const socket = this.cluster.machine.station.dial<BusMessage>(busPort, 'bus', ip);
    const link = (node.link = this.adopt(socket, node));
    socket.onOpen = () => this.later(link, () => this.cluster.heartbeats.greet(node, link));
    socket.onFail = () => this.later(link, () => this.close(link));
  }

  close(link: BusLink | null): void {
    if (!link) return;
    link.closed = true;
    link.socket.close(this.cluster.machine.cpu.now);
    if (link.node) link.node[link.inbound ? 'inbound' : 'link'] = null;
  }

  /** Nothing is kept for a node that has no link, and nothing is sent twice. */
  send(link: BusLink | null, body: Body): void {
    if (!link) return;
    const { machine, myself, claims, handover } = this.cluster;
    const { shardMaster } = myself;
    machine.cpu.chargeKernel(COST.systemCall);
    count(this.sent, body);
    const message: BusMessage = {
      length: lengthOf(body, myself.shardId),
      sender: myself.id,
      address: myself.address,
      master: myself.master?.id ?? null,
      noFailover: myself.noFailover,
      shardId: myself.shardId,
      currentEpoch: claims.currentEpoch,
      configEpoch: shardMaster.configEpoch,
      slots: claims.slots.rangesOf(shardMaster),
      offset: this.cluster.roles.offset,
      manual: handover.active,
      ...body,
    };
    link.socket.send(message, machine.cpu.now);
  }

  broadcast(body: Body, to: readonly ClusterNode[] = this.cluster.members.all): void {
    for (const node of to) if (node.role) this.send(node.link, body);
  }

  read(): void {
    if (this.news.length > 0)
      this.cluster.machine.untraced(() => this.news.splice(0).forEach((hear) => hear()));
  }

  private adopt(socket: Socket<BusMessage>, node: ClusterNode | null): BusLink {
    const link = { socket, node, inbound: node === null, createdAt: this.cluster.now, closed: false };
    socket.onData = (message) => this.later(link, () => this.receive(link, message));
    socket.onClose = () => this.later(link, () => this.close(link));
    return link;
  }

  private later(link: BusLink, hear: () => void): void {
    this.news.push(() => link.closed || hear());
    this.cluster.server.loop.wake();
  }

  /** `clusterProcessPacket`. From a stranger it takes nothing but a heartbeat. */
  private receive(link: BusLink, message: BusMessage): void {
    const { channels, claims, election, failures, handover, heartbeats, machine, voter } = this.cluster;
    machine.cpu.chargeKernel(COST.systemCall);
    count(this.received, message);
    const sender = this.identify(link, message);
    if (sender) {
      sender.dataReceived = this.cluster.now;
      sender.offset = message.offset;
      claims.hearEpochs(sender, message);
      if (message.manual) handover.hearPaused(sender);
    }
    if ('gossip' in message) return heartbeats.receive(link, sender, message);
    if (!sender) {
      if (message.type === 'fail')
        machine.notice(`Ignoring FAIL message from unknown node ${message.sender} about ${message.about.id}`);
      return;
    }
    switch (message.type) {
      case 'fail':
        return failures.hearVerdict(sender, message.about.id);
      case 'update':
        return claims.hearUpdate(message);
      case 'auth-req':
        return voter.consider(sender, message);
      case 'auth-ack':
        return election.countVote(sender, message.currentEpoch);
      case 'mfstart':
        return handover.pauseFor(sender, link);
      default:
        return void channels.deliver(message.type, message.channel, message.text);
    }
  }

  private identify(link: BusLink, message: BusMessage): ClusterNode | undefined {
    if (link.node?.role) return link.node;
    const sender = this.cluster.members.get(message.sender);
    if (sender && !link.node) {
      this.close(sender.inbound);
      sender.inbound = link;
      link.node = sender;
    }
    return sender;
  }
}
