/** Sets everything going. Nothing does so by being imported. */
import { startHistory } from '../features/console/history';
import { keyListCode } from '../features/keys/code';
import { openLessonFile, openLessonPlace, saveBackup, startCourse } from '../features/lessons/entry';
import { stepsNarrator } from '../features/player/narrators';
import { arrive } from '../features/share/arrival';
import { chooseFile, chooseFolder, chooseMissing } from '../features/share/opener';
import { viewChoices } from '../features/stage/ViewMenu';
import { guardDoubleClicks } from '../kit/controls/double-click';
import { popoverPanel } from '../kit/controls/Popover';
import { lazy, reportFailedLoads } from '../kit/lazy';
import { reportFailedStorage } from '../kit/web-storage';
import { startAutosave } from '../state/autosave';
import { ask } from '../state/connection';
import { tabRunId } from '../state/current';
import { provideFeatures } from '../state/features';
import { refresh, startFrames } from '../state/frames';
import { startMetronome } from '../state/metronome';
import { notify } from '../state/notices';
import { applyPreferences } from '../state/preferences';
import { startTicker } from '../state/ticker';
import { startKeepingUnrun } from '../state/unrun';
import { provideViews } from '../state/views';
import { jobsBegun } from '../state/work';
import { VIEWS } from '../views';
import { exampleList } from '../views/examples/ExamplesMenu';
import { startOffline } from './offline';
import { startShortcuts } from './shortcuts';

const handout = lazy(() => import('../features/lessons/handout/Handout'));
const trials = lazy(() => import('../features/lessons/myths/run'));

/** The first screen's picture, and what the first command will need. It is fetched once the prompt has been painted. */
export function fetchAhead(): void {
  void VIEWS.inside.code.load().then(refresh);
  // If it fails, the first line asks again and says why.
  ask((world) => world.fetchAhead()).catch(() => {});
  for (const part of [keyListCode, viewChoices, exampleList]) void part.load();
  for (const code of [VIEWS.key.code, VIEWS.keyspace.code, stepsNarrator, popoverPanel]) void code.load();
}

export function start(): void {
  provideViews(VIEWS);
  provideFeatures({
    openLessonPlace,
    openLessonFile,
    saveBackup,
    startCourse,
    chooseFile,
    chooseFolder,
    chooseMissing,
    printLesson: () => void handout.run(({ showHandout }) => showHandout()),
    switchTrial: (id, version) => trials.run(({ switchTrial }) => switchTrial(id, version)),
  });
  reportFailedLoads((error) => notify({ kind: 'unavailable', message: String(error) }));
  reportFailedStorage(() => notify({ kind: 'storage' }));
  applyPreferences();
  // A run that is opened again starts with a picture, whose code can load during the replay.
  if (tabRunId() !== null) fetchAhead();
  startHistory();
  startFrames();
  startAutosave();
  startKeepingUnrun();
  startTicker();
  startMetronome();
  startShortcuts();
  guardDoubleClicks(jobsBegun);
  void arrive().then(startOffline);
}
