/** Teachers' own lessons, kept in the browser. */
import { createStore, del, promisifyRequest, values } from 'idb-keyval';
import { create } from 'zustand';
import { newRunId } from '../../../state/current';
import { followDraft } from './courses';
import { safeguard } from './safeguard';
import { showLibrary } from '../../../state/lesson';
import * as v from 'valibot';

const Draft = v.object({ version: v.literal(1), id: v.string(), text: v.string(), savedAt: v.number() });
export type Draft = v.InferOutput<typeof Draft>;

interface DraftsState {
  /** The newest first. */
  drafts: Draft[];
  /** What is in the editor. */
  editing: Draft | null;
  failing: boolean;
}

export const useDrafts = create<DraftsState>(() => ({ drafts: [], editing: null, failing: false }));

const store = createStore('redscope-drafts', 'drafts');
let queue = Promise.resolve();

function inTurn(job: () => Promise<void>): Promise<void> {
  queue = queue.then(job).then(
    () => useDrafts.setState({ failing: false }),
    () => useDrafts.setState({ failing: true }),
  );
  return queue;
}

export function listDrafts(): Promise<void> {
  return inTurn(async () => {
    const drafts = (await values<unknown>(store)).filter((draft) => v.is(Draft, draft));
    useDrafts.setState({ drafts: drafts.toSorted((a, b) => b.savedAt - a.savedAt) });
  });
}

/** If another tab has changed the draft since `old`, that version is kept as a draft of its own. */
function write(draft: Draft, old: Draft | null): void {
  if (old) void safeguard();
  void inTurn(() =>
    store('readwrite', async (drafts) => {
      const stored: unknown = await promisifyRequest(drafts.get(draft.id));
      if (v.is(Draft, stored) && stored.text !== old?.text && stored.text !== draft.text) {
        const id = newRunId();
        drafts.put({ ...stored, id }, id);
      }
      drafts.put(draft, draft.id);
      await promisifyRequest(drafts.transaction);
    }),
  );
}

export function edit(draft: Draft | null): void {
  useDrafts.setState({ editing: draft });
  showLibrary('write');
}

/** Opens the draft that has this text, or else a new one. */
export async function editText(text: string): Promise<void> {
  await listDrafts();
  const known = useDrafts.getState().drafts.find((draft) => draft.text === text);
  const draft = known ?? { version: 1, id: newRunId(), text, savedAt: Date.now() };
  if (!known) write(draft, null);
  edit(draft);
}

export function changeText(text: string): void {
  const old = useDrafts.getState().editing;
  if (!old) return;
  const editing = { ...old, text, savedAt: Date.now() };
  useDrafts.setState({ editing });
  write(editing, old);
  followDraft(old.text, text);
}

export function deleteDraft({ id }: Draft): void {
  void inTurn(() => del(id, store));
  void listDrafts();
}

export function restoreDraft(draft: Draft): void {
  write(draft, null);
  void listDrafts();
}
