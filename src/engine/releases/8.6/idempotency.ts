/** A stream remembers what each producer has lately added, so that a message sent twice is added once. */

import { NO_SUCH_KEY, SYNTAX_ERROR, error, long, wordOf } from '../../commands/arguments';
import { bookkeeping, strictId } from '../../commands/stream/arguments';
import { type Bytes, bytes, detach } from '../../data/bytes';
import type { Call } from '../../server/call';
import { integer } from '../../server/config/kinds';
import type { Server } from '../../server/server';
import type { Idempotency, Stream } from '../../structures/stream';
import { type StreamId, msOf } from '../../structures/stream-id';
import { xxh3 } from './xxh3';
import type { Parts } from '../parts';

const LIMITS = {
  'idmp-duration': { field: 'seconds', most: 86_400, unit: 'seconds' },
  'idmp-maxsize': { field: 'size', most: 10_000, unit: 'entries' },
} as const;

export const IDEMPOTENCY_SETTINGS = {
  'stream-idmp-duration': integer(100, 1, LIMITS['idmp-duration'].most),
  'stream-idmp-maxsize': integer(100, 1, LIMITS['idmp-maxsize'].most),
};

export function idempotencyOf({ config }: Server, stream: Stream): Idempotency {
  return (stream.idempotency ??= {
    seconds: config.read(IDEMPOTENCY_SETTINGS, 'stream-idmp-duration'),
    size: config.read(IDEMPOTENCY_SETTINGS, 'stream-idmp-maxsize'),
    producers: new Map(),
    added: 0,
    duplicates: 0,
  });
}

/** What is still remembered of a producer. Redis's cron forgets old messages, and here whoever asks does. */
function messagesOf(server: Server, state: Idempotency, producer: Bytes): Map<Bytes, StreamId> | undefined {
  const messages = state.producers.get(producer);
  if (server.loading || server.dispatcher.fromMaster) return messages;
  for (const [message, id] of messages ?? []) {
    if (msOf(id) > server.now - state.seconds * 1000) return messages;
    messages!.delete(message);
  }
  state.producers.delete(producer);
  return undefined;
}

export function recall(
  server: Server,
  state: Idempotency,
  producer: Bytes,
  message: Bytes,
): StreamId | undefined {
  return messagesOf(server, state, producer)?.get(message);
}

export function remember(state: Idempotency, producer: Bytes, message: Bytes, id: StreamId): void {
  const messages = state.producers.get(producer) ?? new Map<Bytes, StreamId>();
  state.producers.set(detach(producer), messages.set(detach(message), id));
  state.added++;
  if (messages.size > state.size) messages.delete(messages.keys().next().value!);
}

/** Sixteen bytes that depend on the fields and their values, and not on their order. */
export function fingerprint(fields: readonly Bytes[]): Bytes {
  const sums = new BigUint64Array(2);
  for (let at = 0; at < fields.length; at += 2)
    for (const lane of [0, 1])
      sums[lane]! += xxh3(bytes(`${lane} ${fields[at]!.length} ${fields[at]}${fields[at + 1]}`));
  return bytes(String.fromCharCode(...new Uint8Array(sums.buffer)));
}

/** For `XINFO STREAM`. */
export function idempotencyFacts(server: Server, stream: Stream): Record<string, number> {
  const state = idempotencyOf(server, stream);
  let tracked = 0;
  for (const producer of state.producers.keys()) tracked += messagesOf(server, state, producer)?.size ?? 0;
  return {
    'idmp-duration': state.seconds,
    'idmp-maxsize': state.size,
    'pids-tracked': state.producers.size,
    'iids-tracked': tracked,
    'iids-added': state.added,
    'iids-duplicates': state.duplicates,
  };
}

export const savedIdempotency: Parts['idempotency'] = {
  save: ({ idempotency: state }) =>
    state && {
      duration: state.seconds,
      maxSize: state.size,
      producers: Array.from(state.producers, ([name, messages]) => ({
        name,
        entries: Array.from(messages, ([message, id]) => ({ name: message, id })),
      })),
      added: BigInt(state.added),
      duplicates: BigInt(state.duplicates),
    },
  load(store, { duration, maxSize, producers, added, duplicates }) {
    store.idempotency = {
      seconds: duration,
      size: maxSize,
      producers: new Map(
        producers.map(({ name, entries }) => [
          detach(name),
          new Map(entries.slice(-maxSize).map((entry) => [detach(entry.name), entry.id])),
        ]),
      ),
      added: Number(added),
      duplicates: Number(duplicates),
    };
  },
};

function requireStream({ args, db }: Call): Stream {
  const stream = db.edit(args[1]!, 'stream')?.store;
  if (!stream) throw NO_SUCH_KEY;
  return stream;
}

export function xcfgset(call: Call): void {
  const { args, reply, server } = call;
  const state = idempotencyOf(server, requireStream(call));
  const given = new Map<'seconds' | 'size', number>();
  for (let at = 2; at < args.length; at += 2) {
    const name = wordOf(args[at]!);
    if (!Object.hasOwn(LIMITS, name) || at + 1 === args.length) throw SYNTAX_ERROR;
    const { field, most, unit } = LIMITS[name as keyof typeof LIMITS];
    if (given.has(field)) throw error(`${name.toUpperCase()} specified multiple times`);
    const value = long(args[at + 1]!);
    if (value < 1 || value > most) throw error(`${name.toUpperCase()} must be between 1 and ${most} ${unit}`);
    given.set(field, value);
  }
  if (given.size === 0) throw error('At least one parameter must be specified');
  if ([...given].some(([field, value]) => state[field] !== value)) {
    Object.assign(state, Object.fromEntries(given)).producers.clear();
    bookkeeping(call, args[1]!);
  }
  reply.ok();
}

export function xidmprecord(call: Call): void {
  const { args, reply, server } = call;
  const [producer, message, id] = [args[2]!, args[3]!, strictId(args[4]!)];
  if (producer === '') throw error('producer ID must be non-empty');
  if (message === '') throw error('idempotent ID must be non-empty');
  const stream = requireStream(call);
  if (!stream.get(id)) throw error('No such message in stream');
  const state = idempotencyOf(server, stream);
  const known = recall(server, state, producer, message);
  if (known === undefined) {
    remember(state, producer, message, id);
    bookkeeping(call, args[1]!);
  } else if (known !== id) throw error('IID already exists for this producer with a different stream ID');
  reply.ok();
}
