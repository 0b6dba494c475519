import { type ReactNode, useCallback, useRef, useState } from 'react';
import { useSize } from '../../kit/canvas/useSize';
import { clamp, type Size } from '../../kit/drawing/shapes';
import { useLanguage } from '../../kit/text/language';
import { useRun } from '../../state/store';
import type { NetworkProps } from '../board/whole';
import { Card, type Opened } from './controls/Card';
import { Toolbar } from './controls/Toolbar';
import { Flights } from './Flights';
import { GraphShapes } from './GraphShapes';
import { layOutGraph } from './layout';
import { diagram, type NetworkMoment, type Panes, useNetworkMoment } from './common/moment';
import { sequenceHeight } from './sequence';
import { SequenceShapes } from './SequenceShapes';
import type { Open } from './subject';
import { networkText } from './common/text';
import chrome from '../../kit/chrome/chrome.module.css';
import styles from './network.module.css';

/** The stage that the sizes of boxes and letters are chosen for. A larger one magnifies them. */
const USUAL = { width: 760, height: 350 };
const MARGIN = { x: 14, top: 12, between: 10 };
const CROWD = 12;
/** An event stays on its node's box for this long. */
const NEWS_MICROS = 300_000;
/** Any faster, and a label is gone before it is read. */
const READABLE_PACE = 0.03;

interface PictureProps {
  moment: NetworkMoment;
  node: string;
  size: Size;
  panes: Panes;
  onOpen: Open;
}

function Picture({ moment, node, size, panes, onOpen }: PictureProps): ReactNode {
  const language = useLanguage((state) => state.language);
  const held = useRun(({ hold }) => hold !== null);
  const pace = useRun((state) => state.pace);
  const { frame, events, message, flights } = moment;
  const scale = clamp(Math.min(size.width / USUAL.width, size.height / USUAL.height), 1, 2.4);
  const width = size.width / scale - 2 * MARGIN.x;
  const height = size.height / scale - MARGIN.top;
  const lanes = frame.nodes.length + frame.clients.length;
  const crowded = lanes > CROWD;
  const shared = clamp(sequenceHeight(lanes), 0.36 * height, (crowded ? 0.36 : 0.46) * height);
  const below = { both: shared, graph: 0, sequence: height }[panes];
  const graph =
    panes !== 'sequence' &&
    layOutGraph(frame, events, { width, height: height - below - MARGIN.between }, language);
  const last = events.at(-1);
  const news = last && !message && frame.at - last.at < NEWS_MICROS ? last : null;
  // In a crowd, messages pass under the boxes, whose names they would otherwise hide.
  const messages = graph && (
    <Flights
      {...{ flights, graph, onOpen }}
      current={message}
      at={frame.at}
      readable={!crowded && (held || pace <= READABLE_PACE)}
    />
  );
  return (
    <g transform={`scale(${scale}) translate(${MARGIN.x} ${MARGIN.top})`}>
      <g data-settled>
        {graph && (
          <GraphShapes graph={graph} node={node} event={news} onOpen={onOpen}>
            {crowded && messages}
          </GraphShapes>
        )}
        {!crowded && messages}
        {below > 0 && (
          <g transform={`translate(0 ${height - below})`}>
            <SequenceShapes moment={moment} node={node} room={{ width, height: below }} onOpen={onOpen} />
          </g>
        )}
      </g>
    </g>
  );
}

export function NetworkView({ frames, frame, node, onChoose }: NetworkProps): ReactNode {
  const text = networkText[useLanguage((state) => state.language)];
  const moment = useNetworkMoment(frames);
  const { panes } = useRun(diagram.of);
  const stage = useRef<HTMLDivElement>(null);
  const size = useSize(stage);
  const [opened, setOpened] = useState<Opened | null>(null);
  const open = useCallback<Open>(
    (subject, anchor) => {
      if (subject.kind === 'site') onChoose(subject.site);
      setOpened({ subject, rect: anchor.getBoundingClientRect() });
    },
    [onChoose],
  );
  return (
    <div className={chrome.frame} data-view="network">
      <div className={styles.view}>
        <h2 hidden>{text.title}</h2>
        <div ref={stage} className={styles.stage}>
          <svg role="group" aria-label={text.diagram} data-diagram>
            {moment && size && <Picture {...{ moment, node, size, panes }} onOpen={open} />}
          </svg>
        </div>
        <Toolbar frame={frame} />
        {opened && <Card {...opened} frame={frame} onChange={setOpened} />}
      </div>
    </div>
  );
}
