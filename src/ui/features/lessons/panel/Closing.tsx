import { ArrowRight, CircleCheck, MessagesSquare } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import type { Lesson } from '../../../../world/lessons/api';
import { EMBEDDED } from '../../../kit/embedded';
import { useLanguage, useText } from '../../../kit/text/language';
import { useCatalogue, useHeads } from '../catalogue';
import { useCourses } from '../kept/courses';
import { classesOf, locate, readyCourses } from '../kept/plan';
import { useOnward } from '../onward';
import { start } from '../opening';
import { type Course, sameSource, type Source } from '../../../state/lesson-place';
import { firstUndone } from '../kept/record';
import { useLessonProgress } from '../kept/progress';
import { showLibrary, useLesson } from '../../../state/lesson';
import { goTo } from '../teaching';
import { lessonText } from '../text';
import { Card } from './Card';
import { Interview } from './Interview';

function Onward({ note, title, onClick }: { note: string; title: string; onClick: () => void }): ReactNode {
  const go = useEffectEvent(onClick);
  useEffect(() => {
    useOnward.setState({ onward: { note, title, go: () => go() } });
    return () => useOnward.setState({ onward: null });
  }, [note, title]);
  return (
    <button type="button" className="next-lesson" data-next onClick={onClick}>
      <span className="two-lines">
        <span className="soft">{note}</span>
        <strong>{title}</strong>
      </span>
      <ArrowRight size="1.2em" aria-hidden />
    </button>
  );
}

/** The one that the lesson was started from, or else one that is open in the library and has it. */
function useCourse(source: Source): Course | undefined {
  const started = useLesson((state) => state.course);
  const { received, chosen } = useCourses();
  const ready = readyCourses(useLanguage((state) => state.language)).filter(({ id }) => id === chosen);
  const open = [...received, ...ready.map(({ course }) => course)];
  return started ?? open.find(({ lessons }) => lessons.some((it) => sameSource(it, source)));
}

/** In the course's order, or else the library's. After the last lesson comes the review. */
function NextLesson({ source }: { source: Source }): ReactNode {
  const text = useText(lessonText);
  const course = useCourse(source);
  const shipped = useCatalogue().units.flatMap((unit) => unit.lessons.map(({ id }) => ({ id })));
  const order: Source[] = course?.lessons ?? shipped;
  const at = order.findIndex((it) => sameSource(it, source));
  const next = at === -1 ? undefined : order[at + 1];
  const [head] = useHeads(next ? [next] : []);
  if (at !== -1 && !next && !EMBEDDED)
    return <Onward note={text.lastLesson} title={text.toReview} onClick={() => showLibrary('review')} />;
  if (!next || !head) return null;
  const found = course && locate(classesOf(course), at + 1);
  const note =
    found?.at === 0 ? text.nextClass(found.home.title) : `${text.nextLesson} · ${text.minutes(head.minutes)}`;
  return <Onward note={note} title={head.title} onClick={() => start(next, {}, course)} />;
}

export function Closing({ lesson: { head }, source }: { lesson: Lesson; source: Source }): ReactNode {
  const text = useText(lessonText);
  const answerShown = useLesson((state) => state.answerShown);
  const homework = useLesson((state) => state.source?.homework);
  const shipped = 'id' in source;
  const progress = useLessonProgress(shipped ? source.id : null);
  const skipped = progress ? firstUndone(progress) : 0;
  return (
    <>
      <h3 data-finished={progress?.finished}>
        {progress?.finished && <CircleCheck size="1.1em" aria-hidden />}
        {progress?.finished ? text.complete : text.closing}
      </h3>
      {shipped && !progress?.finished && (
        <button type="button" className="text-link" onClick={() => goTo(skipped)}>
          {text.skipped(skipped + 1)}
        </button>
      )}
      {head.interview && (
        <Card kind="interview" icon={MessagesSquare} title={text.interview}>
          <Interview
            interview={head.interview}
            shown={answerShown}
            onShow={(shown) => useLesson.setState({ answerShown: shown })}
          />
        </Card>
      )}
      {homework ? (
        <Onward note={text.homeworkNext} title={text.toHomework} onClick={() => showLibrary('lessons')} />
      ) : (
        <NextLesson source={source} />
      )}
    </>
  );
}
