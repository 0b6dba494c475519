import type { Bytes } from '../data/bytes';
import type { Server } from '../server/server';
import type { Focus } from './lens';
import type { ExpiryFrame, ExpiryKey, ExpiryRound } from './memory-frames';
import { historyOf, type Reach, survey, tagOf } from './survey';

const MAX_PRESENT = 160;
const MAX_SAMPLE = 80;

function roundOf(server: Server): ExpiryRound | null {
  const { latest } = server.activeExpire;
  if (!latest) return null;
  const { at, sample, ...rest } = latest;
  return {
    ...rest,
    agoMs: server.machine.date - at,
    sampled: sample.length,
    sample: sample
      .slice(0, MAX_SAMPLE)
      .map(({ key, left }) => Object.assign(tagOf(server, latest.db, key), { expired: left < 0 })),
  };
}

export function frameExpiry(server: Server, focus?: Focus, reach: Reach = 'bounded'): ExpiryFrame {
  const { activeExpire, databases, debug, machine, reclaimed, stats } = server;
  const { date } = machine;
  const { found, coverage, weight } = survey(server, (db) => db.expires, reach);
  const round = roundOf(server);
  const sampled = new Set(round?.sample.map(({ id }) => id));
  const shown = new Map<string, ExpiryKey>();
  const show = (
    db: number,
    key: Bytes,
    deadline: number,
    state: ExpiryKey['state'],
    lateMs: number | null,
  ): void => {
    const { id, key: name } = tagOf(server, db, key);
    const current =
      focus?.event.kind === 'key.expire' &&
      focus.source === databases[db]!.keys.peek(key)?.value &&
      focus.event.vars.key === key;
    shown.set(id, {
      id,
      db,
      key: name,
      state,
      inMs: deadline - date,
      lateMs,
      sampled: sampled.has(id),
      current,
    });
  };
  const showIfPresent = (db: number, key: Bytes): void => {
    const entry = databases[db]!.expires.peek(key);
    if (entry) show(db, key, Number(entry.value), date > entry.value ? 'stale' : 'live', null);
  };

  for (const { db, key, cause, at, deadline } of reclaimed.latest('expired'))
    show(db, key, deadline!, cause === 'lazy' ? 'lazy' : 'active', at - deadline!);
  // By hash, so that the same keys are picked each time.
  const picked = found.toSorted((a, b) => b.entry.hash - a.entry.hash).slice(0, MAX_PRESENT);
  for (const { db, entry } of picked) showIfPresent(db.id, entry.key);
  for (const { key } of activeExpire.latest?.sample.slice(0, MAX_SAMPLE) ?? []) showIfPresent(round!.db, key);
  if (focus?.event.kind === 'key.expire') {
    const key = focus.event.vars.key as Bytes;
    const owner = databases.find((db) => db.keys.peek(key)?.value === focus.source);
    if (owner) showIfPresent(owner.id, key);
  }

  const stale = Math.round(found.filter(({ entry }) => date > entry.value).length * weight);
  const { expiredKeys, expiredLazily, expireTimeCaps } = stats.count;
  return {
    view: 'expiry',
    nowMs: date - machine.clock.startDate,
    keys: [...shown.values()].sort((a, b) => a.inMs - b.inMs),
    coverage,
    counts: {
      live: coverage.total - stale,
      stale,
      persistent: databases.reduce((sum, db) => sum + db.keys.size, 0) - coverage.total,
      lazy: expiredLazily,
      active: expiredKeys - expiredLazily,
      timeCaps: expireTimeCaps,
    },
    round,
    enabled: debug.activeExpire,
    keysPerRound: activeExpire.budget.keys,
    thresholdPercent: activeExpire.budget.stalePercent,
    history: historyOf(server),
  };
}
