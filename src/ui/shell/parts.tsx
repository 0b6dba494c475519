/** The pieces that every layout is made of. */
import type { ReactNode } from 'react';
import { Clock } from '../features/clock/Clock';
import { Console } from '../features/console/Console';
import { Busy } from '../features/notices/Busy';
import { Notices } from '../features/notices/Notices';
import { Remaining } from '../features/notices/Remaining';
import { PlayerBar } from '../features/player/PlayerBar';
import { Stage } from '../features/stage/Stage';
import { versionsCode } from '../features/versions/code';
import { VersusBanner } from '../features/versions/Mounts';
import { lazy } from '../kit/lazy';
import { useRun } from '../state/store';
import { compared } from '../state/versus';
import { LessonPanel } from './Lessons';

export interface LayoutProps {
  lesson: boolean;
}

const hints = lazy(() => import('../features/lessons/myths/Hint'));

export function WholeConsole(): ReactNode {
  const loaded = hints.use(useRun(({ lineCount }) => lineCount > 0));
  return <Console>{loaded && <loaded.Hint />}</Console>;
}

export function WholeStage(): ReactNode {
  const paired = useRun(compared) !== undefined;
  const versions = versionsCode.use(paired);
  return (
    <>
      <Notices />
      <VersusBanner />
      <Remaining />
      <Stage Pair={paired ? versions?.Pair : undefined}>
        <Busy />
      </Stage>
    </>
  );
}

export const transport = (
  <div className="transport">
    <PlayerBar />
    <Clock />
  </div>
);

export const lessonSide = (
  <div className="lesson-side">
    <LessonPanel />
  </div>
);
