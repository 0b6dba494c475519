import { GraduationCap } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { Button } from '../../kit/controls/Button';
import { Fallible } from '../../kit/controls/Fallible';
import { catalogue, useText } from '../../kit/text/language';
import { unavailable } from './entry';
import { showLibrary, useLesson, useLibrary } from './store';

const TEXT = catalogue({ lessons: 'Lessons' }, { lessons: '课程' });

function failed(error: unknown): never {
  showLibrary(null);
  unavailable(error);
  throw error;
}

const LazyPanel = lazy(() => import('./panel/Panel').then(({ Panel }) => ({ default: Panel }), failed));
const LazyLibrary = lazy(() =>
  import('./library/LibraryPage').then(({ LibraryPage }) => ({ default: LibraryPage }), failed),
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
      <Suspense>{source && <LazyPanel />}</Suspense>
    </Fallible>
  );
}

export function Library(): ReactNode {
  const section = useLibrary((library) => library.section);
  return (
    <Fallible subject={section} fallback={null}>
      <Suspense>{section && <LazyLibrary section={section} />}</Suspense>
    </Fallible>
  );
}
