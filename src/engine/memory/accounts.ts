/** `getMemoryOverheadData`: Redis's own account of its memory, which `INFO` and `MEMORY` both report. */
import { scriptingCounts } from '../commands/scripting';
import type { Heap } from '../machine/heap';
import type { Server } from '../server/server';
import { BUCKET_BYTES, ENTRY_BYTES } from '../structures/dict';
import type { KeyTable } from '../structures/key-table';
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
  /** As they were last measured. */
  clients: number;
  replicas: number;
  scripts: number;
  functions: number;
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

/** The table of engines, and Lua's record in it. They are there from the start. */
function engineBytes(heap: Heap): number {
  return 104 + heap.classOf(24) + heap.classOf(56);
}

function bytesOf(table: KeyTable<unknown>): number {
  return table.machine.profile.traits.embedsKeys
    ? table.size * table.entryBytes + table.shellBytes
    : table.size * ENTRY_BYTES + table.bucketCount * BUCKET_BYTES;
}

export function accountsOf(server: Server): Accounts {
  const { databases, startupMemory } = server;
  const { used, peak } = server.machine.heap;
  const { allocated, active, resident, rss } = server.gauges.levels;
  const tables = databases
    .filter((db) => db.keys.size > 0)
    .map(({ id, keys, expires }) => ({
      db: id,
      main: keys.size * OBJECT_BYTES + bytesOf(keys),
      expires: bytesOf(expires),
    }));
  const keys = databases.reduce((sum, db) => sum + db.keys.size, 0);
  const { heap, profile } = server.machine;
  const { usage } = server.clients.limits;
  const { backlog, replicas: shared } = server.replication.stream.memory;
  const clients = usage.normal + usage.pubsub + usage.master;
  const replicas = profile.traits.backlog === 'ring' ? usage.replica : shared;
  const { scriptCache: scripts, functionCache } = scriptingCounts(server);
  const functions = profile.traits.sizes.script > 0 ? engineBytes(heap) + functionCache : 0;
  const overhead = tables.reduce(
    (sum, { main, expires }) => sum + main + expires,
    startupMemory + server.persistence.aof.bufferMemory + backlog + replicas + clients + scripts + functions,
  );
  const dataset = Math.max(0, used - overhead);
  const net = Math.max(1, used - startupMemory);
  return {
    tables,
    keys,
    clients,
    replicas,
    scripts,
    functions,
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
