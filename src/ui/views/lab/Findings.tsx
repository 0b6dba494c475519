/** What the checker has counted, what it sees now, and its last word. */
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Count, Fact, LabFrame, Violation } from '../../../world/labs/api';
import { formatCount } from '../../kit/text/format';
import { useText } from '../../kit/text/language';
import { useLesson } from '../../state/lesson';
import styles from './lab.module.css';
import { labText, useSay } from './text';

export function amount(value: number, { unit }: Count): string {
  return unit ? `${formatCount(value)} ${unit}` : formatCount(value);
}

/** A zero is good only if the version has `promised` it. Otherwise it may be luck. */
export function verdictOf(value: number, { kind }: Count, promised: boolean): 'bad' | 'good' | undefined {
  if (kind === 'violation' && value > 0) return 'bad';
  return promised ? 'good' : undefined;
}

/** Peaks are left to Details. */
export function Counts({ frame, details }: { frame: LabFrame; details: boolean }): ReactNode {
  const say = useSay();
  const { card, counts, promises, version } = frame;
  const shown = Object.entries(card.counts).filter(([, { kind }]) => details || kind !== 'peak');
  return (
    <dl className={styles.counts}>
      {shown.map(([name, count]) => (
        <div key={name} data-verdict={verdictOf(counts[name]!, count, promises[version]!.includes(name))}>
          <dt>{say(count.label)}</dt>
          <dd data-count={name}>{amount(counts[name]!, count)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Facts({ facts }: { facts: Fact[] }): ReactNode {
  const say = useSay();
  return (
    <dl className={styles.facts}>
      {facts.map(({ label, value }) => (
        <div key={label.en}>
          <dt>{say(label)}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface VerdictProps {
  frame: LabFrame;
  onOpen: (violation: Violation) => void;
}

/** With traffic the first violation, and by hand the latest. Until there is one, what to try by hand. */
export function Verdict({ frame: { byHand, violations, card }, onOpen }: VerdictProps): ReactNode {
  const text = useText(labText);
  const say = useSay();
  const shown = violations.at(byHand ? -1 : 0);
  const inLesson = useLesson((state) => state.open);
  if (!shown) return byHand && !inLesson && <p className={styles.verdict}>{text.tryThis + say(card.race)}</p>;
  return (
    <p className={styles.verdict} data-verdict="bad">
      <TriangleAlert aria-hidden />
      <span role="status">
        {(shown.at / 1000).toFixed(1)} s · {say(shown.detail)}
      </span>
      {!byHand && (
        <button type="button" onClick={() => onOpen(shown)}>
          {text.how}
        </button>
      )}
    </p>
  );
}
