/** Whether a parsed value keeps the rules that the engine's structures take for granted. */
import { type Bytes, bytes } from '../../data/bytes';
import type { Scored } from '../../structures/range';
import { type StreamId, formatId, msOf, sequenceOf, streamId } from '../../structures/stream-id';
import type { Cause } from './fault';
import { unpackItems, unpackTexts } from './packed-blocks';
import type { ParsedGroup, ParsedStream } from './parse-stream';
import { type ParsedValue, unpackScored } from './parse-value';

const CORRUPT_STREAM: Cause = { code: 'corrupt', structure: 'stream' };
const DELETED = 1;
const SAME_FIELDS = 2;

export function flawOf(value: ParsedValue): Cause | null {
  switch (value.kind) {
    case 'string':
    case 'items':
    case 'intset':
      return null;
    case 'nodes':
      return value.nodes.includes(bytes('')) ? { code: 'corrupt', structure: 'quicklist' } : null;
    case 'members':
      return duplicate('member', value.texts);
    case 'fields':
      return duplicate(
        'field',
        value.fields.map(([field]) => field),
      );
    case 'timedFields':
      return duplicate(
        'field',
        value.fields.map(({ field }) => field),
      );
    case 'packedHash':
      return duplicate(
        'field',
        unpackTexts(value.packed.data).filter((_, i) => i % 2 === 0),
      );
    case 'scored':
      return scoredFlaw(value.elements);
    case 'packedSorted': {
      const elements = unpackScored(value.packed.data);
      return (
        scoredFlaw(elements) ??
        badScore(elements.find((element, i) => i > 0 && !precedes(elements[i - 1]!, element)))
      );
    }
    case 'stream':
      return (
        streamFlaw(value) ?? duplicate('producer', value.idempotency?.producers.map(({ name }) => name) ?? [])
      );
  }
}

function duplicate(
  what: Extract<Cause, { code: 'duplicate' }>['what'],
  names: readonly Bytes[],
): Cause | null {
  const seen = new Set<Bytes>();
  const name = names.find((each, i) => seen.add(each).size === i);
  return name === undefined ? null : { code: 'duplicate', what, name };
}

function precedes(a: Scored, b: Scored): boolean {
  return a.score < b.score || (a.score === b.score && a.member < b.member);
}

function badScore(element: Scored | undefined): Cause | null {
  return element ? { code: 'score', member: element.member } : null;
}

function scoredFlaw(elements: readonly Scored[]): Cause | null {
  return (
    badScore(elements.find(({ score }) => Number.isNaN(score))) ??
    duplicate(
      'member',
      elements.map(({ member }) => member),
    )
  );
}

/** Counters are taken as they are, as Redis takes them: old bugs have left wrong ones in real files. */
function streamFlaw({ nodes, length, lastId, groups }: ParsedStream): Cause | null {
  if (!Number.isSafeInteger(length) || (length !== 0 && nodes.length === 0)) return CORRUPT_STREAM;
  let highest = -1n;
  for (const { master, data } of nodes) {
    const ids = liveIds(master, data);
    if (!ids || master <= highest || !ids.every((id, i) => id > (ids[i - 1] ?? master - 1n)))
      return CORRUPT_STREAM;
    highest = ids.at(-1) ?? master;
  }
  if (highest > lastId) return CORRUPT_STREAM;
  return (
    duplicate(
      'group',
      groups.map(({ name }) => name),
    ) ??
    groups.map(groupFlaw).find(Boolean) ??
    null
  );
}

/** Null unless the node is laid out as `stream-node.ts` describes. */
function liveIds(master: StreamId, data: Uint8Array): StreamId[] | null {
  const items = unpackItems(data);
  const numberAt = (at: number): number => (typeof items[at] === 'number' ? items[at] : NaN);
  const names = numberAt(2);
  if (!(names >= 0) || items[3 + names] !== 0) return null;
  const ids: StreamId[] = [];
  let entries = 0;
  for (let at = 4 + names; at < items.length; entries++) {
    const flags = numberAt(at);
    const [ms, sequence] = [items[at + 1], items[at + 2]];
    const fields = flags & SAME_FIELDS ? names : numberAt(at + 3);
    const elements = flags & SAME_FIELDS ? 3 + fields : 4 + 2 * fields;
    if (!(flags >= 0 && fields >= 0) || items[at + elements] !== elements) return null;
    if (typeof ms === 'string' || typeof sequence === 'string') return null;
    if (!(flags & DELETED))
      ids.push(streamId(msOf(master) + BigInt(ms!), sequenceOf(master) + BigInt(sequence!)));
    at += elements + 1;
  }
  return entries > 0 && numberAt(0) + numberAt(1) === entries ? ids : null;
}

/** Each of a group's pending entries belongs to exactly one of its consumers. */
function groupFlaw({ pending, consumers }: ParsedGroup): Cause | null {
  const listed = pending.map(({ id }) => bytes(formatId(id)));
  const owned = consumers.flatMap((consumer) => consumer.pending.map((id) => bytes(formatId(id))));
  const known = new Set(listed);
  if (owned.length !== listed.length || !owned.every((id) => known.has(id))) return CORRUPT_STREAM;
  return (
    duplicate('pendingId', owned) ??
    duplicate(
      'consumer',
      consumers.map(({ name }) => name),
    )
  );
}
