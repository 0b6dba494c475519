import { twoDecimals } from '../../data/decimal';
import { seconds } from '../../persistence/waits';
import type { Server } from '../../server/server';

const status = (ok: boolean): string => (ok ? 'ok' : 'err');

/** `INFO persistence` */
export function persistenceInfo(server: Server): Record<string, string | number> {
  const { aof, child, lastLoad, loading, rdb, rewriter } = server.persistence;
  const { count } = server.stats;
  const now = seconds(server.machine.date);
  const age = (purpose: 'rdb' | 'aof'): number =>
    child?.purpose === purpose ? now - seconds(child.startedAt) : -1;
  const { keys = 0, keysWritten = 0 } = child?.snapshot ?? {};
  const elapsed = loading ? now - seconds(loading.startedAt) : 0;
  return {
    loading: Number(loading !== null),
    async_loading: 0,
    current_cow_peak: child?.copiedBytes ?? 0,
    current_cow_size: child?.copiedBytes ?? 0,
    current_cow_size_age: 0,
    current_fork_perc: twoDecimals(keys && (100 * keysWritten) / keys),
    current_save_keys_processed: keysWritten,
    current_save_keys_total: keys,
    rdb_changes_since_last_save: server.events.dirty,
    rdb_bgsave_in_progress: Number(child?.purpose === 'rdb'),
    rdb_last_save_time: rdb.lastSave,
    rdb_last_bgsave_status: status(rdb.ok),
    rdb_last_bgsave_time_sec: rdb.lastDuration,
    rdb_current_bgsave_time_sec: age('rdb'),
    rdb_saves: count.rdbSaves,
    rdb_last_cow_size: rdb.lastCopiedBytes,
    rdb_last_load_keys_expired: lastLoad?.source === 'rdb' ? lastLoad.expired : 0,
    rdb_last_load_keys_loaded: lastLoad?.rdb?.keys ?? 0,
    aof_enabled: Number(aof.state !== 'off'),
    aof_rewrite_in_progress: Number(child?.purpose === 'aof'),
    aof_rewrite_scheduled: Number(rewriter.scheduled),
    aof_last_rewrite_time_sec: rewriter.lastDuration,
    aof_current_rewrite_time_sec: age('aof'),
    aof_last_bgrewrite_status: status(rewriter.ok),
    aof_rewrites: count.aofRewrites,
    aof_rewrites_consecutive_failures: rewriter.failures,
    aof_last_write_status: status(aof.writeOk),
    aof_last_cow_size: rewriter.lastCopiedBytes,
    module_fork_in_progress: 0,
    module_fork_last_cow_size: 0,
    ...(server.config.values.appendonly && {
      aof_current_size: aof.size,
      aof_base_size: aof.baseSize,
      aof_pending_rewrite: Number(rewriter.scheduled),
      aof_buffer_length: aof.buffer.length,
      aof_pending_bio_fsync: aof.pendingSyncs,
      aof_delayed_fsync: count.delayedSyncs,
    }),
    ...(loading && {
      loading_start_time: seconds(loading.startedAt),
      loading_total_bytes: loading.totalBytes,
      loading_rdb_used_mem: 0,
      loading_loaded_bytes: loading.loadedBytes,
      loading_loaded_perc: twoDecimals((100 * loading.loadedBytes) / Math.max(1, loading.totalBytes)),
      loading_eta_seconds:
        elapsed === 0
          ? 1
          : Math.floor((elapsed * (loading.totalBytes - loading.loadedBytes)) / (loading.loadedBytes + 1)),
    }),
  };
}
