import { type Bytes, bytes } from '../data/bytes';
import { label } from '../data/display';
import type { Machine } from '../machine/machine';
import type { StepEvent } from '../steps';
import { BUCKET_BYTES, type Dict, type Table } from '../structures/dict';
import type { Entry, KeyTable } from '../structures/key-table';
import type { BucketFrame, DictEntryFrame, DictFrame, Mark, TableFrame, TableFrameOf } from './frames';
import { type Lens, block, gap, indexes, pageOf } from './lens';

const SHOWN_WHOLE = 16;
const WINDOW_BUCKETS = 12;
/** Of the window, when `rehashidx` lies outside it and gets a few rows of its own. */
const SHARED_WINDOW = 9;
const CHAIN_SHOWN = 4;

/** What a step points at. `hash` picks a bucket in each table. */
interface Spotlight extends Pick<DictFrame, 'scan' | 'move'> {
  hash?: number;
  key?: Bytes;
  /** The entry to mark, and how. Those before it in its chain were passed if it is `current`. */
  entry?: readonly [key: string, mark: Mark];
  bucket?: (table: number, bucket: number) => Mark | undefined;
  /** For every entry of a marked bucket, other than the bucket that holds `entry`. */
  chain?: Mark;
}

function at(table: number, bucket: number, mark: Mark): Spotlight['bucket'] {
  return (t, b) => (t === table && b === bucket ? mark : undefined);
}

export function entryId(key: Bytes, hash: number): string {
  return `${label(key)}:${hash}`;
}

/** All that a spotlight needs of a table, of either kind. */
interface Sized {
  machine: Machine;
  tables: readonly { size: number; mask: number }[];
}

export function spotlight(dict: Sized, event: StepEvent | undefined): Spotlight {
  /** A search that has got as far as `table`, having been through the key's bucket in the one before. */
  const searching = (text: string, table: number, mark: Mark = 'current'): Spotlight => {
    const key = bytes(text);
    const hash = dict.machine.hash(key);
    return {
      key,
      hash,
      bucket: (t, b) =>
        t > table || b !== (hash & dict.tables[t]!.mask) ? undefined : t < table ? 'visited' : mark,
    };
  };
  switch (event?.kind) {
    case 'dict.hash':
      return searching(event.vars.key, event.vars.table);
    case 'dict.pass':
      return { ...searching(event.vars.key, event.vars.table), entry: [event.vars.other, 'current'] };
    case 'dict.found':
      return { ...searching(event.vars.key, event.vars.table), entry: [event.vars.key, 'current'] };
    case 'dict.absent':
      return { ...searching(event.vars.key, 2), chain: 'visited' };
    case 'dict.link':
    case 'dict.unlink': {
      const { key, table, bucket } = event.vars;
      return {
        ...searching(key, table),
        bucket: at(table, bucket, 'current'),
        entry: [key, event.kind === 'dict.link' ? 'new' : 'removed'],
      };
    }
    case 'convert.move':
      return { ...searching(event.vars.element, -1), entry: [event.vars.element, 'new'] };
    case 'dict.firstTable':
    case 'dict.grow':
    case 'dict.shrink':
      return { bucket: (t) => (t === dict.tables.length - 1 ? 'new' : undefined) };
    case 'rehash.skip': {
      const { rehashIndex, count } = event.vars;
      return {
        bucket: (t, b) => (t === 0 && b >= rehashIndex - count && b < rehashIndex ? 'visited' : undefined),
      };
    }
    case 'rehash.bucket':
      return { bucket: at(0, event.vars.rehashIndex, 'current'), chain: 'current' };
    case 'rehash.move': {
      const { hash, from, to } = event.vars;
      const key = bytes(event.vars.key);
      return {
        key,
        hash,
        entry: [key, 'new'],
        bucket: (t, b) => at(0, from, 'current')!(t, b) ?? at(1, to, 'new')!(t, b),
        move: { id: entryId(key, hash), key: label(key), from, to },
      };
    }
    case 'walk.entry': {
      const { key, table, bucket } = event.vars;
      const passed = (t: number, b: number): boolean => t < table || (t === table && b < bucket);
      return {
        hash: bucket,
        entry: [key, 'current'],
        bucket: (t, b) => (passed(t, b) ? 'visited' : at(table, bucket, 'current')!(t, b)),
        chain: 'visited',
      };
    }
    case 'scan.visit': {
      const { cursor, table, bucket } = event.vars;
      const size = largest(dict);
      return {
        hash: cursor,
        bucket: at(table, bucket, 'current'),
        chain: 'current',
        scan: { cursor: cursor % size, bits: 31 - Math.clz32(size), next: null },
      };
    }
    case 'scan.next': {
      const { cursor } = event.vars;
      return {
        hash: cursor,
        bucket: (t, b) => (b === (cursor & dict.tables[t]!.mask) ? 'visited' : undefined),
        scan: event.vars,
      };
    }
    default:
      return {};
  }
}

function largest({ tables }: Sized): number {
  return Math.max(0, ...tables.map((table) => table.size));
}

/** What a search has read by this step: each bucket, each entry that is a block of its own, and each key. */
function readsOf<V>({ tables }: Dict<V>, event: StepEvent | undefined, spot: Spotlight): DictFrame['reads'] {
  if (!/^dict\.(hash|pass|found|absent)/.test(event?.kind ?? '') || !tables.some(({ used }) => used > 0))
    return undefined;
  const reads: DictFrame['reads'] = [];
  for (const [table, { buckets, mask }] of tables.entries()) {
    reads.push('bucket');
    if (event!.kind === 'dict.hash' && event!.vars.table === table) break;
    for (let entry = buckets[spot.hash! & mask]; entry; entry = entry.next) {
      if (entry.address !== 0) reads.push('entry');
      reads.push('key');
      if (entry.key === spot.entry?.[0]) return reads;
    }
  }
  return reads;
}

function bucketsInView(
  size: number,
  centre: number | undefined,
  offset: number,
  rehashIndex: number | undefined,
): number[] {
  if (size <= SHOWN_WHOLE) return indexes(pageOf(size, size, undefined));
  const main = indexes(pageOf(size, WINDOW_BUCKETS, centre, offset));
  if (rehashIndex === undefined || main.includes(rehashIndex)) return main;
  const front = indexes(pageOf(size, WINDOW_BUCKETS - SHARED_WINDOW, undefined, rehashIndex - 1));
  return [...new Set([...indexes(pageOf(size, SHARED_WINDOW, centre, offset)), ...front])].sort(
    (a, b) => a - b,
  );
}

export interface DictText<V> {
  value(value: V): string | null;
  /** Whether the dict's keys are the database's, and so can be opened. */
  linked?: boolean;
}

/** A table that is no dict frames itself. */
type Framed<V> = KeyTable<V> & { frame?(text: DictText<V>, lens: Lens): TableFrameOf };

export function tableFrame<V>(table: Framed<V>, text: DictText<V>, lens: Lens): TableFrameOf {
  return table.frame?.(text, lens) ?? dictFrame(table as Dict<V>, text, lens);
}

function dictFrame<V>(dict: Dict<V>, text: DictText<V>, { heap, event, offset }: Lens): DictFrame {
  const spot = spotlight(dict, event);
  const rehashIndex = dict.rehashing ? dict.rehashIndex : undefined;
  const centre = spot.hash ?? (offset === undefined ? rehashIndex : undefined);
  const total = largest(dict);
  const page =
    total <= SHOWN_WHOLE
      ? { offset: 0, size: total, total }
      : pageOf(total, WINDOW_BUCKETS, centre && centre % total, offset);

  const bucketFrame = (table: Table<V>, tableIndex: number, index: number): BucketFrame => {
    const entries: Entry<V>[] = [];
    for (let entry = table.buckets[index]; entry; entry = entry.next) entries.push(entry);
    const mark = spot.bucket?.(tableIndex, index);
    const marked = entries.findIndex((entry) => entry.key === spot.entry?.[0]);
    const markOf = (position: number): Mark | undefined => {
      if (position === marked) return spot.entry?.[1];
      if (marked < 0) return mark && spot.chain;
      return position < marked && spot.entry?.[1] === 'current' ? 'visited' : undefined;
    };
    const start = Math.max(0, marked - CHAIN_SHOWN + 1);
    const shown = entries
      .slice(start, start + CHAIN_SHOWN)
      .map(({ key, value, hash, address }, i): DictEntryFrame => ({
        id: entryId(key, hash),
        key: label(key),
        value: text.value(value),
        hash,
        block: block(heap, address, dict.bytesAt(address)),
        ref: text.linked ? key : undefined,
        mark: markOf(start + i),
      }));
    const id = `${tableIndex}:${index}`;
    return {
      index,
      mark,
      chain: [
        ...gap(`before:${id}`, start),
        ...shown,
        ...gap(`after:${id}`, entries.length - start - shown.length),
      ],
    };
  };

  const tables = dict.tables.map((table, tableIndex): TableFrame => {
    const { size, used, mask } = table;
    const shown = bucketsInView(
      size,
      centre === undefined ? undefined : centre & mask,
      page.offset & mask,
      tableIndex === 0 ? rehashIndex : undefined,
    );
    const buckets = shown.flatMap((index, i) => [
      ...gap(`gap:${tableIndex}:${i === 0 ? 'before' : 'between'}`, index - (shown[i - 1] ?? -1) - 1),
      bucketFrame(table, tableIndex, index),
    ]);
    return {
      block: block(heap, table.address, size * BUCKET_BYTES),
      size,
      used,
      buckets: [...buckets, ...gap(`gap:${tableIndex}:after`, mask - shown.at(-1)!)],
    };
  });

  return {
    part: 'dict',
    ...(dict.machine.profile.traits.embedsKeys && { direct: true }),
    block: block(heap, dict.address, dict.headerBytes),
    used: dict.size,
    tables,
    rehashIndex: rehashIndex ?? null,
    probe: spot.key === undefined || total === 0 ? undefined : { key: label(spot.key), hash: spot.hash! },
    reads: readsOf(dict, event, spot),
    move: spot.move,
    scan: spot.scan,
    page,
  };
}
