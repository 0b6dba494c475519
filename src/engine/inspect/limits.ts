import type { Bytes } from '../data/bytes';
import type { Machine } from '../machine/machine';
import type { StepEvent } from '../steps';
import { limitName } from '../releases/settings';
import type { Server } from '../server/server';
import { packedFormat } from '../structures/packed';
import { lastOf } from '../structures/rax-order';
import { EMBSTR_LIMIT, EmbstrValue } from '../values/string';
import { QuicklistStore } from '../values/list';
import type { AnyValue } from '../values/types';
import type { LimitSetting } from '../values/value';
import type { Limit } from './frames';
import { entryOffsets } from './listpack-frame';
import { type PackedStore, isPacked } from './ownership';

/** The entries of a small value. Beyond a pair that is half written, names and values have changed places. */
export function packedTexts(
  machine: Machine,
  { packed, encoding }: PackedStore,
  event: StepEvent | undefined,
  namesOnly: boolean,
): Bytes[] {
  if (encoding === 'listpackex') return packed.values().filter((_, index) => index % 3 < (namesOnly ? 1 : 2));
  const data = packed.snapshot();
  const format = packedFormat(machine);
  const step = event?.kind === 'listpack.open' || event?.kind === 'listpack.write' ? event.vars : undefined;
  const hole = event?.kind === 'listpack.open' ? step : undefined;
  const offsets = entryOffsets(format, data, hole);
  const halfPairAt = offsets.length % 2 === 1 ? (step?.offset ?? Infinity) : Infinity;
  const isName = (at: number, index: number): boolean => index % 2 === (at > halfPairAt ? 1 : 0);
  return offsets
    .filter((at, index) => at !== hole?.offset && (!namesOnly || isName(at, index)))
    .map((at) => format.readText(data, at));
}

type StreamSetting = `stream-node-max-${'entries' | 'bytes'}`;

/** How near a value is to its next encoding. */
export function limitsOf(
  { config, machine }: Server,
  value: AnyValue,
  event: StepEvent | undefined,
  longestEmbstr = EMBSTR_LIMIT,
): Limit[] {
  const limit = (
    measure: Limit['measure'],
    actual: number,
    setting: LimitSetting | StreamSetting,
    next: Limit['next'],
  ): Limit => ({
    measure,
    actual,
    limit: Number(config.values[setting]),
    setting: limitName(machine.profile, setting),
    next,
  });

  if (value.type === 'string') {
    return value instanceof EmbstrValue
      ? [{ measure: 'length', actual: value.length, limit: longestEmbstr, setting: null, next: 'raw' }]
      : [];
  }
  if (value.type === 'stream') {
    const tail = lastOf(value.store.nodes);
    const entries = limit(
      'nodeEntries',
      tail ? tail.live + tail.deleted : 0,
      'stream-node-max-entries',
      'node',
    );
    const bytes = limit('nodeBytes', tail?.size ?? 0, 'stream-node-max-bytes', 'node');
    // Entries, unless bytes are clearly going to run out first. A setting of 0 is no limit.
    const share = (each: Limit): number => each.actual / each.limit;
    const set = [entries, bytes].filter((each) => each.limit > 0);
    return set.length === 2 && share(bytes) > Math.max(share(entries), 0.5) ? [bytes] : set.slice(0, 1);
  }
  const { store } = value;
  if (store instanceof QuicklistStore) {
    const { tail, fill, byteLimit } = store.items;
    const node = { setting: limitName(machine.profile, 'list-max-listpack-size'), next: 'node' } as const;
    return [
      fill < 0
        ? { ...node, measure: 'nodeBytes', actual: tail?.size ?? 0, limit: byteLimit }
        : { ...node, measure: 'nodeEntries', actual: tail?.count ?? 0, limit: fill },
    ];
  }
  if (value.encoding === 'intset')
    return [limit('entries', value.length, 'set-max-intset-entries', 'hashtable')];
  if (!isPacked(store)) return [];
  if (value.type === 'list') {
    if (!machine.profile.parts.packedList) return [];
    const { unit, ...fill } = value.fill(value.length, store.packed.size, 1);
    return [{ ...fill, measure: unit === 'bytes' ? 'size' : 'entries', next: 'quicklist' }];
  }
  const prefix = value.type;
  const next = value.type === 'zset' ? 'skiplist' : 'hashtable';
  return [
    limit('entries', value.length, `${prefix}-max-listpack-entries`, next),
    limit(
      'longest',
      packedTexts(machine, store, event, value.type === 'zset').reduce(
        (most, text) => Math.max(most, text.length),
        0,
      ),
      `${prefix}-max-listpack-value`,
      next,
    ),
  ];
}
