import { FileUp } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useMemo } from 'react';
import type { DiskFrame, KeyRef } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { usePlayer } from '../../state/cursor';
import { useTimeline } from '../../features/player/useTimeline';
import { useReleases } from '../../narration/releases/store';
import { useRun } from '../../state/current';
import { chooseFile, chooseFolder } from '../../features/share/opener';
import { useLive } from '../../state/frames';
import { useLanguage, useText } from '../../kit/text/language';
import { Canvas } from '../../kit/canvas/Canvas';
import chrome from '../../kit/chrome/chrome.module.css';
import type { Room } from '../../kit/drawing/shapes';
import styles from './disk.module.css';
import { DiskExampleCards, DiskExamplesMenu } from './DiskExamples';
import { Inspector } from './inspector/Inspector';
import { layoutOf } from './layout';
import { Machine } from './Machine';
import { paneAt, paneAtRest, PANES, showPane, usePane } from './panes';
import { diskText } from './text';

interface Props {
  frame: DiskFrame;
  details: boolean;
  live: boolean;
  onRun: (line: string) => void;
  onOpenKey: (key: KeyRef) => void;
}

/** Whoever is reading a file wants to see what a command does to it, so the inspector stays, unless a lesson leads. */
function useFollowing(frame: DiskFrame): void {
  const steps = usePlayer(({ shown }) => shown?.trace.steps);
  const stepped = usePlayer(({ shown, position }) => paneAt(shown?.trace.steps ?? [], position));
  const lesson = useRun(({ run }) => Boolean(run?.lesson));
  const held = usePane((state) => state.held) && lesson;
  const wanted = held ? null : (stepped ?? (lesson ? paneAtRest(frame) : null));
  useLayoutEffect(() => {
    if (wanted && (lesson || usePane.getState().pane !== 'files')) showPane(wanted);
  }, [steps, wanted, lesson]);
}

function Body({ frame, details, live, onRun, onOpenKey }: Props): ReactNode {
  const text = useText(diskText);
  const language = useLanguage((state) => state.language);
  const pane = usePane((state) => state.pane);
  // Steps keep no bytes, so the inspector shows the files as they are now.
  const { files } = useLive((present) => present.disk?.files) ?? frame.files;
  const { trace, stop } = useTimeline();
  const step = stop?.kind === 'step' ? trace?.steps[stop.from] : undefined;
  const releases = useReleases(Boolean(frame.rewrite?.single));
  const layout = useMemo(() => {
    const draw = layoutOf(frame, pane, step);
    return draw && ((room: Room) => draw({ ...room, language, details, releases }));
  }, [frame, pane, step, language, details, releases]);
  const machine = <Machine disk={frame.files} onRun={onRun} />;

  if (pane === 'files' && files.length > 0) return <Inspector files={files} onOpenKey={onOpenKey} />;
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
        <DiskExampleCards pane={pane} />
        {pane === 'files' && (
          <div className="invitation-actions">
            <Button icon={FileUp} label={text.openFiles} onClick={chooseFile} />
            <Button icon={FileUp} label={text.openFolder} onClick={chooseFolder} />
          </div>
        )}
      </div>
      <div className={chrome.bar}>{machine}</div>
    </>
  );
}

export function DiskView(props: Props): ReactNode {
  const text = useText(diskText);
  const shown = usePane(({ pane }) => pane);
  useFollowing(props.frame);
  return (
    <div className={chrome.frame} data-view="disk" data-pane={shown}>
      <div className={chrome.view}>
        <div className={`${chrome.row} ${styles.head}`}>
          <h2 className={chrome.title}>{text.title}</h2>
          <div className={styles.panes} role="group" aria-label={text.pictures}>
            {PANES.map((pane) => (
              <button
                key={pane}
                type="button"
                aria-pressed={pane === shown}
                title={text.panes[pane][1]}
                onClick={() => showPane(pane)}
              >
                {text.panes[pane][0]}
              </button>
            ))}
          </div>
          <Button look="quiet" icon={FileUp} label={text.open} title={text.openFiles} onClick={chooseFile} />
          <DiskExamplesMenu />
        </div>
        <Body {...props} />
      </div>
    </div>
  );
}
