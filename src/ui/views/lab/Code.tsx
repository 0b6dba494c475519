import { Pencil, Undo2 } from 'lucide-react';
import { memo, type ReactNode, useEffect, useRef, useState } from 'react';
import type { LabFrame } from '../../../world/labs/api';
import { Button } from '../../kit/controls/Button';
import { lazy } from '../../kit/lazy';
import { revealIn } from '../../kit/reveal';
import { useText } from '../../kit/text/language';
import { restartWith } from './actions';
import { badgesAt } from './badges';
import styles from './code.module.css';
import { editorText } from './editor/text';
import { highlight } from './highlight';
import { labText, useSay } from './text';

const editor = lazy(() => import('./editor/Editor'));

const Tokens = memo(function Tokens({ line }: { line: string }): ReactNode {
  return highlight(line).map(({ text, kind }, index) => (
    <span key={index} data-token={kind}>
      {text}
    </span>
  ));
});

interface Props {
  frame: LabFrame;
  /** The numbers of the lines that raced. */
  raced?: number[];
}

/** Each worker's name stands beside the line that it is at. The other lines say how often they have run. */
function Listing({ frame, raced }: Props): ReactNode {
  const { code, fault, runs, workers, steps, version } = frame;
  const text = useText(labText);
  const say = useSay();
  const pane = useRef<HTMLDivElement>(null);
  const mover = steps.findLast(({ background }) => !background)?.worker;
  const held = workers.find(({ name, state }) => name === mover && state === 'held')?.line;
  const followed = held ?? fault?.line;
  useEffect(() => {
    pane.current!.scrollTo(0, 0);
  }, [version]);
  useEffect(() => {
    revealIn(pane.current, pane.current!.querySelector(`[data-line="${followed}"]`));
  }, [followed]);

  return (
    <div ref={pane} className={styles.code} role="group" aria-label={text.code} tabIndex={0}>
      {say(code)
        .split('\n')
        .map((line, index) => {
          const number = index + 1;
          const { shown, more } = badgesAt(frame, number);
          return (
            <div
              key={number}
              className={styles.line}
              data-line={number}
              data-current={workers.some((worker) => worker.line === number)}
              data-raced={raced?.includes(number) || undefined}
              data-fault={fault?.line === number || undefined}
            >
              <code>
                <Tokens line={line} />
              </code>
              <span className={styles.names}>
                {runs[number] && shown.length === 0 && <small>×{runs[number]}</small>}
                {shown.map(({ name, state }) =>
                  state === 'background' ? (
                    <b key={`${name} behind`} data-state={state} title={text.background}>
                      {name}
                    </b>
                  ) : (
                    <b key={name} data-worker={name} data-state={state}>
                      {state === 'crashed' ? `✕ ${name}` : name}
                    </b>
                  ),
                )}
                {more.length > 0 && <small title={more.join(' ')}>+{more.length}</small>}
              </span>
            </div>
          );
        })}
      <p className={styles.note}>{text.codeNote}</p>
    </div>
  );
}

export function Code({ frame, raced }: Props): ReactNode {
  const text = useText(editorText);
  const say = useSay();
  const [editing, setEditing] = useState<LabFrame | null>(null);
  const loaded = editor.use(editing !== null);
  const { fault, source } = frame;
  return (
    <div className={styles.pane} role="region" aria-label={useText(labText).code}>
      <Listing frame={frame} raced={raced} />
      {fault && (
        <p className={styles.fault} role="status">
          {fault.fatal ? text.stopped : text.failed} {text.atLine(fault.line, say(fault.cause))}
        </p>
      )}
      <div className={styles.tools}>
        <Button
          look="quiet"
          icon={Pencil}
          label={source === undefined ? text.edit : text.editOwn}
          onClick={() => setEditing(frame)}
        />
        {source !== undefined && (
          <Button
            look="quiet"
            icon={Undo2}
            label={text.revert}
            onClick={() => void restartWith(frame, ':lab revert')}
          />
        )}
      </div>
      {editing && loaded && (
        <loaded.Editor
          frame={editing}
          onSubmit={(line) => void restartWith(editing, line)}
          onClose={() => setEditing(null)}
        />
      )}
    </div>
  );
}
