/** The words for the player's beats, by grain. They are large, in two languages, so they are fetched when wanted. */
import type { ComponentType } from 'react';
import { type Lazy, lazy } from '../../kit/lazy';
import { useRun } from '../../state/store';
import { type Grain, grainOf } from '../../state/views';

export interface Narrator {
  /** The sentence that goes with the picture. */
  Caption: ComponentType;
  List: ComponentType;
  Chapters?: ComponentType;
}

const inTime = lazy(() => import('./in-time'));
export const stepsNarrator = lazy(() => import('./in-steps'));

const NARRATORS: Record<Grain, Lazy<Narrator>> = {
  steps: stepsNarrator,
  story: lazy(() => import('./in-story')),
  events: inTime,
  lines: inTime,
};

/** The first prompt does without one. */
export function useNarrator(): Narrator | null {
  return NARRATORS[useRun(grainOf)].use(
    useRun(({ lineCount, framed }) => lineCount > 0 || framed.view !== null),
  );
}
