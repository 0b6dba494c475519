import { bytes } from '../data/bytes';
import { label } from '../data/display';
import { type Candidate, POOL_SIZE } from '../memory/eviction-pool';
import { POLICIES, type Policy, evictable, readScore, scoreBy, scoreOf } from '../memory/policy';
import { LFU_START } from '../server/recency';
import type { Server } from '../server/server';
import type { Focus } from './lens';
import type { EvictionFrame, EvictionKey } from './memory-frames';
import { limitWithRoomFor } from './room';
import { historyOf, type Reach, spread, survey, tagOf } from './survey';

const MAX_KEYS = 96;
const MAX_SAMPLE = 32;
const MAX_EVICTED = 16;

function lfuOf({ config, recency }: Server, focus?: Focus): EvictionFrame['lfu'] {
  if (!recency.countsFrequency) return null;
  let accesses = 0;
  const curve = Array.from({ length: 256 }, (_, counter) => {
    const point = { counter, odds: recency.odds(counter), accesses };
    if (counter >= LFU_START) accesses += Math.round(1 / point.odds);
    return point;
  });
  const access = focus?.event.kind === 'lfu.access' ? focus.event.vars : null;
  return {
    logFactor: config.values['lfu-log-factor'],
    decayMinutes: config.values['lfu-decay-time'],
    curve,
    access: access && { ...access, key: label(bytes(access.key)) },
  };
}

function rank(server: Server, policy: Policy, reach: Reach): Candidate[] {
  return survey(server, (db) => evictable(db, policy), reach)
    .found.map(({ db, entry: { key, hash } }) => ({
      db: db.id,
      key,
      score: scoreOf(server, db, key, policy.measure ?? 'idle', hash),
    }))
    .sort((a, b) => b.score - a.score);
}

const rankings = new WeakMap<Server, Candidate[]>();

/** While Redis evicts no score changes, so the steps share the ranking of the first, less each victim. */
function rankingAt(server: Server, policy: Policy, reach: Reach, focus?: Focus): Candidate[] {
  const kind = focus?.event.kind;
  const choosing = kind === 'evict.sample' || kind === 'evict.pool' || kind === 'evict.victim';
  const ranked = (choosing && rankings.get(server)) || rank(server, policy, reach);
  const { victim } = server.eviction;
  const stays = ({ db, key }: Candidate): boolean => key !== victim?.key || db !== victim.db;
  if (choosing || kind === 'evict.over')
    rankings.set(server, kind === 'evict.victim' ? ranked.filter(stays) : ranked);
  else rankings.delete(server);
  return ranked;
}

export function frameEviction(server: Server, focus?: Focus, reach: Reach = 'bounded'): EvictionFrame {
  const { config, databases, eviction, reclaimed, startupMemory, stats } = server;
  const { maxmemory, 'maxmemory-policy': name, 'maxmemory-samples': samples } = config.values;
  const policy = POLICIES[name];
  const measure = policy.measure ?? 'idle';
  const ranked = rankingAt(server, policy, reach, focus);
  const total = databases.reduce((sum, db) => sum + evictable(db, policy).size, 0);
  const coverage = { seen: ranked.length, total };
  const weight = ranked.length && total / ranked.length;

  // What an earlier policy chose, or an earlier command, would only mislead here.
  const current = focus ? focus.event.kind !== 'evict.over' : stats.count.evictedKeys > 0;
  const latest = eviction.scoredBy === measure && current;
  const victim = latest ? eviction.victim : null;
  const sample = latest ? eviction.sample.slice(0, MAX_SAMPLE) : [];
  const pool = policy.measure && eviction.scoredBy === measure ? eviction.pool.candidates.toReversed() : [];
  const same = (a: Candidate, b: Candidate | null): boolean => a.key === b?.key && a.db === b.db;
  const present = ({ db, key }: Candidate): boolean => evictable(databases[db]!, policy).peek(key) !== null;
  const shown = (candidate: Candidate, mark?: EvictionKey['mark']): EvictionKey => ({
    ...tagOf(server, candidate.db, candidate.key),
    value: readScore(server, candidate.score, measure),
    mark: same(candidate, victim) ? 'victim' : mark,
  });
  const markOf = (candidate: Candidate): EvictionKey['mark'] => {
    if (pool.some((other) => same(candidate, other))) return 'pooled';
    return sample.some((other) => same(candidate, other)) ? 'sampled' : undefined;
  };

  // A key can stand in the pool twice, and only its best entry is taken.
  const taken = pool.find((candidate) => same(candidate, victim));
  const poolMark = (candidate: Candidate): EvictionKey['mark'] => {
    if (!present(candidate)) return 'gone';
    return candidate === taken ? 'victim' : 'pooled';
  };

  // The victim is compared as it would be now, and not as the pool remembered it.
  const score = victim && scoreBy(server, victim.evidence, measure);
  const better = score === null ? 0 : ranked.filter((other) => other.score > score).length;
  const keys = [
    ...spread(ranked, MAX_KEYS),
    ...[...sample, ...pool]
      .filter(present)
      .map(({ db, key }) => ({ db, key, score: scoreOf(server, databases[db]!, key, measure) })),
  ].sort((a, b) => b.score - a.score);
  const keyCount = databases.reduce((sum, db) => sum + db.keys.size, 0);
  const fixed = startupMemory + server.machine.heap.lent;
  const ideal = victim && better === 0 ? victim : ranked[0];
  return {
    view: 'eviction',
    policy: name,
    measure,
    samples,
    gauge: {
      used: eviction.counted,
      limit: maxmemory,
      startup: fixed,
      outOfMemory: eviction.outOfMemory && !eviction.hasRoomFor(0),
    },
    waking: 0,
    keyBytes:
      keyCount > 0 ? (eviction.counted - fixed) / keyCount : limitWithRoomFor(server, 1) - eviction.counted,
    counts: {
      keys: keyCount,
      hits: stats.count.hits,
      misses: stats.count.misses,
      evicted: stats.count.evictedKeys,
    },
    keys: [...new Map(keys.map((key) => shown(key, markOf(key))).map((key) => [key.id, key])).values()],
    coverage,
    sample: sample.map((candidate) => shown(candidate, pool.includes(candidate) ? 'pooled' : 'sampled')),
    pool: pool.map((candidate) => ({ ...shown(candidate), mark: poolMark(candidate) })),
    poolSize: POOL_SIZE,
    victim: victim && { ...shown(victim), better: Math.round(better * weight) },
    ideal: ideal ? shown(ideal) : null,
    evicted: reclaimed
      .latest('evicted')
      .slice(-MAX_EVICTED)
      .reverse()
      .map(({ db, key }) => tagOf(server, db, key)),
    lfu: lfuOf(server, focus),
    history: historyOf(server),
  };
}
