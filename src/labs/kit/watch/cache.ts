/** Follows requests through a filter and into the cache, from the commands that they send. */
import type { FilterSight, Lookup, Probe, Slot } from '../picture';
import type { Scene } from '../scene';

const RECENT_MS = 1000;
/** With traffic a probe stays on show for this long, so that it can be read. */
const PROBE_MS = 1200;
const MOST_CELLS = 2048;
const MOST_READS = 8;
const READS = new Set(['GET', 'MGET', 'GETEX', 'HGET']);

interface KnownFilter extends Pick<FilterSight, 'key' | 'bits'> {
  size: number;
  cellsOf(item: number): number[];
  printOf?(item: number): number;
}

interface Cache {
  /** Matches the key of any row, real or not. */
  family: RegExp;
  slots: string[];
  strays?: string[];
  isReal?: (key: string) => boolean;
  backlog: () => number;
  /** The one that the lab has filled, if any. Code may read another. */
  filter?: KnownFilter;
}

/** Tells when a worker's request begins and ends, so that a filter's reads can be put down to it. */
export interface Requests {
  begin(worker: string, item: number, key: string): void;
  end(worker: string): void;
}

export function cellsIn(data: string, bits: 1 | 8, length: number): number[] {
  return Array.from({ length }, (_, at) =>
    bits === 8 ? data.charCodeAt(at) || 0 : (data.charCodeAt(at >> 3) >> (7 - (at & 7))) & 1,
  );
}

function cellsRead(command: string, words: readonly string[], reply: unknown): Probe['cells'] {
  if (command === 'GETBIT' && typeof reply === 'number') return [{ at: Number(words[2]), value: reply }];
  if (command !== 'BITFIELD' || !Array.isArray(reply)) return [];
  return reply.flatMap((value, nth) => {
    const [, at] = /^GET u8 #(\d+)$/i.exec(words.slice(2 + 3 * nth, 5 + 3 * nth).join(' ')) ?? [];
    return at ? [{ at: Number(at), value: Number(value) }] : [];
  });
}

export function watchCache(scene: Scene, cache: Cache): Requests {
  const { family, filter: known, isReal = () => true } = cache;
  const asking = new Map<string, { key: string; probe: Probe }>();
  let lookups: Lookup[] = [];
  let ids = 0;
  let filter: Pick<FilterSight, 'key' | 'bits'> | undefined = known;
  let shown: { probe: Probe; at: number } | null = null;

  const slotOf = (key: string): Slot => {
    const found = scene.peek(key);
    return { key, real: isReal(key), cached: found !== null, ttlMs: found?.ttlMs ?? null };
  };
  let longestMs = Math.max(0, ...cache.slots.map((key) => slotOf(key).ttlMs ?? 0));

  function look(worker: string, key: string, outcome: Lookup['outcome']): void {
    const { now } = scene;
    lookups.push({ id: ++ids, worker, key, at: now, outcome });
    const latest = new Map(lookups.map((lookup) => [lookup.worker, lookup]));
    lookups = lookups.filter(
      (old) => (old.id > ids - 200 && now - old.at < RECENT_MS) || latest.get(old.worker) === old,
    );
    const probe = asking.get(worker)?.probe;
    if (!probe || probe.cells.length === 0 || probe.passed !== null) return;
    probe.passed = outcome !== 'refused';
    if (scene.byHand || !shown || now - shown.at >= PROBE_MS) shown = { probe, at: now };
  }

  scene.onStep.push((worker, words, reply) => {
    const [name = '', key = ''] = words;
    const command = name.toUpperCase();
    if (reply instanceof Error) return;
    if (family.test(key)) {
      const value: unknown = Array.isArray(reply) ? reply[0] : reply;
      if (READS.has(command)) look(worker, key, value === null ? 'miss' : 'hit');
      else longestMs = Math.max(longestMs, scene.peek(key)?.ttlMs ?? 0);
    }
    const probe = asking.get(worker)?.probe;
    const cells = cellsRead(command, words, reply);
    if (!probe || cells.length === 0) return;
    filter = { key, bits: command === 'GETBIT' ? 1 : 8 };
    probe.cells = [...probe.cells, ...cells].slice(0, MOST_READS);
    if (scene.byHand) shown = { probe, at: scene.now };
  });

  /** The cells that it has yet to read are added only if those that it has read are the lab's own. */
  function completed(probe: Probe): Probe {
    const all = known?.cellsOf(probe.item) ?? [];
    if (!probe.cells.every(({ at }, nth) => at === all[nth])) return { ...probe, print: null };
    return { ...probe, cells: all.map((at, nth) => probe.cells[nth] ?? { at, value: null }) };
  }

  function filterSight(): FilterSight | null {
    if (!filter) return null;
    const { key, bits } = filter;
    const data = scene.peek(key)?.text ?? '';
    const size = Math.max(key === known?.key ? known.size : 128, (data.length * 8) / bits);
    const probe = shown?.probe ?? (scene.byHand ? asking.values().next().value?.probe : undefined);
    const cells = cellsIn(data, bits, Math.min(MOST_CELLS, size));
    return { key, bits, cells, probe: probe ? completed(probe) : null };
  }

  scene.watch.hidden = family;
  scene.watch.subject = () => ({
    kind: 'cache',
    slots: cache.slots.map(slotOf),
    strays: (cache.strays ?? []).map(slotOf),
    longestMs,
    lookups: [...lookups],
    backlog: cache.backlog(),
    filter: filterSight(),
  });
  return {
    begin(worker, item, key) {
      const print = known?.printOf?.(item) ?? null;
      asking.set(worker, { key, probe: { item, real: isReal(key), print, cells: [], passed: null } });
    },
    end(worker) {
      const request = asking.get(worker);
      if (request?.probe.cells.length && request.probe.passed === null) look(worker, request.key, 'refused');
      asking.delete(worker);
    },
  };
}
