import { useEffect, useState } from 'react';
import { notify } from '../notices/store';

type Diagrams = typeof import('../views');

/**
 * The first screen has no diagram, so their code loads behind it. `lazy` would wait for the first command
 * and then hold its picture back.
 */
export function useDiagrams(): Diagrams | null {
  const [diagrams, setDiagrams] = useState<Diagrams | null>(null);
  useEffect(() => {
    import('../views').then(setDiagrams, (error: unknown) =>
      notify({ kind: 'unavailable', message: String(error) }),
    );
  }, []);
  return diagrams;
}
