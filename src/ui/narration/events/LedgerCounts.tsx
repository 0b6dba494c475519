import type { ReactNode } from 'react';
import type { Ledger } from '../../../world/api';
import { formatCount } from '../../kit/text/format';
import { useText } from '../../kit/text/language';
import { timeText } from './text';
import './events.css';

const COUNTS = ['acknowledged', 'unanswered', 'refused', 'lost'] as const;

export function LedgerCounts({ ledger }: { ledger: Ledger }): ReactNode {
  const text = useText(timeText);
  return (
    <dl className="ledger">
      {COUNTS.map((name) => (
        <div key={name} title={text.countHints[name]} data-count={name} data-none={ledger[name] === 0}>
          <dt>{text.counts[name]}</dt>
          <dd>{formatCount(ledger[name])}</dd>
        </div>
      ))}
    </dl>
  );
}
