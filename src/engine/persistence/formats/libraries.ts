/** A server's function libraries, by way of `FUNCTION DUMP` and `RESTORE`, which know when Lua has to be fetched. */
import { scriptingCommands, scriptingCounts } from '../../commands/scripting';
import { type Bytes, bytes, toArray } from '../../data/bytes';
import { ReplyParser } from '../../protocol/reply';
import type { Suspension } from '../../server/call';
import { Client } from '../../server/client';
import type { Server } from '../../server/server';
import { Cursor } from './cursor';
import { FOOTER_BYTES, seal } from './dump-payload';
import { libraryRecord } from './rdb-value';

function* callFunction(server: Server, client: Client, subcommand: string, ...rest: string[]): Suspension {
  const name = `function|${subcommand}`;
  const args = ['function', subcommand, ...rest].map(bytes);
  yield* (
    scriptingCommands[name]!({ args, name, reply: client.reply, db: server.databases[0]!, client, server }) ??
    []
  );
}

function loader(): Client {
  return new Client(0, null, () => Infinity);
}

export function librarySources(server: Server): Bytes[] {
  if (scriptingCounts(server).libraries === 0) return [];
  const client = loader();
  // A server that has a library has Lua, so this does not pause.
  callFunction(server, client, 'dump').next();
  const replies = new ReplyParser();
  replies.feed(client.reply.take());
  const { text } = replies.next()!.reply as { text: Bytes };
  const cursor = new Cursor(toArray(text).subarray(0, -FOOTER_BYTES));
  const sources: Bytes[] = [];
  while (cursor.left > 0 && cursor.byte()) sources.push(cursor.string('library'));
  return sources;
}

/** Throws a `ReplyError`, and changes nothing, if one of them does not load. */
export function* replaceLibraries(server: Server, sources: readonly Bytes[]): Suspension {
  if (sources.length === 0 && scriptingCounts(server).libraries === 0) return;
  const payload = seal(sources.map((source) => libraryRecord(source, false)).join(''));
  yield* callFunction(server, loader(), 'restore', payload, 'flush');
}
