import type { Entry, Output, Status, Waiting } from '../../../world/api';

type Outcome =
  | ('done' | 'error' | Exclude<Waiting, 'listening'>)
  /** How a wait ended. */
  | ('answered' | 'emptyHanded' | 'disconnected' | 'waited');

type Said = Extract<Output, { kind: 'reply' | 'error' }>;

const said = ({ output }: Entry): Said[] =>
  output.filter((item): item is Said => item.kind === 'reply' || item.kind === 'error');

/** The entries after this one. Marking a transcript copies its entries, so one is known by its trace. */
function after(entry: Entry, entries: Entry[]): Entry[] {
  const index = entries.findLastIndex(({ trace }) => trace === entry.trace);
  return index < 0 ? [] : entries.slice(index + 1);
}

/** How a line stands, and its reply if it has one by now. */
export function outcomeOf(
  entry: Entry | null,
  entries: Entry[],
  status: Status | null,
): { outcome: Outcome; reply?: string } {
  if (!entry) return { outcome: 'done' };
  if (!entry.waited || entry.waited === 'listening') {
    const replies = said(entry);
    return { outcome: replies.at(-1)?.kind === 'error' ? 'error' : 'done', reply: replies[0]?.text };
  }

  // A client waits for one thing at a time, so a late reply belongs to the last line that waited.
  const later = after(entry, entries).filter(({ client }) => client === entry.client);
  const next = later.findIndex(({ waited }) => waited);
  const waiting = next < 0 && status?.clients.find(({ id }) => id === entry.client)?.waiting;
  if (waiting && waiting !== 'listening') return { outcome: waiting };
  const late = later.slice(0, next < 0 ? undefined : next).filter(({ prompt }) => prompt === '');
  const replies = late.flatMap(said);
  // An old line's transcript may stop short of the end of its wait.
  if (replies.length === 0) return { outcome: later.length > 0 ? 'disconnected' : 'waited' };
  const error = replies.find(({ kind }) => kind === 'error');
  if (error) return { outcome: 'error', reply: error.text };
  // A long wait is followed by the time that it took.
  const reply = replies.at(-1)!.text.replace(/\n\(\d+\.\d\ds\)$/, '');
  return { outcome: entry.waited === 'blocked' && reply === '(nil)' ? 'emptyHanded' : 'answered', reply };
}

/** The newest line, if it came after this one and failed before it took any step. The stage has nothing of it. */
export function failedSince(entry: Entry | null, entries: Entry[]): Entry | null {
  const newest = entry && after(entry, entries).findLast(({ prompt }) => prompt !== '');
  const failed =
    newest?.trace === null && newest.output.some(({ kind }) => kind === 'error' || kind === 'refused');
  return failed ? newest : null;
}
