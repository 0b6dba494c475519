import { keptStore } from '../../../kit/kept-store';
import { localText } from '../../../kit/web-storage';
import { type Note, readNotes, VERSION, withImported, withNote, writeNotes } from './notes-record';

/** Named for its version, so that an older page never writes over a newer one's. */
const KEY = `redscope.claims.${VERSION}`;

export const useNotes = keptStore<{ notes: Note[] }>({ notes: [] }, () => {
  load();
  addEventListener('storage', ({ key }) => key === KEY && load());
});

function load(): void {
  const text = localText.getItem(KEY);
  if (text === null) return;
  const notes = readNotes(text);
  if (notes) useNotes.setState({ notes });
  else localText.setItem(`${KEY}.damaged`, text);
}

function change(edit: (notes: Note[]) => Note[]): void {
  load();
  const notes = edit(useNotes.getState().notes);
  useNotes.setState({ notes });
  localText.setItem(KEY, writeNotes(notes));
}

export function addNote(note: Note): void {
  change((notes) => withNote(notes, note));
}

export function addNotes(imported: Note[]): void {
  change((notes) => withImported(notes, imported));
}

/** The console does not point to a claim again. */
export function forgetGuesses(): void {
  change((notes) => notes.map(({ id, seen, hinted }) => ({ id, hinted: hinted ?? seen })));
}

export function useNote(id: string): Note | undefined {
  return useNotes(({ notes }) => notes.find((note) => note.id === id));
}
