/** The teacher's second window. It has no world of its own, and shows what the presenting window tells it. */
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Button } from '../../../kit/controls/Button';
import { useText } from '../../../kit/text/language';
import { beatsOf } from '../beats';
import { Plain } from '../Prose';
import { lessonText } from '../text';
import { Ahead, Opening } from './Ahead';
import { press, useNotes } from './line';
import type { Place } from '../notes-messages';
import { notesText } from './text';
import { Timer } from './Timer';
import './notes.css';

export { connect } from './line';

/** The whole page, with the block that is on the projector marked. */
function Script({ place: { head, pages, page: index, beat } }: { place: Place }): ReactNode {
  const text = useText(notesText);
  const { interview } = useText(lessonText);
  const ref = useRef<HTMLElement>(null);
  const page = pages[index];
  const beats = beatsOf(page);
  const current = (beats[beat]?.kind === 'act' ? beats[beat] : beats[beat - 1])?.block;
  useEffect(() => {
    const marked = beat > 0 && ref.current?.querySelector('[aria-current=true]');
    if (marked) marked.scrollIntoView({ block: 'center' });
    else ref.current?.scrollTo({ top: 0 });
  }, [index, beat]);
  return (
    <section ref={ref} className="notes-script" aria-label={text.script} tabIndex={0}>
      <h2>{page?.title ?? interview}</h2>
      {page?.blocks.map((block) => (
        <div key={block.line} data-block={block.kind} aria-current={block === current}>
          <Opening block={block} />
        </div>
      ))}
      {!page && head.interview && <Plain text={head.interview.question} />}
    </section>
  );
}

export function NotesWindow(): ReactNode {
  const text = useText(notesText);
  const { pageOf } = useText(lessonText);
  const place = useNotes((notes) => notes.place);
  useEffect(() => {
    document.title = `${text.title} · Redscope`;
  }, [text]);
  if (typeof place === 'string') {
    return (
      <main className="notes-idle">
        <h1>{text.title}</h1>
        <p role="status">{text.idle[place]}</p>
      </main>
    );
  }
  const { name, head, pages, page, beat } = place;
  return (
    <main className="notes" data-place={`${page}.${beat}`}>
      <header>
        <h1 className="clip">{head.title}</h1>
        <span className="soft">{page < pages.length && pageOf(page + 1, pages.length)}</span>
        <Timer name={name} minutes={head.minutes} />
        <Button icon={ChevronLeft} iconOnly label={text.back} onClick={() => press(-1)} />
        <Button look="primary" icon={ChevronRight} iconOnly label={text.forward} onClick={() => press(1)} />
      </header>
      <Script place={place} />
      <Ahead place={place} />
    </main>
  );
}
