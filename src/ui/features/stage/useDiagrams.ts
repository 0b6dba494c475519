import { useEffect, useState } from 'react';
import { notify } from '../../state/notices';
import { deferred } from '../../kit/lazy';

export function useLoaded<Module>(load: () => Promise<Module>): Module | null {
  const [loaded, setLoaded] = useState<Module | null>(null);
  useEffect(() => {
    load().then(setLoaded, (error: unknown) => notify({ kind: 'unavailable', message: String(error) }));
  }, [load]);
  return loaded;
}

/** The first screen has no diagram, so their code loads behind it. */
export const useDiagrams = deferred(() => import('../../views')).useModule;
