import type { Allocated, Heap } from '../machine/heap';
import type { Traits } from '../releases/traits';
import type { Rax } from '../structures/rax';
import { RAX_HEADER_BYTES } from '../structures/rax-node';
import { ascending, lastOf } from '../structures/rax-order';
import { Stream } from '../structures/stream';
import { Group } from '../structures/stream-group';
import { ID_BYTES, idKey } from '../structures/stream-id';
import { StreamNode } from '../structures/stream-node';
import { Collection, type Store } from './collection';
import { type ValueContext, extrapolate } from './value';

/** `MEMORY USAGE` does not measure a radix tree: it allows every node thirty words. */
function treeUsage(tree: Rax<Allocated>): number {
  return tree.size * ID_BYTES + tree.nodeCount * (RAX_HEADER_BYTES + 30 * 8);
}

function groupUsage({ pending, consumers }: Group, sizes: Traits['sizes']): number {
  let total = sizes.group + treeUsage(pending) + pending.size * sizes.pending;
  for (const consumer of ascending(consumers))
    total += sizes.consumer + consumer.name.length + treeUsage(consumer.pending);
  return total;
}

export class StreamStore extends Stream implements Store {
  readonly encoding = 'stream';

  get allGroups(): Group[] {
    return this.groups ? [...ascending(this.groups)] : [];
  }

  /** The last node is measured apart from the sample, since it may still hold its reservation. */
  listpackUsage(samples: number): number {
    const { nodes } = this;
    const sampled = (count: number): number =>
      extrapolate(ascending(nodes), count, samples, (node) => node.allocated);
    return nodes.size <= samples
      ? Math.round(sampled(nodes.size))
      : Math.floor(sampled(1)) * (nodes.size - 1) + lastOf(nodes)!.allocated;
  }

  usage(_heap: Heap, samples: number): number {
    const { sizes } = this.machine.profile.traits;
    return this.allGroups.reduce(
      (total, group) => total + groupUsage(group, sizes),
      sizes.stream + treeUsage(this.nodes) + this.listpackUsage(samples),
    );
  }

  /** `streamDup`. Tombstones are copied with the rest, and a reservation is not. */
  copy(): StreamStore {
    const { machine, length, lastId, firstId, maxDeletedId, entriesAdded } = this;
    const copy = Object.assign(new StreamStore(machine), {
      length,
      lastId,
      firstId,
      maxDeletedId,
      entriesAdded,
    });
    const { idempotency } = this;
    copy.idempotency = idempotency && {
      ...idempotency,
      producers: new Map(Array.from(idempotency.producers, ([name, messages]) => [name, new Map(messages)])),
    };
    for (const node of ascending(this.nodes))
      copy.nodes.insert(idKey(node.master), new StreamNode(machine, node.master, node.snapshot()));
    for (const group of this.allGroups) {
      const twin = Group.create(copy, group.name, group.lastId, group.entriesRead);
      for (const { name, seenAt, activeAt, pending } of ascending(group.consumers)) {
        const consumer = Object.assign(twin.addConsumer(name), { seenAt, activeAt });
        for (const { id, deliveredAt, deliveries } of ascending(pending))
          twin.assign(id, consumer, deliveredAt).deliveries = deliveries;
      }
    }
    return copy;
  }
}

/** Unlike the other collections, a stream keeps its key when it is empty: its last ID and groups live on. */
export class StreamValue extends Collection<StreamStore> {
  static create(context: ValueContext): StreamValue {
    return new StreamValue(context, new StreamStore(context.machine));
  }

  get type(): 'stream' {
    return 'stream';
  }

  copy(): StreamValue {
    return new StreamValue(this.context, this.store.copy());
  }
}
