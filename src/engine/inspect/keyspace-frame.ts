import type { Server } from '../server/server';
import type { Keyspace } from '../structures/key-table';
import { tableFrame } from './dict-frame';
import type { KeyspaceFrame } from './frames';
import type { Viewpoint } from './key-frame';
import type { Lens } from './lens';

export function frameKeyspace(server: Server, id: number, { focus, offsets = [] }: Viewpoint): KeyspaceFrame {
  const { heap, date } = server.machine;
  const { id: db, keys, expires } = server.databases[id] ?? server.databases[0]!;
  const lens = (dict: Keyspace<unknown>, part: number): Lens => ({
    heap,
    event: focus && dict.includes(focus.source) ? focus.event : undefined,
    offset: offsets[part],
  });
  return {
    view: 'keyspace',
    db,
    ...(keys.shown && { slots: { keys: keys.shown, expires: expires.shown! } }),
    keys: tableFrame(keys, { value: (value) => value.type, linked: true }, lens(keys, 0)),
    expires: tableFrame(
      expires,
      { value: (deadline) => String(Number(deadline) - date), linked: true },
      lens(expires, 1),
    ),
  };
}
