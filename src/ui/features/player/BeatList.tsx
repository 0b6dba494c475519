/** The beats of any grain, one under the other. */
import { type LiHTMLAttributes, type ReactNode, useEffect, useRef } from 'react';
import './steps-panel.css';

export type When = 'done' | 'current' | 'ahead';

export function whenOf(row: number, current: number): When {
  return row < current ? 'done' : row === current ? 'current' : 'ahead';
}

interface RowProps extends LiHTMLAttributes<HTMLLIElement> {
  when: When;
  /** Its number or its time. */
  label: ReactNode;
  words: string;
  onGo: () => void;
}

export function BeatRow({ when, label, words, onGo, children, ...rest }: RowProps): ReactNode {
  return (
    <li className="step-row" data-when={when} {...rest}>
      <button type="button" aria-current={when === 'current' ? 'step' : undefined} onClick={onGo}>
        {typeof label === 'number' ? <span className="step-number">{label}</span> : label}
        <span className="step-words">{words}</span>
      </button>
      {children}
    </li>
  );
}

interface Props {
  heading: string;
  title?: string;
  className?: string;
  /** Changes whenever the current row does. */
  place: unknown;
  rows: ReactNode[];
  empty?: string;
  children?: ReactNode;
}

export function BeatList({ heading, title, className = '', place, rows, empty, children }: Props): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  // Scrolls the list alone: `scrollIntoView` would also drag a phone's page away from the stage.
  useEffect(() => {
    // Measured with the frame, so that the page is laid out only once.
    const request = requestAnimationFrame(() => {
      const element = list.current;
      const row = element?.querySelector<HTMLElement>('[data-when=current]');
      if (element && row) element.scrollTop = row.offsetTop - (element.clientHeight - row.offsetHeight) / 2;
      else if (element?.querySelector('[data-when=ahead]')) element.scrollTop = 0;
    });
    return () => cancelAnimationFrame(request);
  }, [place, title]);
  return (
    <section className={`steps-panel ${className}`}>
      <header>
        <h2 className="panel-title">{heading}</h2>
        {title !== undefined && <code className="steps-title">{title}</code>}
      </header>
      {rows.length > 0 ? (
        <ol className="step-list" ref={list}>
          {rows}
        </ol>
      ) : (
        <p className="steps-empty">{empty}</p>
      )}
      {children}
    </section>
  );
}
