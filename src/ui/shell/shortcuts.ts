/** The player's keys. Each has a plain form, and one that also works while typing. */
import { toggleClock } from '../clock/actions';
import { focusConsole } from '../console/Console';
import { goToEnd, goToStart, step, togglePlay } from '../player/transport';
import { changeSpeed } from '../preferences/store';
import { type ShortcutName, SHORTCUTS } from './keymap';

const ACTIONS: Record<ShortcutName, () => void> = {
  step: () => step(1),
  back: () => step(-1),
  play: togglePlay,
  start: goToStart,
  end: goToEnd,
  faster: () => changeSpeed(1),
  slower: () => changeSpeed(-1),
  clock: toggleClock,
};

/** These use plain keys for themselves. */
const TAKES_KEYS = 'input:not([type=range]), textarea, select, [role=separator], [role=dialog]';

function chordOf({ key, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === ' ' ? 'Space' : key;
  // Shift is already part of a character such as `+`.
  return `${altKey ? 'Alt+' : ''}${shiftKey && name.length > 1 ? 'Shift+' : ''}${name}`;
}

function onKeyDown(event: KeyboardEvent): void {
  const { target } = event;
  if (event.defaultPrevented || event.isComposing || event.ctrlKey || event.metaKey) return;
  if (!(target instanceof Element)) return;
  const chord = chordOf(event);
  const free = !target.closest(TAKES_KEYS) && !(chord === 'Space' && target.closest('button'));
  const shortcut = SHORTCUTS.find(
    ({ plain, typing }) => typing.includes(chord) || (free && plain.includes(chord)),
  );
  if (shortcut) {
    event.preventDefault();
    ACTIONS[shortcut.name]();
  } else if (free && /^[a-z:]$/i.test(chord)) {
    // The letter itself then lands in the console.
    focusConsole();
  }
}

export function startShortcuts(): void {
  document.addEventListener('keydown', onKeyDown);
}
