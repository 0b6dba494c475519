import { HardDrive, Power } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Frame } from '../../../world/api';
import { Button } from '../../kit/controls/Button';
import { Fallible } from '../../kit/controls/Fallible';
import { ExampleCards } from '../../views/examples/Examples';
import { administer } from '../../state/administer';
import { useLesson } from '../lessons';
import { Notices } from '../notices/Notices';
import { PastBanner } from '../player/PastBanner';
import { usePreferences } from '../../state/preferences';
import { usePresent } from '../../state/presenting';
import { useRun } from '../../state/current';
import { Busy } from '../notices/Busy';
import { submit } from '../../state/commands';
import { Remaining } from '../notices/Remaining';
import { useSession } from '../../state/transcript';
import { useText } from '../../kit/text/language';
import { isSeveral, restartLine } from '../../state/nodes';
import { topologyText } from '../topology/text';
import { useOverviewParts } from '../topology/useOverview';
import { VersusBanner } from '../versions/Mounts';
import { usePaired, useVersus } from '../../state/versus';
import { openKey, showView, turnPage } from './actions';
import { ResourcePicture } from './ResourcePicture';
import { ServerPicture } from './ServerPicture';
import { isResourceView, useStage } from '../../state/focus';
import { stageText } from './text';
import { useDiagrams } from './useDiagrams';
import { type Shown, useShown } from './useShown';
import './stage.css';

/** An example starts a run of its own, which would end a lesson, derail a talk or leave a topology. */
function useGuided(): boolean {
  const lesson = useLesson((state) => state.open);
  const several = useSession(({ status }) => isSeveral(status));
  return usePresent((present) => present.on) || lesson || several;
}

function Invitation({ title, body }: { title: string; body: string }): ReactNode {
  return (
    <div className="invitation">
      <h2>{title}</h2>
      <p>{body}</p>
      <ExampleCards />
    </div>
  );
}

function Stopped(): ReactNode {
  const text = useText(stageText);
  return (
    <div className="invitation">
      <h2>{text.stopped}</h2>
      <p>{text.stoppedBody}</p>
      <div className="invitation-actions">
        <Button look="primary" icon={Power} label={text.restart} onClick={() => void submit(restartLine())} />
        <Button icon={HardDrive} label={text.seeDisk} onClick={() => showView('disk')} />
      </div>
    </div>
  );
}

function Absent({ name, children }: { name?: string; children: ReactNode }): ReactNode {
  return (
    <div className="absent">
      {name !== undefined && <code>{name}</code>}
      {children}
    </div>
  );
}

/** What stands in for a diagram when the present has nothing to draw. */
function Vacant({ frame }: { frame: Frame | null }): ReactNode {
  const text = useText(stageText);
  const fresh = useRun((run) => run.lineCount === 0);
  const guided = useGuided();
  const { view, db, key } = useStage();
  const hasKeys = useSession(({ status }) => status?.databases.some((other) => other.db === db));
  const name = frame?.view === 'key' ? frame.name.label : undefined;
  if (!hasKeys && !guided) {
    if (fresh) return <Invitation title={text.welcome} body={text.welcomeBody} />;
    const title = name === undefined ? text.emptyDatabase(db) : text.noSuchKey(name);
    return <Invitation title={title} body={text.invite} />;
  }
  if (hasKeys && name === undefined && (key || view !== 'key')) return null;
  const unnamed = hasKeys ? text.noKeyChosen : text.emptyDatabase(db);
  return (
    <Absent name={name}>
      {name === undefined ? unnamed : text.missing}
      {hasKeys && <Button label={text.seeKeyspace} onClick={() => showView('keyspace')} />}
    </Absent>
  );
}

function Picture({ frame, live }: Shown): ReactNode {
  const text = useText(stageText);
  const details = usePreferences((preferences) => preferences.details);
  const diagrams = useDiagrams();
  const view = useStage((stage) => stage.view);
  const pinned = useStage((stage) => stage.pinned);
  const onPage = live ? turnPage : undefined;
  const stopped = useSession(({ status }) => status?.running === false);
  const [paired, versions] = [usePaired(), useVersus((state) => state.parts)];
  if (stopped && live && view !== 'disk') return <Stopped />;
  if (paired && versions && (!frame || frame.view === 'key' || frame.view === 'keyspace'))
    return <versions.Pair frame={frame} live={live} />;
  if (frame?.view === 'clients' || frame?.view === 'loop' || frame?.view === 'script')
    return <ServerPicture frame={frame} live={live} />;
  if (frame && frame.view !== 'key' && frame.view !== 'keyspace')
    return <ResourcePicture frame={frame} details={details} live={live} />;
  if (!frame && view === 'script') return <ServerPicture frame={null} live={live} />;
  if (!frame && (view === 'loop' || view === 'clients' || isResourceView(view))) return null;
  if (frame?.view === 'keyspace' && (frame.keys.used > 0 || !live)) {
    return (
      diagrams && (
        <diagrams.KeyspaceView frame={frame} details={details} onPage={onPage} onOpenKey={openKey} />
      )
    );
  }
  if (frame?.view === 'key' && frame.value) {
    return (
      diagrams && <diagrams.KeyView frame={frame} details={details} onPage={onPage} onRun={administer} />
    );
  }
  if (frame?.view === 'key' && !live) return <Absent name={frame.name.label}>{text.absent}</Absent>;
  if (!frame && !live && pinned) return <Absent>{text.pinnedElsewhere}</Absent>;
  return <Vacant frame={frame} />;
}

export function Stage(): ReactNode {
  const text = useText(stageText);
  const view = useStage((stage) => stage.view);
  const shown = useShown();
  const guided = useGuided();
  const ready = useSession((session) => session.ready);
  const overview = useStage((stage) => stage.overview);
  const parts = useOverviewParts();
  const { views } = useText(topologyText);
  return (
    <>
      <Notices />
      <VersusBanner />
      <Remaining />
      <PastBanner />
      <div
        id="stage"
        role="tabpanel"
        tabIndex={-1}
        aria-label={overview ? views[overview] : text.views[view]}
        data-guided={guided}
      >
        <Fallible
          subject={overview ?? shown.frame}
          fallback={
            <p className="absent" data-undrawable>
              {text.undrawable}
            </p>
          }
        >
          {ready && (overview ? parts && <parts.Picture /> : <Picture {...shown} />)}
        </Fallible>
        <Busy />
      </div>
    </>
  );
}
