/**
 * A reload aborts a write to IndexedDB that is under way. Web storage is written at once, so a page that is
 * going leaves its last save there, and the next one finishes it.
 */
import * as v from 'valibot';
import type { RunLine } from '../../world/api';
import { tabText } from '../kit/web-storage';
import { notify } from './notices';
import { RunRecord } from './storage/record';
import { appendToRun, readRun } from './storage/runs';

const TAB_SAVE = 'redscope.lastSave';

// The worker checks each line when the run is opened.
const Line = v.custom<RunLine>((line) => v.is(v.object({ text: v.string() }), line));
const Unsaved = v.object({ record: RunRecord, added: v.array(Line) });
export type Unsaved = v.InferOutput<typeof Unsaved>;

export function leaveWithTab(unsaved: Unsaved | null): void {
  if (unsaved) tabText.setItem(TAB_SAVE, JSON.stringify(unsaved));
}

async function append({ record, added }: Unsaved): Promise<void> {
  const stored = await readRun(record.id);
  if (stored === 'unreadable' || (stored !== 'missing' && stored.record.savedAt > record.savedAt)) return;
  // The aborted write may have got through after all.
  const arrived = stored === 'missing' ? [] : stored.lines.slice(record.lineCount - added.length);
  if (JSON.stringify(arrived) !== JSON.stringify(added.slice(0, arrived.length))) return;
  await appendToRun(record, added.slice(arrived.length));
}

export async function finishLastSave(): Promise<void> {
  const left = v.safeParse(v.pipe(v.string(), v.parseJson(), Unsaved), tabText.getItem(TAB_SAVE));
  if (!left.success) return;
  await append(left.output).catch(() => notify({ kind: 'storage' }));
  tabText.removeItem(TAB_SAVE);
}
