import { type RefCallback, useState, useSyncExternalStore } from 'react';

function onReflow(listener: () => void): () => void {
  addEventListener('resize', listener);
  document.fonts.addEventListener('loadingdone', listener);
  return () => {
    removeEventListener('resize', listener);
    document.fonts.removeEventListener('loadingdone', listener);
  };
}

/**
 * How many of `most` items fit in a row. All are laid out, and one is dropped at a time until the row no longer
 * overflows, before anything is painted. It starts afresh when the window or the `content` changes.
 */
export function useRoom(most: number, content: string): [count: number, row: RefCallback<HTMLElement>] {
  const layout = useSyncExternalStore(onReflow, () => `${innerWidth} ${document.fonts.status} ${content}`);
  const [fit, setFit] = useState({ layout, count: most });
  const count = fit.layout === layout ? fit.count : most;
  const measure = (row: HTMLElement | null): void => {
    if (row && row.scrollWidth > row.clientWidth && count > 1) setFit({ layout, count: count - 1 });
  };
  return [count, measure];
}
