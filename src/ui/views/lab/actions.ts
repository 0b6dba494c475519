import type { Choice, LabCard } from '../../../world/labs/api';
import { holdClock, PACES } from '../../state/clock';
import { submit } from '../../state/commands';
import { features } from '../../state/features';
import { showView } from '../../state/focus';
import { useLesson } from '../../state/lesson';
import { loadEmpty } from '../../state/load';
import { runHere } from '../../state/seeking';
import { useRun } from '../../state/store';
import { toggleClock } from '../../state/transport';
import { work } from '../../state/work';

/** With it, every version suffers what its tests say. */
const FIRST_SEED = 1;
/** About how many real seconds a lab should take to watch. */
const WATCH_SECONDS = 15;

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
  if (!choice.byHand && !useLesson.getState().open && useRun.getState().hold !== null) toggleClock();
}

/** In a run of its own. Without a `seed`, it gets a new one. */
export async function startAfresh(card: LabCard, choice: Omit<Choice, 'lab'>, seed?: number): Promise<void> {
  const version = useRun.getState().status?.version;
  await work('replay', () => loadEmpty(seed, { hold: 'paused' }, 'single', version));
  await start(card, choice);
  showView('lab');
}

export function steer(verb: 'step' | 'pause' | 'resume' | 'crash', worker: string): void {
  if (verb === 'step') holdClock('paused');
  runHere(`:lab ${verb} ${worker}`);
}

export function openLesson({ id }: LabCard): void {
  void features.openLessonPlace({ kind: 'lesson', source: { id: `lab-${id}` } });
}

export async function openLab(card: LabCard): Promise<void> {
  useRun.setState({ pace: PACES.findLast((pace) => pace <= card.seconds / WATCH_SECONDS && pace >= 1) ?? 1 });
  return startAfresh(card, { version: card.versions[0]!.id, controls: {}, byHand: false }, FIRST_SEED);
}
