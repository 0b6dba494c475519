/** Valkey's `MEMORY USAGE`: 7.2's estimate from samples, but with the whole object, and radix trees as they are. */
import type { Heap } from '../../machine/heap';
import type { Machine } from '../../machine/machine';
import { ascending } from '../../structures/rax-order';
import type { Consumer, Group } from '../../structures/stream-group';
import type { StreamStore } from '../../values/stream';
import { EmbstrValue } from '../../values/string';
import type { AnyValue } from '../../values/types';
import { OBJECT_BYTES, extrapolate } from '../../values/value';

function streamUsage(heap: Heap, stream: StreamStore, samples: number): number {
  const { sizes } = stream.machine.profile.traits;
  const ofConsumer = ({ name, pending }: Consumer): number =>
    sizes.consumer + name.length + heap.measure(pending);
  const ofGroup = ({ pending, consumers }: Group): number =>
    sizes.group +
    heap.measure(pending) +
    Math.trunc(extrapolate(ascending(consumers), consumers.size, samples, ofConsumer));
  let tree = heap.measure(stream.nodes);
  for (const node of ascending(stream.nodes)) tree -= node.allocated;
  const groups = stream.allGroups;
  return (
    sizes.stream +
    tree +
    stream.listpackUsage(samples) +
    Math.trunc(extrapolate(groups, groups.length, samples, ofGroup))
  );
}

export function keyUsage({ heap }: Machine, value: AnyValue, samples: number): number {
  const object = heap.sizeAt(value.address);
  if (value instanceof EmbstrValue) return object;
  if (value.type === 'stream') return object + streamUsage(heap, value.store, samples);
  if (value.type === 'string') return object + value.usage(heap, samples) - OBJECT_BYTES;
  // The estimate is a fraction, and what it is added to decides how it rounds.
  return Math.trunc(object + value.store.usage(heap, samples));
}
