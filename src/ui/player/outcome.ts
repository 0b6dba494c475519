import type { Entry, Status, Waiting } from '../../world/api';

type Outcome = 'done' | 'error' | Exclude<Waiting, 'listening'>;

/** How a line stands. Only a client's last line can still be waiting. */
export function outcomeOf(entry: Entry | null, entries: Entry[], status: Status | null): Outcome {
  if (!entry) return 'done';
  const last = entries.findLast(({ client, line }) => client === entry.client && line !== null);
  const waiting = last === entry && status?.clients.find(({ id }) => id === entry.client)?.waiting;
  if (waiting && waiting !== 'listening') return waiting;
  const reply = entry.output.findLast(({ kind }) => kind === 'reply' || kind === 'error');
  return reply?.kind === 'error' ? 'error' : 'done';
}
