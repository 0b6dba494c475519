import { type CSSProperties, Fragment, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Incident, LabFrame, Step, Violation } from '../../../world/labs/api';
import { useText } from '../../kit/text/language';
import { steer } from './actions';
import { labText, useSay } from './text';
import styles from './steps.module.css';

/** Its chip may be wider than a lane. It slides from the left edge to the right as the lane does. */
function Row({ share, at, children }: { share: number; at?: number; children: ReactNode }): ReactNode {
  return (
    <li className={styles.row} style={{ '--share': share } as CSSProperties}>
      <time>{at !== undefined && (at / 1000).toFixed(3)}</time>
      <div>{children}</div>
    </li>
  );
}

function Chip({ step: { worker, kind, label, result, background } }: { step: Step }): ReactNode {
  const text = useText(labText);
  const befell = !['redis', 'database', 'work', 'wait'].includes(kind);
  return (
    <span
      className={styles.chip}
      data-kind={kind}
      data-background={background}
      title={result ? `${label} → ${result}` : label}
    >
      <b>{worker}</b>
      {(befell || background) && <em>{background ? text.background : text.kinds[kind]}</em>}
      {label && <code className="clip">{label}</code>}
      {result !== '' && <code className={styles.result}>{result === null ? '…' : `→ ${result}`}</code>}
    </span>
  );
}

/** A swim lane for each worker, with time running down, a line of code to a row. */
export function Steps({ frame, violation }: { frame: LabFrame; violation: Violation | null }): ReactNode {
  const text = useText(labText);
  const say = useSay();
  const { workers } = frame;
  const steps = violation?.steps ?? frame.steps;
  const findings = violation ? [violation] : frame.violations;
  const waiting = violation
    ? []
    : workers.filter(({ state, doing, begun }) => state === 'held' && doing && !begun);
  const shareOf = (name: string): number =>
    (workers.findIndex((worker) => worker.name === name) + 0.5) / workers.length;
  const incidentBefore = (place: number): Incident | undefined =>
    frame.incidents.find(({ at }) => at >= (steps[place - 1]?.at ?? Infinity) && at < steps[place]!.at);
  const list = useRef<HTMLOListElement>(null);
  const last = steps.at(-1)?.id;
  useLayoutEffect(() => {
    list.current!.scrollTo(0, list.current!.scrollHeight);
  }, [last, findings.length, waiting.length]);

  return (
    <div className={styles.steps} style={{ '--lanes': workers.length } as CSSProperties}>
      <ol ref={list} tabIndex={0} aria-label={violation ? text.leadingTo : text.panes.steps}>
        {steps.map((step, place) => (
          <Fragment key={step.id}>
            {incidentBefore(place) && (
              <li className={styles.incident}>{say(incidentBefore(place)!.label)}</li>
            )}
            <Row share={shareOf(step.worker)} at={step.at}>
              <Chip step={step} />
            </Row>
            {findings
              .filter((finding) => finding.steps.at(-1)?.id === step.id)
              .map(({ count }, index) => (
                <li key={index} className={styles.finding}>
                  {say(frame.card.counts[count]!.label)}
                </li>
              ))}
          </Fragment>
        ))}
        {waiting.map(({ name, doing }) => (
          <Row key={name} share={shareOf(name)}>
            <button type="button" className={styles.chip} data-next onClick={() => steer('step', name)}>
              <b>{name}</b>
              <code className="clip">{doing}</code>
            </button>
          </Row>
        ))}
      </ol>
    </div>
  );
}
