export type ShortcutName =
  'step' | 'message' | 'back' | 'play' | 'start' | 'end' | 'faster' | 'slower' | 'clock' | 'present';

/** `typing` chords work everywhere. A presenter's remote sends PageDown and PageUp. */
export const SHORTCUTS: { name: ShortcutName; plain: string[]; typing: string[] }[] = [
  { name: 'step', plain: ['ArrowRight'], typing: ['PageDown', 'Alt+ArrowRight'] },
  { name: 'message', plain: ['.'], typing: ['Alt+PageDown'] },
  { name: 'back', plain: ['ArrowLeft'], typing: ['PageUp', 'Alt+ArrowLeft'] },
  { name: 'play', plain: ['Space'], typing: ['Alt+ArrowDown'] },
  { name: 'start', plain: ['Home'], typing: ['Alt+ArrowUp'] },
  { name: 'end', plain: ['End'], typing: ['Alt+Shift+ArrowRight'] },
  { name: 'faster', plain: [']'], typing: ['Alt+Shift+ArrowUp'] },
  { name: 'slower', plain: ['['], typing: ['Alt+Shift+ArrowDown'] },
  { name: 'clock', plain: ['Shift+Space'], typing: ['Alt+Shift+ArrowLeft'] },
  { name: 'present', plain: [], typing: ['F8'] },
];

export function chordLabel(chord: string): string {
  return chord
    .replace('ArrowRight', '→')
    .replace('ArrowLeft', '←')
    .replace('ArrowUp', '↑')
    .replace('ArrowDown', '↓');
}

/** For a button's tooltip. */
export function withKeys(label: string, name: ShortcutName): string {
  const chords = SHORTCUTS.filter((shortcut) => shortcut.name === name).flatMap(({ plain, typing }) => [
    ...plain,
    ...typing,
  ]);
  return `${label} (${chords.map(chordLabel).join(', ')})`;
}
