import { label } from '../data/display';
import type { Address, Heap, Slab } from '../machine/heap';
import { LARGEST_SMALL, PAGE } from '../machine/size-classes';
import { fragmentation } from '../memory/defrag';
import { levelsOf } from '../memory/gauges';
import type { Server } from '../server/server';
import { countAtOnce, keyCount, refreshed, unusedOf } from './census';
import type { Focus } from './lens';
import type { Census, Counted, MemoryFrame, SizeClassFrame, SlabFrame } from './memory-frames';
import { historyOf, spread } from './survey';

const MAX_JOBS = 10;
const MAX_SLABS = 24;

type Move = { from: Address; to: Address } | null;

/** A move changes no key's size, so the steps of one tick share the count that its first step made. */
const duringDefrag = new WeakMap<Server, { tick: number; census: Census | null }>();

function censusAt(server: Server, focus?: Focus): Census | null {
  if (focus?.source !== server.defrag) return countAtOnce(server);
  const tick = server.machine.clock.now;
  if (duringDefrag.get(server)?.tick !== tick)
    duringDefrag.set(server, { tick, census: countAtOnce(server) });
  const { census } = duringDefrag.get(server)!;
  return census && refreshed(server, census);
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

/** Unless it is given a count, it has a census only if one can be made at once. */
export function frameMemory(server: Server, focus?: Focus, counted?: Counted): MemoryFrame {
  const { config, defrag, lazyFree, machine, stats } = server;
  const { heap } = machine;
  const move = focus?.event.kind === 'defrag.move' ? focus.event.vars : null;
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
    keys: keyCount(server),
    holes: unusedOf(heap).holes,
    ...(counted ?? { census: censusAt(server, focus), countedAt: null, outdated: false, counting: null }),
    classes: [...classes.values()]
      .map((slabs) => classFrame(heap, slabs, move))
      .sort((a, b) => a.size - b.size),
    large,
    lazyFree: {
      pending: lazyFree.pendingObjects,
      freed: stats.count.lazyFreed,
      jobs: lazyFree.jobs
        .filter(({ objects }) => objects > 0)
        .slice(0, MAX_JOBS)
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
