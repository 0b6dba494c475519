import { type Bytes, bytes } from '../data/bytes';
import { asArgument, label, scoreLabel } from '../data/display';
import type { Machine } from '../machine/machine';
import type { StepEvent } from '../steps';
import type { ValueType } from '../values/encoding';
import type { LinkedList } from '../releases/6.2/linked-list';
import type { Database } from '../server/database';
import { keyUsage, usageIsSampled } from '../server/memory';
import type { Server } from '../server/server';
import type { Entry } from '../structures/key-table';
import { packedFormat } from '../structures/packed';
import { sdsSize } from '../structures/sds';
import { type Store, TRACED_MOVES } from '../values/collection';
import { HashTable } from '../values/hash';
import { QuicklistStore } from '../values/list';
import { IntegerSet, SetTable } from '../values/set';
import { EMBSTR_OVERHEAD, EmbstrValue, SharedInteger } from '../values/string';
import type { AnyValue } from '../values/types';
import { OBJECT_BYTES } from '../values/value';
import { SkiplistSorted, ZSET_BYTES } from '../values/zset-skiplist';
import { tableFrame } from './dict-frame';
import type { ConversionFrame, Housing, KeyFrame, KeyName, Mark, Part, ValueFrame } from './frames';
import { intsetFrame } from './intset-frame';
import { type Focus, type Lens, block } from './lens';
import { limitsOf, packedTexts } from './limits';
import { type Roles, listpackFrame } from './listpack-frame';
import { overlayParts } from './overlay';
import { isPacked } from './ownership';
import { quicklistFrames } from './quicklist-frame';
import { skiplistFrame } from './skiplist-frame';
import type { SkiplistTrail } from './skiplist-trail';
import { streamFrame } from './stream-frame';
import { stringFrame } from './string-frame';

const SAMPLES = 3;
/** A longer name is no use in a suggestion. */
const SAMPLE_BYTES = 40;
/** A longer key is cut short where it would be typed, so that a frame stays small. */
const ARGUMENT_BYTES = 1024;

/** Where to look: at a step on this key's value, or from each part's offset. */
export interface Viewpoint {
  focus?: Focus;
  /** The focus's step, ready to display. */
  step?: StepEvent;
  trails?: ReadonlyMap<object, SkiplistTrail>;
  offsets?: readonly (number | undefined)[];
}

export function keyName(db: number, key: Bytes): KeyName {
  return { db, key, label: label(key), argument: asArgument(bytes(key.slice(0, ARGUMENT_BYTES))) };
}

export function ttlOf(server: Server, db: Database, key: Bytes): number | null {
  const deadline = db.expires.peek(key)?.value;
  return deadline === undefined ? null : Number(deadline) - server.machine.date;
}

const ROLES: Partial<Record<ValueType, Roles>> = {
  list: ['item'],
  set: ['member'],
  hash: ['field', 'value'],
  zset: ['member', 'score'],
};

function storeParts(
  server: Server,
  type: ValueType,
  store: Store | LinkedList,
  { focus, trails, offsets = [] }: Viewpoint,
): Part[] {
  const { machine } = server;
  const { heap } = machine;
  const lens = (structure: object, part = 0): Lens => {
    const concerned = focus?.source === structure || focus?.event.kind.startsWith('convert.');
    return { heap, event: concerned ? focus?.event : undefined, offset: offsets[part] };
  };
  if (isPacked(store)) {
    const { packed } = store;
    const roles: Roles = store.encoding === 'listpackex' ? ['field', 'value', 'deadline'] : ROLES[type]!;
    return [listpackFrame(packedFormat(machine), packed.snapshot(), packed.address, roles, lens(packed))];
  }
  if ('frame' in store) return [store.frame(lens(store))];
  if (store instanceof IntegerSet) return [intsetFrame(store.intset, lens(store.intset))];
  if (store instanceof QuicklistStore) return quicklistFrames(store.items, focus, offsets);
  if (store instanceof HashTable)
    return [tableFrame(store.dict, { value: ({ text }) => label(text) }, lens(store.dict))];
  if (store instanceof SetTable) return [tableFrame(store.dict, { value: () => null }, lens(store.dict))];
  if (store instanceof SkiplistSorted) {
    const { list, dict } = store;
    return [
      skiplistFrame(list, machine, trails?.get(list), lens(list)),
      tableFrame(dict, { value: ({ score }) => scoreLabel(score) }, lens(dict, 1)),
    ];
  }
  throw new Error(`No frame for the encoding ${store.encoding}`);
}

function partsOf(server: Server, value: AnyValue, viewpoint: Viewpoint, housing?: Housing): Part[] {
  const overlay = overlayParts(server, value, viewpoint);
  if (overlay) return overlay;
  if (value.type === 'stream') return [streamFrame(value.store, viewpoint.focus, viewpoint.offsets ?? [])];
  if (value.type === 'string') {
    return [
      stringFrame(
        value,
        {
          heap: server.machine.heap,
          event: viewpoint.focus?.event,
          offset: viewpoint.offsets?.[0],
        },
        housing,
      ),
    ];
  }
  const stores = value.incoming ? [value.store, value.incoming] : [value.store];
  return stores.flatMap((store) => storeParts(server, value.type, store, viewpoint));
}

function* namesIn(machine: Machine, value: AnyValue, event: StepEvent | undefined): Generator<Bytes> {
  if (value.type === 'string' || value.type === 'list') return;
  const { store } = value;
  if (isPacked(store)) yield* packedTexts(machine, store, event, value.type !== 'set');
  else if (store instanceof SkiplistSorted) for (const node of store.list) yield node.member;
  else if (store instanceof HashTable || store instanceof SetTable)
    for (const entry of store.dict) yield entry.key;
  else if (store instanceof IntegerSet)
    for (let i = 0; i < store.length; i++) yield bytes(String(store.intset.get(i)));
}

/** The middle, last and first of the first dozen, which in a small sorted set make the best searches. */
function samplesOf(machine: Machine, value: AnyValue, event: StepEvent | undefined): string[] {
  const names: Bytes[] = [];
  for (const name of namesIn(machine, value, event)) if (names.push(name) === 4 * SAMPLES) break;
  const picks = [names[names.length >> 1], names.at(-1), names[0]];
  return [...new Set(picks)].flatMap((name) =>
    name !== undefined && name.length <= SAMPLE_BYTES ? asArgument(name) : [],
  );
}

function conversionOf(machine: Machine, value: AnyValue, event?: StepEvent): ConversionFrame | undefined {
  if (event?.kind === 'convert.done') return { ...event.vars, names: [], copied: value.length };
  if (value.type === 'string') return undefined;
  const { store, incoming } = value;
  const to = event?.kind === 'convert.start' ? event.vars.to : incoming?.encoding;
  if (!to) return undefined;
  const names: string[] = [];
  for (const name of namesIn(machine, value, event)) if (names.push(label(name)) === TRACED_MOVES) break;
  return {
    from: store.encoding,
    to,
    names,
    copied: incoming?.length ?? 0,
    bytesBefore: machine.heap.measure(store),
    bytesAfter: incoming ? machine.heap.measure(incoming) : 0,
  };
}

const VALUE_MARKS: Partial<Record<StepEvent['kind'], Mark>> = {
  'key.store': 'new',
  'object.grow': 'new',
  'key.expire': 'removed',
  'key.free': 'removed',
  'convert.done': 'new',
};

function valueFrame(server: Server, db: Database, entry: Entry<AnyValue>, viewpoint: Viewpoint): ValueFrame {
  const { heap, profile } = server.machine;
  const { key, value } = entry;
  const event = viewpoint.focus?.event;
  const collection = value.type === 'string' ? undefined : value;
  const housing = db.housingOf?.(entry);
  const converted = collection?.converted ?? undefined;
  return {
    type: value.type,
    encoding: value.encoding,
    length: value.length,
    memory: keyUsage(db.keys, entry),
    sampled: usageIsSampled(server.machine, entry.value),
    ttlMs: ttlOf(server, db, key),
    entry: {
      ...block(heap, entry.address, entry.address && db.keys.entryBytes),
      ...db.keys.locate(entry),
    },
    keyString: block(heap, entry.keyAddress, sdsSize(key.length)),
    ...(housing && { housing }),
    object: {
      ...block(
        heap,
        value.address,
        housing?.size ?? (value instanceof EmbstrValue ? EMBSTR_OVERHEAD + value.length : OBJECT_BYTES),
      ),
      shared: value instanceof SharedInteger,
      lru: server.recency.countsFrequency
        ? { as: 'frequency', value: server.recency.frequency(value) }
        : { as: 'idle', value: server.recency.idleSeconds(value) },
    },
    pair:
      collection?.store instanceof SkiplistSorted
        ? block(heap, collection.store.address, ZSET_BYTES)
        : undefined,
    parts: partsOf(server, value, viewpoint, housing),
    deadlines:
      value.type === 'hash' ? profile.parts.fieldExpiry?.frame(value, server.machine.date, event) : undefined,
    converting: Boolean(collection?.incoming),
    release: Object.keys(profile.parts).length > 0 ? { packed: profile.traits.packed } : undefined,
    becoming: collection?.incoming?.encoding,
    limits: limitsOf(server, value, event, housing?.longest),
    converted:
      converted?.reason === 'notInteger'
        ? { ...converted, member: label(bytes(converted.member)) }
        : converted,
    samples: samplesOf(server.machine, value, event),
    step: viewpoint.step,
    conversion: conversionOf(server.machine, value, event),
    mark: event && VALUE_MARKS[event.kind],
  };
}

export function frameKey(server: Server, id: number, key: Bytes, viewpoint: Viewpoint): KeyFrame {
  const db = server.databases[id];
  const entry = db?.keys.peek(key);
  return {
    view: 'key',
    name: keyName(id, key),
    value: db && entry ? valueFrame(server, db, entry, viewpoint) : null,
  };
}
