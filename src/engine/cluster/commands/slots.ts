/** The subcommands about slots and their keys. Each changes this node's view alone: gossip does the rest. */
import { arityError, error, long, wordOf } from '../../commands/arguments';
import type { Bytes } from '../../data/bytes';
import { parseInt64 } from '../../data/integer';
import type { SlotRange } from '../../inspect/cluster-frame';
import type { Call } from '../../server/call';
import type { Cluster } from '../cluster';
import { SLOTS, keySlot } from '../key-slot';
import type { ClusterNode } from '../node';
import { toRanges } from '../ranges';
import { type Subcommands, knownNode } from './handler';

function slotNumber(text: Bytes): number {
  const slot = parseInt64(text);
  if (slot === null || slot < 0 || slot >= SLOTS) throw error('Invalid or out of range slot');
  return Number(slot);
}

function singles(words: readonly Bytes[]): SlotRange[] {
  return words.map(slotNumber).map((slot) => [slot, slot]);
}

/** Read one at a time, since a fault in an earlier range is the one that is reported. */
function* pairs(words: readonly Bytes[], { name }: Call): Generator<SlotRange> {
  if (words.length % 2 === 1) throw arityError(name);
  for (let at = 0; at < words.length; at += 2) {
    const [first, last] = [slotNumber(words[at]!), slotNumber(words[at + 1]!)];
    if (first > last) throw error(`start slot number ${first} is greater than end slot number ${last}`);
    yield [first, last];
  }
}

/** All of the slots, or none. */
function assign(
  { claims }: Cluster,
  ranges: Iterable<SlotRange>,
  owner: ClusterNode | null,
  { reply }: Call,
): void {
  const named = new Set<number>();
  for (const [first, last] of ranges) {
    for (let slot = first; slot <= last; slot++) {
      const taken = claims.slots.ownerOf(slot) !== null;
      if (taken === (owner !== null)) throw error(`Slot ${slot} is already ${taken ? 'busy' : 'unassigned'}`);
      if (named.has(slot)) throw error(`Slot ${slot} specified multiple times`);
      named.add(slot);
    }
  }
  for (const slot of claims.importing.keys()) if (named.has(slot)) claims.importing.delete(slot);
  claims.assign(toRanges(named), owner);
  reply.ok();
}

function master(cluster: Cluster, id: Bytes, complaint?: string): ClusterNode {
  const node = knownNode(cluster, id, complaint);
  if (node.role === 'replica') throw error('Target node is not a master');
  return node;
}

/** The importer takes the highest epoch with no vote, so that its claim beats the old owner's everywhere. */
function handOver(cluster: Cluster, slot: number, node: ClusterNode): void {
  const { claims, heartbeats, keys, machine, myself, roles, settings } = cluster;
  const leaves = claims.slots.ownerOf(slot) === myself && node !== myself;
  if (keys.count(slot) === 0) claims.migrating.delete(slot);
  else if (leaves)
    throw error(
      `Can't assign hashslot ${slot} to a different node while I still hold keys for this hash slot.`,
    );
  claims.assign([[slot, slot]], node);
  if (leaves && myself.slotCount === 0 && settings['cluster-allow-replica-migration']) roles.giveWayTo(node);
  if (node !== myself || !claims.importing.delete(slot)) return;
  if (claims.bump('import')) machine.warn(`configEpoch updated after importing slot ${slot}`);
  heartbeats.proclaim();
}

function setSlot(cluster: Cluster, words: readonly Bytes[], { reply }: Call): void {
  const { claims, machine, myself } = cluster;
  if (myself.role === 'replica') throw error('Please use SETSLOT only with masters.');
  const slot = slotNumber(words[0]!);
  const state = wordOf(words[1]!);
  const id = words.length === 3 ? words[2]! : null;
  const mine = claims.slots.ownerOf(slot) === myself;
  let peer: ClusterNode | null = null;
  if (state === 'migrating' && id !== null) {
    if (!mine) throw error(`I'm not the owner of hash slot ${slot}`);
    claims.migrating.set(slot, (peer = master(cluster, id, "I don't know about node")));
  } else if (state === 'importing' && id !== null) {
    if (mine) throw error(`I'm already the owner of hash slot ${slot}`);
    claims.importing.set(slot, (peer = master(cluster, id, "I don't know about node")));
  } else if (state === 'node' && id !== null) {
    handOver(cluster, slot, (peer = master(cluster, id)));
  } else if (state === 'stable' && words.length === 2) {
    claims.migrating.delete(slot);
    claims.importing.delete(slot);
  } else throw error('Invalid CLUSTER SETSLOT action or number of arguments. Try CLUSTER HELP');
  cluster.changed();
  machine.announce('cluster.setSlot', { slot, state, peer: peer?.port ?? null });
  reply.ok();
}

export const SLOT_COMMANDS: Subcommands = {
  addslots: (cluster, words, call) => assign(cluster, singles(words), cluster.myself, call),
  delslots: (cluster, words, call) => assign(cluster, singles(words), null, call),
  addslotsrange: (cluster, words, call) => assign(cluster, pairs(words, call), cluster.myself, call),
  delslotsrange: (cluster, words, call) => assign(cluster, pairs(words, call), null, call),
  setslot: setSlot,

  flushslots: ({ claims, myself }, _, { db, reply }) => {
    if (db.keys.size > 0) throw error('DB must be empty to perform CLUSTER FLUSHSLOTS.');
    claims.release(myself);
    reply.ok();
  },

  keyslot: (_, [key], { reply }) => reply.integer(keySlot(key!)),

  countkeysinslot: ({ keys }, [text], { reply }) => {
    const slot = long(text!);
    if (slot < 0 || slot >= SLOTS) throw error('Invalid slot');
    reply.integer(keys.count(slot));
  },

  getkeysinslot: ({ keys }, words, { reply }) => {
    const [slot, count] = [long(words[0]!), long(words[1]!)];
    if (slot < 0 || slot >= SLOTS || count < 0) throw error('Invalid slot or number of keys');
    reply.bulks(keys.list(slot, count));
  },
};
