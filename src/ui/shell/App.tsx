import { type ReactNode, useEffect } from 'react';
import { Offered } from '../features/files/Offered';
import { Caption } from '../features/player/Narration';
import { runListCode } from '../features/runs/Runs';
import { DropZone, Sharing } from '../features/share/Share';
import { tryNextCode } from '../features/suggestions/code';
import { LeastText } from '../kit/canvas/least-text';
import { EMBEDDED } from '../kit/embedded';
import { useLesson } from '../state/lesson';
import { usePresent } from '../state/presenting';
import { useRun } from '../state/store';
import { compared } from '../state/versus';
import { Bar } from './Bar';
import { Header } from './Header';
import { Library } from './Lessons';
import { type LayoutProps, lessonSide, transport, WholeConsole, WholeStage } from './parts';
import { fetchAhead } from './start';
import { useMedia } from './useMedia';
import { Columns, Stack } from './Workbench';
import './shell.css';
import './header.css';
import './phone.css';

const NARROW = matchMedia('(max-width: 899px)');

/** In pixels: what the back row can read. `present.css` holds the stage's HTML to the same. */
const PRESENTED_TEXT = 18;

/** For an iframe, and for presenting. */
function Spare({ lesson, playerInBar }: LayoutProps & { playerInBar: boolean }): ReactNode {
  // The console takes the focus as it appears, and must not take it from a course page.
  const starting = useRun((session) => EMBEDDED && !session.ready);
  return (
    <div className="spare" data-beside={playerInBar}>
      {lesson && lessonSide}
      <div className="theatre">
        <WholeStage />
      </div>
      <Caption />
      {!playerInBar && transport}
      <div className="spare-console" inert={starting}>
        <WholeConsole />
      </div>
    </div>
  );
}

export function App(): ReactNode {
  const ready = useRun((session) => session.ready);
  const lesson = useLesson((state) => state.open);
  const presenting = usePresent((present) => present.on);
  const narrow = useMedia(NARROW);
  const seeking = useRun((state) => state.seeking);
  const paired = useRun(compared) !== undefined;
  const mode = EMBEDDED ? 'embed' : presenting ? 'present' : 'workbench';
  const projected = mode === 'present' && !narrow;
  // The picture gets back in height what a lesson takes of its width.
  const playerInBar = projected && lesson;
  const Workbench = narrow ? Stack : Columns;
  useEffect(() => {
    const fetchRest = (): void => {
      for (const code of [tryNextCode, runListCode]) void code.load();
      fetchAhead();
    };
    if (ready) requestAnimationFrame(() => setTimeout(fetchRest));
  }, [ready]);
  return (
    <div className="app" data-ready={ready} data-mode={mode} data-seeking={seeking} data-paired={paired}>
      {mode === 'workbench' ? <Header /> : <Bar>{playerInBar && transport}</Bar>}
      <main>
        <LeastText value={projected ? PRESENTED_TEXT : undefined}>
          {mode === 'workbench' ? <Workbench lesson={lesson} /> : <Spare {...{ lesson, playerInBar }} />}
        </LeastText>
      </main>
      <Library />
      <Sharing />
      <Offered />
      <DropZone />
    </div>
  );
}
