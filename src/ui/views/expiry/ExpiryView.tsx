import { type ReactNode, useCallback } from 'react';
import type { ExpiryFrame } from '../../../world/api';
import { Term } from '../../narration/glossary/Term';
import { useLive } from '../../state/frames';
import { useText } from '../../kit/text/language';
import chrome from '../../kit/chrome/chrome.module.css';
import type { Options } from '../../kit/drawing/shapes';
import { Board } from '../board/Board';
import { EmptyBoard } from '../board/Examples';
import { usePictures } from '../board/pictures';
import type { MemoryViewProps } from '../memory/props';
import { layoutCharts } from '../traffic/chart';
import { latencyChart } from '../traffic/series';
import { expiryCharts, layoutExpiry } from './layout';
import { expiryText } from './text';

export function ExpiryView({ frame, details, live, onRun }: MemoryViewProps<ExpiryFrame>): ReactNode {
  const text = useText(expiryText);
  const picture = usePictures(({ expiry }) => expiry);
  const series = useLive((state) => (picture === 'time' ? state.series : null));
  const draw = useCallback(
    (options: Options) =>
      picture === 'time'
        ? layoutCharts([...expiryCharts(frame, options), latencyChart(series, options.language)], options)
        : layoutExpiry(frame, options),
    [frame, picture, series],
  );
  const { live: ahead, stale, persistent, lazy, active } = frame.counts;
  if (live && ahead + stale + persistent + lazy + active === 0)
    return <EmptyBoard view="expiry" text={text} onRun={onRun} />;
  const facts = (
    <>
      <span>
        <Term id="ttl">{text.withTtl(ahead + stale)}</Term>
      </span>
      {persistent > 0 && <span>{text.persistent(persistent)}</span>}
      {!frame.enabled && (
        <span className={chrome.notable}>
          <Term id="activeExpiry">{text.cycleOff}</Term>
        </span>
      )}
    </>
  );
  const legend = picture === 'deadlines' ? text.legend : undefined;
  return <Board view="expiry" title={text.title} {...{ facts, draw, legend, details, live, onRun }} />;
}
