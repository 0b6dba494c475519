import { asArgument, label } from '../data/display';
import type { StepKind } from '../steps';
import { rankOf, valueAt } from '../structures/rax-order';
import type { RaxFocus, StreamFocus } from '../structures/steps/stream';
import type { Stream } from '../structures/stream';
import type { Group } from '../structures/stream-group';
import { type StreamId, formatId, idKey } from '../structures/stream-id';
import type { Slot, StreamNode } from '../structures/stream-node';
import type { Mark } from './frames';
import { type Focus, between, block, gap, indexes, pageOf } from './lens';
import { raxFrame } from './rax-frame';
import { openedBytes } from './stream-bytes';
import type { GroupFrame, PendingFrame, StreamFrame, StreamNodeFrame } from './stream-frames';

const WINDOW = { nodes: 3, groups: 3, pending: 6, entries: 8, fields: 6 };
/** A longer name is no use in a suggestion. */
const ARGUMENT_BYTES = 40;

/** What a step marks: the node, the entries and the pending record in its focus, and its group's cursor. */
type Marks = Partial<Record<'node' | 'entry' | 'pending' | 'cursor', Mark>>;

const MARKS: Partial<Record<StepKind, Marks>> = {
  'stream.fits': { node: 'current' },
  'stream.full': { node: 'current' },
  'stream.newNode': { node: 'new' },
  'stream.append': { entry: 'new' },
  'stream.seek': { node: 'current' },
  'stream.read': { entry: 'current' },
  'stream.tombstone': { entry: 'removed' },
  'stream.dropNode': { node: 'removed' },
  'stream.spare': { node: 'current' },
  'stream.cursor': { cursor: 'new' },
  'stream.deliver': { entry: 'current', pending: 'new', cursor: 'new' },
  'stream.redeliver': { entry: 'current', pending: 'new' },
  'stream.forget': { pending: 'removed' },
  'stream.tooSoon': { pending: 'current' },
  'stream.claim': { entry: 'visited', pending: 'new' },
};

type Step = StreamFocus & Marks;

/** The index of the node that holds this key, or would. */
function nodeIndex({ nodes }: Stream, key: string): number {
  return Math.max(0, rankOf(nodes, `${key}\0`) - 1);
}

function countUpTo(slots: readonly Slot[], id: StreamId): number {
  return slots.findLastIndex((slot) => slot.id <= id) + 1;
}

function groupFrame(group: Group, now: number, step: Step | undefined, shown: StreamId[]): GroupFrame {
  const { name, pending, lag } = group;
  const page = pageOf(pending.size, WINDOW.pending, step?.pending && rankOf(pending, idKey(step.id)));
  const recordAt = (index: number): PendingFrame => {
    const { id, consumer, deliveries, deliveredAt } = valueAt(pending, index);
    return {
      id: formatId(id),
      consumer: label(consumer.name),
      deliveries: Number(deliveries),
      idleMs: Math.max(0, now - deliveredAt),
      mark: id === step?.id ? step.pending : undefined,
    };
  };
  const held = shown.flatMap((id) => {
    const index = rankOf(pending, idKey(id));
    return index < pending.size && valueAt(pending, index).id === id ? recordAt(index) : [];
  });
  return {
    name: label(name),
    argument: name.length <= ARGUMENT_BYTES ? asArgument(name) : null,
    lastId: formatId(group.lastId),
    lag: lag === null ? null : Number(lag),
    consumers: group.consumers.size,
    pendingCount: pending.size,
    pending: between(page, indexes(page).map(recordAt)),
    held,
    mark: step?.entry ? undefined : step?.cursor,
  };
}

/** All of a short node. Of a long one, its ends and the entries around each landmark. */
function entryFrames(
  node: StreamNode,
  slots: readonly Slot[],
  around: readonly number[],
  opened: Slot | undefined,
  step: Step | undefined,
): StreamNodeFrame['entries'] {
  const last = slots.length - 1;
  const wanted = slots.length <= WINDOW.entries ? slots.keys() : [0, 1, last - 1, last, ...around];
  const shown = [...new Set(wanted)].filter((index) => slots[index]).sort((a, b) => a - b);
  return shown.flatMap((index, i) => {
    const slot = slots[index]!;
    const entry = {
      id: formatId(slot.id),
      index,
      fields: node
        .fieldsOf(slot)
        .slice(0, WINDOW.fields)
        .map((text) => label(text)),
      sameFields: slot.sameFields,
      deleted: slot.deleted,
      opened: slot === opened,
      mark: step && slot.id <= step.id && slot.id >= (step.since ?? step.id) ? step.entry : undefined,
    };
    return [...gap(`before:${index}`, index - (shown[i - 1] ?? -1) - 1), entry];
  });
}

/** The window follows the step in hand, or else `offsets`, and otherwise rests on the newest entries. */
export function streamFrame(
  stream: Stream,
  focus: Focus | undefined,
  [offset, chosenNode, chosenEntry]: readonly (number | undefined)[],
): StreamFrame {
  const { nodes, groups, machine } = stream;
  const { heap } = machine;
  const event = focus?.event;
  const step =
    event && focus.source === stream ? { ...(focus.facts as StreamFocus), ...MARKS[event.kind] } : undefined;
  const walk = event &&
    focus.source === nodes && {
      ...(focus.facts as RaxFocus),
      node: focus.node,
      kind: event.kind,
      shared: event.kind === 'rax.add' ? event.vars.shared : Infinity,
    };

  // A walk may stop above keys that all come after its own.
  const centre = walk
    ? Math.max(nodeIndex(stream, walk.key), rankOf(nodes, walk.key.slice(0, walk.depth)))
    : step && nodeIndex(stream, idKey(step.id));
  const page = pageOf(nodes.size, WINDOW.nodes, centre, offset ?? nodes.size);
  const shown = indexes(page);
  const inHand =
    [centre, chosenNode].find((index) => index !== undefined && shown.includes(index)) ?? shown.at(-1);

  const groupPage = pageOf(groups?.size ?? 0, WINDOW.groups, step?.group && rankOf(groups!, step.group.name));
  const shownGroups = indexes(groupPage).map((index) => valueAt(groups!, index));
  const stepOn = (group: Group): Step | undefined => (group === step?.group ? step : undefined);

  const shownIds: StreamId[] = [];
  let opened: StreamFrame['opened'];
  const nodeFrames = shown.map((index): StreamNodeFrame => {
    const node = valueAt(nodes, index);
    const slots = [...node.slots()];
    const cursors = shownGroups
      .filter((group) => nodeIndex(stream, idKey(group.lastId)) === index)
      .map((group) => ({
        group: label(group.name),
        passed: countUpTo(slots, group.lastId),
        mark: stepOn(group)?.cursor,
      }));
    const around = cursors.flatMap(({ passed }) => [passed - 2, passed - 1, passed, passed + 1]);
    let slot: Slot | undefined;
    if (index === inHand) {
      const picked =
        step && !step.node ? countUpTo(slots, step.id) - 1 : index === chosenNode ? chosenEntry : undefined;
      const at = Math.max(0, Math.min(picked ?? Infinity, slots.length - 1));
      slot = slots[at];
      around.push(at - 1, at, at + 1);
      opened = openedBytes(node, slot, heap);
    }
    const entries = entryFrames(node, slots, around, slot, step);
    for (const entry of entries) if (!entry.gap) shownIds.push(slots[entry.index]!.id);
    return {
      master: formatId(node.master),
      index,
      block: { address: node.address, size: node.size, allocated: node.allocated },
      live: node.live,
      deleted: node.deleted,
      entries,
      cursors,
      opened: index === inHand,
      mark: index === centre ? step?.node : undefined,
    };
  });

  return {
    part: 'stream',
    step: event && (step ?? walk) ? { kind: event.kind, id: step ? formatId(step.id) : null } : undefined,
    length: stream.length,
    block: block(heap, stream.address, stream.machine.profile.traits.sizes.stream),
    lastId: formatId(stream.lastId),
    treeNodes: nodes.nodeCount,
    tree: raxFrame(nodes, heap, page, walk || undefined),
    nodes: between(page, nodeFrames),
    groups: between(
      groupPage,
      shownGroups.map((group) => groupFrame(group, machine.date, stepOn(group), shownIds)),
    ),
    opened,
    page,
  };
}
