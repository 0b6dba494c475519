/** What both servers' commands about fields' deadlines have in common. */
import type { Bytes } from '../../data/bytes';
import type { Int64 } from '../../data/integer';
import { TO_ALL } from '../../persistence/propagation';
import type { Call, Handler, Handlers } from '../../server/call';
import type { Database } from '../../server/database';
import type { EventClass } from '../../server/key-events';
import type { Server } from '../../server/server';
import type { SectionChange } from '../parts';

/** The answers, one for each field. */
export const NO_FIELD = -2;
export const NO_DEADLINE = -1;
export const REFUSED = 0;
export const DONE = 1;
export const DELETED = 2;

/** How an argument gives a time: its unit in milliseconds, and whether it counts from now. */
export interface Scale {
  readonly unit: 1n | 1000n;
  readonly relative: boolean;
}

export const SCALES = {
  ex: { unit: 1000n, relative: true },
  px: { unit: 1n, relative: true },
  exat: { unit: 1000n, relative: false },
  pxat: { unit: 1n, relative: false },
} as const satisfies Record<string, Scale>;

export function isScale(word: string): word is keyof typeof SCALES {
  return Object.hasOwn(SCALES, word);
}

export function baseOf({ server }: Call, { relative }: Scale): bigint {
  return relative ? BigInt(server.now) : 0n;
}

/** The four commands that set a deadline, and the four that ask for one. */
export function inEveryScale(
  set: (call: Call, scale: Scale) => void,
  ask: (call: Call, scale: Scale) => void,
): Handlers {
  const scaled =
    (run: typeof set, scale: Scale): Handler =>
    (call) =>
      run(call, scale);
  return {
    hexpire: scaled(set, SCALES.ex),
    hpexpire: scaled(set, SCALES.px),
    hexpireat: scaled(set, SCALES.exat),
    hpexpireat: scaled(set, SCALES.pxat),
    httl: scaled(ask, SCALES.ex),
    hpttl: scaled(ask, SCALES.px),
    hexpiretime: scaled(ask, SCALES.exat),
    hpexpiretime: scaled(ask, SCALES.pxat),
  };
}

/** A deadline that has come as it is set deletes the field, unless the server follows a master or a log. */
export function hasCome(server: Server, deadline: Int64): boolean {
  return deadline <= server.now && !server.keepsExpired;
}

export function replyWithCodes({ reply }: Call, codes: readonly Int64[]): void {
  reply.array(codes.length);
  for (const code of codes) reply.integer(code);
}

/** Whoever replays the log must not have to decide again that these have expired. */
export function logDeletion(
  { propagation }: Server,
  db: Database,
  key: Bytes,
  fields: readonly Bytes[],
): void {
  propagation.also(db.id, ['HDEL', key, ...fields], TO_ALL);
}

/** A change that no client asked for. A null `kind` leaves the notification to the caller. */
export function reportExpired({ events }: Server, db: Database, key: Bytes, kind: EventClass | null): void {
  events.modified(db.id, key, false);
  events.onChange?.(db, key, 'hexpired');
  if (kind) db.notify(key, kind, 'hexpired');
}

/** One turn of the cron as one trace, which begins only if there is something to tell. */
export function tracedTurn<T>({ machine }: Server, db: Database, work: (begin: () => void) => T): T {
  const { trace } = machine;
  let begun = false;
  const result = work(() => {
    if (!begun) trace?.begin({ cause: 'cron', db: db.id });
    begun = true;
  });
  if (begun) trace?.end();
  return result;
}

/** Ends each database's line of `INFO` with its number of hashes that have deadlines. */
export function countOnKeyspaceLines(name: string): SectionChange {
  return (lines, { databases }) =>
    Object.fromEntries(
      Object.entries(lines).map(([db, line]) => [
        db,
        `${line},${name}=${databases[Number(db.slice(2))]!.fields!.size}`,
      ]),
    );
}
