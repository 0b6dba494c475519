/** IDs become text here, as in `1700000000000-0`. */
import type { Rax } from '../../structures/rax';
import type { RaxNode } from '../../structures/rax-node';
import type { RaxSteps, StreamSteps } from '../../structures/steps/stream';
import type { Stream } from '../../structures/stream';
import { formatId, msOf, sequenceOf } from '../../structures/stream-id';
import type { StreamNode } from '../../structures/stream-node';
import type { Rules } from './rules';

function hex(text: string): string {
  return Array.from(text, (byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join('');
}

export const RAX = {
  // `wanted` is the key's next bytes: one at a branch, and a run at a compressed node.
  'rax.walk': ({ node: { bytes, compressed }, key, depth, matches }) => {
    return {
      wanted: hex(key.slice(depth, depth + (compressed ? bytes.length : 1))),
      depth,
      compressed,
      matches,
    };
  },
  'rax.split': ({ source, length, shared }) => ({ length, shared, nodes: source.nodeCount }),
  'rax.add': ({ key, shared, nodes }) => ({ shared, added: key.length - shared, nodes }),
  'rax.remove': ({ source, freed }) => ({ freed, nodes: source.nodeCount }),
  'rax.compress': ({ node, merged }) => ({ merged, length: node.bytes.length }),
} satisfies Rules<RaxSteps, Rax<StreamNode>, RaxNode<StreamNode>>;

export const STREAM = {
  'stream.id': ({ id, last, from }) => ({ id: formatId(id), last: formatId(last), from }),
  'stream.fits': ({ node }) => ({ entries: node.live + node.deleted, bytes: node.size }),
  'stream.full': ({ node: { allocated }, unit, limit }) => ({ unit, limit, allocated }),
  'stream.newNode': ({ node: { allocated }, id, fields }) => ({ master: formatId(id), fields, allocated }),
  'stream.append': ({ node: { master }, id, sameFields, bytes }) => {
    const [msDelta, seqDelta] = [msOf(id) - msOf(master), sequenceOf(id) - sequenceOf(master)];
    return { id: formatId(id), msDelta: String(msDelta), seqDelta: String(seqDelta), sameFields, bytes };
  },
  'stream.seek': ({ node, id }) => ({ id: formatId(id), master: formatId(node.master) }),
  'stream.read': ({ id, found }) => ({ id: formatId(id), found }),
  'stream.tombstone': ({ node: { live, deleted }, id, count, trimming }) => {
    return { id: formatId(id), count, live, deleted, trimming };
  },
  'stream.dropNode': ({ node: { live, allocated }, id }) => ({ master: formatId(id), live, allocated }),
  'stream.spare': ({ source: { length }, node, overLimit }) => ({ entries: node.live, length, overLimit }),

  'stream.cursor': ({ id, group, created }) => ({ group: group.name, id: formatId(id), created }),
  'stream.deliver': ({ id, group, consumer, tracked }) => {
    return { id: formatId(id), group: group.name, consumer: consumer.name, tracked };
  },
  'stream.redeliver': ({ id, pending: { consumer, deliveries } }) => {
    return { id: formatId(id), consumer: consumer.name, deliveries: Number(deliveries) };
  },
  'stream.forget': ({ id, consumer, why }) => ({ id: formatId(id), consumer: consumer.name, why }),
  'stream.tooSoon': ({ id, consumer, idleMs, minIdleMs }) => {
    return { id: formatId(id), consumer: consumer.name, idleMs, minIdleMs };
  },
  'stream.claim': ({ id, from, pending: { consumer, deliveries } }) => {
    return { id: formatId(id), from: from?.name ?? null, to: consumer.name, deliveries: Number(deliveries) };
  },
} satisfies Rules<StreamSteps, Stream, StreamNode>;
