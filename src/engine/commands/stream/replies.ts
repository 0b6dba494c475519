import type { Bytes } from '../../data/bytes';
import type { ReplyWriter } from '../../protocol/writer';
import { type StreamId, formatId } from '../../structures/stream-id';

/** An entry has no fields if it was deleted while it was pending. */
export interface Delivered {
  id: StreamId;
  fields: Bytes[] | null;
  /** For a reader that also claims: how long it had waited, and how often it had been delivered. */
  past?: [idle: number, deliveries: bigint];
}

export function writeEntry(reply: ReplyWriter, { id, fields, past }: Delivered): void {
  reply.array(past ? 4 : 2);
  reply.bulk(formatId(id));
  if (fields) reply.bulks(fields);
  else reply.nilArray();
  for (const number of past ?? []) reply.integer(number);
}

export function writeEntries(reply: ReplyWriter, entries: readonly Delivered[]): void {
  reply.array(entries.length);
  for (const entry of entries) writeEntry(reply, entry);
}

/** A reply as data: text, an integer, nil, a list, a map, or something that writes itself. */
export type Shape = string | number | bigint | null | Shape[] | { [name: string]: Shape } | (() => void);

export function writeShape(reply: ReplyWriter, shape: Shape): void {
  if (shape === null || typeof shape === 'string') return reply.bulkOrNil(shape);
  if (typeof shape === 'function') return shape();
  if (typeof shape !== 'object') return reply.integer(shape);
  if (Array.isArray(shape)) reply.array(shape.length);
  else reply.map(Object.keys(shape).length);
  for (const item of Array.isArray(shape) ? shape : Object.entries(shape).flat()) writeShape(reply, item);
}

/** The first `count`, which is at least 1. */
export function take<T>(items: Iterable<T>, count: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) === count) break;
  return taken;
}
