/** Reading a stream: by range, or onwards from an ID or a group's cursor, waiting if there is nothing yet. */
import { type Bytes, bytes, foldCase } from '../../data/bytes';
import { ReplyError } from '../../protocol/error';
import type { ReplyWriter } from '../../protocol/writer';
import type { Call, Handlers } from '../../server/call';
import type { Stream } from '../../structures/stream';
import { type Consumer, type Group, pendingFrom } from '../../structures/stream-group';
import { MAX_ID, type StreamId, idKey } from '../../structures/stream-id';
import { SYNTAX_ERROR, deadlineAfter, error, int64, long, readOptions } from '../arguments';
import { seenConsumer, bookkeeping, bound, findGroup, strictId } from './arguments';
import { logClaim, logCursor } from './effects';
import { type Delivered, take, writeEntries } from './replies';
import { fault } from '../../protocol/errors';
import { byAge, claimIdle } from './idle';

/** `>`: whatever the group has not handed out yet. */
const UNDELIVERED = MAX_ID;
/** A reader that has waited gets no more than this, unless it gave a count. */
const WOKEN_COUNT = 1000;
const LOOK_EVERY_MICROS = 100_000;

function range({ args, db, reply }: Call, reverse: boolean): void {
  const start = bound(args[reverse ? 3 : 2]!, 'start');
  const end = bound(args[reverse ? 2 : 3]!, 'end');
  let count = Infinity;
  readOptions(args, 4, { count: (text) => (count = long(text)) });
  const stream = db.read(args[1]!, 'stream')?.store;
  if (stream && count <= 0) reply.nilArray();
  else writeEntries(reply, stream?.range(start, end, count, reverse) ?? []);
}

interface Request {
  keys: Bytes[];
  ids: Bytes[];
  count?: number;
  /** Absent without `BLOCK`. */
  deadline?: number | null;
  member?: { group: Bytes; consumer: Bytes };
  track: boolean;
  /** `CLAIM` */
  minIdle?: number;
}

function readRequest({ args, name, client, server }: Call): Request {
  const request: Request = { keys: [], ids: [], track: true };
  const { readsIdleEntries, readsLastEntry } = server.machine.profile.traits;
  const groupOnly = (option: string): void => {
    if (name === 'xread')
      throw error(`The ${option} option is only supported by XREADGROUP. You called XREAD instead.`);
  };
  for (let at = 1; at < args.length;) {
    const option = foldCase(args[at++]!);
    const more = args.length - at;
    if (option === 'block' && more > 0) {
      if (client.inScript && !readsLastEntry)
        throw error(`${args[0]} command is not allowed with BLOCK option from scripts`);
      const millis = int64(args[at++]!, 'timeout is not an integer or out of range');
      request.deadline = deadlineAfter(server.now, Number(millis));
    } else if (option === 'count' && more > 0) {
      request.count = Math.max(0, long(args[at++]!)) || undefined;
    } else if (option === 'group' && more > 1) {
      groupOnly('GROUP');
      request.member = { group: args[at++]!, consumer: args[at++]! };
    } else if (option === 'claim' && more > 0 && readsIdleEntries) {
      groupOnly('CLAIM');
      request.minIdle = Number(int64(args[at++]!, 'min-idle-time is not an integer or out of range'));
      if (request.minIdle < 0) throw error('min-idle-time must be a positive integer');
    } else if (option === 'noack') {
      groupOnly('NOACK');
      request.track = false;
    } else if (option === 'streams' && more > 0) {
      if (more % 2 === 1) throw fault('unbalancedStreams', name);
      if (name === 'xreadgroup' && !request.member) throw error('Missing GROUP option for XREADGROUP');
      return { ...request, keys: args.slice(at, at + more / 2), ids: args.slice(at + more / 2) };
    } else {
      break;
    }
  }
  throw SYNTAX_ERROR;
}

interface Source {
  key: Bytes;
  stream: Stream | undefined;
  group: Group | null;
  after: StreamId;
}

function resolveSource({ db, server }: Call, { member }: Request, key: Bytes, id: Bytes): Source {
  const stream = db.read(key, 'stream')?.store;
  const group = member ? findGroup(stream, member.group) : null;
  if (member && !group) {
    throw new ReplyError(
      `NOGROUP No such key '${key}' or consumer group '${member.group}' in XREADGROUP with GROUP option`,
    );
  }
  const last = id === '+' && server.machine.profile.traits.readsLastEntry;
  if ((id === '$' || last) && group) {
    throw error(
      `The ${id} ID is meaningless in the context of XREADGROUP: you want to read the history of this consumer ` +
        `by specifying a proper ID, or use the > ID to get new messages. The ${id} ID would just return an empty result set.`,
    );
  }
  if (id === '>' && !group) {
    throw error(
      'The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.',
    );
  }
  if (last) {
    const final = (last === 'added' ? stream?.lastId : stream?.edgeId('last')) || 1n;
    return { key, stream, group, after: final - 1n };
  }
  return {
    key,
    stream,
    group,
    after: id === '$' ? (stream?.lastId ?? 0n) : id === '>' ? UNDELIVERED : strictId(id),
  };
}

/** With a group, an ID asks for the consumer's own pending entries, and is answered even if there are none. */
function isReady({ stream, group, after }: Source): boolean {
  if (group && after !== UNDELIVERED) return true;
  return stream !== undefined && stream.edgeId('last') > (group?.lastId ?? after);
}

/** When the reader could next claim an entry, unless a new one is handed out and acknowledged before then. */
function claimableAt({ minIdle = Infinity }: Request, { stream, group }: Source): number {
  const oldest = minIdle < Infinity && stream && group && byAge(stream, group).next().value;
  return oldest ? oldest.deliveredAt + minIdle : Infinity;
}

function logDeliveries(
  call: Call,
  key: Bytes,
  group: Group,
  entries: readonly Delivered[],
  track: boolean,
): void {
  if (track)
    for (const { id } of entries) logClaim(call, key, group, group.pending.find(idKey(id))!, { lastId: id });
  // Later releases pass the count of entries read on in any case.
  const always = call.server.machine.profile.traits.lagRules;
  if (entries.length > 0 && (!track || always)) logCursor(call, key, group);
}

function consumerOf(call: Call, request: Request, key: Bytes, group: Group): Consumer {
  const { size } = group.consumers;
  const consumer = seenConsumer(call, key, group, request.member!.consumer);
  call.effect = null;
  // With acknowledgements, the first claim in the log makes the consumer.
  if (group.consumers.size > size && !request.track)
    call.server.propagation.also(call.db.id, ['XGROUP', 'CREATECONSUMER', key, group.name, consumer.name]);
  return consumer;
}

function collect(call: Call, request: Request, source: Source, count: number): [Bytes, Delivered[]] {
  const { key, stream, group, after } = source;
  if (!group) return [key, stream!.range(after + 1n, MAX_ID, count)];
  const { machine, propagation } = call.server;
  const consumer = consumerOf(call, request, key, group);
  if (after === UNDELIVERED || machine.profile.traits.lagRules !== 'trims') bookkeeping(call, key);
  if (after === UNDELIVERED) {
    const { minIdle } = request;
    const claimed =
      minIdle === undefined ? [] : claimIdle(call, { key, stream: stream!, group }, consumer, minIdle, count);
    const entries =
      claimed.length < count ? group.deliver(consumer, count - claimed.length, request.track) : [];
    if (request.track && entries.length > 0) consumer.activeAt = machine.date;
    if (propagation.wanted) logDeliveries(call, key, group, entries, request.track);
    if (minIdle === undefined) return [key, entries];
    return [key, [...claimed, ...entries.map((entry): Delivered => ({ ...entry, past: [0, 0n] }))]];
  }
  const history = take(pendingFrom(consumer, after + 1n), count);
  return [key, history.map((pending) => group.redeliver(pending) ?? { id: pending.id, fields: null })];
}

function writeResults(reply: ReplyWriter, results: readonly [Bytes, Delivered[]][]): void {
  if (reply.protocol === 2) reply.array(results.length);
  else reply.map(results.length);
  for (const [key, entries] of results) {
    if (reply.protocol === 2) reply.array(2);
    reply.bulk(key);
    writeEntries(reply, entries);
  }
}

function wait(call: Call, request: Request, sources: readonly Source[], deadline: number | null): void {
  const { keys, member, count = WOKEN_COUNT } = request;
  const { blocking, loop, machine } = call.server;
  // Of a key that is named twice, the first counts.
  const watched = new Map(
    sources.map((source) => [source.key, { ...source, lastId: source.stream?.lastId }] as const).reverse(),
  );
  const serve = (key: Bytes, woken: Call): boolean => {
    const value = woken.db.lookupForWrite(key);
    const stream = value?.type === 'stream' ? value.store : undefined;
    const group = member ? findGroup(stream, member.group) : null;
    if (member && !group && machine.profile.traits.rerunsWokenReads)
      resolveSource(woken, request, key, bytes('>'));
    if (member && !stream) throw new ReplyError('UNBLOCKED the stream key no longer exists');
    if (member && !group)
      throw new ReplyError('NOGROUP the consumer group this client was blocked on no longer exists');

    const before = watched.get(key)!;
    if (!stream) return false;
    // A deletion or a trim changes the key too, but brings nothing to read.
    const grown = stream !== before.stream || stream.lastId !== before.lastId;
    const fresh = grown && stream.lastId > (group?.lastId ?? before.after);
    if (!fresh && claimableAt(request, { ...before, stream, group }) > machine.date) return false;
    writeResults(woken.reply, [collect(woken, request, { ...before, stream, group }, count)]);
    return true;
  };
  let waiting = true;
  blocking.block(call, { keys, deadline, serve, onEnd: () => (waiting = false) });
  // An entry can become claimable with no write to its stream. Redis looks before it sleeps, so at each tick.
  const look = (): void => {
    if (!waiting) return;
    for (const key of keys) blocking.signal(call.client.db, key);
    loop.wake();
    machine.at(machine.clock.now + LOOK_EVERY_MICROS, look);
  };
  if (request.minIdle !== undefined) machine.at(machine.cpu.now + LOOK_EVERY_MICROS, look);
}

function read(call: Call): void {
  const request = readRequest(call);
  const { keys, ids, count = Infinity, deadline } = request;
  const sources = keys.map((key, i) => resolveSource(call, request, key, ids[i]!));
  const results = sources.flatMap((source) => {
    // Redis looks each key up a second time, which `keyspace_hits` shows.
    call.server.machine.untraced(() => call.db.lookup(source.key));
    if (source.group && call.server.machine.profile.traits.consumerActiveTime)
      consumerOf(call, request, source.key, source.group);
    // Once Redis has read a consumer's history, it forgets `CLAIM` for the streams that follow.
    if (source.group && source.after !== UNDELIVERED) request.minIdle = undefined;
    const ready = isReady(source) || claimableAt(request, source) <= call.server.machine.date;
    return ready ? [collect(call, request, source, count)] : [];
  });
  if (results.length > 0) writeResults(call.reply, results);
  else if (deadline !== undefined && call.client.mayBlock) wait(call, request, sources, deadline);
  else call.reply.nilArray();
}

export const readCommands: Handlers = {
  xlen: ({ args, db, reply }) => reply.integer(db.read(args[1]!, 'stream')?.length ?? 0),
  xrange: (call) => range(call, false),
  xrevrange: (call) => range(call, true),
  xread: read,
  xreadgroup: read,
};
