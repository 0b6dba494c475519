import type { Server } from '../server/server';
import { BUCKET_BYTES, ENTRY_BYTES, tableSizeFor } from '../structures/dict';
import { sdsSize } from '../structures/sds';
import { EMBSTR_LIMIT, EMBSTR_OVERHEAD } from '../values/string';
import { OBJECT_BYTES } from '../values/value';

/**
 * A `maxmemory` that leaves room for about `keys` more short strings, such as `key:1234` with a value of
 * `valueBytes`, in database 0. It allows for the larger tables that they will need.
 */
export function limitWithRoomFor(
  server: Server,
  keys: number,
  valueBytes = 16,
  withDeadline = false,
): number {
  const { heap } = server.machine;
  const db = server.databases[0]!;
  const value =
    valueBytes <= EMBSTR_LIMIT
      ? heap.classOf(EMBSTR_OVERHEAD + valueBytes)
      : OBJECT_BYTES + heap.classOf(sdsSize(valueBytes));
  const dicts = withDeadline ? [db.keys, db.expires] : [db.keys];
  const { length } = `key:${keys}`;
  const each =
    db.stringBytes?.(length, valueBytes, withDeadline) ??
    value + heap.classOf(sdsSize(length)) + dicts.length * heap.classOf(ENTRY_BYTES);
  const buckets = dicts.reduce(
    (sum, { size, bucketCount }) => sum + Math.max(0, tableSizeFor(size + keys) - bucketCount),
    0,
  );
  return server.eviction.counted + keys * each + buckets * BUCKET_BYTES;
}
