import type { Opened, Version } from '../../../world/api';
import { save } from '../../state/autosave';
import { ask } from '../../state/connection';
import { showWork } from '../../state/cursor';
import { features } from '../../state/features';
import { fetchWork } from '../../state/fetch-work';
import { lessonPlace } from '../../state/lesson';
import { loadReplay, loadStored, unsaved } from '../../state/load';
import { placeInPresent } from '../../state/place';
import { Versus } from '../../state/storage/place';
import { useRun } from '../../state/store';
import { compared, markTranscript, rememberChoice } from '../../state/versus';
import { work } from '../../state/work';
import { isExperiment } from '../../state/claims';

/** Stands at the end of the last command, whose steps are now of one version or of two. */
async function loadLastSteps(): Promise<void> {
  const last = useRun.getState().entries.findLast(({ trace, client }) => trace !== null && client !== null);
  showWork(await fetchWork(last?.trace), 'latest');
}

async function loadSwitched(version: Version): Promise<void> {
  await save();
  const { run } = useRun.getState();
  const from = useRun.getState().status?.version;
  if (!run || !from || from === version) return;
  const total = run.lines.length;
  const other = compared();
  let versus: Versus | undefined = other && { version: other === version ? from : other };
  if (total > 0) versus ??= { version: from, lines: total, original: run.id };
  const open = (): Promise<Opened> => ask((world) => world.switchTo(version));
  const outcome = await loadReplay(open, { id: run.id, total }, unsaved(run.borrowed), {
    ...placeInPresent(),
    versus,
  });
  if (outcome === 'entered' && !useRun.getState().latest) await loadLastSteps();
}

/** The replay is a new run, and so the original stays in the list. A lesson's page starts again instead. */
export function switchTo(version: Version): void {
  const lesson = lessonPlace();
  if (lesson?.kind === 'lesson' && isExperiment(lesson.source))
    void features.switchTrial(lesson.source.id, version);
  else if (lesson?.kind === 'lesson') void features.openLessonPlace({ ...lesson, beat: 0, version });
  else void work('replay', () => loadSwitched(version));
}

/** An original that is gone, or on another computer, is had again by switching back. */
export function openOriginal({ version, original = '' }: Versus): void {
  void work('replay', async () => {
    if ((await loadStored(original)) === 'missing') await loadSwitched(version);
  });
}

/** With no version, drops all marks. The run stays as it is. */
export function compareWith(version?: Version): void {
  void work('replay', async () => {
    const { entries, status, epoch } = useRun.getState();
    if (!status || status.version === version) return;
    const otherSteps = version !== undefined || compared() !== undefined;
    useRun.setState({ ...(await markTranscript(entries, version && { version })), epoch: epoch + 1 });
    if (!useRun.getState().run?.lesson) rememberChoice(status.version);
    if (otherSteps) await loadLastSteps();
    void save();
  });
}
