/** Measures every key and every element. A sample would miss the one big key that people look for. */
import { scriptingCounts } from '../commands/scripting';
import { bytes } from '../data/bytes';
import { label } from '../data/display';
import type { Heap } from '../machine/heap';
import { PROCESS_BYTES, levelsOf } from '../memory/gauges';
import { effortOf } from '../memory/pieces';
import type { Server } from '../server/server';
import type { Entry } from '../structures/key-table';
import type { AnyValue } from '../values/types';
import { BATCH, footprintOf, sizeOf } from './footprint';
import type { Census, Footprint, GroupFootprint, KeyFootprint } from './memory-frames';
import { tagOf } from './survey';

const MAX_LISTED = 10;
/** The most keys and elements that are measured without a pause. */
const AT_ONCE = 8192;

/** It yields the keys and elements done, and about what share of all that is. The server must not change meanwhile. */
export type Count = Generator<{ done: number; share: number }, Census>;

interface Measured extends Footprint {
  db: number;
  entry: Entry<AnyValue>;
  heat: number;
}

/** The few that rank highest. Of equals, the first stays ahead. */
class Leaders<T> {
  readonly items: T[] = [];

  constructor(private readonly rank: (item: T) => number) {}

  add(item: T): void {
    const { items } = this;
    const rank = this.rank(item);
    let at = items.length;
    while (at > 0 && this.rank(items[at - 1]!) < rank) at--;
    if (at === MAX_LISTED) return;
    items.splice(at, 0, item);
    if (items.length > MAX_LISTED) items.pop();
  }
}

const emptyGroup = (name: string | null): GroupFootprint => ({
  name,
  keys: 0,
  data: 0,
  overhead: 0,
  rounding: 0,
});

function addTo(group: GroupFootprint, { data, overhead, rounding }: Footprint, times = 1): void {
  group.data += data * times;
  group.overhead += overhead * times;
  group.rounding += rounding * times;
}

class Groups {
  readonly all = emptyGroup(null);
  private readonly named = new Map<string, GroupFootprint>();

  /** A key whose name is empty belongs to no group. */
  add(name: string, key: Footprint): void {
    this.all.keys++;
    addTo(this.all, key);
    if (name === '') return;
    let group = this.named.get(name);
    if (!group) this.named.set(name, (group = emptyGroup(name)));
    group.keys++;
    addTo(group, key);
  }

  /** The largest, and one for all the others. */
  largest(): GroupFootprint[] {
    const leaders = new Leaders<GroupFootprint>(sizeOf);
    for (const group of this.named.values()) leaders.add(group);
    const others = { ...this.all };
    for (const group of leaders.items) {
      others.keys -= group.keys;
      addTo(others, group, -1);
      group.name = label(bytes(group.name!));
    }
    return [...leaders.items, ...(others.keys > 0 ? [others] : [])].sort((a, b) => sizeOf(b) - sizeOf(a));
  }
}

export function unusedOf(heap: Heap): { holes: number; dirty: number } {
  const { allocated, active, resident } = levelsOf(heap);
  return { holes: active - allocated, dirty: resident - active };
}

function heldForClients(server: Server): number {
  const { scriptCache, functionCache } = scriptingCounts(server);
  return server.machine.heap.lent + scriptCache + functionCache;
}

/** A count of keys that have not changed, with the totals that may have. */
export function refreshed(server: Server, census: Census): Census {
  return {
    ...census,
    totals: { ...census.totals, clients: heldForClients(server), ...unusedOf(server.machine.heap) },
  };
}

/** What belongs to no key, such as the buckets, is overhead. */
function totalsOf(server: Server, keys: Footprint): Census['totals'] {
  const { lazyFree, machine, startupMemory } = server;
  const clients = heldForClients(server);
  const allocated = machine.heap.used - clients;
  const startup = Math.min(startupMemory, allocated - sizeOf(keys));
  const pending = Math.min(lazyFree.pendingBytes, allocated - sizeOf(keys) - startup);
  return {
    data: keys.data,
    overhead: allocated - startup - pending - keys.data - keys.rounding,
    rounding: keys.rounding,
    startup,
    clients,
    pending,
    ...unusedOf(machine.heap),
    process: PROCESS_BYTES,
  };
}

export function keyCount({ databases }: Server): number {
  return databases.reduce((sum, db) => sum + db.keys.size, 0);
}

export function* count(server: Server): Count {
  const { databases, machine, recency } = server;
  const { countsFrequency } = recency;
  const keys = keyCount(server);
  const [types, prefixes] = [new Groups(), new Groups()];
  const biggest = new Leaders<Measured>(sizeOf);
  const hottest = new Leaders<Measured>(({ heat }) => (countsFrequency ? heat : -heat));
  let done = 0;
  let told = 0;
  for (const db of databases) {
    for (const entry of db.keys) {
      const { key, value } = entry;
      const effort = Math.max(1, effortOf(value));
      const measuring = footprintOf(machine.heap, db, entry);
      let part = measuring.next();
      for (; !part.done; part = measuring.next())
        yield { done: done + part.value, share: (types.all.keys + part.value / effort) / keys };
      const { data, overhead, rounding } = part.value;
      const heat = countsFrequency ? recency.frequency(value) : recency.idleSeconds(value);
      const measured = { db: db.id, entry, data, overhead, rounding, heat };
      types.add(value.type, measured);
      prefixes.add(key.slice(0, key.indexOf(':') + 1), measured);
      biggest.add(measured);
      hottest.add(measured);
      done += effort;
      if (done - told >= BATCH) yield { done: (told = done), share: types.all.keys / keys };
    }
  }
  const listed = ({ db, entry: { key, value }, ...rest }: Measured): KeyFootprint => ({
    ...tagOf(server, db, key),
    ...rest,
    ref: { db, key },
    type: value.type,
    encoding: value.encoding,
    length: value.length,
  });
  return {
    keys,
    totals: totalsOf(server, types.all),
    byType: types.largest(),
    byPrefix: prefixes.largest(),
    biggest: biggest.items.map(listed),
    hottest: hottest.items.map(listed),
    heat: countsFrequency ? 'frequency' : 'idle',
  };
}

/** Null if there is too much to measure without a pause. */
export function countAtOnce(server: Server): Census | null {
  if (keyCount(server) > AT_ONCE) return null;
  const counting = count(server);
  for (let step = counting.next(); ; step = counting.next()) {
    if (step.done) return step.value;
    if (step.value.done > AT_ONCE) return null;
  }
}
