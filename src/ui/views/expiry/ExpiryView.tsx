import { type ReactNode, useCallback } from 'react';
import type { ExpiryFrame } from '../../../world/api';
import type { Options } from '../../kit/drawing/shapes';
import { useText } from '../../kit/text/language';
import { Term } from '../../narration/glossary/Term';
import { useStops } from '../../state/useStops';
import { Board } from '../board/Board';
import { EmptyBoard } from '../board/Examples';
import { type BoardProps, usePicture } from '../board/pictures';
import { layoutExpiry } from './layout';
import { expiryText } from './text';
import chrome from '../../kit/chrome/chrome.module.css';

export function ExpiryView({ frame, series, details, live }: BoardProps<ExpiryFrame>): ReactNode {
  const text = useText(expiryText);
  const picture = usePicture('expiry');
  const step = useStops().step?.kind;
  const draw = useCallback(
    (options: Options) => layoutExpiry(picture, { frame, series, step }, options),
    [frame, picture, series, step],
  );
  const { live: ahead, stale, persistent, lazy, active } = frame.counts;
  if (live && ahead + stale + persistent + lazy + active === 0)
    return <EmptyBoard view="expiry" text={text} />;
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
  return <Board view="expiry" title={text.title} {...{ facts, draw, legend, details, live }} />;
}
