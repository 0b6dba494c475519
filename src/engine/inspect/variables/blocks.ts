/** Strings, and the structures that keep their elements in blocks of bytes. */
import type { Bytes } from '../../data/bytes';
import type { Intset } from '../../structures/intset';
import { type PackedSequence, packedFormat } from '../../structures/packed';
import type { Quicklist } from '../../structures/quicklist';
import type { QuicklistNode } from '../../structures/quicklist-node';
import type { Sds } from '../../structures/sds';
import type { IntsetSteps } from '../../structures/steps/intset';
import type { ListpackSteps } from '../../structures/steps/listpack';
import type { QuicklistSteps } from '../../structures/steps/quicklist';
import type { SdsSteps } from '../../structures/steps/sds';
import type { WalkSteps } from '../../structures/steps/walk';
import { TRACED_STOPS } from '../../structures/walk';
import type { ValueSteps } from '../../values/steps';
import { SharedInteger } from '../../values/string';
import type { Rules } from './rules';

export const SDS = {
  'sds.grow': ({ source: { header, address, capacity }, machine, newLength, target, doubled, moved }) => {
    const allocated = machine.heap.sizeAt(address);
    return { newLength, target, doubled, header, allocated, capacity, moved };
  },
  'sds.write': ({ source: { length, capacity }, offset, count }) => {
    return { offset, count, length, spare: capacity - length };
  },
} satisfies Rules<SdsSteps, Sds>;

export const INT = {
  'int.change': ({ source, from, to, inPlace }) => {
    return { from: String(from), to: String(to), inPlace, shared: source instanceof SharedInteger };
  },
} satisfies Rules<ValueSteps, object>;

export const PACKED = {
  'listpack.place': ({ source, offset, member, score, passed }) => {
    const next: string | null = offset === source.end ? null : source.get(offset);
    return { offset, member, score, next, passed };
  },
  'listpack.open': ({ source: { size: total, allocated }, offset, size, moved }) => {
    return { offset, size, shifted: total - size - offset, total, allocated, moved };
  },
  'listpack.write': ({ source, machine, offset, size, value }) => {
    const encoding = packedFormat(machine).encodingAt(source.snapshot(), offset);
    return { offset, size, value, encoding, count: source.count };
  },
  'listpack.close': ({ source: { size: total, allocated, count }, offset, size }) => {
    return { offset, size, shifted: total - offset, total, allocated, count };
  },
} satisfies Rules<ListpackSteps, PackedSequence>;

export const INTSET = {
  'intset.probe': ({ source, low, high, middle, wanted }) => {
    const value = source.get(middle);
    const next = wanted < value ? 'left' : 'right';
    return { low, high, middle, value: String(value), wanted: String(wanted), next } as const;
  },
  'intset.found': ({ position, wanted }) => ({ position, wanted: String(wanted) }),
  'intset.absent': ({ position, wanted, why }) => ({ position, wanted: String(wanted), why }),
  'intset.tooWide': ({ wanted, width, needed }) => ({ wanted: String(wanted), width, needed }),
  'intset.write': ({ source: { count }, position, value }) => ({ position, value: String(value), count }),
  'intset.remove': ({ position, value }) => ({ position, value: String(value) }),
} satisfies Rules<IntsetSteps, Intset>;

/** `limit` is in `unit`s. A full node's `unit` is the one that it ran out of. */
function room(list: Quicklist, { count, size }: QuicklistNode, value: Bytes) {
  const byCount = list.fill >= 0 && size + list.estimate(value) <= list.byteLimit;
  const limit = byCount ? list.fill : list.byteLimit;
  return { count, bytes: size, itemBytes: value.length, limit, unit: byCount ? 'entries' : 'bytes' } as const;
}

export const QUICKLIST = {
  'quicklist.fits': ({ source, node, value, where }) => ({ ...room(source, node, value), where }),
  'quicklist.full': ({ source, node, value, where }) => ({ ...room(source, node, value), where }),
  'quicklist.merge': ({ source, node }) => ({ count: node.count, bytes: node.size, nodes: source.nodeCount }),
  'quicklist.dropNode': ({ source, node }) => ({ count: node.count, nodes: source.nodeCount - 1 }),
  'quicklist.compress': ({ source: { depth }, node: { size, lzf } }) => ({
    bytes: size,
    compressed: lzf!.length,
    depth,
  }),
  'quicklist.decompress': ({ node, compressed }) => ({ bytes: node.size, compressed }),
} satisfies Rules<QuicklistSteps, Quicklist, QuicklistNode>;

/** The step stands for the last `covers` of the elements taken. */
const progress = (taken: number) => ({ taken, covers: Math.max(1, taken - TRACED_STOPS) });

export const WALKS = {
  'walk.pair': ({ source, start, offset, backward, taken }) => {
    return { element: source.get(offset), start, offset, backward, ...progress(taken) };
  },
  'walk.item': ({ source, node, index, start, offset, taken }) => {
    return { element: (node?.items ?? source).get(offset), index, start, offset, ...progress(taken) };
  },
  'walk.integer': ({ value, taken }) => ({ value, position: taken - 1, ...progress(taken) }),
  'walk.entry': ({ key, table, bucket, taken }) => ({ key, table, bucket, ...progress(taken) }),
} satisfies Rules<WalkSteps, PackedSequence, QuicklistNode | undefined>;
