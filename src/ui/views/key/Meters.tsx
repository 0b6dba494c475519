import type { ReactNode } from 'react';
import type { Limit } from '../../../world/api';
import { count } from '../../kit/drawing/format';
import { useText } from '../../kit/text/language';
import { LowerLimit } from './LowerLimit';
import { keyText } from './text';
import styles from './key.module.css';

/** How near the value is to its next encoding. */
export function Meters({ limits, onRun }: { limits: Limit[]; onRun: (line: string) => void }): ReactNode {
  const text = useText(keyText);
  const next = limits[0]?.next;
  if (!next) return null;
  return (
    <>
      {limits.map((limit) => {
        const { measure, actual, setting } = limit;
        const figures = `${count(actual)}/${count(limit.limit)}${/entries/i.test(measure) ? '' : ' B'}`;
        const share = actual >= limit.limit ? 1 : actual / limit.limit;
        return (
          <span key={measure} className={styles.meter} data-limit={measure} data-full={share === 1}>
            {text.measures[measure]}
            <span
              role="meter"
              aria-label={text.measures[measure]}
              aria-valuemin={0}
              aria-valuemax={limit.limit}
              aria-valuenow={Math.min(actual, limit.limit)}
              aria-valuetext={figures}
            >
              <i style={{ width: `${share * 100}%` }} />
            </span>
            <code>{figures}</code>
            {setting && <LowerLimit limit={limit} setting={setting} onRun={onRun} />}
          </span>
        );
      })}
      <span className={styles.next}>
        <span>{next === 'node' ? text.nextNode : text.next(next)}</span>
      </span>
    </>
  );
}
