import { type ReactNode, useSyncExternalStore } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { Clock } from '../clock/Clock';
import { Console } from '../console/Console';
import { ChangedSettings } from '../keys/ChangedSettings';
import { KeyList } from '../keys/KeyList';
import { Caption } from '../player/Caption';
import { PlayerBar } from '../player/PlayerBar';
import { StepsPanel } from '../player/StepsPanel';
import { localText } from '../preferences/web-storage';
import { useSession } from '../session/store';
import { Stage } from '../stage/Stage';
import { TryNext } from '../suggestions/TryNext';
import { useText } from '../text/language';
import { Header } from './Header';
import { shellText } from './text';
import './shell.css';

const narrow = matchMedia('(max-width: 899px)');

function onNarrowChange(listener: () => void): () => void {
  narrow.addEventListener('change', listener);
  return () => narrow.removeEventListener('change', listener);
}

const theatre = (
  <div className="theatre">
    <Stage />
    <Caption />
    <PlayerBar />
  </div>
);

function DataSide(): ReactNode {
  return (
    <aside className="side side-data" aria-label={useText(shellText).dataSide}>
      <KeyList />
      <TryNext />
      <ChangedSettings />
    </aside>
  );
}

function TimeSide(): ReactNode {
  return (
    <aside className="side" aria-label={useText(shellText).timeSide}>
      <StepsPanel />
      <Clock />
    </aside>
  );
}

function Columns(): ReactNode {
  const text = useText(shellText);
  const remembered = { storage: localText, onlySaveAfterUserInteractions: true };
  const columns = useDefaultLayout({ id: 'redscope.columns', ...remembered });
  const rows = useDefaultLayout({ id: 'redscope.rows', ...remembered });
  return (
    <Group defaultLayout={columns.defaultLayout} onLayoutChanged={columns.onLayoutChanged}>
      <Panel id="data" defaultSize="16%" minSize={184} maxSize="35%" collapsible>
        <DataSide />
      </Panel>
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
          <Panel id="terminal" defaultSize="22%" minSize={84}>
            <Console />
          </Panel>
        </Group>
      </Panel>
      <Separator className="divider" aria-label={text.resize} />
      <Panel id="time" defaultSize="23.5%" minSize={248} maxSize="45%">
        <TimeSide />
      </Panel>
    </Group>
  );
}

function Stack(): ReactNode {
  return (
    <div className="stack">
      {theatre}
      <div className="stack-console">
        <Console />
      </div>
      <TimeSide />
      <DataSide />
    </div>
  );
}

export function App(): ReactNode {
  const ready = useSession((session) => session.ready);
  const stacked = useSyncExternalStore(onNarrowChange, () => narrow.matches);
  return (
    <div className="app" data-ready={ready}>
      <Header />
      <main>{stacked ? <Stack /> : <Columns />}</main>
    </div>
  );
}
