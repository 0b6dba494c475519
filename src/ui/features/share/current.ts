import { currentRun } from '../../state/current';
import { currentPlace } from '../../state/place';
import { usePreferences } from '../../state/preferences';
import { lessonPlace, useLesson } from '../lessons';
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
