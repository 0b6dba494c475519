import type { ReactNode } from 'react';
import { Badge } from './Badge';
import { useText } from '../text/language';
import { chromeText } from '../chrome/text';
import styles from '../chrome/chrome.module.css';

const MARKS = ['current', 'visited', 'new', 'removed'] as const;

const SIGNS = { update: '◆', backward: '⇠', prev: '⇠' };

export type Sign = keyof typeof SIGNS;

/** `signs` are those that only some structures use. */
export function Legend({ signs = [] }: { signs?: Sign[] }): ReactNode {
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
      {signs.map((sign) => (
        <li key={sign}>
          <b aria-hidden data-sign={sign}>
            {SIGNS[sign]}
          </b>
          {text[sign]}
        </li>
      ))}
    </ul>
  );
}
