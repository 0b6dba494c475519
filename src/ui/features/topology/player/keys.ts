/** What the player's keys do in a view of the whole run. */
import { turnLesson, useLesson } from '../../lessons';
import type { ShortcutName } from '../../../state/keymap';
import { useStage } from '../../../state/focus';
import { PACES, toPresent, useCursor, usePace } from '../store';
import { mounted } from './mounted';
import { isBehind, standAt, step, togglePlay } from './transport';

function changePace(by: 1 | -1): void {
  usePace.setState(({ pace }) => ({ pace: PACES[PACES.indexOf(pace) + by] ?? pace }));
}

/** In a lesson a clicker turns the lesson, unless the player has been taken back. */
function advance(by: 1 | -1, held: boolean): void {
  if (mounted()?.step?.(by)) return;
  const atStart = by === -1 && useCursor.getState().at === 0;
  if (useLesson.getState().open && (atStart || !isBehind())) {
    if (!held) turnLesson(by);
  } else if (useStage.getState().overview !== 'lab') step(by, by === 1 ? 'event' : undefined);
}

export const ACTIONS: Partial<Record<ShortcutName, (event: KeyboardEvent) => void>> = {
  step: ({ repeat }) => advance(1, repeat),
  back: ({ repeat }) => advance(-1, repeat),
  message: () => step(1, 'message'),
  play: togglePlay,
  start: () => standAt(0),
  end: toPresent,
  faster: () => changePace(1),
  slower: () => changePace(-1),
};
