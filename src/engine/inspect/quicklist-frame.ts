import { fromArray } from '../data/bytes';
import { label } from '../data/display';
import type { Machine } from '../machine/machine';
import type { StepEvent, StepKind } from '../steps';
import { type PackedFormat, packedFormat } from '../structures/packed';
import type { Quicklist } from '../structures/quicklist';
import type { QuicklistNode } from '../structures/quicklist-node';
import { type ListValue, QuicklistStore } from '../values/list';
import type { ListpackFrame, Mark, QuicklistFrame, QuicklistNodeFrame } from './frames';
import { type Focus, between, block, gap, pageOf, uniqueIds } from './lens';
import { entryLabel, entryMark, entryOffsets, focusedEntry, listpackFrame } from './listpack-frame';

const WINDOW_NODES = 7;
const ITEMS_SHOWN = 6;

/** The mark of a step's node, and of the node after it. */
const MARKS: Partial<Record<StepKind, readonly [Mark, Mark?]>> = {
  'quicklist.skip': ['visited'],
  'quicklist.newNode': ['new'],
  'quicklist.split': ['new', 'new'],
  'quicklist.mergeable': ['current', 'current'],
  'quicklist.merge': ['new'],
  'quicklist.dropNode': ['removed'],
  'quicklist.compress': ['new'],
  'quicklist.decompress': ['new'],
};

/** From both ends at once, since most work is near one of them. */
export function findNode(
  list: Quicklist,
  test: (node: QuicklistNode) => boolean,
): { node: QuicklistNode; index: number } | null {
  for (let left = list.head, right = list.tail, i = 0; left && right && 2 * i < list.nodeCount; i++) {
    if (test(left)) return { node: left, index: i };
    if (test(right)) return { node: right, index: list.nodeCount - 1 - i };
    left = left.next;
    right = right.previous;
  }
  return null;
}

export function holdsPacked(node: QuicklistNode, packed: object): boolean {
  return !node.lzf && node.items === packed;
}

function nodeAt(list: Quicklist, index: number): QuicklistNode | null {
  const fromHead = index < list.nodeCount / 2;
  let node = fromHead ? list.head : list.tail;
  for (let hops = fromHead ? index : list.nodeCount - 1 - index; node && hops > 0; hops--)
    node = fromHead ? node.next : node.previous;
  return node;
}

/** The first and last few, and the one that the step is about. */
function items(
  format: PackedFormat,
  data: Uint8Array,
  event: StepEvent | undefined,
  idOf: (name: string) => string,
): QuicklistNodeFrame['items'] {
  const hole = event?.kind === 'listpack.open' ? event.vars : undefined;
  const offsets = entryOffsets(format, data, hole).filter((at) => at !== hole?.offset);
  const last = offsets.length - 1;
  const wanted =
    offsets.length <= ITEMS_SHOWN
      ? offsets.keys()
      : [0, 1, Math.min(focusedEntry(event, offsets, 1) ?? 0, last), last - 1, last];
  const shown = [...new Set(wanted)].sort((a, b) => a - b);
  return shown.flatMap((index, i) => {
    const text = entryLabel(format, data, offsets[index]!);
    const item = { id: idOf(text), text, mark: entryMark(event, offsets[index]!, index, 1) };
    return [...gap(idOf('gap'), index - (shown[i - 1] ?? -1) - 1), item];
  });
}

function plainItem(node: QuicklistNode, idOf: (name: string) => string): QuicklistNodeFrame['items'][number] {
  const text = label(fromArray(node.snapshot()));
  return { id: idOf(text), text };
}

/** The labels of a list's first items. */
export function firstItems(machine: Machine, { store }: ListValue, most: number): string[] {
  const format = packedFormat(machine);
  const labelsIn = (data: Uint8Array): string[] =>
    entryOffsets(format, data)
      .slice(0, most)
      .map((at) => entryLabel(format, data, at));
  if ('packed' in store) return labelsIn(store.packed.snapshot());
  if (!(store instanceof QuicklistStore)) return store.texts().slice(0, most).map(label);
  const labels: string[] = [];
  for (let node = store.items.head; node && labels.length < most; node = node.next)
    labels.push(...(node.plain ? [label(fromArray(node.snapshot()))] : labelsIn(node.snapshot())));
  return labels.slice(0, most);
}

/** The nodes, and then the listpack of the node in hand. `offsets` move the two windows; the first also picks the node. */
export function quicklistFrames(
  list: Quicklist,

  focus: Focus | undefined,
  offsets: readonly (number | undefined)[],
): [QuicklistFrame] | [QuicklistFrame, ListpackFrame] {
  const { heap, profile } = list.machine;
  const { sizes } = profile.traits;
  const format = packedFormat(list.machine);
  const found = focus && findNode(list, (node) => node === focus.node || holdsPacked(node, focus.source));
  const event = found ? focus.event : undefined;
  const page = pageOf(list.nodeCount, WINDOW_NODES, found?.index, offsets[0]);
  const shown: QuicklistNode[] = [];
  for (let node = nodeAt(list, page.offset); node && shown.length < page.size; node = node.next)
    shown.push(node);

  const chosen = shown[(offsets[0] ?? 0) - page.offset];
  const inHand = found?.node ?? [chosen, ...shown].find((node) => node && !node.lzf);
  const opened = inHand?.lzf || inHand?.plain ? undefined : inHand;
  const [mark, nextMark] = (event && MARKS[event.kind]) ?? ['current'];
  const idOf = uniqueIds();
  const nodes = shown.map((node, i): QuicklistNodeFrame => {
    const focused = node === found?.node;
    return {
      id: `node:${node.id}`,
      index: page.offset + i,
      block: block(heap, node.address, sizes.quicklistNode),
      data: block(heap, node.dataAddress, node.lzf ? sizes.lzfHeader + node.lzf.length : node.size),
      count: node.count,
      bytes: node.size,
      compressed: node.lzf !== null,
      lzfBytes: node.lzf?.length ?? 0,
      items: node.plain
        ? [plainItem(node, idOf)]
        : items(format, node.snapshot(), focused ? event : undefined, idOf),
      opened: node === opened,
      mark: focused ? mark : node === found?.node.next ? nextMark : undefined,
    };
  });

  const frame: QuicklistFrame = {
    part: 'quicklist',
    packed: format.name,
    block: block(heap, list.address, list.machine.profile.traits.sizes.quicklist),
    count: list.count,
    nodeCount: list.nodeCount,
    fill: list.fill < 0 ? { limit: list.byteLimit, unit: 'bytes' } : { limit: list.fill, unit: 'entries' },
    compressDepth: list.depth,
    nodes: between(page, nodes),
    page,
  };
  if (!opened) return [frame];
  return [
    frame,
    listpackFrame(format, opened.snapshot(), opened.dataAddress, ['item'], {
      heap,
      event,
      offset: offsets[1],
    }),
  ];
}
