import type { ReactNode } from 'react';
import type { Block, Part, ValueFrame } from '../../../world/api';
import { address, byteSize } from '../../kit/drawing/format';
import { useText } from '../../kit/text/language';
import { Term } from '../../narration/glossary/Term';
import type { TermId } from '../../narration/glossary/terms';
import { type KeyText, keyText } from './text';
import styles from './key.module.css';

interface Stop {
  term: TermId;
  /** Its name in Redis's source. */
  struct: string;
  block?: Block;
  note?: string;
  /** It lies inside the stop before, so no pointer leads to it. */
  inside?: true;
}

function partStop(part: Exclude<Part, { part: 'overlay' }>): Stop {
  if (part.part === 'int') return { term: 'int', struct: `ptr = ${part.value}`, inside: true };
  if (part.part === 'sds' && part.embedded) return { term: 'embstr', struct: part.header, inside: true };
  if (part.part === 'dict' && part.wide) return { term: 'hashtable', struct: 'hashtable', block: part.block };
  const struct = part.part === 'sds' ? part.header : part.part === 'skiplist' ? 'zskiplist' : part.part;
  return { term: part.part, struct, block: part.block };
}

function stopsOf(value: ValueFrame, text: KeyText): Stop[] {
  const { entry, housing, object, pair, parts } = value;
  const stops: Stop[] = [
    entry.size === 0
      ? { term: 'bucket', struct: text.bucket(entry.bucket) }
      : { term: 'dictEntry', note: text.bucket(entry.bucket), struct: 'dictEntry', block: entry },
    object.shared
      ? { term: 'sharedInteger', note: text.shared, struct: 'robj', block: object }
      : {
          term: 'robj',
          note: `${object.lru.as === 'idle' ? 'LRU' : 'LFU'} ${object.lru.value}`,
          struct: [
            'robj',
            ...(housing?.fields ?? []).flatMap(({ role }) =>
              role === 'key' || role === 'deadline' ? text.inside[role] : [],
            ),
          ].join(' + '),
          block: object,
        },
  ];
  if (pair) stops.push({ term: 'skiplist', struct: 'zset', block: pair });
  // An overlay is a way of reading the value, so no pointer leads to it.
  const stored = parts.find((part) => part.part !== 'overlay');
  const { encoding } = value;
  return [...stops, stored ? partStop(stored) : { term: encoding, struct: encoding }];
}

/** The pointers that lead from the keyspace to the value. */
export function Chain({ value }: { value: ValueFrame }): ReactNode {
  const text = useText(keyText);
  return (
    <ol className={styles.chain} aria-label={text.chain} data-part="chain" data-mark={value.mark}>
      {stopsOf(value, text).map(({ term, note, struct, block, inside = false }) => (
        <li key={struct} data-id={term} data-inside={inside}>
          <Term id={term}>
            <code>{struct}</code>
          </Term>
          {note && <small>{note}</small>}
          {block && (
            <>
              <small>{byteSize(block.allocated)}</small>
              <small className={styles.address} title={address(block)}>
                {address(block)}
              </small>
            </>
          )}
        </li>
      ))}
    </ol>
  );
}
