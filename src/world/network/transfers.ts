import type { NetworkFrame, NodeFrame } from './api';

/**
 * The network hands over each piece of a snapshot whole, which on a slow link takes many seconds. This counts the
 * bytes of it that have come so far, as a real socket would, and the total once the master has sent its last.
 */
function withProgress(node: NodeFrame, { at, links, messages, nodes, usual }: NetworkFrame): NodeFrame {
  const { replication, site } = node;
  const link = replication?.link;
  if (!link?.transfer) return node;
  const from = String(link.master);
  const way = links.find((each) => each.from === from && each.to === site) ?? { ...usual, cut: false };
  const pieces = messages.filter(
    (each) => each.from === from && each.to === site && each.channel === 'replication' && !each.heartbeat,
  );
  let { received, total } = link.transfer;
  const replicas = nodes.find(({ port }) => port === link.master)?.replication?.replicas;
  if (pieces.length > 0 && replicas?.some(({ port, state }) => port === node.port && state === 'online'))
    total ??= pieces.reduce((sum, { length }) => sum + length, received);
  if (way.bytesPerSecond !== null && !way.cut)
    for (const { arrivesAt, length } of pieces)
      received += Math.max(
        0,
        length - Math.ceil((((arrivesAt ?? Infinity) - at) * way.bytesPerSecond) / 1e6),
      );
  const transfer = { received: Math.min(received, total ?? Infinity), total };
  return { ...node, replication: { ...replication!, link: { ...link, transfer } } };
}

export function withTransfers(frame: NetworkFrame): NetworkFrame {
  return { ...frame, nodes: frame.nodes.map((node) => withProgress(node, frame)) };
}
