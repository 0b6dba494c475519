import { create } from 'zustand';
import type { Entry, Progress, Status } from '../../world/api';

const MAX_ENTRIES = 1000;

interface SessionState {
  /** The transcript. Entries keep their identity as it grows. */
  entries: Entry[];
  /** Counts the times that the transcript was replaced: by opening a run or by a rewind. */
  epoch: number;
  status: Status | null;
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
  client: 1,
  busy: null,
  ready: false,
  remaining: [],
  remainingClient: 1,
}));

export function appendEntries(added: Entry[]): void {
  if (added.length === 0) return;
  useSession.setState(({ entries }) => ({ entries: [...entries, ...added].slice(-MAX_ENTRIES) }));
}

export function selectClient(client: number): void {
  useSession.setState({ client });
}

export function replaceTranscript(entries: Entry[], status: Status): void {
  useSession.setState(({ epoch }) => ({ entries, status, epoch: epoch + 1, remaining: [], ready: true }));
}
