/** `nodes.conf`: the lines of `CLUSTER NODES`, and two epochs. It is all that a node knows when it starts again. */
import { bytes, fromArray, toArray } from '../data/bytes';
import type { Cluster } from './cluster';
import { SLOTS } from './key-slot';
import { type ClusterNode, NO_ADDRESS } from './node';

function flagsOf(node: ClusterNode, myself: ClusterNode): string {
  const flags = {
    myself: node === myself,
    master: node.role === 'master',
    slave: node.role === 'replica',
    'fail?': node.health === 'pfail',
    fail: node.health === 'fail',
    handshake: node.role === null,
    noaddr: node.address === NO_ADDRESS,
    nofailover: node.noFailover,
  };
  return Object.entries(flags)
    .flatMap(([name, set]) => (set ? [name] : []))
    .join(',');
}

function openSlots({ migrating, importing }: Cluster['claims']): string[] {
  return [...new Set([...migrating.keys(), ...importing.keys()])]
    .sort((a, b) => a - b)
    .map((slot) => {
      const target = migrating.get(slot);
      return target ? `[${slot}->-${target.id}]` : `[${slot}-<-${importing.get(slot)!.id}]`;
    });
}

/** `extras` follow the address, in the file alone. */
export function describeNode({ claims, myself }: Cluster, node: ClusterNode, extras = ''): string {
  const { ip, port, busPort } = node.address;
  return [
    node.id,
    `${ip}:${port}@${busPort}${extras}`,
    flagsOf(node, myself),
    node.master?.id ?? '-',
    node.pingSent,
    node.pongReceived,
    node.shardMaster.configEpoch,
    node.link || node === myself ? 'connected' : 'disconnected',
    ...claims.slots.rangesOf(node).map(([first, last]) => (first === last ? first : `${first}-${last}`)),
    ...(node === myself ? openSlots(claims) : []),
  ].join(' ');
}

export function saveNodes(cluster: Cluster): void {
  const { claims, machine, members, settings, voter } = cluster;
  const lines = members.all
    .filter((node) => node.role)
    .map((node) => describeNode(cluster, node, node.shardId ? `,,tls-port=0,shard-id=${node.shardId}` : ''));
  lines.push(`vars currentEpoch ${claims.currentEpoch} lastVoteEpoch ${voter.lastVoteEpoch}`, '');
  machine.disk.put(settings['cluster-config-file'], toArray(bytes(lines.join('\n'))));
}

const NODE_LINE = /^([a-z\d]{40}) (\S*):(\d+)@(\d+)\S* (\S+) (-|[a-z\d]{40}) (\d+) (\d+) (\d+) \S+(.*)$/;
const VARS_LINE = /^vars currentEpoch (\d+) lastVoteEpoch (\d+)$/;
const SLOT_WORD = /^(\d+)(?:-(\d+))?$|^\[(\d+)-([<>])-([a-z\d]{40})\]$/;

/** Returns this node's own entry. */
export function loadNodes(cluster: Cluster): ClusterNode | 'absent' | 'corrupt' {
  const { claims, machine, members, settings, voter } = cluster;
  const file = machine.disk.files.get(settings['cluster-config-file']);
  if (!file?.size) return 'absent';
  let myself: ClusterNode | undefined;
  const lines = fromArray(file.data).split('\n');
  for (const line of lines.map((text) => text.trim()).filter(Boolean)) {
    const vars = VARS_LINE.exec(line);
    if (vars) {
      claims.currentEpoch = Number(vars[1]);
      voter.lastVoteEpoch = Number(vars[2]);
      continue;
    }
    const node = readNode(cluster, line);
    if (!node) return 'corrupt';
    if (line.includes('myself')) myself = node;
  }
  claims.currentEpoch = Math.max(claims.currentEpoch, ...members.all.map((node) => node.configEpoch));
  return myself ?? 'corrupt';
}

function readNode({ claims, machine, members, now }: Cluster, line: string): ClusterNode | null {
  const match = NODE_LINE.exec(line);
  if (!match) return null;
  const [, id, ip, port, busPort, flagList, master, pingSent, pongReceived, epoch, slots] = match;
  const named = (name: string): ClusterNode => members.get(name) ?? members.add(NO_ADDRESS, name);
  const node = named(id!);
  const flags = flagList!.split(',');
  if (!flags.includes('noaddr')) node.address = { ip: ip!, port: Number(port), busPort: Number(busPort) };
  node.role = flags.includes('slave') ? 'replica' : 'master';
  node.health = flags.includes('fail') ? 'fail' : flags.includes('fail?') ? 'pfail' : 'ok';
  if (machine.profile.traits.shardIds) node.shardId = /,shard-id=(\w{40})/.exec(line)?.[1] ?? null;
  node.noFailover = flags.includes('nofailover');
  // The times of another process's pings say nothing now.
  node.failedAt = now;
  node.pingSent = pingSent === '0' ? 0 : now;
  node.pongReceived = pongReceived === '0' ? 0 : now;
  if (master === '-') node.configEpoch = Number(epoch);
  else node.setMaster(named(master!));

  for (const word of slots!.split(' ').filter(Boolean)) {
    const [, from, to = from, open, direction, peer] = SLOT_WORD.exec(word) ?? [];
    const [first, last] = [Number(open ?? from), Number(open ?? to)];
    if (!(first <= last && last < SLOTS)) return null;
    if (peer) claims[direction === '>' ? 'migrating' : 'importing'].set(first, named(peer));
    else claims.slots.set(first, last, node);
  }
  return node;
}
