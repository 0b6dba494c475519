/** Where a message is at a time, and how it looks. */
import type { Message } from '../../../../world/api';

export type MessageLook = 'data' | 'talk' | 'app' | 'heartbeat' | 'closing';

export function lookOf({ kind, channel, heartbeat, app }: Message): MessageLook {
  if (kind === 'close' || kind === 'reset' || kind === 'refuse') return 'closing';
  return heartbeat ? 'heartbeat' : app ? 'app' : channel === 'replication' ? 'data' : 'talk';
}

/** From 0 to 1 along its route. Null before it has left, and once it has arrived or is lost. It is held at `wait`. */
export function progressOf(
  { sentAt, dueAt, arrivesAt, lost }: Message,
  time: number,
  wait: number,
): number | null {
  if (time < sentAt || time >= (arrivesAt ?? (lost ? dueAt : Infinity))) return null;
  const trip = Math.max(1, dueAt - sentAt);
  const setOut = (time - sentAt) / trip;
  const left = arrivesAt === null ? 0 : 1 - (arrivesAt - time) / trip;
  return Math.max(Math.min(setOut, wait), left);
}
