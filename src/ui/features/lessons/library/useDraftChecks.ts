import { useEffect, useState } from 'react';
import type { Source } from '../../../state/lesson-place';
import { unavailable, askAside } from '../workers';

function fail(error: unknown): void {
  unavailable(error);
}

/** For each: whether it opens, or undefined until that is known. Drafts are played one at a time. */
export function useDraftChecks(sources: Source[]): (boolean | undefined)[] {
  const [known, setKnown] = useState(new Map<string, boolean>());
  const [next] = sources.flatMap((source) =>
    'text' in source && !known.has(source.text) ? source.text : [],
  );
  useEffect(() => {
    if (next === undefined) return;
    let waiting = true;
    askAside((lessons) => lessons.open(next)).then(({ ok }) => {
      if (waiting) setKnown((old) => new Map(old).set(next, ok));
      waiting = false;
    }, fail);
    return () => {
      if (waiting) askAside((lessons) => lessons.stop()).catch(fail);
      waiting = false;
    };
  }, [next]);
  return sources.map((source) => 'id' in source || known.get(source.text));
}
