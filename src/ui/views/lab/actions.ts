import type { Choice, LabCard, LabFrame } from '../../../world/labs/api';
import { holdClock, PACES } from '../../state/clock';
import { submit } from '../../state/commands';
import { look } from '../../state/connection';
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

async function begin(lines: string, byHand: boolean): Promise<void> {
  if (byHand) holdClock('paused');
  await submit(lines);
  if (!byHand && !useLesson.getState().open && useRun.getState().hold !== null) toggleClock();
}

export function start(card: LabCard, choice: Omit<Choice, 'lab'>): Promise<void> {
  return begin(startLine(card, choice), choice.byHand);
}

/** `line` changes the code of the open lab. If the past is shown, that may be another lab by now. */
export function restartWith(frame: LabFrame, line: string): Promise<void> {
  const past = useRun.getState().moment !== null;
  return begin(past ? `${startLine(frame.card, frame)}\n${line}` : line, frame.byHand);
}

/** In a run of its own. Without a `seed`, it gets a new one. */
export async function startAfresh(card: LabCard, choice: Omit<Choice, 'lab'>, seed?: number): Promise<void> {
  const version = useRun.getState().status?.version;
  await work('replay', () => loadEmpty(seed, { hold: 'paused' }, 'single', version));
  const edit =
    choice.source === undefined ? null : await look((world) => world.labEdit({ ...choice, lab: card.id }));
  await begin(`${startLine(card, choice)}${edit ? `\n${edit.line}` : ''}`, choice.byHand);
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
