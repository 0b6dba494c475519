/** The player's keys. Each has a plain form, and one that also works while typing. */
import { toggleClock } from '../features/clock/actions';
import { focusConsole } from '../features/console/Console';
import { turnLesson } from '../features/lessons';
import { usePlayer } from '../state/cursor';
import { goToEnd, goToStart, step, togglePlay } from '../state/transport';
import { EMBEDDED } from '../kit/embedded';
import { changeSpeed } from '../state/preferences';
import { setPresenting, usePresent } from '../state/presenting';
import { overviewParts } from '../features/topology/useOverview';
import { isComposing } from '../kit/composing';
import { type ShortcutName, SHORTCUTS } from '../state/keymap';

/** Past the player's last step, the lesson moves on. A key that is held down stops short of that. */
function advance(by: 1 | -1, held: boolean): void {
  const { position } = usePlayer.getState();
  step(by);
  if (usePlayer.getState().position === position && !held) turnLesson(by);
}

const ACTIONS: Record<ShortcutName, (event: KeyboardEvent) => void> = {
  message: () => {},
  step: ({ repeat }) => advance(1, repeat),
  back: ({ repeat }) => advance(-1, repeat),
  play: togglePlay,
  start: goToStart,
  end: goToEnd,
  faster: () => changeSpeed(1),
  slower: () => changeSpeed(-1),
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
    (overviewParts()?.ACTIONS[shortcut.name] ?? ACTIONS[shortcut.name])(event);
  } else if (free && chord === 'Escape') {
    setPresenting(false);
  } else if (free && /^[a-z:]$/i.test(chord)) {
    // The letter itself then lands in the console.
    focusConsole();
  }
}

export function startShortcuts(): void {
  document.addEventListener('keydown', onKeyDown);
}
