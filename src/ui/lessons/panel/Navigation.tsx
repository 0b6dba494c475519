import { ArrowDown, ArrowRight, ChevronLeft, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Lesson } from '../../../world/lessons/api';
import { Button } from '../../controls/Button';
import { useText } from '../../text/language';
import { beatsOf } from '../beats';
import { useLessonProgress } from '../progress/store';
import { showLibrary, useLesson } from '../store';
import { comeBack, goTo, proceed } from '../teaching';
import { lessonText } from '../text';

export function PageBar({ lesson }: { lesson: Lesson }): ReactNode {
  const text = useText(lessonText);
  const { source, page } = useLesson();
  const done = useLessonProgress(source && 'id' in source ? source.id : null)?.done;
  return (
    <nav className="lesson-pages" aria-label={text.pages}>
      {lesson.pages.map(({ title }, index) => (
        <button
          key={index}
          type="button"
          title={text.page(index + 1, title)}
          aria-label={text.page(index + 1, title)}
          aria-current={index === page ? 'page' : undefined}
          data-done={done ? done.includes(index) : index < page}
          onClick={() => goTo(index)}
        />
      ))}
    </nav>
  );
}

export function WayBack(): ReactNode {
  const text = useText(lessonText);
  const wandered = useLesson((state) => state.wandered);
  return (
    <div role="status">
      {wandered && (
        <div className="lesson-wandered">
          {text.wandered}
          <Button icon={Undo2} label={text.comeBack} onClick={comeBack} />
        </div>
      )}
    </div>
  );
}

export function Footer({ lesson: { pages } }: { lesson: Lesson }): ReactNode {
  const text = useText(lessonText);
  const { page, beat } = useLesson();
  const next = beatsOf(pages[page])[beat];
  const onward = (): ReactNode => {
    if (page === pages.length) return <Button label={text.all} onClick={() => showLibrary('lessons')} />;
    if (next?.kind === 'act') return <span className="soft">{text.toGoOn[next.block.kind]}</span>;
    if (next)
      return (
        <Button look="primary" icon={ArrowDown} label={text.proceed} data-next onClick={() => proceed()} />
      );
    const label = page === pages.length - 1 ? text.finish : text.next;
    return <Button look="primary" icon={ArrowRight} label={label} data-next onClick={() => goTo(page + 1)} />;
  };
  return (
    <div className="lesson-foot">
      <Button
        icon={ChevronLeft}
        iconOnly
        label={text.previous}
        disabled={page === 0}
        onClick={() => goTo(page - 1, Infinity)}
      />
      <span className="soft lesson-count">{page < pages.length && text.pageOf(page + 1, pages.length)}</span>
      {onward()}
    </div>
  );
}
