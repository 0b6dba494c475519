import { currentRun } from '../../state/current';
import { lessonPlace, useLesson } from '../../state/lesson';
import { currentPlace } from '../../state/place';
import { usePreferences } from '../../state/preferences';
import type { Outgoing } from './file';
import { FORMAT } from './shared';

/** What is on the screen. */
export function currentShared(): Outgoing {
  return {
    redscope: FORMAT,
    lesson: (useLesson.getState().open && lessonPlace()) || undefined,
    place: currentPlace(),
    details: usePreferences.getState().details,
    run: currentRun() ?? undefined,
  };
}
