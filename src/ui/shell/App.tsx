import { type ReactNode, useCallback, useEffect, useSyncExternalStore } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { Clock } from '../features/clock/Clock';
import { Console } from '../features/console/Console';
import { Offered } from '../features/files/Offered';
import { ChangedSettings } from '../features/keys/ChangedSettings';
import { KeyList } from '../features/keys/KeyList';
import { Busy } from '../features/notices/Busy';
import { Notices } from '../features/notices/Notices';
import { Remaining } from '../features/notices/Remaining';
import { Beats, Caption } from '../features/player/Narration';
import { PlayerBar } from '../features/player/PlayerBar';
import { DropZone, Sharing } from '../features/share/Share';
import { Stage } from '../features/stage/Stage';
import { ViewTabs } from '../features/stage/ViewTabs';
import { TryNext } from '../features/suggestions/TryNext';
import { versionsCode } from '../features/versions/code';
import { VersusBanner } from '../features/versions/Mounts';
import { EMBEDDED } from '../kit/embedded';
import { lazy } from '../kit/lazy';
import { useText } from '../kit/text/language';
import { localText } from '../kit/web-storage';
import { useLesson } from '../state/lesson';
import { usePresent } from '../state/presenting';
import { useRun } from '../state/store';
import { compared } from '../state/versus';
import { isWhole } from '../state/views';
import { Bar } from './Bar';
import { Header } from './Header';
import { LessonPanel, Library } from './Lessons';
import { fetchAhead } from './start';
import { shellText } from './text';
import './shell.css';

const NARROW = matchMedia('(max-width: 899px)');
const ROOMY = matchMedia('(min-width: 1260px)');

function useMedia(query: MediaQueryList): boolean {
  const subscribe = useCallback(
    (listener: () => void) => {
      query.addEventListener('change', listener);
      return () => query.removeEventListener('change', listener);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => query.matches);
}

const hints = lazy(() => import('../features/lessons/myths/Hint'));

function WholeConsole(): ReactNode {
  const loaded = hints.use(useRun(({ lineCount }) => lineCount > 0));
  return <Console>{loaded && <loaded.Hint />}</Console>;
}

function WholeStage(): ReactNode {
  const paired = useRun(compared) !== undefined;
  const versions = versionsCode.use(paired);
  return (
    <>
      <Notices />
      <VersusBanner />
      <Remaining />
      <Stage Pair={paired ? versions?.Pair : undefined}>
        <Busy />
      </Stage>
    </>
  );
}

const experiments = lazy(() => import('../features/suggestions/Experiments'));

function Suggestions(): ReactNode {
  const view = useRun((state) => state.view);
  const loaded = experiments.use(isWhole(view));
  return !isWhole(view) ? <TryNext /> : view !== 'lab' && loaded && <loaded.Experiments />;
}

const theatre = (
  <div className="theatre">
    <div className="tab-row">
      <ViewTabs />
    </div>
    <WholeStage />
    <Caption />
    <PlayerBar />
  </div>
);

function DataSide({ clock }: { clock?: boolean }): ReactNode {
  return (
    <aside className="side side-data" aria-label={useText(shellText).dataSide}>
      <KeyList />
      <Suggestions />
      <ChangedSettings />
      {clock && <Clock />}
    </aside>
  );
}

function TimeSide(): ReactNode {
  return (
    <aside className="side" aria-label={useText(shellText).timeSide}>
      <Beats />
      <Clock />
    </aside>
  );
}

const lessonSide = (
  <div className="lesson-side">
    <LessonPanel />
  </div>
);

interface LayoutProps {
  lesson: boolean;
}

/** A lesson takes the left column, and on a small screen the room of the right one too. So do a lab and a second picture. */
function Columns({ lesson }: LayoutProps): ReactNode {
  const text = useText(shellText);
  const remembered = { storage: localText, onlySaveAfterUserInteractions: true };
  const roomy = useMedia(ROOMY);
  const lab = useRun(({ view }) => view === 'lab');
  const paired = useRun(compared) !== undefined;
  const panelIds = [
    lesson ? 'lesson' : 'data',
    'centre',
    ...(!lab && !paired && (!lesson || roomy) ? ['time'] : []),
  ];
  const columns = useDefaultLayout({ id: 'redscope.columns', panelIds, ...remembered });
  const rows = useDefaultLayout({ id: 'redscope.rows', ...remembered });
  return (
    <Group defaultLayout={columns.defaultLayout} onLayoutChanged={columns.onLayoutChanged}>
      {lesson ? (
        <Panel key="lesson" id="lesson" defaultSize={roomy ? '27%' : '33%'} minSize={300} maxSize="50%">
          {lessonSide}
        </Panel>
      ) : (
        <Panel key="data" id="data" defaultSize="16%" minSize={paired ? 248 : 184} maxSize="35%" collapsible>
          <DataSide clock={paired} />
        </Panel>
      )}
      <Separator className="divider" aria-label={text.resize} />
      <Panel id="centre" minSize={440}>
        <Group
          orientation="vertical"
          defaultLayout={rows.defaultLayout}
          onLayoutChanged={rows.onLayoutChanged}
        >
          <Panel id="theatre" minSize={200}>
            {theatre}
          </Panel>
          <Separator className="divider" aria-label={text.resize} />
          <Panel id="terminal" defaultSize="27.5%" minSize={84}>
            <WholeConsole />
          </Panel>
        </Group>
      </Panel>
      {panelIds.includes('time') && (
        <>
          <Separator className="divider" aria-label={text.resize} />
          <Panel id="time" defaultSize={lesson ? '17%' : '23.5%'} minSize={248} maxSize="45%">
            <TimeSide />
          </Panel>
        </>
      )}
    </Group>
  );
}

function Stack({ lesson }: LayoutProps): ReactNode {
  return (
    <div className="stack">
      {lesson && lessonSide}
      {theatre}
      <div className="stack-console">
        <WholeConsole />
      </div>
      <TimeSide />
      {!lesson && <DataSide />}
    </div>
  );
}

/** For an iframe, and for presenting, where the player's buttons move to the bar to leave the picture more room. */
function Spare({ lesson }: LayoutProps): ReactNode {
  // The console takes the focus as it appears, and must not take it from a course page.
  const starting = useRun((session) => EMBEDDED && !session.ready);
  return (
    <div className="spare">
      {lesson && lessonSide}
      <div className="theatre">
        <WholeStage />
        <Caption />
        {EMBEDDED && <PlayerBar />}
      </div>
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
  const Workbench = useMedia(NARROW) ? Stack : Columns;
  const seeking = useRun((state) => state.seeking);
  const paired = useRun(compared) !== undefined;
  const mode = EMBEDDED ? 'embed' : presenting ? 'present' : 'workbench';
  const Layout = mode === 'workbench' ? Workbench : Spare;
  useEffect(() => {
    if (ready) requestAnimationFrame(() => setTimeout(fetchAhead));
  }, [ready]);
  return (
    <div className="app" data-ready={ready} data-mode={mode} data-seeking={seeking} data-paired={paired}>
      {mode === 'workbench' ? <Header /> : <Bar />}
      <main>
        <Layout lesson={lesson} />
      </main>
      <Library />
      <Sharing />
      <Offered />
      <DropZone />
    </div>
  );
}
