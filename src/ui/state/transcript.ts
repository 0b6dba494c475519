import { create } from 'zustand';
import type { Entry, Progress, Status } from '../../world/api';

/** As in a replay: the last of all, and the last few of each client. */
export const MAX_ENTRIES = 1000;
const OWN_ENTRIES = 20;

interface SessionState {
  /** The transcript. Entries keep their identity as it grows. */
  entries: Entry[];
  /** Earlier entries that the console shows in its place, and the end of them that was asked for. */
  page: { entries: Entry[]; from: 'first' | 'last' } | null;
  /** Counts the times that the transcript was replaced: by opening a run or by a rewind. */
  epoch: number;
  status: Status | null;
  /** The other tabs to which a reply has come late. */
  unread: number[];
  /** The console tab in use. */
  client: number;
  /** Set only while work is taking long. */
  busy: Progress | null;
  ready: boolean;
  /** Pasted lines that a breakpoint or Stop kept from running. */
  remaining: string[];
  remainingClient: number;
}

export const useSession = create<SessionState>(() => ({
  entries: [],
  page: null,
  epoch: 0,
  status: null,
  unread: [],
  client: 1,
  busy: null,
  ready: false,
  remaining: [],
  remainingClient: 1,
}));

function recent(entries: Entry[]): Entry[] {
  const counts = new Map<Entry['client'], number>();
  const kept = entries.toReversed().filter(({ client }, age) => {
    const newer = counts.get(client) ?? 0;
    counts.set(client, newer + 1);
    return age < MAX_ENTRIES || (client !== null && newer < OWN_ENTRIES);
  });
  return kept.reverse();
}

export function appendEntries(added: Entry[]): void {
  if (added.length === 0) return;
  const late = added.flatMap(({ client, prompt }) => (client !== null && prompt === '' ? [client] : []));
  useSession.setState(({ entries, unread, client }) => ({
    entries: recent([...entries, ...added]),
    unread: late.length > 0 ? [...new Set([...unread, ...late])].filter((id) => id !== client) : unread,
  }));
}

export function selectClient(client: number): void {
  useSession.setState(({ unread }) => ({ client, page: null, unread: unread.filter((id) => id !== client) }));
}

export function replaceTranscript(entries: Entry[], status: Status): void {
  useSession.setState(({ epoch }) => ({
    entries,
    status,
    page: null,
    epoch: epoch + 1,
    unread: [],
    remaining: [],
    ready: true,
  }));
}
