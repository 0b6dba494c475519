import { useEffect } from 'react';
import { create } from 'zustand';
import { notify } from '../../state/notices';
import { useStage } from '../../state/focus';

type Parts = typeof import('./parts');

const useParts = create<Parts | null>(() => null);

/** The player and the panels for views of the whole run. Null until one is first opened, and its code has come. */
export function useOverviewParts(): Parts | null {
  const wanted = useStage(({ overview }) => overview !== null);
  useEffect(() => {
    if (!wanted) return;
    import('./parts').then(
      (parts) => useParts.setState(parts, true),
      (error: unknown) => notify({ kind: 'unavailable', message: String(error) }),
    );
  }, [wanted]);
  return useParts();
}

/** Null unless such a view is on the stage. */
export function overviewParts(): Parts | null {
  return useStage.getState().overview && useParts.getState();
}
