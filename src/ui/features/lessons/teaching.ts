/** Moving through the open lesson. */
import { isCommitted } from '../../../homework/formats';
import { HOMEWORK_LIMITS } from '../../../homework/limits';
import type { Lesson, Show, Verdict } from '../../../world/lessons/api';
import { leaveLessonRun } from '../../state/lesson-run';
import { endStretch } from '../../state/paced-play';
import { work } from '../../state/work';
import { type Beat, beatId, beatsOf, maskAt, sceneAt } from './beats';
import { isExperiment } from '../../state/claims';
import type { Source } from '../../state/lesson-place';
import { noteGuess } from './guessing';
import { markPage } from './kept/progress';
import { setMask } from './mask';
import { useOnward } from './onward';
import { perform, setScene, stage } from './scene';
import { NO_LESSON, useLesson } from '../../state/lesson';
import { allowed, commit } from './sitting';
import { askWorld, stopAside } from './workers';

/** A job that waited its turn acts on the lesson as it is by then. */
function inLesson(job: (lesson: Lesson) => Promise<void>): Promise<void> {
  const { source } = useLesson.getState();
  return work('command', async () => {
    const now = useLesson.getState();
    if (now.lesson && now.source === source) await job(now.lesson);
  });
}

export function nextBeat(): Beat | undefined {
  const { lesson, page, beat } = useLesson.getState();
  return beatsOf(lesson?.pages[page])[beat];
}

/** What was answered at this beat or later on its page is forgotten, so that it can be tried again. */
export function arriveAt(page: number, beat: number, earned = true): void {
  const { source, lesson, guesses, verdicts, solved } = useLesson.getState();
  if (!source || !lesson) return;
  const beats = beatsOf(lesson.pages[page]).length;
  const ahead = new Set(Array.from({ length: beats - beat }, (_, at) => beatId(page, beat + at)));
  const behind = <T>(kept: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(kept).filter(([id]) => !ahead.has(id)));
  useLesson.setState({
    page,
    beat,
    guesses: behind(guesses),
    verdicts: behind(verdicts),
    solved: solved.filter((id) => !ahead.has(id)),
    goals: null,
    wandered: false,
    answerShown: false,
  });
  setMask(maskAt(lesson.pages[page], beat));
  if (earned && 'id' in source && !isExperiment(source) && page < lesson.pages.length && beat === beats)
    markPage(source.id, page, lesson.pages.length);
}

/** A question's picture is drawn before the question is, and must not show the answer meanwhile. */
function maskAhead({ pages }: Lesson, page: number, beat: number): void {
  const mask = maskAt(pages[page], beat);
  if (mask) setMask(mask);
}

async function move(lesson: Lesson, page: number, beat: number): Promise<void> {
  maskAhead(lesson, page, beat);
  await setScene(lesson, sceneAt(lesson, page, beat));
  arriveAt(page, beat);
}

/** A place past the end of a page, or of the lesson, is that end. */
function within(lesson: Lesson, page: number, beat: number): [page: number, beat: number] {
  const index = Math.min(page, lesson.pages.length);
  return allowed(lesson, index, Math.min(beat, beatsOf(lesson.pages[index]).length));
}

/** The panel shows the lesson only once its world is there. */
export function begin(source: Source, lesson: Lesson, page: number, beat: number): Promise<void> {
  const place = within(lesson, page, beat);
  const wanted = (): boolean => useLesson.getState().source === source;
  return work('replay', async () => {
    if (!wanted()) return;
    maskAhead(lesson, ...place);
    await setScene(lesson, sceneAt(lesson, ...place));
    if (!wanted()) return;
    useLesson.setState({ lesson });
    // To be put at the end of a page, as by someone's link, is not to have taken it.
    arriveAt(...place, place[1] === 0);
  });
}

export function goTo(page: number, beat = 0): void {
  void inLesson((lesson) => move(lesson, ...within(lesson, page, beat)));
}

/** For a learner who has wandered off. */
export function comeBack(): void {
  const { page, beat } = useLesson.getState();
  goTo(page, beat);
}

async function take(lesson: Lesson, { kind, block }: Beat, given?: string): Promise<void> {
  const { source, page, beat } = useLesson.getState();
  // A recap leaves the world to a learner who has just met the challenge in it.
  if (kind === 'recap') return arriveAt(page, beat + 1);
  if (kind !== 'act') return move(lesson, page, beat + 1);
  const first =
    block.kind === 'run'
      ? null
      : commit(block, block.kind === 'predict' ? { guess: given?.slice(0, HOMEWORK_LIMITS.guess) } : {});
  if (first && !isCommitted(first)) return;
  const guess = first?.guess ?? given;
  let verdict: Verdict | undefined;
  if (block.kind === 'predict' && guess !== undefined)
    verdict = await askWorld((lessons) => lessons.judge(block, guess));
  maskAhead(lesson, page, beat + 1);
  if (!(await perform(lesson, block))) return setMask(maskAt(lesson.pages[page], beat));
  const id = beatId(page, beat);
  if (verdict && guess !== undefined) {
    if (source && block.kind === 'predict') noteGuess(source, lesson, block, guess, verdict.right);
    useLesson.setState(({ guesses, verdicts }) => ({
      guesses: { ...guesses, [id]: guess },
      verdicts: { ...verdicts, [id]: verdict },
    }));
  }
  arriveAt(page, beat + 1);
}

/** Takes the beat at hand. A second click that lands before it is done does not take the next. */
export function proceed(guess?: string): void {
  const clicked = useLesson.getState();
  void inLesson(async (lesson) => {
    const { page, beat } = useLesson.getState();
    const next = nextBeat();
    if (next && page === clicked.page && beat === clicked.beat) await take(lesson, next, guess);
  });
}

/** While a wait is being played, a press forward only skips to its end. */
export function turn(direction: 1 | -1): void {
  if (direction === 1 && endStretch()) return;
  void inLesson(async (lesson) => {
    const { page, beat, answerShown } = useLesson.getState();
    const next = nextBeat();
    if (direction === 1) {
      if (next) await take(lesson, next);
      else if (page < lesson.pages.length) await move(lesson, page + 1, 0);
      else if (lesson.head.interview && !answerShown) useLesson.setState({ answerShown: true });
      else useOnward.getState().onward?.go();
    } else if (beat > 0) await move(lesson, page, beat - 1);
    else if (page > 0) await move(lesson, page - 1, beatsOf(lesson.pages[page - 1]).length);
  });
}

export function showOnStage(show: Show): void {
  void inLesson(() => stage(show));
}

export function closeLesson(): void {
  stopAside();
  useLesson.setState(NO_LESSON);
  void leaveLessonRun();
}
