import { Download, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../kit/controls/Button';
import { saveFile } from '../../../kit/save-file';
import { useLanguage, useText } from '../../../kit/text/language';
import { useCatalogue } from '../catalogue';
import type { Progress, Refusal } from '../kept/record';
import { useProgress } from '../kept/progress';
import { exportProgress, importProgress, PROGRESS_FILE } from '../kept/transfer';
import { useCourses } from '../kept/courses';
import { Assignments } from '../homework/Assignments';
import { CourseShelf } from './CourseShelf';
import { FileButton } from './FileButton';
import { LessonCards } from './LessonCards';
import { ReadyCourses } from './ReadyCourses';
import { ShelfHead } from './ShelfHead';
import { libraryText } from './text';
import { UnitLinks } from './UnitLinks';

function Transfer(): ReactNode {
  const text = useText(libraryText);
  const [outcome, setOutcome] = useState<Required<Progress> | Refusal | null>(null);
  const exportAll = (): void => saveFile(PROGRESS_FILE, 'application/json', exportProgress());
  return (
    <div className="transfer">
      <p role="status" data-refused={typeof outcome === 'string'}>
        {outcome === null && text.kept}
        {outcome &&
          typeof outcome === 'object' &&
          text.imported(outcome.lessons.length, outcome.attempts.length + outcome.claims.length)}
        {typeof outcome === 'string' && text.notImported + text.refusals[outcome]}
      </p>
      <Button icon={Download} label={text.exportProgress} onClick={exportAll} />
      <FileButton
        icon={Upload}
        label={text.importProgress}
        accept=".json"
        onFile={(file) => void importProgress(file).then(setOutcome)}
      />
    </div>
  );
}

export function Shelves(): ReactNode {
  const text = useText(libraryText);
  const language = useLanguage((state) => state.language);
  const { units } = useCatalogue();
  const { received, chosen } = useCourses();
  const progress = useProgress((state) => state.lessons);
  if (units.length === 0) return <p className="soft">{text.loading}</p>;
  const isFinished = ({ id }: { id: string }): boolean => progress.some((it) => it.id === id && it.finished);
  const ahead = units.findIndex(({ lessons }) => !lessons.every(isFinished));
  const inCourse = received.length > 0 || chosen !== undefined;
  return (
    <>
      <Assignments />
      {received.map((course, index) => (
        <CourseShelf key={index} course={course} />
      ))}
      <ReadyCourses />
      <UnitLinks />
      {units.map(({ id, title, lessons }, index) => {
        const sources = lessons.map((lesson) => ({ id: lesson.id }));
        const begun = lessons.some(isFinished);
        return (
          <section key={id} className="shelf" data-shelf="unit" data-unit={id}>
            <ShelfHead title={title[language]} sources={sources} />
            <LessonCards sources={sources} ordered suggesting={begun || (!inCourse && index === ahead)} />
          </section>
        );
      })}
      <Transfer />
    </>
  );
}
