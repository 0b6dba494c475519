/** The subcommands that only tell what this node believes. */
import { error } from '../../commands/arguments';
import type { ReplyWriter } from '../../protocol/writer';
import type { BusLink } from '../bus';
import type { Cluster } from '../cluster';
import { MESSAGE_TYPES } from '../messages';
import type { ClusterNode, Health } from '../node';
import { describeNode } from '../node-file';
import { type Subcommands, knownNode } from './handler';

type Tree = string | number | Tree[] | { [name: string]: Tree };

function write(reply: ReplyWriter, tree: Tree): void {
  if (typeof tree === 'string') return reply.bulk(tree);
  if (typeof tree === 'number') return reply.integer(tree);
  const isList = Array.isArray(tree);
  if (isList) reply.array(tree.length);
  else reply.map(Object.keys(tree).length);
  for (const item of isList ? tree : Object.entries(tree).flat()) write(reply, item);
}

function offsetOf({ myself, roles }: Cluster, node: ClusterNode): number {
  return node === myself ? roles.offset : node.offset;
}

function slotTable(cluster: Cluster): Tree {
  const { claims, members } = cluster;
  const canServe = (node: ClusterNode): boolean => node.health !== 'fail' && offsetOf(cluster, node) !== 0;
  return members.all
    .flatMap((owner) => claims.slots.rangesOf(owner).map((range) => ({ range, owner })))
    .sort((a, b) => a.range[0] - b.range[0])
    .map(({ range, owner }) => [
      ...range,
      ...[owner, ...owner.replicas.filter(canServe)].map(({ address, id }) => [
        address.ip,
        address.port,
        id,
        {},
      ]),
    ]);
}

function shardMember(cluster: Cluster, node: ClusterNode): Tree {
  const { ip, port } = node.address;
  const offset = offsetOf(cluster, node);
  const isReplica = node.role === 'replica';
  return {
    id: node.id,
    ...(port > 0 && { port }),
    ip,
    endpoint: ip,
    role: isReplica ? 'replica' : 'master',
    'replication-offset': offset,
    health: node.health === 'fail' ? 'fail' : isReplica && offset === 0 ? 'loading' : 'online',
  };
}

function shards(cluster: Cluster): Tree {
  return cluster.members.all
    .filter((node) => node.role === 'master')
    .map((master) => ({
      slots: cluster.claims.slots.rangesOf(master).flat(),
      nodes: [master, ...master.replicas].map((node) => shardMember(cluster, node)),
    }));
}

function describeLink({ createdAt, inbound, node, socket }: BusLink): Tree {
  return {
    direction: inbound ? 'from' : 'to',
    node: node!.id,
    'create-time': createdAt,
    events: (socket.connected ? 'r' : '') + (socket.unsent > 0 ? 'w' : ''),
    'send-buffer-allocated': socket.unsent,
    'send-buffer-used': socket.unsent,
  };
}

function info({ bus, claims, health, members, myself }: Cluster): string {
  const slots = (state: Health): number =>
    members.all.reduce((sum, node) => sum + (node.health === state ? node.slotCount : 0), 0);
  const messages = (way: 'sent' | 'received'): [string, number][] => {
    const counts = MESSAGE_TYPES.filter((type) => bus[way].has(type)).map((type): [string, number] => [
      `stats_messages_${type}_${way}`,
      bus[way].get(type)!,
    ]);
    return [...counts, [`stats_messages_${way}`, counts.reduce((sum, [, count]) => sum + count, 0)]];
  };
  const fields = Object.entries({
    state: health.up ? 'ok' : 'fail',
    slots_assigned: slots('ok') + slots('pfail') + slots('fail'),
    slots_ok: slots('ok'),
    slots_pfail: slots('pfail'),
    slots_fail: slots('fail'),
    known_nodes: members.all.length,
    size: health.size,
    current_epoch: claims.currentEpoch,
    my_epoch: myself.shardMaster.configEpoch,
  });
  const lines = [...fields, ...messages('sent'), ...messages('received')].map(
    ([name, value]) => `cluster_${name}:${value}\r\n`,
  );
  return `${lines.join('')}total_cluster_links_buffer_limit_exceeded:0\r\n`;
}

const listReplicas: Subcommands[string] = (cluster, [id], { reply }) => {
  const { role, replicas } = knownNode(cluster, id!);
  if (role === 'replica') throw error('The specified node is not a master');
  reply.bulks(replicas.map((node) => describeNode(cluster, node)));
};

export const REPORTS: Subcommands = {
  myid: ({ myself }, _, { reply }) => reply.bulk(myself.id),
  info: (cluster, _, { reply }) => reply.verbatim(info(cluster)),
  nodes: (cluster, _, { reply }) =>
    reply.verbatim(cluster.members.all.map((node) => `${describeNode(cluster, node)}\n`).join('')),
  slots: (cluster, _, { reply }) => write(reply, slotTable(cluster)),
  shards: (cluster, _, { reply }) => write(reply, shards(cluster)),
  replicas: listReplicas,
  slaves: listReplicas,
  links: ({ members }, _, { reply }) => {
    const links = members.all.flatMap(({ link, inbound }) => [link, inbound]).filter((link) => link !== null);
    write(reply, links.map(describeLink));
  },
  'count-failure-reports': (cluster, [id], { reply }) =>
    reply.integer(cluster.failures.reporters(knownNode(cluster, id!)).length),
};
