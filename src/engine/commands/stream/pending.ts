/** Entries that a group has handed out: listing, acknowledging and claiming them. */
import { type Bytes, foldCase } from '../../data/bytes';
import { INT64_MAX } from '../../data/integer';
import type { Call, Handlers } from '../../server/call';
import { ofType } from '../../server/database';
import { ascending, lastOf } from '../../structures/rax-order';
import type { StreamEntry } from '../../structures/stream';
import { type Group, type Pending, pendingFrom } from '../../structures/stream-group';
import { ID_BYTES, type StreamId, formatId, idKey } from '../../structures/stream-id';
import { error, inRange, int64, long, readOptions, refuseIf } from '../arguments';
import { seenConsumer, bookkeeping, bound, findGroup, parseId, requireGroup, strictId } from './arguments';
import { logClaim, logCursor } from './effects';
import { type Shape, writeEntry, writeShape } from './replies';

/** `XAUTOCLAIM` looks at this many records for each that it may claim. */
const ATTEMPTS_PER_CLAIM = 10;

function summary({ reply }: Call, { pending, consumers }: Group): Shape {
  if (pending.size === 0) return [0, null, null, () => reply.nilArray()];
  const busy = [...ascending(consumers)].filter((consumer) => consumer.pending.size > 0);
  return [
    pending.size,
    formatId(ascending(pending).next().value!.id),
    formatId(lastOf(pending)!.id),
    busy.map((consumer) => [consumer.name, String(consumer.pending.size)]),
  ];
}

function listing(call: Call): Shape {
  const { args, db, server } = call;
  refuseIf(args.length < 6 || args.length > 9);
  const byIdle = foldCase(args[3]!) === 'idle';
  const minIdle = byIdle ? long(args[4]!) : 0;
  refuseIf(byIdle && args.length < 8);
  const [from, to, most, name] = args.slice(byIdle ? 5 : 3);
  const count = long(most!);
  const [start, end] = [bound(from!, 'start'), bound(to!, 'end')];
  const group = requireGroup(call, db.read(args[1]!, 'stream')?.store);
  const owner = name === undefined ? group : group.consumers.find(name);

  const rows: Shape[] = [];
  for (const { id, consumer, deliveredAt, deliveries } of owner ? pendingFrom(owner, start) : []) {
    if (id > end || rows.length >= count) break;
    const idle = Math.max(0, server.machine.date - deliveredAt);
    if (idle >= minIdle) rows.push([formatId(id), consumer.name, idle, deliveries]);
  }
  return rows;
}

interface Claim {
  /** The time of delivery to record. */
  at: number;
  /** Asking for IDs alone does not count as a delivery. */
  justId: boolean;
  deliveries?: bigint;
}

function claim(
  call: Call,
  group: Group,
  id: StreamId,
  { at, justId, deliveries }: Claim,
  typed?: Bytes,
): void {
  const { args } = call;
  const consumer = seenConsumer(call, args[1]!, group, args[3]!);
  consumer.activeAt = call.server.machine.date;
  group.claim(id, consumer, at, (before) => deliveries ?? (justId ? before : before + 1n));
  logClaim(call, args[1]!, group, group.pending.find(idKey(id))!, { typed });
  bookkeeping(call, args[1]!);
}

/** A record whose entry has been deleted goes when someone tries to claim it. */
function dropStale(call: Call, group: Group, pending: Pending, typed?: Bytes): void {
  logClaim(call, call.args[1]!, group, pending, { typed });
  group.forget(pending, 'deleted');
  bookkeeping(call, call.args[1]!);
}

/** An entry that was deleted is claimed like any other in a release that does not drop it, and shows as nil. */
type Claimed = StreamEntry | { id: StreamId; fields: null };

function writeClaimed({ reply }: Call, entries: readonly Claimed[], { justId }: Claim): void {
  if (justId) return reply.bulks(entries.map(({ id }) => formatId(id)));
  reply.array(entries.length);
  for (const entry of entries) {
    if (entry.fields) writeEntry(reply, entry);
    else reply.nil();
  }
}

/** Returns whether deleted entries are to be dropped. */
function beginClaims(call: Call, group: Group): boolean {
  const { claimDropsDeleted, consumerActiveTime } = call.server.machine.profile.traits;
  if (consumerActiveTime) seenConsumer(call, call.args[1]!, group, call.args[3]!);
  return claimDropsDeleted;
}

function readClaimOptions(
  words: readonly Bytes[],
  now: number,
): Claim & { force: boolean; lastId: StreamId } {
  const options: ReturnType<typeof readClaimOptions> = { at: now, justId: false, force: false, lastId: 0n };
  for (let at = 0; at < words.length;) {
    const word = words[at++]!;
    const option = foldCase(word);
    const more = at < words.length;
    const number = (): bigint =>
      BigInt(int64(words[at++]!, `Invalid ${option.toUpperCase()} option argument for XCLAIM`));
    if (option === 'force') options.force = true;
    else if (option === 'justid') options.justId = true;
    else if (option === 'idle' && more) options.at = now - Number(number());
    else if (option === 'time' && more) options.at = Number(number());
    else if (option === 'retrycount' && more) options.deliveries = number();
    else if (option === 'lastid' && more) options.lastId = strictId(words[at++]!);
    else throw error(`Unrecognized XCLAIM option '${word}'`);
  }
  // A client's clock may be wrong, so an impossible time is no error.
  if (options.at < 0 || options.at > now) options.at = now;
  if (options.deliveries !== undefined && options.deliveries < 0n) options.deliveries = undefined;
  return options;
}

export const pendingCommands: Handlers = {
  xack: (call) => {
    const { args, db, reply } = call;
    const group = findGroup(db.read(args[1]!, 'stream')?.store, args[2]!);
    if (!group) return reply.integer(0);
    const before = group.pending.size;
    for (const id of args.slice(3).map((text) => strictId(text))) {
      const pending = group.pending.find(idKey(id));
      if (!pending) continue;
      group.forget(pending, 'acknowledged');
      bookkeeping(call, args[1]!);
    }
    reply.integer(before - group.pending.size);
  },

  xpending: (call) => {
    const { args, db, reply } = call;
    if (args.length > 3) writeShape(reply, listing(call));
    else writeShape(reply, summary(call, requireGroup(call, db.read(args[1]!, 'stream')?.store)));
  },

  xclaim: (call) => {
    const { args, db, server } = call;
    const stream = db.read(args[1]!, 'stream')?.store;
    const group = requireGroup(call, stream);
    const minIdle = Number(int64(args[4]!, 'Invalid min-idle-time argument for XCLAIM'));
    // The options start at the first word that is no ID.
    const ids: StreamId[] = [];
    for (const text of args.slice(5)) {
      const id = parseId(text);
      if (id === null) break;
      ids.push(id);
    }
    const options = readClaimOptions(args.slice(5 + ids.length), server.machine.date);
    const moves = options.lastId > group.lastId;
    if (moves) group.moveTo(options.lastId, group.entriesRead);

    const drops = beginClaims(call, group);
    const { dirty } = server.events;
    const claimed: Claimed[] = [];
    for (const [at, id] of ids.entries()) {
      const pending = group.pending.find(idKey(id));
      const entry = stream!.get(id);
      if (!entry && (drops || !pending)) {
        if (pending) dropStale(call, group, pending, args[5 + at]);
      } else if (pending ? group.claimable(pending, minIdle) : options.force) {
        claim(call, group, id, options, args[5 + at]);
        claimed.push(entry ?? { id, fields: null });
      }
    }
    if (moves && server.events.dirty === dirty) {
      logCursor(call, args[1]!, group);
      bookkeeping(call, args[1]!);
    }
    call.effect = null;
    writeClaimed(call, claimed, options);
  },

  xautoclaim: (call) => {
    const { args, db, reply, server } = call;
    const value = db.lookup(args[1]!);
    const minIdle = Number(int64(args[4]!, 'Invalid min-idle-time argument for XAUTOCLAIM'));
    const start = bound(args[5]!, 'start');
    const options = { at: server.machine.date, justId: false, count: 100 };
    readOptions(args, 6, {
      count: (text) => (options.count = inRange(text, 1, INT64_MAX / BigInt(ID_BYTES), 'COUNT must be > 0')),
      justid: () => (options.justId = true),
    });
    const stream = ofType(value, 'stream')?.store;
    const group = requireGroup(call, stream);

    const claimed: Claimed[] = [];
    const deleted: string[] = [];
    const drops = beginClaims(call, group);
    let pending = pendingFrom(group, start).next().value;
    let attempts = options.count * ATTEMPTS_PER_CLAIM;
    while (pending && attempts-- > 0 && claimed.length + deleted.length < options.count) {
      const { id } = pending;
      const entry = stream!.get(id);
      if (!entry && drops) {
        dropStale(call, group, pending);
        deleted.push(formatId(id));
      } else if (group.claimable(pending, minIdle)) {
        claim(call, group, id, options);
        claimed.push(entry ?? { id, fields: null });
      }
      pending = pendingFrom(group, id + 1n).next().value;
    }
    call.effect = null;
    const answer = [formatId(pending?.id ?? 0n), () => writeClaimed(call, claimed, options)];
    writeShape(reply, drops ? [...answer, deleted] : answer);
  },
};
