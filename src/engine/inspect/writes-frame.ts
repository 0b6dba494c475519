/** Where each write has got to, and which ones a crash took. */
import { bytes } from '../data/bytes';
import { label } from '../data/display';
import type { Host } from '../host';
import type { Ending } from '../persistence/ending';
import { writeLabel } from '../persistence/propagation';
import type { Recovery } from '../persistence/recovery';
import { seconds } from '../persistence/waits';
import type { Server } from '../server/server';
import type { CrashFrame, RecoveryFrame, WriteRow, WritesFrame } from './disk-frames';

const MAX_FILES = 8;
const MAX_RULES = 8;

const nameOf = (text: string): string => label(bytes(text));

export function frameWrites({ config, machine, persistence, propagation: { ledger } }: Server): WritesFrame {
  const { aof, rdb } = persistence;
  const logs = aof.state === 'on';
  const cached = logs ? aof.cachedMark : rdb.mark;
  const synced = logs ? aof.syncedMark : rdb.mark;
  const acknowledged = ledger.acknowledgedBy(machine.clock.now);
  const unwritten = ledger.count - cached;
  const placeOf = (number: number): WriteRow['place'] =>
    number <= synced ? 'disk' : number <= cached ? 'cache' : logs ? 'buffer' : 'memory';
  const files = logs
    ? aof.files.parts.map(({ name }) => aof.files.find(name))
    : [machine.disk.files.get(config.values.dbfilename)];
  const total = (part: 'size' | 'synced'): number =>
    files.reduce((sum, file) => sum + (file?.[part] ?? 0), 0);
  return {
    view: 'writes',
    aof: aof.state,
    policy: config.values.appendfsync,
    recent: ledger.recent.map(({ number, write }) => ({
      number,
      command: writeLabel(write),
      acknowledged: number <= acknowledged,
      place: placeOf(number),
    })),
    writes: {
      memory: logs ? 0 : unwritten,
      buffer: logs ? unwritten : 0,
      cache: cached - synced,
      disk: synced,
    },
    bytes: { buffer: aof.buffer.length, cache: total('size') - total('synced'), disk: total('synced') },
    atRisk: { kill: Math.max(0, acknowledged - cached), power: Math.max(0, acknowledged - synced) },
    syncing: files.some((file) => file && file.flushing > file.synced),
    postponed: aof.postponedSince !== null,
    refusing: persistence.failing,
    secondsSinceSave: seconds(machine.date) - rdb.lastSave,
    saveRules: rdb.rules.slice(0, MAX_RULES),
  };
}

function frameEnding(ending: Ending, source = ending.source): NonNullable<CrashFrame['ending']> {
  const { how, at, acknowledged, kept } = ending;
  const { last, cached } = ending.reached;
  const logged = ending.source === 'aof';
  // Whatever outlived a power cut had reached the disk, synced or not.
  const synced = how === 'power' ? kept[ending.source] : ending.reached.synced;
  const own = logged ? 'buffer' : 'memory';
  return {
    how,
    at,
    acknowledged,
    lost: ending.lost(source),
    recent: ending.recent.map(({ number, command }) => ({
      number,
      command,
      acknowledged: number <= acknowledged,
      place: number <= synced ? 'disk' : number <= cached ? 'cache' : own,
      survived: number <= kept[source],
    })),
    logged,
    writes: { memory: 0, buffer: 0, [own]: last - cached, cache: cached - synced, disk: synced },
    damage: ending.damage
      .slice(0, MAX_FILES)
      .map(({ path, lost, fragment }) => ({ name: nameOf(path), lost, fragment })),
  };
}

export function frameCrash(host: Host): CrashFrame {
  const { ending, latest, recovery } = host;
  const restarted = latest !== null && latest.machine.pid !== ending?.pid;
  // A server that comes back with other settings reads another file than the one that was being kept up.
  const source = restarted ? latest.persistence.recovery?.wanted : undefined;
  return {
    view: 'crash',
    running: host.server !== null,
    ending: ending && frameEnding(ending, source),
    recovery: restarted && recovery ? frameRecovery(recovery) : null,
  };
}

function frameRecovery(recovery: Recovery): RecoveryFrame {
  const { source, state, ignoredRdb, loadedBytes, totalBytes, keys, expired, refusal } = recovery;
  const files = recovery.files.slice(-MAX_FILES).map((file) => ({ ...file, name: nameOf(file.name) }));
  return {
    source,
    state,
    ignoredRdb,
    loadedBytes,
    totalBytes,
    files,
    keys,
    expired,
    refusal: refusal && { ...refusal, file: nameOf(refusal.file) },
  };
}
