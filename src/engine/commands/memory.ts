/** `INFO memory`, and the `MEMORY` commands about the whole server. */
import { twoDecimals } from '../data/decimal';
import { LARGEST_SMALL, PAGE } from '../machine/size-classes';
import { type Excess, accountsOf } from '../memory/accounts';
import { levelsOf } from '../memory/gauges';
import type { Call, Handlers } from '../server/call';
import { MAX_MEMORY } from '../server/limits';
import type { Server } from '../server/server';
import { scriptingCounts } from './scripting';

type Fields = Record<string, string | number>;

const MIB = 1024 * 1024;

/** `bytesToHuman` */
function human(size: number): string {
  let unit = 0;
  for (; size >= 1024 && unit < 5; unit++) size /= 1024;
  return unit === 0 ? `${size}B` : `${twoDecimals(size)}${' KMGTP'[unit]}`;
}

function sized(name: string, size: number): Fields {
  return { [name]: size, [`${name}_human`]: human(size) };
}

function compared(name: string, { ratio, bytes }: Excess): Fields {
  return { [`${name}_ratio`]: twoDecimals(ratio), [`${name}_bytes`]: bytes };
}

export function memoryInfo(server: Server): Fields {
  const { config, defrag, gauges, lazyFree, machine, startupMemory, stats } = server;
  const { scripts, functions, libraries, scriptBytes, functionBytes } = scriptingCounts(server);
  const accounts = accountsOf(server);
  const { backlog, replicas } = server.replication.stream.memory;
  return {
    // A literal that begins with a spread is ten times as slow to build, and Sentinels ask often.
    used_memory: machine.heap.used,
    used_memory_human: human(machine.heap.used),
    ...sized('used_memory_rss', gauges.levels.rss),
    ...sized('used_memory_peak', machine.heap.peak),
    used_memory_peak_perc: `${twoDecimals(accounts.peakPercent)}%`,
    used_memory_overhead: accounts.overhead,
    used_memory_startup: startupMemory,
    used_memory_dataset: accounts.dataset,
    used_memory_dataset_perc: `${twoDecimals(accounts.datasetPercent)}%`,
    allocator_allocated: gauges.levels.allocated,
    allocator_active: gauges.levels.active,
    allocator_resident: gauges.levels.resident,
    ...sized('total_system_memory', MAX_MEMORY),
    used_memory_lua: scriptBytes,
    used_memory_vm_eval: scriptBytes,
    used_memory_lua_human: human(scriptBytes),
    used_memory_scripts_eval: accounts.scripts,
    number_of_cached_scripts: scripts,
    number_of_functions: functions,
    number_of_libraries: libraries,
    used_memory_vm_functions: functionBytes,
    ...sized('used_memory_vm_total', scriptBytes + functionBytes),
    used_memory_functions: accounts.functions,
    ...sized('used_memory_scripts', accounts.scripts + accounts.functions),
    ...sized('maxmemory', config.values.maxmemory),
    maxmemory_policy: config.values['maxmemory-policy'],
    ...compared('allocator_frag', accounts.holes),
    ...compared('allocator_rss', accounts.dirty),
    ...compared('rss_overhead', accounts.process),
    ...compared('mem_fragmentation', accounts.total),
    mem_not_counted_for_evict: server.memoryNotCounted(),
    mem_replication_backlog: backlog,
    mem_total_replication_buffers: backlog + replicas,
    mem_clients_slaves: accounts.replicas,
    mem_clients_normal: accounts.clients,
    mem_cluster_links: 0,
    mem_aof_buffer: server.persistence.aof.bufferMemory,
    mem_allocator: 'jemalloc',
    active_defrag_running: defrag.cpuPercent,
    lazyfree_pending_objects: lazyFree.pendingObjects,
    lazyfreed_objects: stats.count.lazyFreed,
  };
}

function memoryStats({ reply, server }: Call): void {
  const { heap } = server.machine;
  const { levels } = server.gauges;
  const accounts = accountsOf(server);
  type Row = [name: string, write: () => void];
  const whole = (name: string, value: number): Row => [name, () => reply.integer(value)];
  const real = (name: string, value: number): Row => [name, () => reply.double(value)];
  const both = (name: string, { ratio, bytes }: Excess, suffix = '.ratio'): Row[] => [
    real(name + suffix, ratio),
    whole(`${name}.bytes`, bytes),
  ];
  const writeMap = (rows: Row[]): void => {
    reply.map(rows.length);
    for (const [name, write] of rows) {
      reply.bulk(name);
      write();
    }
  };
  writeMap([
    whole('peak.allocated', heap.peak),
    whole('total.allocated', heap.used),
    whole('startup.allocated', server.startupMemory),
    whole('replication.backlog', server.replication.stream.memory.backlog),
    whole('clients.slaves', accounts.replicas),
    whole('clients.normal', accounts.clients),
    whole('cluster.links', 0),
    whole('aof.buffer', server.persistence.aof.bufferMemory),
    whole('lua.caches', accounts.scripts),
    whole('functions.caches', accounts.functions),
    ...accounts.tables.map(({ db, main, expires }): Row => [
      `db.${db}`,
      () =>
        writeMap([
          whole('overhead.hashtable.main', main),
          whole('overhead.hashtable.expires', expires),
          whole('overhead.hashtable.slot-to-keys', 0),
        ]),
    ]),
    whole('overhead.total', accounts.overhead),
    whole('keys.count', accounts.keys),
    whole('keys.bytes-per-key', accounts.bytesPerKey),
    whole('dataset.bytes', accounts.dataset),
    real('dataset.percentage', accounts.datasetPercent),
    real('peak.percentage', accounts.peakPercent),
    whole('allocator.allocated', levels.allocated),
    whole('allocator.active', levels.active),
    whole('allocator.resident', levels.resident),
    ...both('allocator-fragmentation', accounts.holes),
    ...both('allocator-rss', accounts.dirty),
    ...both('rss-overhead', accounts.process),
    ...both('fragmentation', accounts.total, ''),
  ]);
}

/** Redis's thresholds, in our own words. */
function diagnosis(server: Server): string {
  const { used, peak } = server.machine.heap;
  if (used < 5 * MIB) return 'This server uses less than 5 MB, which is too little to judge by.\n';
  const { total, holes, dirty, clients, replicas } = accountsOf(server);
  const followers = server.replication.replicas.all.size;
  const high = ({ ratio, bytes }: Excess, limit: number): boolean => ratio > limit && bytes > 10 * MIB;
  const findings = [
    peak / used > 1.5 &&
      `Peak: ${human(peak)} was once in use, and ${human(used)} is now. After a peak, a high fragmentation ratio is to be expected.`,
    high(total, 1.4) && `RSS: the process holds ${twoDecimals(total.ratio)} times the memory that it uses.`,
    high(holes, 1.1) &&
      `Holes: ${human(holes.bytes)} is free inside slabs that are partly in use. CONFIG SET activedefrag yes can win it back, once it is above active-defrag-ignore-bytes.`,
    high(dirty, 1.1) &&
      `Free pages: the allocator still keeps ${human(dirty.bytes)}. It returns them within 10 seconds, or at once on MEMORY PURGE.`,
    clients / (server.clients.all.size - followers) > 200 * 1024 &&
      `Clients: their buffers hold ${human(clients)}, which is over 200 KB each. CLIENT LIST shows whose they are, and maxmemory-clients sets a limit.`,
    followers > 0 &&
      replicas / followers > 10 * MIB &&
      `Replicas: ${human(replicas)} is waiting to be sent to them. They, or their links, are slower than the writes.`,
    scriptingCounts(server).scripts > 1000 &&
      'Scripts: more than 1000 are cached. Pass values in KEYS and ARGV instead of writing them into the text.',
  ].filter((finding) => finding !== false);
  if (findings.length === 0) return 'No memory problem was found.\n';
  return findings.map((finding) => ` * ${finding}\n`).join('\n');
}

/** The head of jemalloc's report, and its table of size classes. */
function mallocStats({ machine: { heap, profile } }: Server): string {
  const { allocated, active, resident } = levelsOf(heap);
  const bins = new Map<number, { used: number; regions: number; slabs: number }>();
  for (const { size, regions, usedRegions } of heap.slabs()) {
    if (size > LARGEST_SMALL) continue;
    const { used, slabs } = bins.get(size) ?? { used: 0, slabs: 0 };
    bins.set(size, { used: used + usedRegions, regions, slabs: slabs + 1 });
  }
  const row = (...cells: (string | number)[]): string =>
    cells.map((cell) => String(cell).padStart(11)).join('');
  return [
    `Quantum size: ${profile.quantum}`,
    `Page size: ${PAGE}`,
    `Allocated: ${allocated}, active: ${active}, resident: ${resident}`,
    row('size', 'allocated', 'curregs', 'curslabs', 'regs', 'util'),
    ...[...bins]
      .sort(([a], [b]) => a - b)
      .map(([size, { used, regions, slabs }]) =>
        row(size, size * used, used, slabs, regions, (used / (slabs * regions)).toFixed(3)),
      ),
    '',
  ].join('\n');
}

export const memoryCommands: Handlers = {
  'memory|stats': memoryStats,
  'memory|doctor': ({ reply, server }) => reply.verbatim(diagnosis(server)),
  'memory|malloc-stats': ({ reply, server }) => reply.verbatim(mallocStats(server)),
  'memory|purge': ({ reply, server }) => {
    server.machine.heap.pages.purge();
    reply.ok();
  },
};
