import { Download, Upload, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../controls/Button';
import { saveFile } from '../../share';
import { useLanguage, useText } from '../../text/language';
import { useCatalogue, useHeads } from '../catalogue';
import { type Course, sameSource, type Source } from '../place';
import { readProgressFile, type Refusal, writeProgress } from '../progress/record';
import { addProgress, useProgress } from '../progress/store';
import { forgetCourse, useCourses } from './courses';
import { FileButton } from './FileButton';
import { LessonCards } from './LessonCards';
import { libraryText } from './text';
import { UnitLinks } from './UnitLinks';

interface ShelfProps {
  title: string;
  sources: Source[];
  course?: Course;
  unit?: string;
  /** Whether a newcomer should start on this shelf. */
  first: boolean;
}

function Shelf({ title, sources, course, unit, first }: ShelfProps): ReactNode {
  const text = useText(libraryText);
  const minutes = useHeads(sources).reduce((sum, head) => sum + (head?.minutes ?? 0), 0);
  const finished = useProgress((state) => state.lessons).filter(
    (lesson) => lesson.finished && sources.some((source) => sameSource(source, lesson)),
  );
  return (
    <section className="shelf" data-shelf={course ? 'course' : 'unit'} data-unit={unit}>
      <div className="shelf-head">
        <h3>{title}</h3>
        <p className="soft">
          {text.total(sources.length, minutes)}
          {finished.length > 0 && ` · ${text.finishedOf(finished.length)}`}
        </p>
        {course && <Button look="quiet" icon={X} label={text.forget} onClick={() => forgetCourse(course)} />}
      </div>
      <LessonCards sources={sources} course={course} ordered suggesting={first || finished.length > 0} />
    </section>
  );
}

function Transfer(): ReactNode {
  const text = useText(libraryText);
  const [outcome, setOutcome] = useState<number | Refusal | null>(null);
  const exportAll = (): void =>
    saveFile('redscope-progress.json', 'application/json', writeProgress(useProgress.getState().lessons));
  const importFrom = async (file: File): Promise<void> => {
    const read = await readProgressFile(file).catch((): Refusal => 'foreign');
    if (Array.isArray(read)) addProgress(read);
    setOutcome(Array.isArray(read) ? read.length : read);
  };
  return (
    <div className="transfer">
      <p role="status" data-refused={typeof outcome === 'string'}>
        {outcome === null && text.kept}
        {typeof outcome === 'number' && text.imported(outcome)}
        {typeof outcome === 'string' && text.notImported + text.refusals[outcome]}
      </p>
      <Button icon={Download} label={text.exportProgress} onClick={exportAll} />
      <FileButton
        icon={Upload}
        label={text.importProgress}
        accept=".json"
        onFile={(file) => void importFrom(file)}
      />
    </div>
  );
}

export function Shelves(): ReactNode {
  const text = useText(libraryText);
  const language = useLanguage((state) => state.language);
  const { units } = useCatalogue();
  const received = useCourses((courses) => courses.received);
  const progress = useProgress((state) => state.lessons);
  if (units.length === 0) return <p className="soft">{text.loading}</p>;
  const ahead = units.findIndex(({ lessons }) =>
    lessons.some(({ id }) => !progress.some((lesson) => lesson.id === id && lesson.finished)),
  );
  return (
    <>
      {received.map((course, index) => (
        <Shelf
          key={index}
          title={course.title || text.course}
          sources={course.lessons}
          course={course}
          first
        />
      ))}
      <UnitLinks />
      {units.map(({ id, title, lessons }, index) => (
        <Shelf
          key={id}
          unit={id}
          first={received.length === 0 && index === ahead}
          title={title[language]}
          sources={lessons.map((lesson) => ({ id: lesson.id }))}
        />
      ))}
      <Transfer />
    </>
  );
}
