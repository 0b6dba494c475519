import type { ReactNode } from 'react';
import { useText } from '../../../kit/text/language';
import { useMinutes } from '../catalogue';
import { sameSource, type Source } from '../../../state/lesson-place';
import { useProgress } from '../kept/progress';
import { libraryText } from './text';

interface Props {
  title: string;
  sources: Source[];
  /** Buttons. */
  children?: ReactNode;
}

export function ShelfHead({ title, sources, children }: Props): ReactNode {
  const text = useText(libraryText);
  const minutes = useMinutes(sources);
  const finished = useProgress((state) => state.lessons).filter(
    (lesson) => lesson.finished && sources.some((source) => sameSource(source, lesson)),
  );
  return (
    <div className="shelf-head">
      <h3>{title}</h3>
      <p className="soft">
        {text.total(sources.length, minutes)}
        {finished.length > 0 && ` · ${text.finishedOf(finished.length)}`}
      </p>
      {children}
    </div>
  );
}
