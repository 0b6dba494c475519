import { ArrowDown, ArrowRight, ChevronLeft, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Lesson } from '../../../../world/lessons/api';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { beatsOf } from '../beats';
import { useLessonProgress } from '../kept/progress';
import { showLibrary, useLesson } from '../../../state/lesson';
import { useJobs } from '../../../state/work';
import { comeBack, goTo, proceed } from '../teaching';
import { lessonText } from '../text';

export function PageBar({ lesson }: { lesson: Lesson }): ReactNode {
  const text = useText(lessonText);
  const { source, page } = useLesson();
  const id = source && 'id' in source ? source.id : null;
  const done = useLessonProgress(id)?.done ?? [];
  return (
    <nav className="lesson-pages" aria-label={text.pages}>
      {lesson.pages.map(({ title }, index) => (
        <button
          key={index}
          type="button"
          title={text.page(index + 1, title)}
          aria-label={text.page(index + 1, title)}
          aria-current={index === page ? 'page' : undefined}
          data-done={id === null ? index < page : done.includes(index)}
          onClick={() => goTo(index)}
        />
      ))}
    </nav>
  );
}

export function WayBack(): ReactNode {
  const text = useText(lessonText);
  const wandered = useLesson((state) => state.wandered);
  const working = useJobs((jobs) => jobs > 0);
  return (
    <div role="status" aria-busy={working}>
      {wandered && (
        <div className="lesson-wandered">
          {text.wandered}
          <Button icon={Undo2} label={text.comeBack} onClick={comeBack} />
        </div>
      )}
    </div>
  );
}

/** On a phone, what is to be done next is often below the fold. */
function findWaiting(): void {
  const waiting = document.querySelector<HTMLElement>('.lesson-body :is([data-waiting=true], [data-next])');
  waiting?.focus({ preventScroll: true });
  waiting?.scrollIntoView({ block: 'nearest' });
  // A question with its commands may be taller than the panel.
  waiting?.querySelector('.choices, .targets, form')?.scrollIntoView({ block: 'nearest' });
}

export function Footer({ lesson: { pages } }: { lesson: Lesson }): ReactNode {
  const text = useText(lessonText);
  const { page, beat } = useLesson();
  const next = beatsOf(pages[page])[beat];
  const onward = (): ReactNode => {
    if (page === pages.length) return <Button label={text.all} onClick={() => showLibrary('lessons')} />;
    // With a key of its own, it does not keep the focus that should go to the question.
    if (next?.kind === 'act')
      return <Button key="waiting" look="quiet" label={text.toGoOn[next.block.kind]} onClick={findWaiting} />;
    if (next)
      return (
        <Button
          look="primary"
          icon={ArrowDown}
          label={text.proceed}
          data-next
          data-repeats
          onClick={() => proceed()}
        />
      );
    const label = page === pages.length - 1 ? text.finish : text.next;
    return (
      <Button
        look="primary"
        icon={ArrowRight}
        label={label}
        data-next
        data-repeats
        onClick={() => goTo(page + 1)}
      />
    );
  };
  return (
    <div className="lesson-foot">
      <Button
        icon={ChevronLeft}
        iconOnly
        label={text.previous}
        disabled={page === 0}
        data-repeats
        onClick={() => goTo(page - 1, Infinity)}
      />
      <span className="soft lesson-count">{page < pages.length && text.pageOf(page + 1, pages.length)}</span>
      {onward()}
    </div>
  );
}
