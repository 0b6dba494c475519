import { memo, type ReactNode, useEffect, useRef } from 'react';
import type { LabFrame } from '../../../world/labs/api';
import { revealIn } from '../../kit/reveal';
import { useText } from '../../kit/text/language';
import styles from './code.module.css';
import { highlight } from './highlight';
import { labText, useSay } from './text';

const Tokens = memo(function Tokens({ line }: { line: string }): ReactNode {
  return highlight(line).map(({ text, kind }, index) => (
    <span key={index} data-token={kind}>
      {text}
    </span>
  ));
});

/** Each worker's name stands beside the line that it is at. The other lines say how often they have run. */
export function Code({ frame: { code, runs, workers, steps, version } }: { frame: LabFrame }): ReactNode {
  const text = useText(labText);
  const say = useSay();
  const pane = useRef<HTMLDivElement>(null);
  const mover = steps.findLast(({ background }) => !background)?.worker;
  const followed = workers.find(({ name, state }) => name === mover && state === 'held')?.line;
  useEffect(() => {
    pane.current!.scrollTo(0, 0);
  }, [version]);
  useEffect(() => {
    revealIn(pane.current, pane.current!.querySelector(`[data-line="${followed}"]`));
  }, [followed]);

  return (
    <div ref={pane} className={styles.code} role="region" aria-label={text.code} tabIndex={0}>
      <div className={styles.excerpt}>
        {say(code)
          .split('\n')
          .map((line, index) => {
            const number = index + 1;
            const here = workers.filter((worker) => worker.line === number);
            const behind = workers.filter(({ backgroundLines }) => backgroundLines.includes(number));
            return (
              <div key={number} className={styles.line} data-line={number} data-current={here.length > 0}>
                <code>
                  <Tokens line={line} />
                </code>
                <span className={styles.names}>
                  {runs[number] && here.length + behind.length === 0 && <small>×{runs[number]}</small>}
                  {here.map(({ name, state }) => (
                    <b key={name} data-worker={name} data-state={state}>
                      {state === 'crashed' ? `✕ ${name}` : name}
                    </b>
                  ))}
                  {behind.map(({ name }) => (
                    <b key={`${name} behind`} data-state="background" title={text.background}>
                      {name}
                    </b>
                  ))}
                </span>
              </div>
            );
          })}
      </div>
      <p className={styles.note}>{text.codeNote}</p>
    </div>
  );
}
