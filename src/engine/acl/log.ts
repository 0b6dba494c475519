/** `ACL LOG`: the refusals, newest first. Those that are alike and close in time are counted as one. */
import type { Gate } from './check';

const GROUPING_MS = 60_000;
const GROUPING_DEPTH = 10;

export type Context = 'toplevel' | 'multi' | 'lua';

export interface Incident {
  reason: Gate | 'auth';
  context: Context;
  object: string;
  user: string;
  /** As `CLIENT INFO` gives it. */
  client: string;
  /** Unix milliseconds. */
  at: number;
}

export class AclLog {
  readonly entries: (Incident & { id: number; count: number; since: number })[] = [];
  /** Since the server started, whatever has become of their entries. */
  readonly totals = { auth: 0, command: 0, key: 0, channel: 0 };
  private nextId = 0;

  add(incident: Incident, room: number): void {
    const { entries } = this;
    this.totals[incident.reason]++;
    const alike = entries
      .slice(0, GROUPING_DEPTH)
      .findIndex(
        (entry) =>
          Math.abs(entry.at - incident.at) <= GROUPING_MS &&
          (['reason', 'context', 'object', 'user'] as const).every((part) => entry[part] === incident[part]),
      );
    if (alike >= 0) {
      const [entry] = entries.splice(alike, 1);
      entries.unshift({ ...entry!, ...incident, count: entry!.count + 1 });
    } else {
      entries.unshift({ ...incident, id: this.nextId++, count: 1, since: incident.at });
      entries.splice(room);
    }
  }
}
