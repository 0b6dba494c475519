/** The picture of a whole network, with its cards and its row of buttons. */
import { type ReactNode, useCallback, useRef, useState } from 'react';
import { useSize } from '../../kit/canvas/useSize';
import { useText } from '../../kit/text/language';
import type { NetworkProps } from '../board/whole';
import { Card, type Opened } from './controls/Card';
import { Toolbar } from './controls/Toolbar';
import { useNetworkMoment } from './common/moment';
import { roomIn, type SceneOptions } from './scene/layout';
import { SceneShapes } from './scene/SceneShapes';
import { SequenceShapes } from './sequence/SequenceShapes';
import type { Open } from './common/subject';
import { networkText } from './common/text';
import chrome from '../../kit/chrome/chrome.module.css';
import styles from './common/network.module.css';

interface PictureProps extends SceneOptions, Pick<NetworkProps, 'frames' | 'node'> {
  sequence?: boolean;
}

function Picture({
  frames,
  node,
  sequence,
  details,
  emphasise,
  onOpen,
}: PictureProps & { onOpen: Open }): ReactNode {
  const text = useText(networkText);
  const moment = useNetworkMoment(frames);
  const stage = useRef<HTMLDivElement>(null);
  const size = useSize(stage);
  const room = size && roomIn(size);
  return (
    <div ref={stage} className={styles.stage}>
      <svg role="group" aria-label={text.diagram} data-diagram>
        {moment && room && (
          <g transform={`translate(${room.x} ${room.y}) scale(${room.scale})`}>
            <g data-settled>
              {sequence ? (
                <SequenceShapes {...{ moment, node, onOpen }} room={room.size} />
              ) : (
                <SceneShapes {...{ moment, node, details, emphasise, onOpen }} room={room.size} />
              )}
            </g>
          </g>
        )}
      </svg>
    </div>
  );
}

interface Props extends NetworkProps, PictureProps {
  view: string;
  title: string;
  /** Takes the picture's place. */
  instead?: ReactNode;
  /** Ends the row of buttons. */
  children?: ReactNode;
}

export function NetworkStage(props: Props): ReactNode {
  const { frame, node, view, title, instead, children, onChoose } = props;
  const [opened, setOpened] = useState<Opened | null>(null);
  const open = useCallback<Open>(
    (subject, anchor) => {
      if (subject.kind === 'site') onChoose(subject.site);
      setOpened({ subject, rect: anchor.getBoundingClientRect() });
    },
    [onChoose],
  );
  return (
    <div className={chrome.frame} data-view={view}>
      <div className={styles.view}>
        <h2 hidden>{title}</h2>
        {instead || <Picture {...props} onOpen={open} />}
        <Toolbar frame={frame} node={node}>
          {children}
        </Toolbar>
        {opened && <Card {...opened} frame={frame} onChange={setOpened} />}
      </div>
    </div>
  );
}
