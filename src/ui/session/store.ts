import { create } from 'zustand';
import type { Entry, Progress, Status } from '../../world/api';

const MAX_ENTRIES = 1000;

interface SessionState {
  /** The transcript. Entries keep their identity as it grows. */
  entries: Entry[];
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
  epoch: 0,
  status: null,
  unread: [],
  client: 1,
  busy: null,
  ready: false,
  remaining: [],
  remainingClient: 1,
}));

export function appendEntries(added: Entry[]): void {
  if (added.length === 0) return;
  const late = added.flatMap(({ client, prompt }) => (client !== null && prompt === '' ? [client] : []));
  useSession.setState(({ entries, unread, client }) => ({
    entries: [...entries, ...added].slice(-MAX_ENTRIES),
    unread: late.length > 0 ? [...new Set([...unread, ...late])].filter((id) => id !== client) : unread,
  }));
}

export function selectClient(client: number): void {
  useSession.setState(({ unread }) => ({ client, unread: unread.filter((id) => id !== client) }));
}

export function replaceTranscript(entries: Entry[], status: Status): void {
  useSession.setState(({ epoch }) => ({
    entries,
    status,
    epoch: epoch + 1,
    unread: [],
    remaining: [],
    ready: true,
  }));
}
