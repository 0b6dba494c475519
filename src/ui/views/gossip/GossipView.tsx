import { type ReactNode, useCallback, useMemo } from 'react';
import { Canvas } from '../../kit/canvas/Canvas';
import { Button } from '../../kit/controls/Button';
import type { Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { namer } from '../../../narrative/names';
import { Term } from '../../narration/glossary/Term';
import type { NetworkProps } from '../board/whole';
import { observersOf, slotInQuestion } from './beliefs';
import { layoutCircle } from './circle';
import { layoutMatrix } from './matrix';
import { gossipText } from './text';
import chrome from '../../kit/chrome/chrome.module.css';

export function GossipView({
  frame,
  event,
  events,
  node,
  details,
  onChoose,
  onRun,
  onFault,
}: NetworkProps): ReactNode {
  const text = useText(gossipText);
  const language = useLanguage((state) => state.language);
  const observers = useMemo(() => observersOf(frame), [frame]);
  const chosen = observers.find(({ port }) => String(port) === node) ?? observers[0];
  const port = chosen?.port ?? 0;
  const { at } = frame;
  const name = useMemo(() => namer(frame.nodes), [frame]);
  const scene = useMemo(() => {
    const slot = slotInQuestion(observers, events);
    return {
      at,
      observers,
      slot,
      event: event?.at === at ? event : null,
      events,
      name,
      chosen: port,
      onChoose,
    };
  }, [at, observers, event, events, name, port, onChoose]);
  const layout = useCallback(
    (room: Room) => (details ? layoutMatrix : layoutCircle)(scene, { ...room, language, details }),
    [scene, language, details],
  );

  if (!chosen)
    return (
      <div className="invitation" data-view="gossip">
        <h2>{text.emptyTitle}</h2>
        <p>{text.emptyBody}</p>
      </div>
    );
  const { nodes, nodeTimeoutMs, quorum } = chosen.view;
  const masters = nodes.filter(({ slotCount }) => slotCount > 0).length;
  const fault = chosen.running ? 'crash' : 'restart';
  return (
    <div className={chrome.frame} data-view="gossip">
      <div className={chrome.view}>
        <div className={chrome.row}>
          <h2 hidden>{text.title}</h2>
          <p className={chrome.facts} style={{ flex: 1 }}>
            <span>
              <Term id="nodeTimeout">{text.timeout(nodeTimeoutMs / 1000)}</Term>
            </span>
            {masters > 0 && (
              <span>
                <Term id="majority">{text.majority(quorum, masters)}</Term>
              </span>
            )}
          </p>
          <Button
            label={text[fault](name(port))}
            data-fault={chosen.running}
            onClick={() => (chosen.running ? onFault : onRun)(`:${fault} ${port}`)}
          />
        </div>
        <Canvas
          layout={layout}
          scene={`${observers.length} ${details}`}
          steady
          label={text.diagram(observers.length)}
        >
          {details && <span className={chrome.facts}>{text.hint}</span>}
        </Canvas>
      </div>
    </div>
  );
}
