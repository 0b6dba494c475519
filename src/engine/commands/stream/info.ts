/** `XINFO`. Its maps keep the order in which they are written here. */
import { foldCase } from '../../data/bytes';
import type { Traits } from '../../releases/traits';
import type { Call, Handlers } from '../../server/call';
import { ascending } from '../../structures/rax-order';
import type { Group } from '../../structures/stream-group';
import { MAX_ID, formatId } from '../../structures/stream-id';
import type { StreamStore } from '../../values/stream';
import { NO_SUCH_KEY, long } from '../arguments';
import { requireSubcommandGroup, subcommandError } from './arguments';
import { type Shape, take, writeEntries, writeEntry, writeShape } from './replies';

const FULL_COUNT = 10;

function requireStream({ args, db }: Call): StreamStore {
  const value = db.read(args[2]!, 'stream');
  if (!value) throw NO_SUCH_KEY;
  return value.store;
}

function progress({ lastId, entriesRead, lag }: Group, { streamHistory }: Traits): Record<string, Shape> {
  return {
    'last-delivered-id': formatId(lastId),
    ...(streamHistory && { 'entries-read': entriesRead, lag }),
  };
}

function traitsOf({ server }: Call): Traits {
  return server.machine.profile.traits;
}

function fullGroup(group: Group, count: number, traits: Traits): Shape {
  return {
    name: group.name,
    ...progress(group, traits),
    'pel-count': group.pending.size,
    pending: take(ascending(group.pending), count).map(({ id, consumer, deliveredAt, deliveries }) => [
      formatId(id),
      consumer.name,
      deliveredAt,
      deliveries,
    ]),
    consumers: Array.from(ascending(group.consumers), ({ name, seenAt, activeAt, pending }) => ({
      name,
      'seen-time': seenAt,
      ...(traits.consumerActiveTime && { 'active-time': activeAt }),
      'pel-count': pending.size,
      pending: take(ascending(pending), count).map(({ id, deliveredAt, deliveries }) => [
        formatId(id),
        deliveredAt,
        deliveries,
      ]),
    })),
  };
}

/** `FULL [COUNT n]` */
function fullCount(call: Call): number {
  const { args } = call;
  const words = args.slice(3, 5).map(foldCase).join(' ');
  if (args.length === 4 && words === 'full') return FULL_COUNT;
  if (args.length !== 6 || words !== 'full count') throw subcommandError(call);
  const count = long(args[5]!);
  return count < 0 ? FULL_COUNT : count || Infinity;
}

function contents(call: Call, stream: StreamStore): Record<string, Shape> {
  const { args, reply } = call;
  if (args.length > 3) {
    const count = fullCount(call);
    return {
      entries: () => writeEntries(reply, take(stream.entries(), count)),
      groups: stream.allGroups.map((group) => fullGroup(group, count, traitsOf(call))),
    };
  }
  const edge = (reverse: boolean): Shape => {
    const entry = stream.entries(0n, MAX_ID, reverse).next().value;
    return entry ? () => writeEntry(reply, entry) : null;
  };
  return { groups: stream.groups?.size ?? 0, 'first-entry': edge(false), 'last-entry': edge(true) };
}

export const infoCommands: Handlers = {
  'xinfo|stream': (call) => {
    const stream = requireStream(call);
    writeShape(call.reply, {
      length: stream.length,
      'radix-tree-keys': stream.nodes.size,
      'radix-tree-nodes': stream.nodes.nodeCount,
      'last-generated-id': formatId(stream.lastId),
      ...(traitsOf(call).streamHistory && {
        'max-deleted-entry-id': formatId(stream.maxDeletedId),
        'entries-added': stream.entriesAdded,
        'recorded-first-entry-id': formatId(stream.firstId),
      }),
      ...call.server.machine.profile.parts.streamFacts?.(call.server, stream),
      ...contents(call, stream),
    });
  },

  'xinfo|groups': (call) =>
    writeShape(
      call.reply,
      requireStream(call).allGroups.map((group) => ({
        name: group.name,
        consumers: group.consumers.size,
        pending: group.pending.size,
        ...progress(group, traitsOf(call)),
      })),
    ),

  'xinfo|consumers': (call) => {
    const { consumers } = requireSubcommandGroup(call, requireStream(call));
    const { date } = call.server.machine;
    writeShape(
      call.reply,
      Array.from(ascending(consumers), ({ name, pending, seenAt, activeAt }) => ({
        name,
        pending: pending.size,
        idle: Math.max(0, date - seenAt),
        ...(traitsOf(call).consumerActiveTime && { inactive: activeAt < 0 ? -1 : date - activeAt }),
      })),
    );
  },
};
