import { foldCase } from '../data/bytes';
import { twoDecimals } from '../data/decimal';
import type { Call, Handlers } from '../server/call';
import { notModelled } from '../server/limits';
import type { Rate } from '../server/rate';
import type { Server } from '../server/server';
import { long } from './arguments';
import { latencyInfo } from './latency/spread';
import { memoryInfo } from './memory';
import { persistenceInfo } from './persistence/info';
import { replicationInfo } from './replication/info';
import { numberOf, redisVersionOf } from '../machine/profile';
import type { InfoFields } from '../releases/parts';

type Sections = Record<string, (server: Server) => InfoFields>;

const kilobytes = ({ perSecond }: Rate): string => twoDecimals(perSecond / 1024);

export const SECTIONS: Sections = {
  Server: ({ machine, mode, hz, config, now, startedAt, runId, recency, loop, persistence }) => {
    const uptime = Math.floor(now / 1000) - Math.floor(startedAt / 1000);
    return {
      redis_version: redisVersionOf(machine.profile),
      // Redscope is not built from Redis's source, and these are what Redis prints when it cannot tell.
      redis_git_sha1: '00000000',
      redis_git_dirty: 0,
      redis_build_id: 0,
      redis_mode: mode,
      os: 'Redscope',
      arch_bits: 64,
      monotonic_clock: machine.clock.wall ? 'performance.now' : 'virtual',
      multiplexing_api: loop.poller,
      atomicvar_api: 'none',
      gcc_version: '0.0.0',
      process_id: machine.pid,
      process_supervised: 'no',
      run_id: runId,
      tcp_port: config.values.port,
      server_time_usec: machine.micros,
      uptime_in_seconds: uptime,
      uptime_in_days: Math.floor(uptime / 86_400),
      hz,
      configured_hz: config.values.hz,
      lru_clock: recency.lruClock,
      executable: 'redscope',
      config_file:
        persistence.configFile === null ? '' : `${config.values.dir}/${persistence.configFile.path}`,
      io_threads_active: Number(loop.io.threadsActive),
    };
  },
  Clients: ({ blocking, clients, cluster, config }) => {
    const all = [...clients.all.values()];
    return {
      connected_clients: all.filter(({ replica }) => !replica).length,
      cluster_connections: cluster ? (cluster.members.all.length - 1) * 2 : 0,
      maxclients: config.values.maxclients,
      client_recent_max_input_buffer: Math.max(...clients.cron.recent.map(({ input }) => input)),
      client_recent_max_output_buffer: Math.max(...clients.cron.recent.map(({ output }) => output)),
      blocked_clients: all.filter((client) => blocking.has(client) || client.postponed).length,
      tracking_clients: all.filter(({ tracking }) => tracking).length,
      clients_in_timeout_table: [...blocking.clients.values()].filter(({ wait }) => wait.deadline !== null)
        .length,
    };
  },
  Memory: memoryInfo,
  Persistence: persistenceInfo,
  Stats: ({
    defrag,
    eviction,
    migrations,
    pubsub: { subscribers },
    replication,
    stats: { count, errors },
    tracking,
  }) => ({
    total_connections_received: count.connections,
    total_commands_processed: count.commands,
    instantaneous_ops_per_sec: count.commandRate.perSecond,
    total_net_input_bytes: count.allInput,
    total_net_output_bytes: count.allOutput,
    total_net_repl_input_bytes: count.replicationInput,
    total_net_repl_output_bytes: count.replicationOutput,
    instantaneous_input_kbps: kilobytes(count.inputRate),
    instantaneous_output_kbps: kilobytes(count.outputRate),
    instantaneous_input_repl_kbps: kilobytes(count.replicationInputRate),
    instantaneous_output_repl_kbps: kilobytes(count.replicationOutputRate),
    rejected_connections: count.rejectedConnections,
    sync_full: count.fullSyncs,
    sync_partial_ok: count.partialSyncs,
    sync_partial_err: count.refusedPartialSyncs,
    expired_keys: count.expiredKeys,
    expired_stale_perc: twoDecimals(count.staleShare * 100),
    expired_time_cap_reached_count: count.expireTimeCaps,
    expire_cycle_cpu_milliseconds: Math.floor(count.expireNanos / 1e6),
    evicted_keys: count.evictedKeys,
    evicted_clients: count.evictedClients,
    total_eviction_exceeded_time: Math.floor((count.overLimitMicros + eviction.overFor) / 1000),
    current_eviction_exceeded_time: Math.floor(eviction.overFor / 1000),
    keyspace_hits: count.hits,
    keyspace_misses: count.misses,
    pubsub_channels: subscribers.channel.size,
    pubsub_patterns: subscribers.pattern.size,
    pubsubshard_channels: subscribers.shard.size,
    latest_fork_usec: count.forkMicros,
    total_forks: count.forks,
    migrate_cached_sockets: migrations.open.size,
    slave_expires_tracked_keys: replication.localDeadlines.size,
    active_defrag_hits: count.defragHits,
    active_defrag_misses: count.defragMisses,
    active_defrag_key_hits: count.defragKeyHits,
    active_defrag_key_misses: count.defragKeyMisses,
    total_active_defrag_time: Math.floor((count.defragMicros + defrag.runningFor) / 1000),
    current_active_defrag_time: Math.floor(defrag.runningFor / 1000),
    tracking_total_keys: tracking?.table.size ?? 0,
    tracking_total_items: tracking?.items ?? 0,
    tracking_total_prefixes: tracking?.broadcast.prefixes.size ?? 0,
    unexpected_error_replies: count.unexpectedErrors,
    total_error_replies: [...errors.values()].reduce((sum, n) => sum + n, 0),
    // It counts the checks that `sanitize-dump-payload` asks for, and that setting is always `no`.
    dump_payload_sanitizations: 0,
    total_reads_processed: count.reads,
    total_writes_processed: count.writes,
    io_threaded_reads_processed: count.threadedReads,
    io_threaded_writes_processed: count.threadedWrites,
    reply_buffer_shrinks: count.replyBufferShrinks,
    reply_buffer_expands: count.replyBufferExpands,
  }),
  Replication: replicationInfo,
  CPU: ({ machine: { cpu } }) => {
    const { children, childrenKernel, kernel, spentInKernel, threadsKernel } = cpu.times;
    const seconds = (nanos: number): string => (nanos / 1e9).toFixed(6);
    return {
      used_cpu_sys: seconds(kernel + threadsKernel),
      used_cpu_user: seconds(cpu.spent - spentInKernel),
      used_cpu_sys_children: seconds(childrenKernel),
      used_cpu_user_children: seconds(children),
      used_cpu_sys_main_thread: seconds(kernel),
      used_cpu_user_main_thread: seconds(cpu.spent - spentInKernel),
    };
  },
  Modules: () => ({}),
  Commandstats: ({ stats }) =>
    Object.fromEntries(
      [...stats.commands]
        .filter(([, { calls, rejected, failed }]) => calls + rejected + failed > 0)
        .map(([name, { calls, nanos, rejected, failed }]) => {
          const micros = Math.round(nanos / 1000);
          const each = twoDecimals(calls && micros / calls);
          return [
            `cmdstat_${name}`,
            `calls=${calls},usec=${micros},usec_per_call=${each},rejected_calls=${rejected},failed_calls=${failed}`,
          ];
        }),
    ),
  Errorstats: ({ stats }) =>
    Object.fromEntries(
      [...stats.errors.keys()].sort().map((code) => [`errorstat_${code}`, `count=${stats.errors.get(code)}`]),
    ),
  Latencystats: latencyInfo,
  Cluster: ({ mode }) => ({ cluster_enabled: Number(mode === 'cluster') }),
  Keyspace: ({ databases }) =>
    Object.fromEntries(
      databases
        .filter((db) => db.keys.size > 0)
        .map((db) => [
          `db${db.id}`,
          `keys=${db.keys.size},expires=${db.expires.size},avg_ttl=${db.averageTtl}`,
        ]),
    ),
};

const ONLY_ON_REQUEST = new Set(['Commandstats', 'Latencystats']);

export const infoCommands: Handlers = {
  // Redis 7.0 has no picture of its own, and only those of versions 5 and 6 draw anything.
  lolwut: ({ args, reply, server }) => {
    const version = args.length > 2 && foldCase(args[1]!) === 'version' ? long(args[2]!) : null;
    if (version === 5 || version === 6) throw notModelled(`LOLWUT VERSION ${version}`);
    const { profile } = server.machine;
    reply.verbatim(`${profile.traits.product} ver. ${numberOf(profile)}\n`);
  },

  info: (call) => replyWithSections(call, SECTIONS),
};

/** A Sentinel gains no sections, since they are about data. */
function inRelease(known: Sections, { machine, mode }: Server): Sections {
  const sections = { ...known };
  for (const [name, change] of machine.profile.parts.info?.flatMap((each) => Object.entries(each)) ?? []) {
    const usual = sections[name];
    if (!change) delete sections[name];
    else if (usual || mode !== 'sentinel') sections[name] = (server) => change(usual?.(server) ?? {}, server);
  }
  return sections;
}

export function replyWithSections({ args, reply, server }: Call, known: Sections): void {
  const asked = new Set(args.length > 1 ? args.slice(1).map(foldCase) : ['default']);
  const wanted = (name: string): boolean =>
    ['all', 'everything', name.toLowerCase()].some((word) => asked.has(word)) ||
    (asked.has('default') && !ONLY_ON_REQUEST.has(name));
  const sections = Object.entries(inRelease(known, server))
    .filter(([name]) => wanted(name))
    .map(([name, fields]) =>
      [`# ${name}`, ...Object.entries(fields(server)).map((field) => field.join(':')), ''].join('\r\n'),
    );
  reply.verbatim(sections.join('\r\n'));
}
