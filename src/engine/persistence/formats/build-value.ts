/** Makes the engine's value from one that has been checked, in the encoding that `rdbLoadObject` would choose. */
import { type Bytes, toArray } from '../../data/bytes';
import { parseInt64 } from '../../data/integer';
import type { Machine } from '../../machine/machine';
import type { Server } from '../../server/server';
import { Intset } from '../../structures/intset';
import { type PackedSequence, createPacked, packedFormat } from '../../structures/packed';
import type { Scored } from '../../structures/range';
import { Group } from '../../structures/stream-group';
import { formatId, idKey } from '../../structures/stream-id';
import { StreamNode } from '../../structures/stream-node';
import { type Field, HashValue, PackedHash, createHashTable } from '../../values/hash';
import { ListValue, type QuicklistStore } from '../../values/list';
import { IntegerSet, SetTable, SetValue } from '../../values/set';
import { type StreamStore, StreamValue } from '../../values/stream';
import type { AnyValue } from '../../values/types';
import { SortedSetValue, skiplistFor } from '../../values/zset';
import { PackedSorted } from '../../values/zset-packed';
import { SkiplistSorted } from '../../values/zset-skiplist';
import { type Packed, unpackTexts } from './packed-blocks';
import type { ParsedGroup, ParsedStream } from './parse-stream';
import { type ParsedValue, inPairs, unpackScored } from './parse-value';

/** A dict is sized in advance only for more than its first table would hold. */
const FIRST_TABLE = 4;

/** Null for an empty collection, which old bugs could save and which no key may hold. */
export function buildValue(server: Server, parsed: ParsedValue): AnyValue | null {
  return isEmpty(parsed) ? null : server.machine.untraced(() => build(server, parsed));
}

function isEmpty(parsed: ParsedValue): boolean {
  if ('texts' in parsed) return parsed.texts.length === 0;
  if ('fields' in parsed) return parsed.fields.length === 0;
  if ('elements' in parsed) return parsed.elements.length === 0;
  if ('packed' in parsed) return parsed.packed.count === 0;
  return (
    parsed.kind === 'nodes' && parsed.nodes.every((node) => typeof node !== 'string' && node.count === 0)
  );
}

function build(server: Server, parsed: ParsedValue): AnyValue {
  const { machine, limits } = server;
  switch (parsed.kind) {
    case 'string':
      return server.strings.encode(parsed.text);
    case 'items': {
      const list = ListValue.createQuicklist(server);
      for (const item of parsed.texts) list.items.push('tail', item);
      list.packIfSmall();
      return list;
    }
    case 'nodes':
      return listOfNodes(server, parsed.nodes);
    case 'members': {
      const { packedSet } = machine.profile.parts;
      if (!packedSet || !parsed.listpack) return setOfMembers(server, parsed.texts);
      return parsed.texts.length > limits['set-max-listpack-entries']
        ? tableOfMembers(server, parsed.texts)
        : new SetValue(server, packedSet(machine, createPacked(machine, own({ data: parsed.listpack }))));
    }
    case 'intset': {
      const small = new IntegerSet(machine, new Intset(machine, own(parsed.packed)));
      if (small.length <= limits['set-max-intset-entries']) return new SetValue(server, small);
      const members = small.members();
      machine.heap.release(small);
      return setOfMembers(server, members);
    }
    case 'fields':
      return hashOfFields(server, parsed.fields);
    case 'timedFields':
      return machine.profile.parts.fieldExpiry!.build(server, parsed);
    // Of a block that is packed already, only the count is held against the limits.
    case 'packedHash':
      return parsed.packed.count / 2 > limits['hash-max-listpack-entries']
        ? hashOfFields(server, inPairs(unpackTexts(parsed.packed.data)))
        : new HashValue(server, new PackedHash(machine, packedOf(machine, parsed.packed)));
    case 'scored':
      return SortedSetValue.fromResult(server, skiplistOf(server, parsed.elements, true));
    case 'packedSorted':
      return new SortedSetValue(
        server,
        parsed.packed.count / 2 > limits['zset-max-listpack-entries']
          ? skiplistOf(server, unpackScored(parsed.packed.data), false)
          : new PackedSorted(machine, packedOf(machine, parsed.packed)),
      );
    case 'stream':
      return streamOf(server, parsed);
  }
}

/** A copy, since the engine writes in its blocks and the file must stay as it is. */
function own({ data }: Pick<Packed, 'data'>): Uint8Array {
  return new Uint8Array(data);
}

/** The same in this release's format. A ziplist is kept as it came, with any prevlen that is wider than it need be. */
function ownBlock(machine: Machine, packed: Packed): Uint8Array {
  const format = packedFormat(machine);
  if (format.name === 'listpack') return own(packed);
  return packed.ziplist ? new Uint8Array(packed.ziplist) : format.pack(unpackTexts(packed.data));
}

function packedOf(machine: Machine, packed: Packed): PackedSequence {
  return createPacked(machine, ownBlock(machine, packed));
}

function listOfNodes(server: Server, nodes: readonly (Packed | Bytes)[]): ListValue {
  const list = ListValue.createQuicklist(server);
  const { items } = list.store as QuicklistStore;
  for (const node of nodes) {
    if (typeof node === 'string') items.appendNode(toArray(node), true);
    else if (node.count > 0) items.appendNode(ownBlock(server.machine, node), false);
  }
  list.packIfSmall();
  return list;
}

function setOfMembers(server: Server, members: readonly Bytes[]): SetValue {
  const { machine, limits } = server;
  const small = members.length <= limits['set-max-intset-entries'];
  if (small && members.every((member) => parseInt64(member) !== null)) {
    const set = SetValue.create(server);
    // In order, so that no insert has to shift the rest.
    for (const member of members.toSorted((a, b) => (parseInt64(a)! < parseInt64(b)! ? -1 : 1)))
      set.add(member);
    return set;
  }
  const packs =
    members.length <= limits['set-max-listpack-entries'] &&
    members.every(({ length }) => length <= limits['set-max-listpack-value']);
  if (!small || !packs || !machine.profile.parts.packedSet) return tableOfMembers(server, members);
  const set = SetValue.create(server);
  for (const member of members) set.add(member);
  set.converted = null;
  return set;
}

function tableOfMembers(server: Server, members: readonly Bytes[]): SetValue {
  const table = new SetTable(server.machine, members.length);
  for (const member of members) table.dict.add(member, null);
  return new SetValue(server, table);
}

function hashOfFields(server: Server, fields: readonly Field[]): HashValue {
  const { machine, limits } = server;
  const texts = fields.length <= limits['hash-max-listpack-entries'] ? fields.flat() : null;
  if (texts?.every(({ length }) => length <= limits['hash-max-listpack-value']))
    return new HashValue(
      server,
      new PackedHash(machine, createPacked(machine, packedFormat(machine).pack(texts))),
    );
  const table = createHashTable(machine, fields.length);
  for (const field of fields) table.add(field);
  return new HashValue(server, table);
}

function skiplistOf({ machine }: Server, elements: readonly Scored[], presize: boolean): SkiplistSorted {
  const sorted = presize ? new SkiplistSorted(machine) : skiplistFor(machine, elements.length);
  if (presize && elements.length > FIRST_TABLE) sorted.dict.resize(elements.length);
  for (const { member, score } of elements) sorted.insert(member, score);
  return sorted;
}

function streamOf(server: Server, parsed: ParsedStream): StreamValue {
  const { nodes, length, lastId, history, groups, idempotency } = parsed;
  const value = StreamValue.create(server);
  const { store } = value;
  for (const node of nodes)
    store.nodes.insert(idKey(node.master), new StreamNode(server.machine, node.master, own(node)));
  Object.assign(
    store,
    { length, lastId },
    history ?? { firstId: store.edgeId('first'), entriesAdded: BigInt(length) },
  );
  for (const group of groups) addGroup(store, group);
  if (idempotency) server.machine.profile.parts.idempotency?.load(store, idempotency);
  return value;
}

function addGroup(store: StreamStore, { name, lastId, entriesRead, pending, consumers }: ParsedGroup): void {
  const group = Group.create(store, name, lastId, entriesRead === -1n ? null : (entriesRead ?? null));
  if (entriesRead === undefined) group.entriesRead = group.estimateRead(lastId);
  const records = new Map(pending.map((record) => [formatId(record.id), record]));
  for (const { name, seenAt, activeAt, pending } of consumers) {
    const consumer = Object.assign(group.addConsumer(name), { seenAt, activeAt });
    for (const id of pending) {
      const { deliveredAt, deliveries } = records.get(formatId(id))!;
      group.assign(id, consumer, deliveredAt).deliveries = deliveries;
    }
  }
}
