import type { ReactNode } from 'react';
import type { Block, Part, ValueFrame } from '../../../world/api';
import { Term } from '../../narration/glossary/Term';
import type { TermId } from '../../narration/glossary/terms';
import { useText } from '../../kit/text/language';
import { address, byteSize } from '../../kit/drawing/format';
import styles from './key.module.css';
import { type KeyText, keyText } from './text';

interface Stop {
  term: TermId;
  name: string;
  /** Its name in Redis's source. */
  struct: string;
  block?: Block;
  /** It lies inside the stop before, so no pointer leads to it. */
  inside?: true;
}

function partStop(part: Exclude<Part, { part: 'overlay' }>, text: KeyText): Stop {
  if (part.part === 'int')
    return { term: 'int', name: text.parts.int, struct: `ptr = ${part.value}`, inside: true };
  if (part.part === 'sds' && part.embedded)
    return { term: 'embstr', name: text.parts.embstr, struct: part.header, inside: true };
  const struct = part.part === 'sds' ? part.header : part.part === 'skiplist' ? 'zskiplist' : part.part;
  return { term: part.part, name: text.parts[part.part], struct, block: part.block };
}

function stopsOf(value: ValueFrame, details: boolean, text: KeyText): Stop[] {
  const { entry, object, pair, parts } = value;
  const stops: Stop[] = [
    { term: 'dictEntry', name: text.entry(entry.bucket), struct: 'dictEntry', block: entry },
    object.shared
      ? { term: 'sharedInteger', name: text.sharedObject, struct: 'robj', block: object }
      : { term: 'robj', name: text.object, struct: 'robj', block: object },
  ];
  if (pair && details) stops.push({ term: 'skiplist', name: 'zset', struct: 'zset', block: pair });
  // An overlay is a way of reading the value, so no pointer leads to it.
  const stored = parts.find((part) => part.part !== 'overlay');
  const { encoding } = value;
  return [...stops, stored ? partStop(stored, text) : { term: encoding, name: encoding, struct: encoding }];
}

/** The pointers that lead from the keyspace to the value. */
export function Chain({ value, details }: { value: ValueFrame; details: boolean }): ReactNode {
  const text = useText(keyText);
  return (
    <ol className={styles.chain} aria-label={text.chain} data-part="chain" data-mark={value.mark}>
      {stopsOf(value, details, text).map(({ term, name, struct, block, inside = false }) => (
        <li key={struct} data-id={term} data-inside={inside}>
          <Term id={term}>{details ? <code>{struct}</code> : name}</Term>
          {details && block && (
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
