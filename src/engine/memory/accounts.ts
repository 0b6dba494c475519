/** `getMemoryOverheadData`: Redis's own account of its memory, which `INFO` and `MEMORY` both report. */
import type { Server } from '../server/server';
import { BUCKET_BYTES, ENTRY_BYTES } from '../structures/dict';
import { OBJECT_BYTES } from '../values/value';

/** One level of memory against a lower one. */
export interface Excess {
  ratio: number;
  bytes: number;
}

export interface Accounts {
  /** The two dicts of each database that has keys. */
  tables: { db: number; main: number; expires: number }[];
  keys: number;
  overhead: number;
  /** All the rest, so also the holes that rounding leaves. */
  dataset: number;
  datasetPercent: number;
  peakPercent: number;
  bytesPerKey: number;
  holes: Excess;
  dirty: Excess;
  process: Excess;
  /** The three together: `mem_fragmentation_ratio`. */
  total: Excess;
}

function excess(higher: number, lower: number): Excess {
  return { ratio: Math.fround(higher / lower), bytes: higher - lower };
}

export function accountsOf(server: Server): Accounts {
  const { databases, startupMemory } = server;
  const { used, peak } = server.machine.heap;
  const { allocated, active, resident, rss } = server.gauges.levels;
  const tables = databases
    .filter((db) => db.keys.size > 0)
    .map(({ id, keys, expires }) => ({
      db: id,
      main: keys.size * (ENTRY_BYTES + OBJECT_BYTES) + keys.bucketCount * BUCKET_BYTES,
      expires: expires.size * ENTRY_BYTES + expires.bucketCount * BUCKET_BYTES,
    }));
  const keys = databases.reduce((sum, db) => sum + db.keys.size, 0);
  const { backlog, replicas } = server.replication.stream.memory;
  const overhead = tables.reduce(
    (sum, { main, expires }) => sum + main + expires,
    startupMemory + server.persistence.aof.bufferMemory + backlog + replicas,
  );
  const dataset = Math.max(0, used - overhead);
  const net = Math.max(1, used - startupMemory);
  return {
    tables,
    keys,
    overhead,
    dataset,
    datasetPercent: Math.fround((100 * dataset) / net),
    peakPercent: Math.fround((100 * used) / peak),
    bytesPerKey: keys && Math.floor(net / keys),
    holes: excess(active, allocated),
    dirty: excess(resident, active),
    process: excess(rss, resident),
    total: excess(rss, allocated),
  };
}
