import { GraduationCap } from 'lucide-react';
import type { ReactNode } from 'react';
import { Notices } from '../features/notices/Notices';
import { Button } from '../kit/controls/Button';
import { Fallible } from '../kit/controls/Fallible';
import { lazyComponent } from '../kit/lazy';
import { catalogue, useText } from '../kit/text/language';
import { showLibrary, useLesson, useLibrary } from '../state/lesson';

const TEXT = catalogue({ lessons: 'Lessons' }, { lessons: '课程' });

const close = (): void => showLibrary(null);

const LazyPanel = lazyComponent(async () => (await import('../features/lessons/panel/Panel')).Panel, close);
const LazyLibrary = lazyComponent(
  async () => (await import('../features/lessons/library/LibraryPage')).LibraryPage,
  close,
);

export function LessonsButton(): ReactNode {
  return (
    <Button
      look="quiet"
      icon={GraduationCap}
      label={useText(TEXT).lessons}
      aria-haspopup="dialog"
      onClick={() => showLibrary('lessons')}
    />
  );
}

export function LessonPanel(): ReactNode {
  const source = useLesson((state) => state.source);
  return (
    <Fallible subject={source} fallback={null}>
      {source && <LazyPanel />}
    </Fallible>
  );
}

export function Library(): ReactNode {
  const section = useLibrary((library) => library.section);
  return (
    <Fallible subject={section} fallback={null}>
      {section && <LazyLibrary section={section} notices={<Notices only="backup" />} />}
    </Fallible>
  );
}
