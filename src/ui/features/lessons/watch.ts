/** Looks at the learner's world whenever it changes: are a challenge's goals met, or has the learner wandered off? */
import { useLanguage } from '../../kit/text/language';
import { look, unlessTooHeavy } from '../../state/connection';
import { currentRun } from '../../state/current';
import { useRun } from '../../state/store';
import { work } from '../../state/work';
import { beatId, beatsOf, sceneAt } from './beats';
import { setMask } from './mask';
import { isAt } from './scene';
import { NO_LESSON, useLesson } from '../../state/lesson';
import { commitRoute } from './sitting';
import { arriveAt, nextBeat } from './teaching';
import { lessonText } from './text';
import { askWorld } from './workers';

function refuseRoute(): void {
  const text = lessonText[useLanguage.getState().language].routeTooLong;
  const missing = [{ kind: 'paragraph' as const, children: [{ kind: 'text' as const, text }] }];
  useLesson.setState({ goals: [{ met: false, missing }] });
}

async function inspect(): Promise<void> {
  const { lesson, page, beat, solved } = useLesson.getState();
  if (!lesson || !useRun.getState().run?.lesson) return;
  const next = nextBeat();
  if (next?.kind === 'act' && next.block.kind === 'challenge') {
    const { goals } = next.block;
    useLesson.setState({ checking: true });
    const statuses = await unlessTooHeavy(askWorld((lessons) => lessons.progress(goals))).finally(() =>
      useLesson.setState({ checking: false }),
    );
    if (useLesson.getState().lesson !== lesson) return;
    useLesson.setState({ goals: statuses });
    if (!statuses?.every(({ met }) => met)) return;
    if (!commitRoute(lesson, next.block, currentRun()!)) return refuseRoute();
    useLesson.setState({ solved: [...solved, beatId(page, beat)] });
    return arriveAt(page, beat + 1);
  }
  // A challenge that was met by the learner's own route leaves the world as it should be.
  const last = beatsOf(lesson.pages[page]).findLastIndex(({ kind }, at) => at < beat && kind !== 'recap');
  const ownRoute = solved.includes(beatId(page, last));
  const free = ownRoute || page === lesson.pages.length;
  useLesson.setState({ wandered: !free && !(await isAt(lesson, sceneAt(lesson, page, beat).moment)) });
}

let queued = false;

function inspectSoon(): void {
  if (queued || !useLesson.getState().lesson) return;
  queued = true;
  void work('command', () => {
    queued = false;
    return inspect();
  });
}

/** A stranger's goals may take any time to check. */
export function stopChecking(): void {
  void look(() => askWorld((lessons) => lessons.stop()));
}

let watching = false;

export function startWatching(onLanguage: () => void): void {
  if (watching) return;
  watching = true;
  useLanguage.subscribe(({ language }, old) => language !== old.language && onLanguage());
  useRun.subscribe(({ run, lineCount, status }, old) => {
    // The visitor has started or opened another run.
    if (old.run?.lesson && !run?.lesson && useLesson.getState().lesson) useLesson.setState(NO_LESSON);
    if (run !== old.run || lineCount !== old.lineCount || status?.now !== old.status?.now) inspectSoon();
  });
  useLesson.subscribe(({ source, lesson, page, beat, goals }, old) => {
    if (source !== old.source) setMask(null);
    const moved = lesson !== old.lesson || page !== old.page || beat !== old.beat;
    if (moved || (goals === null && old.goals !== null)) inspectSoon();
  });
}
