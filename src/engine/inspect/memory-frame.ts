import { bytes } from '../data/bytes';
import { label } from '../data/display';
import type { Address, Heap, Slab } from '../machine/heap';
import { LARGEST_SMALL, PAGE } from '../machine/size-classes';
import { fragmentation } from '../memory/defrag';
import { PROCESS_BYTES, levelsOf } from '../memory/gauges';
import type { Server } from '../server/server';
import { footprintOf, sizeOf } from './footprint';
import type { Focus } from './lens';
import type {
  Footprint,
  GroupFootprint,
  KeyFootprint,
  MemoryFrame,
  SizeClassFrame,
  SlabFrame,
} from './memory-frames';
import { historyOf, spread, survey, tagOf } from './survey';

const MAX_LISTED = 10;
const MAX_SLABS = 24;

type KeyFacts = Pick<MemoryFrame, 'coverage' | 'byType' | 'byPrefix' | 'biggest' | 'hottest'>;
type Move = { from: Address; to: Address } | null;

/** The largest groups, and one for all the others. */
function grouped<T extends Footprint>(
  keys: T[],
  weight: number,
  nameOf: (key: T) => string | null,
): GroupFootprint[] {
  const groups = new Map<string | null, GroupFootprint>();
  const add = (name: string | null, { data, overhead, rounding }: Footprint, count: number): void => {
    const group = groups.get(name) ?? { name, keys: 0, data: 0, overhead: 0, rounding: 0 };
    groups.set(name, group);
    group.keys += count;
    group.data += data;
    group.overhead += overhead;
    group.rounding += rounding;
  };
  const bySize = (): GroupFootprint[] => [...groups.values()].sort((a, b) => sizeOf(b) - sizeOf(a));
  for (const key of keys) add(nameOf(key), key, 1);
  for (const group of bySize()
    .filter(({ name }) => name !== null)
    .slice(MAX_LISTED)) {
    groups.delete(group.name);
    add(null, group, group.keys);
  }
  const scaled = (amount: number): number => Math.round(amount * weight);
  return bySize().map(({ name, keys: count, data, overhead, rounding }) => ({
    name: name === null ? null : label(bytes(name)),
    keys: scaled(count),
    data: scaled(data),
    overhead: scaled(overhead),
    rounding: scaled(rounding),
  }));
}

function surveyKeys(server: Server): KeyFacts {
  const { machine, recency } = server;
  const { found, coverage, weight } = survey(server, (db) => db.keys);
  const { countsFrequency } = recency;
  const keys = found.map(({ db, entry }) => {
    const { data, overhead, rounding, estimated } = footprintOf(machine.heap, db, entry);
    const heat = countsFrequency ? recency.frequency(entry.value) : recency.idleSeconds(entry.value);
    return { db: db.id, entry, data, overhead, rounding, estimated, heat };
  });
  type Key = (typeof keys)[number];
  const top = (rank: (key: Key) => number): KeyFootprint[] =>
    keys
      .toSorted((a, b) => rank(b) - rank(a))
      .slice(0, MAX_LISTED)
      .map(({ db, entry: { key, value }, ...rest }) => ({
        ...tagOf(server, db, key),
        ...rest,
        ref: { db, key },
        type: value.type,
        encoding: value.encoding,
        length: value.length,
      }));
  return {
    coverage,
    byType: grouped(keys, weight, ({ entry }) => entry.value.type),
    byPrefix: grouped(keys, weight, ({ entry: { key } }) => key.slice(0, key.indexOf(':') + 1) || null),
    biggest: top(sizeOf),
    hottest: top(({ heat }) => (countsFrequency ? heat : -heat)),
  };
}

/** A move changes no key's size, so the steps of one tick share the survey that its first step made. */
const duringDefrag = new WeakMap<Server, { tick: number; facts: KeyFacts }>();

function keyFacts(server: Server, focus?: Focus): KeyFacts {
  if (focus?.source !== server.defrag) return surveyKeys(server);
  const tick = server.machine.clock.now;
  if (duringDefrag.get(server)?.tick !== tick) duringDefrag.set(server, { tick, facts: surveyKeys(server) });
  return duringDefrag.get(server)!.facts;
}

function holds({ start, pages }: Slab, address: Address | undefined): address is Address {
  return address !== undefined && address >= start && address < start + pages * PAGE;
}

function slabFrame(heap: Heap, slab: Slab, move: Move): SlabFrame {
  let regions = '';
  for (let region = 0; region < slab.regions; region++) regions += slab.inUse(region) ? '1' : '0';
  const regionOf = (address?: Address): number | undefined =>
    holds(slab, address) ? slab.regionAt(address) : undefined;
  return {
    address: slab.start,
    used: slab.usedRegions,
    regions,
    current: heap.isCurrent(slab),
    from: regionOf(move?.from),
    to: regionOf(move?.to),
  };
}

function classFrame(heap: Heap, slabs: Slab[], move: Move): SizeClassFrame {
  const { size, regions, pages } = slabs[0]!;
  const usedRegions = slabs.reduce((sum, slab) => sum + slab.usedRegions, 0);
  const involved = slabs.filter((slab) => holds(slab, move?.from) || holds(slab, move?.to));
  const shown = [...new Set([...spread(slabs, MAX_SLABS), ...involved])].sort((a, b) => a.start - b.start);
  return {
    size,
    regionsPerSlab: regions,
    pagesPerSlab: pages,
    slabCount: slabs.length,
    usedRegions,
    holes: (slabs.length * regions - usedRegions) * size,
    slabs: shown.map((slab) => slabFrame(heap, slab, move)),
  };
}

/** The heap's own figures are exact. An estimate of the keys is only used to divide what they have in all. */
function totalsOf({ lazyFree, machine, startupMemory }: Server, byType: Footprint[]): MemoryFrame['totals'] {
  const { allocated, active, resident } = levelsOf(machine.heap);
  const startup = Math.min(startupMemory, allocated);
  const pending = Math.min(lazyFree.pendingBytes, allocated - startup);
  const live = allocated - startup - pending;
  const sum = (amountOf: (group: Footprint) => number): number =>
    byType.reduce((total, group) => total + amountOf(group), 0);
  const scale = Math.min(1, live / Math.max(1, sum(sizeOf)));
  const data = Math.floor(sum((group) => group.data) * scale);
  const rounding = Math.floor(sum((group) => group.rounding) * scale);
  const overhead = live - data - rounding;
  return {
    data,
    overhead,
    rounding,
    startup,
    pending,
    holes: active - allocated,
    dirty: resident - active,
    process: PROCESS_BYTES,
  };
}

export function frameMemory(server: Server, focus?: Focus): MemoryFrame {
  const { config, defrag, lazyFree, machine, recency, stats } = server;
  const { heap } = machine;
  const move = focus?.event.kind === 'defrag.move' ? focus.event.vars : null;
  const facts = keyFacts(server, focus);
  const classes = new Map<number, Slab[]>();
  const large = { count: 0, bytes: 0 };
  for (const slab of heap.slabs()) {
    if (slab.size > LARGEST_SMALL) {
      large.count++;
      large.bytes += slab.size;
    } else if (!classes.get(slab.size)?.push(slab)) {
      classes.set(slab.size, [slab]);
    }
  }
  return {
    view: 'memory',
    used: heap.used,
    peak: heap.peak,
    rss: levelsOf(heap).rss,
    totals: totalsOf(server, facts.byType),
    ...facts,
    heat: recency.countsFrequency ? 'frequency' : 'idle',
    classes: [...classes.values()]
      .map((slabs) => classFrame(heap, slabs, move))
      .sort((a, b) => a.size - b.size),
    large,
    lazyFree: {
      pending: lazyFree.pendingObjects,
      freed: stats.count.lazyFreed,
      jobs: lazyFree.jobs
        .filter(({ objects }) => objects > 0)
        .slice(0, MAX_LISTED)
        .map((job) => ({
          id: job.id,
          db: job.db,
          key: job.key === null ? null : label(job.key),
          objects: job.objects,
          bytes: job.bytes,
        })),
    },
    defrag: {
      enabled: config.values.activedefrag,
      cpuPercent: defrag.cpuPercent,
      fragmentationPercent: fragmentation(heap).percent,
      hits: stats.count.defragHits,
      misses: stats.count.defragMisses,
    },
    history: historyOf(server),
  };
}
