import type { ReactNode } from 'react';
import { useText } from '../../text/language';
import { Badge } from '../canvas/Badge';
import styles from './chrome.module.css';
import { chromeText } from './text';

const MARKS = ['current', 'visited', 'new', 'removed'] as const;

/** `update` adds the sign of a skiplist's `update[]` cells. */
export function Legend({ update = false }: { update?: boolean }): ReactNode {
  const text = useText(chromeText);
  return (
    <ul className={styles.legend} aria-label={text.legend}>
      {MARKS.map((mark) => (
        <li key={mark}>
          <svg viewBox="-6 -6 12 12" aria-hidden>
            <Badge mark={mark} x={0} y={0} />
          </svg>
          {text.marks[mark]}
        </li>
      ))}
      {update && (
        <li>
          <b aria-hidden>◆</b>
          {text.update}
        </li>
      )}
    </ul>
  );
}
