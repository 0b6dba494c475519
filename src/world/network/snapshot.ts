/** The state of the network at one moment, without what is in flight. */
import { frameCluster } from '../../engine/inspect/cluster-frame';
import { frameReplication } from '../../engine/inspect/replication-frame';
import { frameSentinel } from '../../engine/inspect/sentinel-frame';
import type { Quality } from '../../engine/machine/links';
import type { Node } from '../machines/node';
import type { World } from '../machines/world';
import type { AppFrame, LinkQuality, NetworkFrame, NodeFrame } from './api';
import type { BareNode, Divergence } from './divergence';

export type Snapshot = Omit<NetworkFrame, 'connections' | 'messages'>;

export type FrameApp = (nodes: NodeFrame[]) => AppFrame | null;

const qualityOf = ({ delay, bytesPerSecond }: Quality): LinkQuality => ({
  delay,
  bytesPerSecond: bytesPerSecond === Infinity ? null : bytesPerSecond,
});

function frameNode({ status, server, master }: Node): BareNode {
  // Spreading these would take ten times as long.
  const { port, site, name, kind, role, state, host } = status;
  const replication = kind === 'sentinel' ? null : frameReplication(server);
  return {
    port,
    site,
    name,
    kind,
    role,
    state,
    host,
    keys: server.databases.reduce((sum, db) => sum + db.keys.size, 0),
    master,
    offset: replication?.offset ?? 0,
    replication,
    sentinel: frameSentinel(server),
    cluster: frameCluster(server),
  };
}

export function takeSnapshot(world: World, app: FrameApp, divergence: Divergence | null): Snapshot {
  const { links } = world.network;
  const bare = [...world.nodes.values()].sort((a, b) => a.port - b.port).map(frameNode);
  const nodes = bare.map((node) => Object.assign(node, { writes: divergence?.frame(node, bare) ?? null }));
  return {
    at: world.clock.now,
    topology: world.topology,
    nodes,
    usual: qualityOf(links.usual),
    links: links
      .unusual()
      .map((link) => ({ from: link.from, to: link.to, cut: link.cut, ...qualityOf(link) })),
    clients: [...world.stations].flatMap(([site, all]) => (all.some(({ alive }) => alive) ? site : [])),
    app: app(nodes),
  };
}
