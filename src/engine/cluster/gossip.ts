/**
 * The rumours in a heartbeat. Each names a tenth of the nodes, so that within a report's lifetime a node hears
 * about any other from most of the masters, however large the cluster. A suspected node is always named.
 */
import type { Cluster } from './cluster';
import type { Rumour } from './messages';
import { type ClusterNode, NO_ADDRESS } from './node';

const MIN_RUMOURS = 3;
const DRAWS_PER_RUMOUR = 3;

function rumourOf({
  id,
  address,
  role,
  health,
  noFailover,
  wantsReplica,
  pongReceived,
}: ClusterNode): Rumour {
  return {
    id,
    address,
    role: role!,
    health,
    noFailover,
    wantsReplica,
    pongReceived: Math.floor(pongReceived / 1000),
  };
}

function isNameable(node: ClusterNode): boolean {
  return node.role !== null && node.address !== NO_ADDRESS;
}

/** `clusterSendPing` */
export function chooseRumours({ members, myself }: Cluster): Rumour[] {
  const { length } = members.all;
  let candidates = length - 2;
  const wanted = Math.min(Math.max(MIN_RUMOURS, Math.floor(length / 10)), candidates);
  const chosen: ClusterNode[] = [];
  for (
    let draws = wanted * DRAWS_PER_RUMOUR;
    draws > 0 && candidates > 0 && chosen.length < wanted;
    draws--
  ) {
    const node = members.pick();
    if (node === myself || node.health === 'pfail' || chosen.includes(node)) continue;
    if (isNameable(node) && (node.link || node.slotCount > 0)) chosen.push(node);
    candidates--;
  }
  for (const node of members.all) if (node.health === 'pfail' && isNameable(node)) chosen.push(node);
  return chosen.map(rumourOf);
}

/** `clusterProcessGossipSection` */
export function hearRumours(cluster: Cluster, sender: ClusterNode, rumours: readonly Rumour[]): void {
  const { bus, failures, members, myself } = cluster;
  for (const rumour of rumours) {
    const node = members.get(rumour.id);
    if (!node) {
      if (!members.isBanned(rumour.id)) introduce(cluster, sender, rumour);
      continue;
    }
    if (sender.role === 'master' && node !== myself)
      failures.hearReport(sender, node, rumour.health !== 'ok');
    if (rumour.health !== 'ok') continue;
    // Another's recent pong is as good as one's own, which saves most of the pings in a large cluster.
    if (!node.pingSent && failures.reporters(node).length === 0)
      node.pongReceived = Math.max(node.pongReceived, rumour.pongReceived * 1000);
    if (node.health !== 'ok' && node.port !== rumour.address.port) {
      bus.close(node.link);
      node.address = rumour.address;
    }
  }
}

function introduce({ machine, members }: Cluster, via: ClusterNode, rumour: Rumour): void {
  const { address, id, role, health, noFailover, wantsReplica } = rumour;
  Object.assign(members.add(address, id), { role, health, noFailover, wantsReplica });
  machine.announce('cluster.met', { peer: address.port, via: via.port });
}
