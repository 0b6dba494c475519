import { type ReactNode, useCallback } from 'react';
import type { LoopChart, LoopFrame } from '../../../world/api';
import { Term } from '../../narration/glossary/Term';
import { useLanguage, useText } from '../../kit/text/language';
import { microseconds } from '../../kit/text/microseconds';
import { Canvas } from '../../kit/canvas/Canvas';
import chrome from '../../kit/chrome/chrome.module.css';
import { chromeText } from '../../kit/chrome/text';
import { type Room, sum } from '../../kit/drawing/shapes';
import { usePreferences } from '../../state/preferences';
import { EmptyView, ServerFrame } from '../board/ServerFrame';
import { layoutLoop } from './layout';
import styles from './loop.module.css';
import { loopText } from './text';

function Chart({ chart, at }: { chart: LoopChart; at: number | null }): ReactNode {
  const text = useText(loopText);
  const language = useLanguage((state) => state.language);
  const details = usePreferences((preferences) => preferences.details);
  const layout = useCallback(
    (room: Room) => layoutLoop(chart, at, { ...room, language, details }),
    [chart, at, language, details],
  );
  const length = chart.end - chart.start;
  const busy = sum(chart.spans.map(({ thread, start, end }) => (thread === 0 ? end - start : 0)));
  const facts = (
    <>
      {chart.partial ? (
        <span className={chrome.notable}>{text.partial}</span>
      ) : (
        <>
          <span>{text.commands(chart.totals.parse.count, microseconds(length))}</span>
          <span>
            <Term id="eventLoop">{text.busy(Math.round((100 * busy) / length))}</Term>
          </span>
        </>
      )}
      <span>
        <Term id="roundTrip">{text.delay(microseconds(chart.delay))}</Term>
      </span>
    </>
  );
  return (
    <ServerFrame view="loop" text={text} facts={facts}>
      <Canvas
        layout={layout}
        scene={`${chart.start}`}
        steady={at !== null}
        label={text.diagram(chart.lanes.length)}
      >
        <ul className={chrome.legend} aria-label={chromeText[language].legend}>
          {Object.entries(text.legend).map(([stroke, meaning]) => (
            <li key={stroke}>
              <i className={styles.swatch} data-stroke={stroke} /> {meaning}
            </li>
          ))}
        </ul>
      </Canvas>
    </ServerFrame>
  );
}

export function LoopView({ frame: { chart, at } }: { frame: LoopFrame }): ReactNode {
  const text = useText(loopText);
  return chart ? <Chart chart={chart} at={at} /> : <EmptyView view="loop" text={text} />;
}
