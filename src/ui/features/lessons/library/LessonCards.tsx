import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LessonHead } from '../../../../world/lessons/api';
import { useText } from '../../../kit/text/language';
import { useHeads } from '../catalogue';
import { start } from '../opening';
import { Plain } from '../Prose';
import { type Course, sameSource, type Source } from '../../../state/lesson-place';
import { firstUndone } from '../kept/record';
import { useLessonProgress, useProgress } from '../kept/progress';
import { showLibrary, useLesson } from '../../../state/lesson';
import { lessonText } from '../text';
import { libraryText } from './text';

interface CardProps {
  source: Source;
  head: LessonHead;
  number?: number;
  suggested: boolean;
  course?: Course;
}

function LessonCard({ source, head, number, suggested, course }: CardProps): ReactNode {
  const text = useText(libraryText);
  const { minutes } = useText(lessonText);
  const id = 'id' in source ? source.id : null;
  const progress = useLessonProgress(id);
  const begun = progress && !progress.finished;
  const open = (): void => {
    const now = useLesson.getState();
    const inIt = now.source && now.lesson?.pages[now.page] && sameSource(now.source, source);
    if (inIt) showLibrary(null);
    else start(source, { page: begun ? firstUndone(progress) : 0 }, course);
  };
  return (
    <button
      type="button"
      className="lesson-tile"
      data-lesson={id}
      data-state={progress?.finished ? 'finished' : begun || suggested ? 'next' : 'new'}
      onClick={open}
    >
      {number !== undefined && (
        <span className="tile-number" aria-hidden>
          {progress?.finished ? <Check size={15} /> : number}
        </span>
      )}
      <strong>{head.title}</strong>
      <span className="soft tile-summary">
        <Plain text={head.summary} />
      </span>
      <span className="tile-foot">
        <span className="soft">{minutes(head.minutes)}</span>
        {progress?.finished && text.finished}
        {begun && text.resume(progress.done.length, progress.pages)}
        {!progress && suggested && (number === 1 ? text.start : text.upNext)}
      </span>
      {begun && (
        <span className="tile-bar" style={{ width: `${(100 * progress.done.length) / progress.pages}%` }} />
      )}
    </button>
  );
}

interface Props {
  sources: Source[];
  /** Whether they are to be taken in this order. */
  ordered?: boolean;
  /** Whether to point to the first that is not finished. */
  suggesting?: boolean;
  course?: Course;
}

export function LessonCards({ sources, ordered = false, suggesting = false, course }: Props): ReactNode {
  const text = useText(libraryText);
  const heads = useHeads(sources);
  const progress = useProgress((state) => state.lessons);
  const next = sources.findIndex(
    (source) => !progress.some(({ id, finished }) => finished && sameSource(source, { id })),
  );
  return (
    <ol className="lesson-tiles">
      {sources.map((source, index) => {
        const head = heads[index];
        return (
          <li key={index}>
            {head ? (
              <LessonCard
                source={source}
                head={head}
                number={ordered ? index + 1 : undefined}
                suggested={suggesting && index === next}
                course={course}
              />
            ) : (
              <p className="lesson-tile soft">{head === null ? text.unknown : text.loading}</p>
            )}
          </li>
        );
      })}
    </ol>
  );
}
