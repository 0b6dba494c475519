import { type RefObject, useEffect, useRef } from 'react';
import { prefersStillness } from '../../../state/preferences';
import { useLesson } from '../../../state/lesson';

const MARGIN = 10;

/** After each beat, brings into view as much of what is new as fits, from its beginning. */
export function useFollowing(page: number, beat: number): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  // A challenge grows when its goals have been checked.
  const checked = useLesson((state) => state.goals !== null);
  useEffect(() => {
    const body = ref.current;
    if (!body) return;
    // A phone has no room for both a question and its verdict.
    const latest =
      body.querySelector('.stack [data-latest=true] .verdict') ?? body.querySelector('[data-latest=true]');
    const top = latest ? latest.getBoundingClientRect().top - body.getBoundingClientRect().top : null;
    if (top === null) body.scrollTo({ top: 0 });
    else body.scrollBy({ top: top - MARGIN, behavior: prefersStillness() ? 'instant' : 'smooth' });
    // The button that was pressed has gone, and the keyboard would have to start again from the top.
    if (document.activeElement !== document.body) return;
    const next = body.parentElement?.querySelector<HTMLElement>('[data-next]');
    const place = next ?? body.querySelector<HTMLElement>('[data-waiting=true]') ?? body;
    place.focus({ preventScroll: true });
  }, [page, beat, checked]);
  return ref;
}
