/** A server's function libraries. They are loaded by way of `FUNCTION RESTORE`, which knows when to fetch Lua. */
import { librarySources, scriptingCommands } from '../../commands/scripting';
import { type Bytes, bytes } from '../../data/bytes';
import { dumpLibraries } from '../../scripting/function-dump';
import type { Suspension } from '../../server/call';
import { Client } from '../../server/client';
import type { Server } from '../../server/server';

export { librarySources };

/** Throws a `ReplyError`, and changes nothing, if one of them does not load. */
export function* replaceLibraries(server: Server, sources: readonly Bytes[]): Suspension {
  if (sources.length === 0 && librarySources(server).length === 0) return;
  const name = 'function|restore';
  const args = ['function', 'restore', dumpLibraries(sources, false, server.machine), 'flush'].map(bytes);
  const client = new Client(0, null, () => Infinity);
  const call = { args, name, reply: client.reply, db: server.databases[0]!, client, server };
  yield* scriptingCommands[name]!(call) ?? [];
}
