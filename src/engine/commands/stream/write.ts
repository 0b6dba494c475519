/** Adding entries to a stream, and taking them away. */
import { type Bytes, foldCase } from '../../data/bytes';
import type { Traits } from '../../releases/traits';
import type { Call, Handlers } from '../../server/call';
import type { NodeLimits, Stream, Trim } from '../../structures/stream';
import { MAX_ID, type StreamId, formatId, msOf, streamId } from '../../structures/stream-id';
import { type StreamStore, StreamValue } from '../../values/stream';
import { NO_SUCH_KEY, SYNTAX_ERROR, error, int64, long, readOptions } from '../arguments';
import { bookkeeping, strictId } from './arguments';
import { fault } from '../../protocol/errors';

function nodeLimits({ server }: Call): NodeLimits {
  const { values } = server.config;
  return {
    entries: Number(values['stream-node-max-entries']),
    bytes: Number(values['stream-node-max-bytes']),
  };
}

function atLeastZero(text: Bytes, option: string): number {
  const value = long(text);
  if (value < 0) throw error(`The ${option} argument must be >= 0.`);
  return value;
}

/** `*`, `ms-*` or a whole ID. */
type WantedId = { open: 'all' } | { open: 'sequence' | 'nothing'; id: StreamId };

function wantedId(text: Bytes, { streamHistory }: Traits): WantedId {
  if (text === '*') return { open: 'all' };
  // `ms-*` came with the stream's history.
  return streamHistory && /^[^-]*-\*$/.test(text)
    ? { open: 'sequence', id: strictId(`${text.slice(0, -1)}0`) }
    : { open: 'nothing', id: strictId(text) };
}

interface WriteOptions {
  trim: Trim | null;
  /** Where the trim's threshold stands among the arguments. */
  thresholdAt: number;
  create: boolean;
  wanted: WantedId | null;
  fields: Bytes[];
}

/** What a later release adds to one call of `XADD` or `XTRIM`. */
export interface WriteExtension {
  /** Returns how many arguments the option takes from `at` on, or null if it is none of its own. */
  read(option: string, at: number): number | null;
  checkId(word: Bytes): void;
  /** Returns the entry's ID. It need not call `usual`, if the stream has the entry already. */
  append(stream: Stream, fields: readonly Bytes[], usual: () => StreamId): StreamId;
  mayGo(stream: StreamStore): Trim['mayGo'];
}

/** The options of `XTRIM`, and of `XADD` up to its ID. */
function readWriteOptions(call: Call, extension?: WriteExtension): WriteOptions {
  const { args } = call;
  const adding = call.name === 'xadd';
  let keep: Trim['keep'] | null = null;
  let limit: number | null = null;
  let wanted: WantedId | null = null;
  let approximate = false;
  let create = true;
  let thresholdAt = 0;
  let at = 2;
  while (at < args.length && !wanted) {
    const word = args[at++]!;
    const option = foldCase(word);
    const more = args.length - at;
    const taken = extension?.read(option, at) ?? null;
    if (taken !== null) at += taken;
    else if ((option === 'maxlen' || option === 'minid') && more > 0) {
      if (keep) throw error('syntax error, MAXLEN and MINID options at the same time are not compatible');
      if (more > 1 && (args[at] === '~' || args[at] === '=')) approximate = args[at++] === '~';
      const threshold = args[(thresholdAt = at++)]!;
      keep = option === 'maxlen' ? { length: atLeastZero(threshold, 'MAXLEN') } : { id: strictId(threshold) };
    } else if (option === 'limit' && more > 0) limit = atLeastZero(args[at++]!, 'LIMIT');
    else if (!adding) throw SYNTAX_ERROR;
    else if (option === 'nomkstream') create = false;
    else {
      wanted = wantedId(word, call.server.machine.profile.traits);
      extension?.checkId(word);
    }
  }

  if (limit && !keep)
    throw error('syntax error, LIMIT cannot be used without specifying a trimming strategy');
  if (!adding && !keep) throw error('syntax error, XTRIM must be called with a trimming strategy');
  if (limit !== null && !approximate && !call.server.loading)
    throw error('syntax error, LIMIT cannot be used without the special ~ option');
  // Unless told otherwise, one approximate trim frees a hundred nodes at most, so that it stays quick.
  if (approximate) limit ??= Math.min(100 * (nodeLimits(call).entries || 100), 1_000_000);
  return {
    trim: keep && { keep, approximate, limit: (approximate && limit) || Infinity },
    thresholdAt,
    create,
    wanted,
    fields: args.slice(at),
  };
}

/** IDs only ever rise: within one millisecond, or if the clock goes back, the sequence counts on. */
function nextId(stream: Stream, wanted: WantedId): StreamId {
  const { lastId, machine } = stream;
  if (lastId === MAX_ID)
    throw error('The stream has exhausted the last possible ID, unable to add more items');
  const asked = wanted.open === 'all' ? streamId(BigInt(machine.date), 0n) : wanted.id;
  const follows =
    asked <= lastId &&
    (wanted.open === 'all' || (wanted.open === 'sequence' && msOf(asked) === msOf(lastId + 1n)));
  const id = follows ? lastId + 1n : asked;
  if (id <= lastId)
    throw error('The ID specified in XADD is equal or smaller than the target stream top item');
  const from = follows ? 'sequence' : wanted.open === 'all' ? 'clock' : 'command';
  machine.trace?.step(stream, 'stream.id', { id, last: lastId, from });
  return id;
}

/** An approximate trim depends on how entries lie in nodes, so the log says exactly how far it went. */
function withExactTrim(
  { args }: Call,
  { trim, thresholdAt }: WriteOptions,
  stream: Stream,
): (string | number)[] {
  const words: (string | number)[] = [...args];
  if (!trim?.approximate) return words;
  const firstId = stream.length > 0 ? stream.firstId : MAX_ID;
  words.splice(thresholdAt - 1, 2, '=', 'length' in trim.keep ? stream.length : formatId(firstId));
  return words;
}

export function addEntry(call: Call, extension?: WriteExtension): void {
  const { args, db, reply, server } = call;
  const key = args[1]!;
  const options = readWriteOptions(call, extension);
  const { trim, create, wanted, fields } = options;
  if (!wanted || fields.length === 0 || fields.length % 2 === 1) throw fault('oddArguments', 'xadd');
  if (wanted.open === 'nothing' && wanted.id === 0n)
    throw error('The ID specified in XADD must be greater than 0-0');
  const known = db.edit(key, 'stream');
  if (!known && !create) return reply.nil();

  const stream = (known ?? db.add(key, StreamValue.create(server))).store;
  const { entriesAdded } = stream;
  const append = (): StreamId => {
    const next = nextId(stream, wanted);
    stream.append(next, fields, nodeLimits(call));
    return next;
  };
  const id = extension ? extension.append(stream, fields, append) : append();
  reply.bulk(formatId(id));
  if (stream.entriesAdded === entriesAdded) return;
  db.changed(key, 't', 'xadd');
  if (trim && stream.trim({ ...trim, mayGo: extension?.mayGo(stream) }) > 0) db.notify(key, 't', 'xtrim');
  if (!server.propagation.wanted) return;
  const words = withExactTrim(call, options, stream);
  call.effect = wanted.open === 'nothing' ? words : words.with(-fields.length - 1, formatId(id));
}

export function trimStream(call: Call, extension?: WriteExtension): void {
  const { args, db, reply } = call;
  const options = readWriteOptions(call, extension);
  const stream = db.edit(args[1]!, 'stream')?.store;
  const removed = stream?.trim({ ...options.trim!, mayGo: extension?.mayGo(stream) }) ?? 0;
  reply.integer(removed);
  if (removed === 0) return;
  db.changed(args[1]!, 't', 'xtrim', removed);
  call.effect = withExactTrim(call, options, stream!);
}

export const writeCommands: Handlers = {
  xadd: (call) => addEntry(call),
  xtrim: (call) => trimStream(call),

  xdel: ({ args, db, reply }) => {
    const stream = db.edit(args[1]!, 'stream')?.store;
    if (!stream) return reply.integer(0);
    const ids = args.slice(2).map((text) => strictId(text));
    const removed = ids.filter((id) => stream.delete(id)).length;
    if (removed > 0) db.changed(args[1]!, 't', 'xdel', removed);
    reply.integer(removed);
  },

  xsetid: (call) => {
    const { args, db, reply, server } = call;
    const id = strictId(args[2]!);
    const given: { added?: bigint; maxDeletedId?: StreamId } = {};
    readOptions(args, 3, {
      entriesadded: (text) => {
        given.added = BigInt(int64(text));
        if (given.added < 0n) throw error('entries_added must be positive');
      },
      maxdeletedid: (text) => {
        given.maxDeletedId = strictId(text);
        if (id < given.maxDeletedId)
          throw error('The ID specified in XSETID is smaller than the provided max_deleted_entry_id');
      },
    });
    const stream = db.edit(args[1]!, 'stream')?.store;
    if (!stream) throw NO_SUCH_KEY;
    if (server.machine.profile.traits.guardsDeletedIds && id < stream.maxDeletedId)
      throw error('The ID specified in XSETID is smaller than current max_deleted_entry_id');
    if (id < stream.edgeId('last'))
      throw error('The ID specified in XSETID is smaller than the target stream top item');
    if (given.added !== undefined && given.added < stream.length)
      throw error('The entries_added specified in XSETID is smaller than the target stream length');

    stream.lastId = id;
    stream.entriesAdded = given.added ?? stream.entriesAdded;
    if (given.maxDeletedId) stream.maxDeletedId = given.maxDeletedId;
    server.machine.heap.touch(stream.address);
    bookkeeping(call, args[1]!, 'xsetid');
    reply.ok();
  },
};
