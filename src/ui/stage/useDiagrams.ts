import { useEffect, useState } from 'react';
import { notify } from '../notices/store';

export function useLoaded<Module>(load: () => Promise<Module>): Module | null {
  const [loaded, setLoaded] = useState<Module | null>(null);
  useEffect(() => {
    load().then(setLoaded, (error: unknown) => notify({ kind: 'unavailable', message: String(error) }));
  }, [load]);
  return loaded;
}

type Diagrams = typeof import('../views');

const loadDiagrams = (): Promise<Diagrams> => import('../views');

/**
 * The first screen has no diagram, so their code loads behind it. `lazy` would wait for the first command
 * and then hold its picture back.
 */
export function useDiagrams(): Diagrams | null {
  return useLoaded(loadDiagrams);
}
