import { LoaderCircle, NotebookText, PencilLine, Printer, X } from 'lucide-react';
import { type MouseEvent, type ReactNode } from 'react';
import type { Lesson } from '../../../../world/lessons/api';
import { Button } from '../../../kit/controls/Button';
import { EMBEDDED } from '../../../kit/embedded';
import { lazyComponent } from '../../../kit/lazy';
import { useText } from '../../../kit/text/language';
import { focusConsole } from '../../../state/transcript';
import { isExperiment } from '../../../state/claims';
import { features } from '../../../state/features';
import type { Source } from '../../../state/lesson-place';
import { useLesson } from '../../../state/lesson';
import { usePresent } from '../../../state/presenting';
import { useRun } from '../../../state/store';
import { sceneAt, standsAlone } from '../beats';
import { editSource } from '../edit-source';
import { openNotes } from '../notes-messages';
import { workAt } from '../sitting';
import { closeLesson } from '../teaching';
import { lessonText } from '../text';
import { stopAside } from '../workers';
import { Closing } from './Closing';
import { Footer, PageBar, WayBack } from './Navigation';
import { Page } from './Page';
import { Problems } from './Problems';
import { Explaining } from '../Prose';
import { useFollowing } from './useFollowing';
import './panel.css';

const Findings = lazyComponent(async () => (await import('./Findings')).Findings);

function Unopened({ source }: { source: Source }): ReactNode {
  const text = useText(lessonText);
  const failure = useLesson((state) => state.failure);
  if (!failure) {
    return (
      <div className="lesson-body lesson-waiting" role="status">
        <LoaderCircle aria-hidden />
        {text.preparing}
        <Button label={text.stop} onClick={stopAside} />
      </div>
    );
  }
  return (
    <div className="lesson-body" role="alert">
      <p>{Array.isArray(failure) ? text.faulty : text[failure]}</p>
      {Array.isArray(failure) && <Problems problems={failure} />}
      {'text' in source && !EMBEDDED && (
        <div>
          <Button icon={PencilLine} label={text.editOwn} onClick={() => editSource(source)} />
        </div>
      )}
    </div>
  );
}

function Opened({ lesson, source }: { lesson: Lesson; source: Source }): ReactNode {
  const index = useLesson((state) => state.page);
  const beat = useLesson((state) => state.beat);
  const ref = useFollowing(index, beat);
  const page = lesson.pages[index];
  const { language, title, version } = lesson.head;
  const readers = useLesson((state) => state.version);
  const text = useText(lessonText);
  const work = workAt(source);
  const presenting = usePresent((present) => present.on);
  const untouched = useRun(({ lineCount }) => lineCount === sceneAt(lesson, index, beat).moment.line + 1);
  if (isExperiment(source)) {
    return <Findings id={source.id} lesson={lesson} />;
  }
  return (
    <Explaining value={language}>
      <PageBar lesson={lesson} />
      {work && (
        <p className="banner" data-banner="homework">
          {text.homework(work.student)}
        </p>
      )}
      {readers !== version && (
        <p className="banner" role="status" data-banner="lessonVersion">
          {text.runsOn(version)}
          {lesson.head.except?.includes(readers) && text.stopsAt(readers)}
        </p>
      )}
      <div
        ref={ref}
        className="lesson-body"
        role="group"
        aria-label={page?.title || title}
        tabIndex={0}
        lang={language === 'zh' ? 'zh-CN' : 'en'}
        data-alone={presenting && untouched && standsAlone(page, beat)}
        data-place={`${index}.${beat}`}
      >
        {page ? <Page key={index} page={page} /> : <Closing lesson={lesson} source={source} />}
      </div>
      <WayBack />
      <Footer lesson={lesson} />
    </Explaining>
  );
}

function leave({ detail: clicks }: MouseEvent): void {
  closeLesson();
  // The keyboard would lose its place with the button. After a tap, the console would raise a phone's keys.
  if (clicks === 0) focusConsole();
}

export function Panel(): ReactNode {
  const text = useText(lessonText);
  const source = useLesson((state) => state.source);
  const lesson = useLesson((state) => state.lesson);
  const presenting = usePresent((present) => present.on);
  if (!source) return null;
  return (
    <section className="lesson" aria-label={text.lesson}>
      <div className="lesson-head">
        <h2 className="clip" title={lesson?.head.title}>
          {lesson?.head.title ?? text.lesson}
        </h2>
        {lesson && !EMBEDDED && !source.homework && (
          <Button
            look="quiet"
            icon={PencilLine}
            iconOnly
            label={'id' in source ? text.edit : text.editOwn}
            onClick={() => editSource(source)}
          />
        )}
        {lesson && !presenting && !EMBEDDED && !source.homework && !isExperiment(source) && (
          <Button look="quiet" icon={Printer} iconOnly label={text.handout} onClick={features.printLesson} />
        )}
        {lesson && presenting && !EMBEDDED && !source.homework && (
          <Button look="quiet" icon={NotebookText} iconOnly label={text.notes} onClick={openNotes} />
        )}
        {!EMBEDDED && <Button look="quiet" icon={X} iconOnly label={text.leave} onClick={leave} />}
      </div>
      {lesson ? <Opened lesson={lesson} source={source} /> : <Unopened source={source} />}
    </section>
  );
}
