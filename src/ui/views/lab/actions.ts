import type { Choice, LabCard } from '../../../world/labs/api';
import { toggleClock } from '../../features/clock/actions';
import { holdClock, useClock } from '../../state/clock';
import { openLessonPlace, useLesson } from '../../features/lessons';
import { loadEmpty } from '../../state/load';
import { submit } from '../../state/commands';
import { useSession } from '../../state/transcript';
import { work } from '../../state/work';
import { showOverview } from '../../features/stage/actions';
import { usePace } from '../../features/topology/store';

/** With it, every version suffers what its tests say. */
const FIRST_SEED = 1;
/** About how many real seconds a lab should take to watch. */
const WATCH_SECONDS = 15;
export const SPEEDS = [0.1, 0.3, 1, 3, 10];

/** It names only the controls that differ from those that the lab would choose. */
function startLine(card: LabCard, { version, controls, byHand }: Omit<Choice, 'lab'>): string {
  const changed = Object.entries(controls).filter(([name, value]) => {
    const control = card.controls[name]!;
    return value !== ((byHand ? control.byHand : undefined) ?? control.initial);
  });
  return [':lab', byHand ? 'race' : 'start', card.id, version, ...changed.flat()].join(' ');
}

export async function start(card: LabCard, choice: Omit<Choice, 'lab'>): Promise<void> {
  if (choice.byHand) holdClock('paused');
  await submit(startLine(card, choice));
  if (!choice.byHand && !useLesson.getState().open && useClock.getState().hold !== null) toggleClock();
}

/** In a run of its own. Without a `seed`, it gets a new one. */
export async function startAfresh(card: LabCard, choice: Omit<Choice, 'lab'>, seed?: number): Promise<void> {
  const version = useSession.getState().status?.version;
  await work('replay', () => loadEmpty(seed, { hold: 'paused' }, 'single', version));
  await start(card, choice);
  showOverview('lab');
}

export function openLesson({ id }: LabCard): void {
  void openLessonPlace({ kind: 'lesson', source: { id: `lab-${id}` } });
}

export function openLab(card: LabCard): Promise<void> {
  usePace.setState({
    pace: SPEEDS.findLast((speed) => speed <= card.seconds / WATCH_SECONDS && speed >= 1) ?? 1,
  });
  return startAfresh(card, { version: card.versions[0]!.id, controls: {}, byHand: false }, FIRST_SEED);
}
