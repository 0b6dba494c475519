/** What the Expiry, Eviction and Memory views have in common. */
import { type ReactNode, useCallback, useLayoutEffect } from 'react';
import { useTimeline } from '../../features/player/useTimeline';
import { useLanguage, useText } from '../../kit/text/language';
import { Canvas } from '../../kit/canvas/Canvas';
import chrome from '../../kit/chrome/chrome.module.css';
import { chromeText } from '../../kit/chrome/text';
import type { Drawing, Options, Room, Tone } from '../../kit/drawing/shapes';
import { TrafficPanel } from '../traffic/TrafficPanel';
import styles from './board.module.css';
import { ExamplesMenu } from './Examples';
import { roomFor } from './marks';
import { type BoardView, pictureOf, PICTURES, showPicture, usePictures } from './pictures';
import { boardText } from './text';

export type Swatches = Partial<Record<Tone, string>>;

interface Props {
  view: BoardView;
  title: string;
  facts: ReactNode;
  /** The view's own controls. */
  tools?: ReactNode;
  /** Draws the chosen picture. It must keep its identity while what it draws does. */
  draw: (options: Options) => Drawing;
  legend: Swatches | undefined;
  details: boolean;
  live: boolean;
  onRun: (line: string) => void;
}

function useStepsPicture(view: BoardView): void {
  const { trace, stop } = useTimeline();
  const step = stop?.kind === 'step' ? trace?.steps[stop.from] : undefined;
  useLayoutEffect(() => step && showPicture(view, pictureOf(step.kind)), [view, step]);
}

export function Board({ view, title, facts, tools, draw, legend, details, live, onRun }: Props): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = useText(boardText);
  const picture = usePictures((pictures) => pictures[view]);
  const layout = useCallback(
    (room: Room) => draw(roomFor({ ...room, language, details })),
    [draw, language, details],
  );
  useStepsPicture(view);
  return (
    <div className={chrome.frame} data-view={view} data-picture={picture}>
      <div className={chrome.view}>
        <div className={chrome.row} style={{ gap: '0.4em' }}>
          <h2 className={chrome.title}>{title}</h2>
          <p className={chrome.facts} style={{ flex: 1, marginLeft: '0.6em' }}>
            {facts}
          </p>
          <TrafficPanel onRun={onRun} />
          <ExamplesMenu view={view} />
        </div>
        <div className={`${chrome.row} ${styles.tools}`}>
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
          {tools}
        </div>
        <Canvas layout={layout} scene={picture} steady={!live} label={`${title}: ${text.pictures[picture]}`}>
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
