/** `sentinelSelectSlave`: which replica is to become the master. */
import type { Candidate } from '../inspect/sentinel-frame';
import type { Exclusion, Preference } from './event-kinds';
import type { Master, Replica } from './instances';
import type { Sentinel } from './sentinel';

/** Each is negative if `a` is the better. The run ID means nothing, but every Sentinel sees the same one. */
const PREFERENCES: [Preference, (a: Replica, b: Replica) => number][] = [
  ['priority', (a, b) => a.priority - b.priority],
  ['offset', (a, b) => b.offset - a.offset],
  [
    'runId',
    (a, b) => Number((a.runId ?? '~') > (b.runId ?? '~')) - Number((a.runId ?? '~') < (b.runId ?? '~')),
  ],
];

function deciding(a: Replica, b: Replica): (typeof PREFERENCES)[number] | undefined {
  return PREFERENCES.find(([, compare]) => compare(a, b) !== 0);
}

function exclusionOf({ periods }: Sentinel, replica: Replica, now: number): Exclusion | null {
  const { link, master } = replica;
  const recent = 5 * periods['ping-period'];
  if (replica.sdown) return 'down';
  if (!link.connected) return 'disconnected';
  if (now - link.goodReplyAt > recent) return 'silent';
  if (replica.priority === 0) return 'priorityZero';
  if (now - replica.infoAt > (master.sdown ? recent : 3 * periods['info-period'])) return 'staleInfo';
  // One that lost the master long before the master failed has old data.
  const outage = master.sdown ? now - master.sdownAt : 0;
  return replica.linkDownFor > outage + 10 * master.options['down-after-milliseconds'] ? 'longCutOff' : null;
}

/** The candidates come in order of merit. */
export function select(
  sentinel: Sentinel,
  master: Master,
): { best: Replica | null; candidates: Candidate[] } {
  const { now } = sentinel;
  const ranked = master.replicas
    .map((replica) => ({ replica, excluded: exclusionOf(sentinel, replica, now) }))
    .sort(
      (a, b) =>
        Number(a.excluded !== null) - Number(b.excluded !== null) ||
        (deciding(a.replica, b.replica)?.[1](a.replica, b.replica) ?? 0),
    );
  const best = ranked[0]?.excluded === null ? ranked[0].replica : null;
  const candidates = ranked.map(({ replica, excluded }): Candidate => {
    const { address, offset, priority, runId } = replica;
    const beatenOn = best && !excluded ? (deciding(best, replica)?.[0] ?? null) : null;
    return { port: address.port, priority, offset, runId, excluded, beatenOn };
  });
  return { best, candidates };
}
