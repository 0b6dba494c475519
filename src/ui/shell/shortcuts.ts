/** The player's keys. Each has a plain form, and one that also works while typing. */
import { listenForNotes, scrollLesson, turnLesson } from '../features/lessons/entry';
import { isComposing } from '../kit/composing';
import { EMBEDDED } from '../kit/embedded';
import { isBehind } from '../state/cursor';
import { type ShortcutName, SHORTCUTS } from '../state/keymap';
import { setPresenting, usePresent } from '../state/presenting';
import { stepInTime } from '../state/seeking';
import { type RunState, useRun } from '../state/store';
import { focusConsole } from '../state/transcript';
import { changePace, goToEnd, goToStart, step, toggleClock, togglePlay } from '../state/transport';
import { grainOf, isTimed } from '../state/views';

/** Whether a lesson's page turns before the player moves: in time, that is so unless the player has been taken back. */
function lessonLeads(state: RunState, by: 1 | -1): boolean {
  if (!state.run?.lesson || grainOf(state) === 'steps') return false;
  if (!isTimed(state)) return state.part === null;
  // The lesson skips to the end of a wait that is playing.
  if (by === 1 && state.stretch && state.hold === null) return true;
  return !isBehind(state) || (by === -1 && state.moment?.at === 0);
}

/** Past the player's last step, the lesson moves on. A key that is held down stops short of that. */
function advance(by: 1 | -1, held: boolean): void {
  // A plot or a closing page may have the whole screen, and then there are no steps to be seen.
  const unseen = document.getElementById('stage')?.offsetParent === null;
  if (!unseen && !lessonLeads(useRun.getState(), by) && step(by)) return;
  if (!held && !(by === 1 && scrollLesson())) turnLesson(by);
}

const ACTIONS: Record<ShortcutName, (event: KeyboardEvent) => void> = {
  message: () => grainOf(useRun.getState()) === 'events' && stepInTime(1, true),
  step: ({ repeat }) => advance(1, repeat),
  back: ({ repeat }) => advance(-1, repeat),
  play: togglePlay,
  start: goToStart,
  end: goToEnd,
  faster: () => changePace(1),
  slower: () => changePace(-1),
  clock: toggleClock,
  present: () => EMBEDDED || setPresenting(!usePresent.getState().on),
};

/** These use plain keys for themselves. */
const TAKES_KEYS = 'input:not([type=range]), #stage input, textarea, select, [role=separator], [role=dialog]';

/** These use every key: what covers the stage, and an editor. */
const TAKES_ALL_KEYS = 'dialog, [aria-modal=true], textarea:not(.xterm-helper-textarea)';

function chordOf({ key, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === ' ' ? 'Space' : key;
  // Shift is already part of a character such as `+`.
  return `${altKey ? 'Alt+' : ''}${shiftKey && name.length > 1 ? 'Shift+' : ''}${name}`;
}

function onKeyDown(event: KeyboardEvent): void {
  const { target } = event;
  if (event.defaultPrevented || isComposing(event) || event.ctrlKey || event.metaKey) return;
  if (!(target instanceof Element) || target.closest(TAKES_ALL_KEYS)) return;
  const chord = chordOf(event);
  const free = !target.closest(TAKES_KEYS) && !(chord === 'Space' && target.closest('button'));
  const shortcut = SHORTCUTS.find(
    ({ plain, typing }) => typing.includes(chord) || (free && plain.includes(chord)),
  );
  if (shortcut) {
    event.preventDefault();
    ACTIONS[shortcut.name](event);
  } else if (free && chord === 'Escape') {
    setPresenting(false);
  } else if (free && /^[a-z:]$/i.test(chord)) {
    // The letter itself then lands in the console.
    focusConsole();
  }
}

export function startShortcuts(): void {
  document.addEventListener('keydown', onKeyDown);
  listenForNotes(advance);
}
