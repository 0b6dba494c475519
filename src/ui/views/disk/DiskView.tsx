import { FileUp } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useMemo } from 'react';
import type { DiskFrame } from '../../../world/api';
import { Canvas } from '../../kit/canvas/Canvas';
import { Button } from '../../kit/controls/Button';
import type { Room } from '../../kit/drawing/shapes';
import { useLanguage, useText } from '../../kit/text/language';
import { administer } from '../../state/administer';
import { features } from '../../state/features';
import { openKey, showPicture } from '../../state/focus';
import { useRun } from '../../state/store';
import { useStops } from '../../state/useStops';
import { roomFor } from '../board/marks';
import { ViewExampleCards, ViewExamplesMenu } from '../examples/ViewExamples';
import { Inspector } from './Inspector';
import { layoutOf } from './layout';
import { Machine } from './Machine';
import { paneAt, paneAtRest, paneIn, PANES } from './panes';
import { diskText } from './text';
import chrome from '../../kit/chrome/chrome.module.css';
import board from '../board/board.module.css';
import styles from './disk.module.css';

interface Props {
  frame: DiskFrame;
  details: boolean;
  live: boolean;
}

/** Whoever is reading a file wants to see what a command does to it, so the inspector stays, unless a lesson leads. */
function useFollowing(frame: DiskFrame): void {
  const steps = useRun(({ shown }) => shown?.trace.steps);
  const stepped = useRun(({ shown, position }) => paneAt(shown?.trace.steps ?? [], position));
  const lesson = useRun(({ run }) => Boolean(run?.lesson));
  const held = useRun((state) => state.pictureHeld) && lesson;
  const wanted = held ? null : (stepped ?? (lesson ? paneAtRest(frame) : null));
  useLayoutEffect(() => {
    if (wanted && (lesson || paneIn(useRun.getState()) !== 'files')) showPicture('disk', wanted);
  }, [steps, wanted, lesson]);
}

function Body({ frame, details, live }: Props): ReactNode {
  const text = useText(diskText);
  const language = useLanguage((state) => state.language);
  const pane = useRun(paneIn);
  // Steps keep no bytes, so the inspector shows the files as they were at the moment: before the command.
  const { files } = useRun(({ frames }) => frames.disk?.files) ?? frame.files;
  const { step } = useStops();
  const layout = useMemo(() => {
    const draw = layoutOf(frame, pane, step);
    return draw && ((room: Room) => draw(roomFor({ ...room, language, details })));
  }, [frame, pane, step, language, details]);
  const machine = <Machine disk={frame.files} onRun={administer} />;

  if (pane === 'files' && files.length > 0)
    return <Inspector files={files} details={details} onOpenKey={openKey} />;
  if (layout) {
    return (
      <Canvas layout={layout} scene={pane} steady={!live} label={text.panes[pane][1]}>
        {machine}
      </Canvas>
    );
  }
  return (
    <>
      <div className={`invitation ${styles.vacant}`}>
        <h2>{text.panes[pane][1]}</h2>
        <p>{text.panes[pane][2]}</p>
        <ViewExampleCards view="disk" picture={pane} className={styles.cards} />
        {pane === 'files' && (
          <div className="invitation-actions">
            <Button icon={FileUp} label={text.openFiles} onClick={features.chooseFile} />
            <Button icon={FileUp} label={text.openFolder} onClick={features.chooseFolder} />
          </div>
        )}
      </div>
      <div className={chrome.bar}>{machine}</div>
    </>
  );
}

export function DiskView(props: Props): ReactNode {
  const text = useText(diskText);
  const shown = useRun(paneIn);
  useFollowing(props.frame);
  return (
    <div className={chrome.frame} data-view="disk" data-pane={shown}>
      <div className={chrome.view}>
        <div className={`${chrome.row} ${board.head}`}>
          <h2 className={chrome.title}>{text.title}</h2>
          <div className={board.pictures} role="group" aria-label={text.pictures}>
            {PANES.map((pane) => (
              <button
                key={pane}
                type="button"
                aria-pressed={pane === shown}
                title={text.panes[pane][1]}
                onClick={() => showPicture('disk', pane)}
              >
                {text.panes[pane][0]}
              </button>
            ))}
          </div>
          <Button
            look="quiet"
            icon={FileUp}
            label={text.open}
            title={text.openFiles}
            onClick={features.chooseFile}
          />
          <ViewExamplesMenu view="disk" className={styles.menu} />
        </div>
        <Body {...props} />
      </div>
    </div>
  );
}
