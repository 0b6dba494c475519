/** What the Expiry, Eviction and Memory views have in common. */
import { type ReactNode, useCallback, useLayoutEffect } from 'react';
import { Canvas } from '../../kit/canvas/Canvas';
import { chromeText } from '../../kit/chrome/text';
import type { Drawing, Options, Room, Tone } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { administer } from '../../state/administer';
import { showPicture } from '../../state/focus';
import { useStops } from '../../state/useStops';
import { TrafficPanel } from '../traffic/TrafficPanel';
import { ViewExamplesMenu } from '../examples/ViewExamples';
import { roomFor } from './marks';
import { type BoardView, pictureOf, PICTURES, usePicture } from './pictures';
import { boardText } from './text';
import chrome from '../../kit/chrome/chrome.module.css';
import styles from './board.module.css';

export type Swatches = Partial<Record<Tone, string>>;

interface Props {
  view: BoardView;
  title: string;
  /** Shown under Details. */
  facts: ReactNode;
  /** The view's own controls, for the bar under the picture. */
  tools?: ReactNode;
  /** Draws the chosen picture. It must keep its identity while what it draws does. */
  draw: (options: Options) => Drawing;
  legend: Swatches | undefined;
  details: boolean;
  live: boolean;
}

function useStepsPicture(view: BoardView): void {
  const { step } = useStops();
  useLayoutEffect(() => {
    const picture = step && pictureOf(step.kind);
    if (PICTURES[view].some((own) => own === picture)) showPicture(view, picture!);
  }, [view, step]);
}

export function Board({ view, title, facts, tools, draw, legend, details, live }: Props): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = useText(boardText);
  const picture = usePicture(view);
  const layout = useCallback(
    (room: Room) => draw(roomFor({ ...room, language, details })),
    [draw, language, details],
  );
  useStepsPicture(view);
  return (
    <div className={chrome.frame} data-view={view} data-picture={picture}>
      <div className={chrome.view}>
        <div className={`${chrome.row} ${styles.head}`}>
          <h2 className={chrome.title}>{title}</h2>
          <div className={styles.pictures} role="group" aria-label={text.picture}>
            {PICTURES[view].map((name) => (
              <button
                key={name}
                type="button"
                aria-pressed={name === picture}
                onClick={() => showPicture(view, name)}
              >
                {text.pictures[name]}
              </button>
            ))}
          </div>
          <TrafficPanel onRun={administer} />
          <ViewExamplesMenu view={view} />
        </div>
        {details && (
          <div className={chrome.row}>
            <p className={chrome.facts}>{facts}</p>
          </div>
        )}
        <Canvas layout={layout} scene={picture} steady={!live} label={`${title}: ${text.pictures[picture]}`}>
          {tools && <div className={styles.tools}>{tools}</div>}
          {legend && (
            <ul className={chrome.legend} aria-label={chromeText[language].legend}>
              {Object.entries(legend).map(([tone, meaning]) => (
                <li key={tone}>
                  <i className={styles.swatch} data-tone={tone} /> {meaning}
                </li>
              ))}
            </ul>
          )}
        </Canvas>
      </div>
    </div>
  );
}
