import { type ReactNode, useCallback } from 'react';
import { Canvas } from '../../kit/canvas/Canvas';
import { byteSize, count } from '../../kit/drawing/format';
import { enclose, type Room } from '../../kit/drawing/shapes';
import { useLanguage } from '../../kit/text/language';
import type { NetworkProps } from '../board/whole';
import { layoutBacklog } from './layout';
import { sourceFor, sourcesIn } from './places';
import { backlogText } from './text';
import { Tries } from './Tries';
import chrome from '../../kit/chrome/chrome.module.css';
import styles from './backlog.module.css';

export function BacklogView({
  frame,
  event,
  events,
  node,
  live,
  details,
  onChoose,
  onRun,
}: NetworkProps): ReactNode {
  const language = useLanguage((state) => state.language);
  const text = backlogText[language];
  // Stepping through the past shows whichever master is deciding.
  const decided = !live && (event?.kind === 'repl.full' || event?.kind === 'repl.partial') ? event : null;
  const source = sourceFor(frame, decided?.site ?? node);
  const replica = decided ? String(decided.vars.replica) : node;
  const layout = useCallback(
    (room: Room) =>
      source
        ? layoutBacklog(frame, source, replica, { ...room, language, details }, events)
        : enclose([], []),
    [frame, source, replica, events, language, details],
  );
  if (!source) return <p className="absent">{text.nobody}</p>;
  const { backlog, offset } = source.replication;
  const sources = sourcesIn(frame);
  return (
    <div className={chrome.frame} data-view="backlog" data-source={source.port}>
      <div className={chrome.view}>
        <div className={chrome.row}>
          <h2 className={chrome.title}>
            {sources.length > 1 ? text.title : `${text.title} · ${source.name}`}
          </h2>
          {sources.length > 1 && (
            <select
              className="field"
              aria-label={text.source}
              value={source.site}
              onChange={({ target }) => onChoose(target.value)}
            >
              {sources.map(({ site, name }) => (
                <option key={site} value={site}>{`${name} (${site})`}</option>
              ))}
            </select>
          )}
          <p className={`${chrome.facts} ${styles.facts}`}>
            <span>{text.offset(count(offset))}</span>
            {backlog && <span>{text.holds(byteSize(backlog.length), byteSize(backlog.size))}</span>}
            {(source.state === 'down' || source.state === 'off') && (
              <span className={chrome.alarming}>{text.stopped}</span>
            )}
          </p>
          <Tries frame={frame} source={source} onRun={onRun} />
        </div>
        <Canvas
          layout={layout}
          scene={`${source.site} ${details}`}
          steady={false}
          label={`${text.title} ${source.port}`}
        >
          <ul className={chrome.legend}>
            {details &&
              Object.entries(text.legend).map(([part, name]) => (
                <li key={part}>
                  <svg className={styles.swatch} viewBox="-7 -4 14 8" aria-hidden>
                    <g data-swatch={part}>
                      <rect x={-6} y={-3} width={12} height={6} rx={1} />
                    </g>
                  </svg>
                  {name}
                </li>
              ))}
          </ul>
        </Canvas>
      </div>
    </div>
  );
}
