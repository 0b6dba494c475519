/** Opening a lesson: from the library, a link or a file. */
import * as v from 'valibot';
import type { Version } from '../../../world/api';
import type { Lesson, OpenedLesson, Verdict } from '../../../world/lessons/api';
import { lazy } from '../../kit/lazy';
import { type Language, useLanguage } from '../../kit/text/language';
import { notify } from '../../state/notices';
import { readersChoice } from '../../state/versus';
import { beatId, beatsOf } from './beats';
import { receiveCourse } from './kept/courses';
import { readyCourses } from './kept/plan';
import { isExperiment } from '../../state/claims';
import { type Course, LessonPlace, MAX_TEXT, type Opening, type Source } from '../../state/lesson-place';
import { NO_LESSON, showLibrary, useLesson } from '../../state/lesson';
import { receiveAssignment, receiveHandIns } from './receiving';
import { takeUp, workAt } from './sitting';
import { begin } from './teaching';
import { refusals } from './text';
import { startWatching } from './watch';
import { unavailable, askAside, stopAside, Stopped } from './workers';

type Progress = Omit<Extract<LessonPlace, { kind: 'lesson' }>, 'kind' | 'source' | 'course'>;

const experiments = lazy(() => import('../../../myths/lesson'));

export async function textOf(source: Source, language: Language): Promise<string | null> {
  if ('text' in source) return source.text;
  if (!isExperiment(source)) return askAside((lessons) => lessons.source(source.id, language));
  const code = await experiments.load();
  if (!code) throw new Stopped();
  return code.lessonText(source.id, language);
}

async function play(source: Opening, language: Language): Promise<OpenedLesson | null> {
  try {
    const text = await textOf(source, language);
    // Only the shipped lessons are known to pass on every version unless they name one.
    const version = 'id' in source ? useLesson.getState().version : undefined;
    return text === null ? null : await askAside((lessons) => lessons.open(text, version, source.seed));
  } catch (error) {
    unavailable(error);
    return { ok: false, problems: [], stopped: true, lesson: null };
  }
}

/** Only guesses are kept, so that the reasons can be had again in either language. */
async function judgeAll(lesson: Lesson): Promise<Record<string, Verdict>> {
  const { guesses } = useLesson.getState();
  const verdicts: Record<string, Verdict> = {};
  for (const [index, page] of lesson.pages.entries()) {
    for (const [beat, { kind, block }] of beatsOf(page).entries()) {
      const guess = guesses[beatId(index, beat)];
      if (kind === 'act' && block.kind === 'predict' && guess !== undefined)
        verdicts[beatId(index, beat)] = await askAside((lessons) => lessons.judge(block, guess));
    }
  }
  return verdicts;
}

/** Both languages of a shipped lesson have the same run and beats, so the world and the place stay. */
async function translate(): Promise<void> {
  const { source, lesson } = useLesson.getState();
  const { language } = useLanguage.getState();
  if (!source || !('id' in source) || !lesson || lesson.head.language === language) return;
  const opened = await play(source, language);
  if (!opened?.ok) return;
  const verdicts = await judgeAll(opened.lesson);
  if (useLesson.getState().source === source && useLanguage.getState().language === language)
    useLesson.setState({ lesson: opened.lesson, verdicts });
}

/** A version that was chosen in one lesson holds for the next. */
function readersVersion(): Version {
  const { source, version } = useLesson.getState();
  return source ? version : readersChoice().version;
}

async function startLesson(
  given: Opening,
  { version = readersVersion(), page = 0, beat = 0, guesses = [], solved = [] }: Progress = {},
  course: Course | null = null,
): Promise<void> {
  // Its identity tells this opening from a later one of the same lesson.
  const source = { ...given, homework: workAt(given) && given.homework };
  const wanted = (): boolean => useLesson.getState().source === source;
  stopAside();
  showLibrary(null);
  startWatching(() => void translate().catch(unavailable));
  useLesson.setState({
    ...NO_LESSON,
    open: true,
    source,
    // Homework is marked on the default version.
    version: source.homework ? NO_LESSON.version : version,
    course,
    guesses: Object.fromEntries(guesses),
  });
  const opened = await play(source, useLanguage.getState().language);
  if (!wanted()) return;
  if (!opened) return useLesson.setState({ failure: 'missing' });
  if (!opened.ok) return useLesson.setState({ failure: opened.stopped ? 'stopped' : opened.problems });
  useLesson.setState(takeUp(opened.lesson) ?? { solved });
  const verdicts = await judgeAll(opened.lesson);
  if (!wanted()) return;
  useLesson.setState({ verdicts });
  await begin(source, opened.lesson, page, beat);
  void translate().catch(unavailable);
}

/** For a click. */
export function start(...args: Parameters<typeof startLesson>): void {
  startLesson(...args).catch(unavailable);
}

export function startCourse(): Promise<void> {
  const { course } = readyCourses(useLanguage.getState().language)[0]!;
  return startLesson(course.lessons[0]!, {}, course);
}

export async function openPlace(data: unknown): Promise<void> {
  const read = v.safeParse(LessonPlace, data, { abortEarly: true });
  if (!read.success) {
    const problem = refusals.place(v.getDotPath(read.issues[0]) ?? 'lesson');
    return notify({ kind: 'refused', source: 'link', problem });
  }
  const place = read.output;
  if (place.kind === 'lesson')
    return startLesson(place.source, { ...place, version: place.version ?? '7.0' }, place.course);
  if (place.kind === 'assignment') return receiveAssignment(place.assignment);
  if (place.kind === 'handIns') return receiveHandIns(place.files);
  receiveCourse(place.course);
  showLibrary('lessons');
}

export async function openFile(file: File): Promise<void> {
  if (file.size <= MAX_TEXT) return startLesson({ text: await file.text() });
  showLibrary(null);
  notify({ kind: 'refused', source: 'file', problem: refusals.largeFile(MAX_TEXT / 1000) });
}
