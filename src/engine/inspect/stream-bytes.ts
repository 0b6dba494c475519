/** Names the elements of a stream node's listpack. */
import type { Heap } from '../machine/heap';
import { LISTPACK } from '../structures/listpack';
import { HEADER_BYTES } from '../structures/listpack-format';
import { formatId } from '../structures/stream-id';
import type { Slot, StreamNode } from '../structures/stream-node';
import { gap } from './lens';
import { entryOffsets, listpackFrame } from './listpack-frame';
import type { StreamBytes, StreamElement, StreamFrame } from './stream-frames';

const SHOWN_ELEMENTS = 9;

export function openedBytes(node: StreamNode, slot: Slot | undefined, heap: Heap): StreamFrame['opened'] {
  const data = node.snapshot();
  const offsets = entryOffsets(LISTPACK, data);
  const name = (
    from: number,
    to: number,
    nameOf: (index: number, last: boolean) => StreamElement,
  ): StreamBytes => {
    const count = offsets.filter((at) => at >= from && at < to).length;
    const { fields } = listpackFrame(LISTPACK, data, node.address, ['item'], {
      heap,
      offset: offsets.indexOf(from),
    });
    const shown = fields
      .flatMap((field) => (!field.gap && field.offset >= from && field.offset < to ? field : []))
      .slice(0, SHOWN_ELEMENTS)
      .map((field, i) => ({ ...field, id: String(i), element: nameOf(i, i === count - 1) }));
    return [...shown, ...gap('rest', count - shown.length)];
  };

  const master = name(HEADER_BYTES, node.firstSlot, (i, last) =>
    last ? 'zero' : ((['live', 'deleted', 'fields'] as const)[i] ?? 'field'),
  );
  if (!slot) return { master };
  const bytes = name(slot.at, slot.end, (i, last) => {
    if (i < 3) return (['flags', 'ms', 'sequence'] as const)[i]!;
    if (last) return 'elements';
    return slot.sameFields ? 'value' : i === 3 ? 'fields' : i % 2 === 0 ? 'field' : 'value';
  });
  return { master, entry: { id: formatId(slot.id), bytes } };
}
