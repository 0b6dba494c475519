import type { ReactNode } from 'react';
import type { Ledger } from '../../../world/api';
import { formatCount } from '../../kit/text/format';
import { useText } from '../../kit/text/language';
import { timeText } from './text';
import './events.css';

const COUNTS = ['acknowledged', 'unanswered', 'refused', 'lost', 'doomed'] as const;

export function LedgerCounts({ ledger }: { ledger: Ledger }): ReactNode {
  const text = useText(timeText);
  const counts = { ...ledger, lost: ledger.lost - ledger.doomed };
  // The writes that will be lost stand in place of a 0, since nothing is lost yet.
  const unsaid = counts.doomed === 0 ? 'doomed' : counts.lost === 0 ? 'lost' : null;
  return (
    <dl className="ledger">
      {COUNTS.filter((name) => name !== unsaid).map((name) => (
        <div key={name} title={text.countHints[name]} data-count={name} data-none={counts[name] === 0}>
          <dt>{text.counts[name]}</dt>
          <dd>{formatCount(counts[name])}</dd>
        </div>
      ))}
    </dl>
  );
}
