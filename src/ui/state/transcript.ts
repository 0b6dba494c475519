import type { Entry } from '../../world/api';
import { useRun } from './store';

/** As in a replay: the last of all, and the last few of each client. */
export const MAX_ENTRIES = 1000;
const OWN_ENTRIES = 20;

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
  useRun.setState(({ entries, unread, client }) => ({
    entries: recent([...entries, ...added]),
    unread: late.length > 0 ? [...new Set([...unread, ...late])].filter((id) => id !== client) : unread,
  }));
}

export function selectClient(client: number): void {
  useRun.setState(({ unread }) => ({ client, page: null, unread: unread.filter((id) => id !== client) }));
}

export function focusConsole(): void {
  document.querySelector<HTMLElement>('.xterm-helper-textarea')?.focus({ preventScroll: true });
}
