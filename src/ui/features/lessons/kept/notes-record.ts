/** What is stored about the reader and each claim. */
import * as v from 'valibot';
import { ANSWERS } from '../../../../myths/claim';

export const VERSION = 1;

export const Note = v.object({
  id: v.string(),
  guess: v.optional(v.picklist(ANSWERS)),
  /** Whether its verdict has been shown. */
  seen: v.optional(v.boolean()),
  /** Whether the console has pointed to it. */
  hinted: v.optional(v.boolean()),
});
export type Note = v.InferOutput<typeof Note>;

const Saved = v.object({ redscopeClaims: v.literal(VERSION), claims: v.array(Note) });

/** Null if it is damaged. */
export function readNotes(json: string): Note[] | null {
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), Saved), json);
  return read.success ? read.output.claims : null;
}

export function writeNotes(claims: Note[]): string {
  return JSON.stringify({ redscopeClaims: VERSION, claims });
}

/** A guess that was made here stays. Of two notes on one claim, the first is taken. */
export function withImported(notes: Note[], imported: Note[]): Note[] {
  const merged = new Map(notes.map((note) => [note.id, note]));
  for (const note of imported) {
    const own = merged.get(note.id);
    merged.set(note.id, { ...note, ...own, guess: own?.guess ?? note.guess, seen: own?.seen ?? note.seen });
  }
  return [...merged.values()];
}

export function withNote(notes: Note[], change: Note): Note[] {
  const old = notes.find(({ id }) => id === change.id);
  return [...notes.filter((note) => note !== old), { ...old, ...change }];
}
