import { ArrowDown, ArrowUp, ClipboardList, Play, Plus, Share2, TriangleAlert, X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect } from 'react';
import { Button } from '../../../kit/controls/Button';
import { useLanguage, useText } from '../../../kit/text/language';
import { showShare } from '../../../state/sharing';
import { useCatalogue, useHeads, useMinutes } from '../catalogue';
import { editSource } from '../edit-source';
import { Marking } from '../homework/Marking';
import { setHomework } from '../homework/setting';
import { homeworkText } from '../homework/text';
import { listDrafts, useDrafts } from '../kept/drafts';
import { start } from '../opening';
import {
  type LessonPlace,
  MAX_COURSE,
  MAX_TITLE,
  sameSource,
  type Source,
} from '../../../state/lesson-place';
import { lessonText } from '../text';
import { ClassHead } from './ClassHead';
import { editCourse, useCourses, usePutAside } from '../kept/courses';
import { classesOf, locate, moved, without } from '../kept/plan';
import { libraryText } from './text';
import { useDraftChecks } from './useDraftChecks';

interface RowsProps {
  sources: Source[];
  buttons: (title: string, index: number) => ReactNode;
  above?: (index: number) => ReactNode;
}

function Rows({ sources, buttons, above }: RowsProps): ReactNode {
  const text = useText(libraryText);
  const { minutes } = useText(lessonText);
  const heads = useHeads(sources);
  return (
    <ol className="rows">
      {sources.map((source, index) => {
        const head = heads[index];
        const title = head?.title || text.untitled;
        return (
          <li key={'id' in source ? source.id : source.text}>
            {above?.(index)}
            <span className="row-title">
              {title} {'text' in source && <span className="soft">({text.yours})</span>}
            </span>
            <span className="soft">{head && minutes(head.minutes)}</span>
            {buttons(title, index)}
          </li>
        );
      })}
    </ol>
  );
}

function Outline(): ReactNode {
  const text = useText(libraryText);
  const homework = useText(homeworkText);
  const course = useCourses((courses) => courses.own);
  const { lessons } = course;
  const minutes = useMinutes(lessons);
  const classes = classesOf(course);
  const opens = useDraftChecks(lessons);
  const faulty = opens.includes(false);
  const checking = opens.includes(undefined);
  const status = (): string => {
    if (faulty) return text.faultyDrafts;
    if (checking) return text.checkingDrafts;
    return lessons.length > 0 ? text.total(lessons.length, minutes) : text.emptyCourse;
  };
  const putAside = usePutAside();
  useEffect(() => () => usePutAside.setState(false, true), []);
  const quiet = { look: 'quiet', iconOnly: true } as const;
  return (
    <div className="course">
      {putAside && <p className="soft">{text.putAside}</p>}
      <input
        className="field"
        aria-label={text.courseName}
        placeholder={text.courseName}
        maxLength={MAX_TITLE}
        value={course.title}
        onChange={({ target }) => editCourse({ title: target.value })}
      />
      <Rows
        sources={lessons}
        above={(index) => {
          const found = locate(classes, index);
          return found?.at === 0 && <ClassHead {...found.home} />;
        }}
        buttons={(title, at) => (
          <>
            {opens[at] === false && (
              <Button
                icon={TriangleAlert}
                label={text.fix}
                aria-label={text.fixDraft(title)}
                onClick={() => editSource(lessons[at]!)}
              />
            )}
            <Button
              {...quiet}
              icon={ArrowUp}
              label={text.earlier(title)}
              disabled={at === 0}
              onClick={() => editCourse(moved(course, at, -1))}
            />
            <Button
              {...quiet}
              icon={ArrowDown}
              label={text.later(title)}
              disabled={at === lessons.length - 1}
              onClick={() => editCourse(moved(course, at, 1))}
            />
            <Button
              {...quiet}
              icon={X}
              label={text.remove(title)}
              onClick={() => editCourse(without(course, at))}
            />
          </>
        )}
      />
      <div className="course-foot">
        <p role="status" data-refused={faulty}>
          {status()}
        </p>
        <Button
          icon={Play}
          label={text.startCourse}
          disabled={lessons.length === 0}
          onClick={() => start(lessons[0]!, {}, course)}
        />
        <Button
          icon={ClipboardList}
          label={homework.set}
          disabled={lessons.length === 0 || faulty || checking}
          onClick={() => setHomework(course)}
        />
        <Button
          look="primary"
          icon={Share2}
          label={text.shareCourse}
          disabled={lessons.length === 0 || faulty || checking}
          onClick={() => showShare({ lesson: { kind: 'course', course } satisfies LessonPlace })}
        />
      </div>
    </div>
  );
}

/** Those of a unit, or of the drafts, that are not in the course yet. */
function Offer({ title, sources }: { title: string; sources: Source[] }): ReactNode {
  const text = useText(libraryText);
  const { lessons } = useCourses((courses) => courses.own);
  const adding = (more: Source[]): Pick<ComponentProps<'button'>, 'disabled' | 'onClick'> => ({
    disabled: lessons.length + more.length > MAX_COURSE,
    onClick: () => editCourse({ lessons: [...lessons, ...more] }),
  });
  return (
    <div className="offer">
      <div className="offer-head">
        <h4 className="panel-title">{title}</h4>
        <Button look="quiet" label={text.addAll} aria-label={text.addUnit(title)} {...adding(sources)} />
      </div>
      <Rows
        sources={sources}
        buttons={(name, at) => (
          <Button icon={Plus} iconOnly label={text.add(name)} {...adding([sources[at]!])} />
        )}
      />
    </div>
  );
}

export function CourseBuilder(): ReactNode {
  const text = useText(libraryText);
  const language = useLanguage((state) => state.language);
  const { lessons } = useCourses((courses) => courses.own);
  const { units } = useCatalogue();
  const drafts = new Set(useDrafts((state) => state.drafts).map((draft) => draft.text));
  useEffect(() => void listDrafts(), []);
  const offer = (title: string, all: Source[]): ReactNode[] => {
    const sources = all.filter((source) => !lessons.some((other) => sameSource(other, source)));
    return sources.length > 0 ? [<Offer key={title} title={title} sources={sources} />] : [];
  };
  const offers = [
    ...offer(
      text.drafts,
      [...drafts].map((own) => ({ text: own })),
    ),
    ...units.flatMap((unit) =>
      offer(
        unit.title[language],
        unit.lessons.map(({ id }) => ({ id })),
      ),
    ),
  ];
  return (
    <>
      <Marking />
      <section className="shelf">
        <div className="shelf-head">
          <h3>{text.courseTitle}</h3>
          <p className="soft">{text.courseBody}</p>
        </div>
        <div className="library-columns">
          <div>
            {offers}
            {offers.length === 0 && <p className="soft">{units.length > 0 ? text.allAdded : text.loading}</p>}
          </div>
          <Outline />
        </div>
      </section>
    </>
  );
}
