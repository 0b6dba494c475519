/** The titles and summaries of lessons, as the worker reads them. */
import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type { CommandSummary, LessonHead, Unit } from '../../../world/lessons/api';
import { useLanguage } from '../../kit/text/language';
import type { Source } from '../../state/lesson-place';
import { unavailable, askAside, Stopped } from './workers';

interface Catalogue {
  units: Unit[];
  commands: CommandSummary[];
}

const useLoaded = create<Catalogue>(() => ({ units: [], commands: [] }));

/** It was some lesson that was stopped, and not this. */
function persistently<T>(call: () => Promise<T>): Promise<T> {
  return call().catch((error: unknown) =>
    error instanceof Stopped ? persistently(call) : Promise.reject(error),
  );
}

/** Empty until it has loaded. */
export function useCatalogue(): Catalogue {
  useEffect(() => {
    if (useLoaded.getState().units.length > 0) return;
    persistently(() => askAside((lessons) => Promise.all([lessons.catalogue(), lessons.commands()]))).then(
      ([units, commands]) => useLoaded.setState({ units, commands }),
      unavailable,
    );
  }, []);
  return useLoaded();
}

/** For each: undefined while it is being read, and null if there is no such lesson. */
export function useHeads(sources: Source[]): (LessonHead | null | undefined)[] {
  const language = useLanguage((state) => state.language);
  const shipped = useCatalogue().units.flatMap((unit) => unit.lessons);
  const [own, setOwn] = useState(new Map<string, LessonHead | null>());
  const unread = sources.flatMap((source) =>
    'text' in source && !own.has(source.text) ? source.text : [],
  )[0];
  useEffect(() => {
    if (unread === undefined) return;
    persistently(() => askAside((lessons) => lessons.head(unread))).then(
      (head) => setOwn((heads) => new Map(heads).set(unread, head)),
      unavailable,
    );
  }, [unread]);
  return sources.map((source) => {
    if ('text' in source) return own.get(source.text);
    if (shipped.length === 0) return undefined;
    return shipped.find(({ id }) => id === source.id)?.[language] ?? null;
  });
}

export function useMinutes(sources: Source[]): number {
  return useHeads(sources).reduce((sum, head) => sum + (head?.minutes ?? 0), 0);
}
