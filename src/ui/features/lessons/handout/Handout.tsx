/** A lesson on paper. It stands beside the app's root, which is left out in print. */
import { Printer, X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { createRoot } from 'react-dom/client';
import type { Lesson } from '../../../../world/lessons/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { useLesson } from '../../../state/lesson';
import { sheetsOf, shotsOf } from './plan';
import { Sheets } from './Sheets';
import { take, type Taken } from './take';
import { handoutText } from './text';
import './handout.css';

const MOST_PICTURES = 100;

function Handout({ lesson, onClose }: { lesson: Lesson; onClose: () => void }): ReactNode {
  const text = useText(handoutText);
  const sheets = useMemo(() => sheetsOf(lesson), [lesson]);
  const shots = useMemo(() => shotsOf(sheets), [sheets]);
  const tooMany = shots.length > MOST_PICTURES;
  const [share, setShare] = useState(0);
  /** Null if they could not be taken. */
  const [taken, setTaken] = useState<Taken | null | undefined>(tooMany ? null : undefined);
  const [answered, setAnswered] = useState(true);
  useEffect(() => {
    if (tooMany) return;
    const control = new AbortController();
    void take(lesson, shots, { signal: control.signal, onProgress: setShare }).then(setTaken);
    return () => control.abort();
  }, [lesson, shots, tooMany]);
  return (
    <div
      className="handout"
      role="dialog"
      aria-modal
      aria-label={text.handout}
      tabIndex={-1}
      data-theme="light"
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <div className="handout-bar">
        <strong>{text.handout}</strong>
        {taken && (
          <>
            <label>
              <input
                type="checkbox"
                checked={answered}
                onChange={({ target }) => setAnswered(target.checked)}
              />
              {text.answersToo}
            </label>
            <Button look="primary" icon={Printer} label={text.print} onClick={() => print()} />
          </>
        )}
        <Button icon={X} label={taken === undefined ? text.stop : text.close} autoFocus onClick={onClose} />
      </div>
      {taken && <Sheets head={lesson.head} {...{ sheets, taken, answered }} />}
      {taken === undefined && (
        <label className="handout-notice">
          {text.taking}
          <progress value={share} />
        </label>
      )}
      {taken === null && (
        <p className="handout-notice" role="alert">
          {tooMany ? text.tooMany(shots.length, MOST_PICTURES) : text.failed}
        </p>
      )}
    </div>
  );
}

/** Homework has none, since it would hold the answers. */
export function showHandout(): void {
  const { lesson, source } = useLesson.getState();
  const app = document.getElementById('root')!;
  if (!lesson || !source || source.homework || app.inert) return;
  const { title, activeElement } = document;
  const home = document.body.appendChild(document.createElement('div'));
  const root = createRoot(home);
  const close = (): void => {
    unsubscribe();
    root.unmount();
    home.remove();
    app.inert = false;
    document.title = title;
    if (activeElement instanceof HTMLElement) activeElement.focus();
  };
  // A link in the text opens another lesson.
  const unsubscribe = useLesson.subscribe((state) => state.source !== source && close());
  app.inert = true;
  // It names the PDF.
  document.title = lesson.head.title;
  root.render(<Handout lesson={lesson} onClose={close} />);
}
