import { ChevronDown, ChevronRight } from 'lucide-react';
import { Fragment, memo, type ReactNode, useEffect, useRef } from 'react';
import type { Trace } from '../../../world/api';
import { useReleases } from '../../narration/releases/store';
import { useLanguage, useText } from '../../kit/text/language';
import { playerText } from './text';
import type { Stop } from '../../state/stops';
import { goTo, toggleFold } from '../../state/transport';
import { useTimeline } from './useTimeline';
import { stopCaption } from './wording';

interface RowProps {
  trace: Trace;
  stop: Stop;
  number: number;
  when: 'done' | 'current' | 'ahead';
}

const Row = memo(function Row({ trace, stop, number, when }: RowProps): ReactNode {
  useReleases();
  const language = useLanguage((state) => state.language);
  return (
    <li
      className="step-row"
      data-when={when}
      data-kind={stop.kind}
      data-inner={stop.fold !== undefined || undefined}
    >
      <button
        type="button"
        aria-current={when === 'current' ? 'step' : undefined}
        onClick={() => goTo(stop.from)}
      >
        <span className="step-number">{number}</span>
        <span className="step-words">{stopCaption(trace, stop, language)}</span>
      </button>
      {stop.kind === 'fold' && (
        <button
          type="button"
          className="fold-toggle"
          aria-expanded={false}
          onClick={() => toggleFold(stop.from)}
        >
          <ChevronRight size={13} aria-hidden />
          {playerText[language].openFold(stop.to - stop.from + 1)}
        </button>
      )}
    </li>
  );
});

export function StepList(): ReactNode {
  const text = useText(playerText);
  const { trace, stops, index } = useTimeline();
  const list = useRef<HTMLOListElement>(null);

  // Scrolls the list alone: `scrollIntoView` would also drag a phone's page away from the stage.
  useEffect(() => {
    const element = list.current;
    if (!element) return undefined;
    // Measured with the frame, so that the page is laid out only once.
    const request = requestAnimationFrame(() => {
      const row = element.querySelector<HTMLElement>('[data-when=current]');
      if (row) element.scrollTop = row.offsetTop - (element.clientHeight - row.offsetHeight) / 2;
      else if (index === 0) element.scrollTop = 0;
    });
    return () => cancelAnimationFrame(request);
  }, [stops, index]);

  if (!trace) return null;
  return (
    <ol className="step-list" ref={list}>
      {stops.slice(1, -1).map((stop, row) => (
        <Fragment key={stop.from}>
          {stop.fold === stop.from && (
            <li>
              <button
                type="button"
                className="fold-toggle"
                aria-expanded
                onClick={() => toggleFold(stop.from)}
              >
                <ChevronDown size={13} aria-hidden />
                {text.closeFold}
              </button>
            </li>
          )}
          <Row
            trace={trace}
            stop={stop}
            number={row + 1}
            when={row + 1 < index ? 'done' : row + 1 === index ? 'current' : 'ahead'}
          />
        </Fragment>
      ))}
    </ol>
  );
}
