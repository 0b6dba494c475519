/** What the terminal sends for a key, and what that means to the editor. */
import { isComposing } from '../../../kit/composing';
import type { EDITS } from './line';

export type Key =
  | keyof typeof EDITS
  | ('older' | 'newer' | 'search' | 'complete' | 'enter' | 'cancel' | 'clear')
  /** Typed, composed with an IME, or pasted. */
  | { text: string };

const control = (letter: string): string => String.fromCharCode(letter.toUpperCase().charCodeAt(0) - 64);

const SEQUENCES = new Map<string, Key>([
  ['\r', 'enter'],
  ['\t', 'complete'],
  ['\x7f', 'backspace'],
  ['\x1b[3~', 'delete'],
  ['\x1b[A', 'older'],
  ['\x1b[B', 'newer'],
  ['\x1b[C', 'right'],
  ['\x1b[D', 'left'],
  ['\x1b[H', 'home'],
  ['\x1b[F', 'end'],
  // With Ctrl.
  ['\x1b[1;5C', 'wordRight'],
  ['\x1b[1;5D', 'wordLeft'],
  ['\x1b[3;5~', 'deleteWordRight'],
  ['\b', 'deleteWordLeft'],
  // With Alt.
  ['\x1bf', 'wordRight'],
  ['\x1bb', 'wordLeft'],
  ['\x1bd', 'deleteWordRight'],
  ['\x1b\x7f', 'deleteWordLeft'],
  [control('a'), 'home'],
  [control('b'), 'left'],
  [control('c'), 'cancel'],
  [control('d'), 'delete'],
  [control('e'), 'end'],
  [control('f'), 'right'],
  [control('k'), 'deleteToEnd'],
  [control('l'), 'clear'],
  [control('n'), 'newer'],
  [control('p'), 'older'],
  [control('r'), 'search'],
  [control('u'), 'deleteToStart'],
  [control('w'), 'deleteWordLeft'],
]);

/** Null for a key that means nothing here. */
export function decodeKey(data: string): Key | null {
  return SEQUENCES.get(data) ?? (/^(\x1b|\p{Cc}$)/u.test(data) ? null : { text: data });
}

/** Whose a key press is, before the terminal sees it. `page` includes the browser: copy, paste, zoom, reload. */
export function ownerOf(
  event: Pick<
    KeyboardEvent,
    'key' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey' | 'isComposing' | 'keyCode'
  >,
  hasSelection: boolean,
): 'editor' | 'page' | 'leave' | 'transcript' {
  const { key, ctrlKey, altKey, shiftKey, metaKey } = event;
  if (isComposing(event)) return 'editor';
  if (key === 'Escape' || (key === 'Tab' && shiftKey)) return 'leave';
  if (key === 'ArrowUp' && shiftKey && !altKey) return 'transcript';
  if (metaKey || /^(Page(Up|Down)|F\d+)$/.test(key) || (altKey && key.startsWith('Arrow'))) return 'page';
  // Windows reports AltGr, which types characters, as Ctrl with Alt.
  if (ctrlKey && !altKey && /^[ -~]$/.test(key)) {
    const copies = key.toLowerCase() === 'c' && hasSelection;
    return copies || shiftKey || !/[a-z]/i.test(key) || !SEQUENCES.has(control(key)) ? 'page' : 'editor';
  }
  return 'editor';
}
