/** How changes to a consumer group are logged: by their outcome, since they depend on the time. */
import type { Bytes } from '../../data/bytes';
import type { Call } from '../../server/call';
import type { Group, Pending } from '../../structures/stream-group';
import { type StreamId, formatId } from '../../structures/stream-id';

export function logClaim(
  { db, server }: Call,
  key: Bytes,
  group: Group,
  pending: Pending,
  { lastId = group.lastId, typed }: { lastId?: StreamId; typed?: Bytes } = {},
): void {
  const { id, consumer, deliveredAt, deliveries } = pending;
  const claim = ['XCLAIM', key, group.name, consumer.name, 0, typed ?? formatId(id)];
  const state = ['TIME', deliveredAt, 'RETRYCOUNT', deliveries, 'FORCE', 'JUSTID'];
  server.propagation.also(db.id, [...claim, ...state, 'LASTID', formatId(lastId)]);
}

export function logCursor({ db, server }: Call, key: Bytes, { name, lastId, entriesRead }: Group): void {
  const progress = server.machine.profile.traits.streamHistory ? ['ENTRIESREAD', entriesRead ?? -1] : [];
  server.propagation.also(db.id, ['XGROUP', 'SETID', key, name, formatId(lastId), ...progress]);
}
