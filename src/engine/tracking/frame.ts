/** The Tracking view's picture: a few rows of the table, the clients, and the step that joins them. */
import { type Bytes, bytes } from '../data/bytes';
import { label } from '../data/display';
import type { StepEvent } from '../steps';
import { rankOf, valueAt } from '../structures/rax-order';
import type { Fate, TrackingMode, TrackingSteps } from './steps';
import type { Tracking } from './tracking';

const ROWS_SHOWN = 4;
const CLIENTS_SHOWN = 3;
const ID_BYTES = 32;

export interface TrackingFrame {
  view: 'tracking';
  /** Keys in the order of their bytes, and then prefixes. `readers` are the first few of `count`. */
  rows: { id: string; name: string; isPrefix: boolean; readers: number[]; count: number }[];
  keys: number;
  prefixes: number;
  /** `mode` is null for one that does not track. `redirect` is the client that is told in its place. */
  clients: { client: number; mode: TrackingMode | null; redirect: number | null }[];
  tracking: number;
  /** Since `CONFIG RESETSTAT`. */
  sent: number;
  /** `row` is a place in `rows`, or -1. A null `key` stands for all. */
  focus: {
    kind: keyof TrackingSteps;
    row: number;
    client: number | null;
    key: string | null;
    fate: Fate | null;
  } | null;
}

/** The first few, and always the one that matters. */
function someOf<T>(all: Iterable<T>, most: number, wanted: T | undefined): T[] {
  const some: T[] = [];
  for (const item of all) if (some.push(item) === most) break;
  return wanted === undefined || some.includes(wanted) ? some : [...some.slice(0, most - 1), wanted];
}

function* idsOf(clients: Iterable<{ id: number }>): Generator<number> {
  for (const { id } of clients) yield id;
}

export function frameTracking(
  { broadcast, clients, server, table }: Tracking,
  numberOf: (id: number) => number,
  event?: StepEvent,
): TrackingFrame {
  const {
    client,
    about,
    key = about,
    prefix,
    fate,
  } = (event?.vars ?? {}) as {
    client?: number;
    about?: Bytes | null;
    key?: Bytes | null;
    prefix?: Bytes;
    fate?: Fate;
  };
  const row = (name: Bytes, isPrefix: boolean, ids: Iterable<number>, count: number, has: boolean) => ({
    id: `${isPrefix} ${name.length} ${name.slice(0, ID_BYTES)}${name.slice(-ID_BYTES)}`,
    name,
    isPrefix,
    readers: someOf(ids, CLIENTS_SHOWN, has ? client : undefined),
    count,
  });
  const prefixes = someOf(broadcast.prefixes.keys(), table.size > 0 ? ROWS_SHOWN / 2 : ROWS_SHOWN, prefix);
  const room = Math.min(table.size, ROWS_SHOWN - prefixes.length);
  const first = Math.max(0, Math.min(rankOf(table, key ?? '') - (room >> 1), table.size - room));
  const rows = [
    ...Array.from({ length: room }, (_, at) => valueAt(table, first + at)).map(({ key: name, ids }) =>
      row(name, false, ids, ids.size, ids.has(client ?? 0)),
    ),
    ...prefixes.map((name) => {
      const followers = broadcast.prefixes.get(name)!.clients;
      return row(name, true, idsOf(followers), followers.size, false);
    }),
  ];
  const at = rows.findIndex(({ name, isPrefix }) =>
    prefix === undefined ? !isPrefix && name === key : isPrefix && name === prefix,
  );
  const shown = new Set([...(rows[at]?.readers ?? []), ...someOf(idsOf(clients), CLIENTS_SHOWN, undefined)]);
  return {
    view: 'tracking',
    rows: rows.map((each) => ({ ...each, name: label(each.name), readers: each.readers.map(numberOf) })),
    keys: table.size,
    prefixes: broadcast.prefixes.size,
    clients: someOf(shown, CLIENTS_SHOWN, client)
      .sort((a, b) => a - b)
      .map((id) => {
        const options = server.clients.all.get(id)?.tracking;
        return {
          client: numberOf(id),
          mode: options?.mode ?? null,
          redirect: options?.redirect ? numberOf(options.redirect) : null,
        };
      }),
    tracking: clients.size,
    sent: server.stats.count.invalidations,
    focus: event
      ? {
          kind: event.kind as keyof TrackingSteps,
          row: at,
          client: client === undefined ? null : numberOf(client),
          key: typeof key === 'string' ? label(bytes(key)) : null,
          fate: fate ?? null,
        }
      : null,
  };
}
