/** The stage has the whole width. What is typed, and what can be, stands under it. */
import { ListOrdered } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { Offer } from '../features/clock/Offer';
import { ChangedSettings } from '../features/keys/ChangedSettings';
import { keyListCode } from '../features/keys/code';
import { Beats, Caption } from '../features/player/Narration';
import { ViewTabs } from '../features/stage/ViewTabs';
import { tryNextCode } from '../features/suggestions/code';
import { Button } from '../kit/controls/Button';
import { lazy } from '../kit/lazy';
import { useText } from '../kit/text/language';
import { localText } from '../kit/web-storage';
import { useRun } from '../state/store';
import { isTimed, isWhole } from '../state/views';
import { chooseBeatList, useBeatList } from './beat-list';
import { type LayoutProps, lessonSide, transport, WholeConsole, WholeStage } from './parts';
import { shellText } from './text';

const REMEMBERED = { storage: localText, onlySaveAfterUserInteractions: true };

const experiments = lazy(() => import('../features/suggestions/Experiments'));

function Suggestions(): ReactNode {
  const view = useRun((state) => state.view);
  const loaded = experiments.use(isWhole(view));
  // It is fetched ahead, once the prompt stands.
  const next = tryNextCode.use(false);
  return !isWhole(view) ? next && <next.TryNext /> : view !== 'lab' && loaded && <loaded.Experiments />;
}

function BeatListButton(): ReactNode {
  const text = useText(shellText);
  const open = useBeatList();
  return (
    <Button
      look="quiet"
      icon={ListOrdered}
      label={useRun(isTimed) ? text.allEvents : text.allSteps}
      aria-pressed={open}
      data-beat-list
      onClick={() => chooseBeatList(open ? 'closed' : 'open')}
    />
  );
}

const picture = (
  <>
    <div className="tab-row">
      <ViewTabs />
      <Offer />
      <ChangedSettings />
      <BeatListButton />
    </div>
    <WholeStage />
  </>
);

function DataSide(): ReactNode {
  const keys = keyListCode.use(false);
  return (
    <aside className="side-data" aria-label={useText(shellText).dataSide}>
      <Suggestions />
      {keys && <keys.KeyList />}
    </aside>
  );
}

function BeatSide(): ReactNode {
  return (
    <aside className="side" aria-label={useText(shellText).beatSide}>
      <Beats />
    </aside>
  );
}

function Divider(): ReactNode {
  return <Separator className="divider" aria-label={useText(shellText).resize} />;
}

/** The list stands beside the picture and its caption, so that the player keeps its width. */
function Theatre(): ReactNode {
  const listed = useBeatList();
  const panelIds = listed ? ['picture', 'beats'] : ['picture'];
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: 'redscope.theatre',
    panelIds,
    ...REMEMBERED,
  });
  return (
    <div className="theatre">
      <Group {...{ defaultLayout, onLayoutChanged }}>
        <Panel id="picture" minSize={340}>
          <div className="theatre">
            {picture}
            <Caption />
          </div>
        </Panel>
        {listed && (
          <>
            <Divider />
            <Panel id="beats" defaultSize="22%" minSize={248} maxSize="45%">
              <BeatSide />
            </Panel>
          </>
        )}
      </Group>
      {transport}
    </div>
  );
}

/** The console has seven rows, or three under a lesson, and a third of what a taller window adds. */
function dockHeight(lesson: boolean): number {
  return (lesson ? 96 : 172) + Math.max(0, innerHeight - 720) / 3;
}

function Rows({ lesson }: LayoutProps): ReactNode {
  const dock = lesson ? 'terminal' : 'dock';
  const panelIds = ['theatre', dock];
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: 'redscope.dock',
    panelIds,
    ...REMEMBERED,
  });
  return (
    <Group orientation="vertical" {...{ defaultLayout, onLayoutChanged }}>
      <Panel id="theatre" minSize={200}>
        <Theatre />
      </Panel>
      <Divider />
      <Panel id={dock} defaultSize={dockHeight(lesson)} minSize={84}>
        <div className="dock">
          <WholeConsole />
          {!lesson && <DataSide />}
        </div>
      </Panel>
    </Group>
  );
}

export function Columns({ lesson }: LayoutProps): ReactNode {
  const panelIds = lesson ? ['lesson', 'centre'] : ['centre'];
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: 'redscope.lesson',
    panelIds,
    ...REMEMBERED,
  });
  return (
    <Group {...{ defaultLayout, onLayoutChanged }}>
      {lesson && (
        <>
          <Panel id="lesson" defaultSize="25%" minSize={300} maxSize="50%">
            {lessonSide}
          </Panel>
          <Divider />
        </>
      )}
      <Panel id="centre" minSize={440}>
        <Rows lesson={lesson} />
      </Panel>
    </Group>
  );
}

/** For a phone. The page scrolls, and comes back to the picture whenever something is chosen for it. */
export function Stack({ lesson }: LayoutProps): ReactNode {
  const stack = useRef<HTMLDivElement>(null);
  const theatre = useRef<HTMLDivElement>(null);
  const run = useRun((state) => state.run?.id);
  const listed = useBeatList();
  // It waits for the frame, by which the console has taken the focus and a menu has given it back.
  const showPicture = (): void =>
    void requestAnimationFrame(() => theatre.current?.scrollIntoView({ block: 'end' }));
  useEffect(() => {
    // A lesson's open question may be too tall to share the screen with the whole picture.
    if (lesson) requestAnimationFrame(() => stack.current?.scrollIntoView({ block: 'start' }));
    else showPicture();
  }, [run, lesson]);
  return (
    <div ref={stack} className="stack">
      {lesson && lessonSide}
      <div ref={theatre} className="theatre">
        {picture}
        <Caption />
        {transport}
      </div>
      {listed && <BeatSide />}
      <div className="stack-console">
        <WholeConsole />
      </div>
      {!lesson && (
        <div onClick={({ target }) => target instanceof Element && target.closest('button') && showPicture()}>
          <DataSide />
        </div>
      )}
    </div>
  );
}
