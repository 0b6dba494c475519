import { ArrowRight, CircleCheck, MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Lesson } from '../../../world/lessons/api';
import { useText } from '../../text/language';
import { useCatalogue, useHeads } from '../catalogue';
import { useCourses } from '../library/courses';
import { start } from '../opening';
import { sameSource, type Source } from '../place';
import { firstUndone } from '../progress/record';
import { useLessonProgress } from '../progress/store';
import { useLesson } from '../store';
import { goTo } from '../teaching';
import { lessonText } from '../text';
import { Card } from './Card';
import { Interview } from './Interview';

/** In the course that the lesson was started from, or one that was sent, or else in the library's order. */
function NextLesson({ source }: { source: Source }): ReactNode {
  const text = useText(lessonText);
  const started = useLesson((state) => state.course);
  const received = useCourses((courses) => courses.received);
  const shipped = useCatalogue().units.flatMap((unit) => unit.lessons.map(({ id }) => ({ id })));
  const course = started ?? received.find(({ lessons }) => lessons.some((it) => sameSource(it, source)));
  const order: Source[] = course?.lessons ?? shipped;
  const at = order.findIndex((it) => sameSource(it, source));
  const next = at === -1 ? undefined : order[at + 1];
  const [head] = useHeads(next ? [next] : []);
  return (
    next &&
    head && (
      <button type="button" className="next-lesson" data-next onClick={() => start(next, {}, course)}>
        <span className="two-lines">
          <span className="soft">
            {text.nextLesson} · {text.minutes(head.minutes)}
          </span>
          <strong>{head.title}</strong>
        </span>
        <ArrowRight size="1.2em" aria-hidden />
      </button>
    )
  );
}

export function Closing({ lesson: { head }, source }: { lesson: Lesson; source: Source }): ReactNode {
  const text = useText(lessonText);
  const answerShown = useLesson((state) => state.answerShown);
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
      <NextLesson source={source} />
    </>
  );
}
