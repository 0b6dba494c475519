import type { ReactNode } from 'react';
import type { Frame } from '../../world/api';
import { Fallible } from '../controls/Fallible';
import { ExampleCards } from '../examples/Examples';
import { Notices } from '../notices/Notices';
import { PastBanner } from '../player/PastBanner';
import { usePreferences } from '../preferences/store';
import { useRun } from '../runs/current';
import { Busy } from '../session/Busy';
import { submitOn } from '../session/commands';
import { Remaining } from '../session/Remaining';
import { useSession } from '../session/store';
import { useText } from '../text/language';
import { openKey, turnPage } from './actions';
import { ServerPicture } from './ServerPicture';
import { useStage } from './store';
import { stageText } from './text';
import { useDiagrams } from './useDiagrams';
import { type Shown, useShown } from './useShown';
import './stage.css';

function Invitation({ title, body }: { title: string; body: string }): ReactNode {
  return (
    <div className="invitation">
      <h2>{title}</h2>
      <p>{body}</p>
      <ExampleCards />
    </div>
  );
}

/** What stands in for a diagram when the present has nothing to draw. */
function Vacant({ frame }: { frame: Frame | null }): ReactNode {
  const text = useText(stageText);
  const fresh = useRun((run) => run.lineCount === 0);
  const { view, db, key } = useStage();
  const hasKeys = useSession(({ status }) => status?.databases.some((other) => other.db === db));
  if (fresh) return <Invitation title={text.welcome} body={text.welcomeBody} />;
  if (frame?.view === 'key')
    return <Invitation title={text.noSuchKey(frame.name.label)} body={text.invite} />;
  if (!hasKeys) return <Invitation title={text.emptyDatabase(db)} body={text.invite} />;
  return key || view !== 'key' ? null : <Invitation title={text.noKeyChosen} body={text.chooseKey} />;
}

function Picture({ frame, live }: Shown): ReactNode {
  const text = useText(stageText);
  const details = usePreferences((preferences) => preferences.details);
  const diagrams = useDiagrams();
  const view = useStage((stage) => stage.view);
  const onPage = live ? turnPage : undefined;
  if (frame?.view !== 'key' && frame?.view !== 'keyspace') {
    if (frame || view === 'script') return <ServerPicture frame={frame} live={live} />;
    if (view === 'loop' || view === 'clients') return null;
  }
  if (frame?.view === 'keyspace' && (frame.keys.used > 0 || !live)) {
    return (
      diagrams && (
        <diagrams.KeyspaceView frame={frame} details={details} onPage={onPage} onOpenKey={openKey} />
      )
    );
  }
  if (frame?.view === 'key' && frame.value) {
    const run = (line: string): void => void submitOn(frame.name.db, line);
    return diagrams && <diagrams.KeyView frame={frame} details={details} onPage={onPage} onRun={run} />;
  }
  if (frame?.view === 'key' && !live) {
    return (
      <div className="absent">
        <code>{frame.name.label}</code>
        {text.absent}
      </div>
    );
  }
  return <Vacant frame={frame} />;
}

export function Stage(): ReactNode {
  const text = useText(stageText);
  const view = useStage((stage) => stage.view);
  const shown = useShown();
  const ready = useSession((session) => session.ready);
  return (
    <>
      <Notices />
      <Remaining />
      <PastBanner />
      <div id="stage" role="tabpanel" tabIndex={-1} aria-label={text.views[view]}>
        <Fallible subject={shown.frame} fallback={<p className="absent">{text.undrawable}</p>}>
          {ready && <Picture {...shown} />}
        </Fallible>
        <Busy />
      </div>
    </>
  );
}
