/** Valkey's table as a dict's frame, in which each entry also says which slot it has. */
import { label } from '../../../data/display';
import { type DictText, entryId, spotlight } from '../../../inspect/dict-frame';
import type { BucketFrame, DictFrame, Mark, TableFrame } from '../../../inspect/frames';
import { type Lens, block, gap, indexes, pageOf } from '../../../inspect/lens';
import type { StepEvent } from '../../../steps';
import type { Entry } from '../../../structures/key-table';
import { BUCKET_BYTES, type Buckets, Chain, PARENT_SLOTS, tagOf } from './buckets';
import type { Hashtable } from './table';

const WINDOW_BUCKETS = 4;

/** How far a search has got: the cache lines that it has read, and the buckets and entries that it has seen. */
interface Trail {
  reads: NonNullable<DictFrame['reads']>;
  depths: Map<string, number>;
  marks: Map<string, Mark>;
}

/** Goes over the search again, as far as this step. Null for a step that is not part of one. */
function trailOf<V>(owner: Hashtable<V>, event: StepEvent | undefined, hash: number): Trail | null {
  const { kind, vars } = event ?? {};
  if (!kind || !['dict.hash', 'bucket.match', 'dict.pass', 'dict.found', 'dict.absent'].includes(kind))
    return null;
  const at = vars as { key: string; other?: string; table?: number; depth?: number };
  const trail: Trail = { reads: [], depths: new Map(), marks: new Map() };
  for (const [table, { chains, mask }] of owner.tables.entries()) {
    if (!owner.mayHold(table, hash & mask)) continue;
    const chain = chains[hash & mask] ?? new Chain<V>();
    for (let depth = 0; depth <= chain.children.length; depth++) {
      trail.reads.push('bucket');
      trail.depths.set(`${table}:${hash & mask}`, depth);
      if (table === at.table && (kind === 'dict.hash' || depth === at.depth)) return trail;
      for (const entry of chain.slots.slice(depth * PARENT_SLOTS, chain.endOf(depth))) {
        if (!entry || tagOf(entry.hash) !== tagOf(hash)) continue;
        const last = entry.key === (at.other ?? at.key);
        trail.reads.push('key');
        trail.marks.set(entry.key, last ? 'current' : 'visited');
        if (last) return trail;
      }
    }
  }
  return trail;
}

function spotlightOn<V>(owner: Hashtable<V>, event: StepEvent | undefined): ReturnType<typeof spotlight> {
  switch (event?.kind) {
    case 'bucket.match':
      return { ...spotlight(owner, { kind: 'dict.found', vars: event.vars }), entry: undefined };
    case 'bucket.chain':
    case 'bucket.fill':
    case 'bucket.prune': {
      const { table, bucket } = event.vars;
      const key = event.kind === 'bucket.prune' ? event.vars.moved : event.vars.key;
      return {
        hash: bucket,
        bucket: (t, b) => (t === table && b === bucket ? 'current' : undefined),
        entry: key === null ? undefined : [key, 'new'],
      };
    }
    default:
      return spotlight(owner, event);
  }
}

export function frameBuckets<V>(owner: Hashtable<V>, text: DictText<V>, lens: Lens): DictFrame {
  const { heap, event, offset } = lens;
  const spot = spotlightOn(owner, event);
  const trail = trailOf(owner, event, spot.hash ?? 0);
  const rehashIndex = owner.rehashing ? owner.rehashIndex : undefined;
  const centre = spot.hash ?? (offset === undefined ? rehashIndex : undefined);
  const total = Math.max(0, ...owner.tables.map(({ size }) => size));
  const page = pageOf(total, WINDOW_BUCKETS, centre && centre % total, offset);

  const bucketFrame = (buckets: Buckets<V>, table: number, index: number): BucketFrame => {
    const { slots, children } = buckets.chains[index] ?? new Chain<V>();
    const reached = trail?.depths.get(`${table}:${index}`);
    const mark = trail && reached === undefined ? undefined : spot.bucket?.(table, index);
    const markOf = ({ key }: Entry<V>): Mark | undefined => {
      if (trail) return trail.marks.get(key);
      return spot.entry ? (key === spot.entry[0] ? spot.entry[1] : undefined) : mark && spot.chain;
    };
    const chain = slots.flatMap((entry, slot) =>
      entry
        ? {
            id: entryId(entry.key, entry.hash),
            key: label(entry.key),
            value: text.value(entry.value),
            hash: entry.hash,
            block: block(heap, 0, 0),
            ref: text.linked ? entry.key : undefined,
            mark: markOf(entry),
            slot,
            tag: tagOf(entry.hash),
          }
        : [],
    );
    return { index, mark, chain, children: children.length, reached };
  };

  const tables = owner.tables.map((buckets, table): TableFrame => {
    const { size, used, mask, childCount } = buckets;
    const window = indexes(pageOf(size, WINDOW_BUCKETS, centre && centre & mask, page.offset & mask));
    const front = table === 0 && rehashIndex !== undefined && rehashIndex < size ? [rehashIndex] : [];
    const shown = [...new Set([...window, ...front])].sort((a, b) => a - b);
    return {
      block: block(heap, buckets.address, size * BUCKET_BYTES),
      size,
      used,
      children: childCount,
      buckets: [
        ...shown.flatMap((index, at) => [
          ...gap(`gap:${table}:${at}`, index - (shown[at - 1] ?? -1) - 1),
          bucketFrame(buckets, table, index),
        ]),
        ...gap(`gap:${table}:after`, mask - shown.at(-1)!),
      ],
    };
  });

  const { key, hash = 0 } = spot;
  return {
    part: 'dict',
    wide: true,
    block: block(heap, owner.address, owner.headerBytes),
    used: owner.size,
    tables,
    rehashIndex: rehashIndex ?? null,
    probe: key === undefined || total === 0 ? undefined : { key: label(key), hash, tag: tagOf(hash) },
    reads: trail?.reads,
    comparing: Boolean(trail) && event?.kind !== 'dict.hash',
    move: spot.move,
    scan: spot.scan,
    page,
  };
}
