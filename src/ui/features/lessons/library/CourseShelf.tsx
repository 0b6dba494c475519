import { PencilLine, Share2, X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import type { Course, LessonPlace } from '../../../state/lesson-place';
import { showShare } from '../../../state/sharing';
import { useProgress } from '../kept/progress';
import { showLibrary } from '../../../state/lesson';
import { ClassHead } from './ClassHead';
import { copyCourse, forgetCourse } from '../kept/courses';
import { LessonCards } from './LessonCards';
import { classesOf } from '../kept/plan';
import { ShelfHead } from './ShelfHead';
import { libraryText } from './text';

/** One that is `ready` comes with Redscope. Any other was sent, or put aside in the builder. */
export function CourseShelf({ course, ready = false }: { course: Course; ready?: boolean }): ReactNode {
  const text = useText(libraryText);
  const progress = useProgress((state) => state.lessons);
  const classes = classesOf(course);
  const ahead = classes.findIndex(({ lessons }) =>
    lessons.some((it) => !progress.some(({ id, finished }) => finished && 'id' in it && it.id === id)),
  );
  const copy = (): void => {
    copyCourse(course);
    showLibrary('course');
  };
  const share = (): void => showShare({ lesson: { kind: 'course', course } satisfies LessonPlace });
  return (
    <section className="shelf" data-shelf="course">
      <ShelfHead title={course.title || text.course} sources={course.lessons}>
        <Button look="quiet" icon={PencilLine} label={text.copyCourse} onClick={copy} />
        {ready && <Button look="quiet" icon={Share2} label={text.shareCourse} onClick={share} />}
        {!ready && <Button look="quiet" icon={X} label={text.forget} onClick={() => forgetCourse(course)} />}
      </ShelfHead>
      {classes.length === 0 && <LessonCards sources={course.lessons} course={course} ordered suggesting />}
      {classes.map((it, at) => (
        <Fragment key={at}>
          <ClassHead {...it} />
          <LessonCards sources={it.lessons} course={course} ordered suggesting={at === ahead} />
        </Fragment>
      ))}
    </section>
  );
}
