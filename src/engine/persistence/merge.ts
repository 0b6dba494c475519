/** Loading a snapshot on top of the data that is there (`DEBUG RELOAD NOFLUSH`). */
import type { Bytes } from '../data/bytes';
import { type Database, createDatabase } from '../server/database';
import type { Server } from '../server/server';
import { librarySources, replaceLibraries } from './formats/libraries';
import { type Waiting, exit } from './waits';

function libraryName(source: Bytes): string | undefined {
  return /^[^\n]*?\sname=(\S+)/i.exec(source)?.[1];
}

/** With `replace`, the file's keys and libraries win. Without it, Redis fails over a library and dies over a key. */
export function* loadOnTop(server: Server, load: Waiting<boolean>, replace: boolean): Waiting<boolean> {
  const { databases, machine } = server;
  const ownLibraries = librarySources(server);
  const aside = databases.map(({ id }) => createDatabase(server, id));
  databases.forEach((db) => db.exchange(aside[db.id]!));

  const loaded = yield* load;
  const libraries = loaded ? librarySources(server) : [];
  const names = new Set(libraries.map(libraryName));
  const others = ownLibraries.filter((source) => !names.has(libraryName(source)));
  const ok = loaded && (replace || others.length === ownLibraries.length);
  yield* replaceLibraries(server, ok ? [...others, ...libraries] : ownLibraries);

  for (const db of databases) {
    const own = aside[db.id]!;
    if (!ok) db.exchange(own);
    for (const { key } of ok ? own.keys.entries() : []) {
      if (!db.keys.peek(key)) machine.untraced(() => moveBack(own, db, key));
      else if (!replace) {
        machine.warn(`RDB has duplicated key '${key}' in DB ${db.id}`);
        yield* exit(machine, 'error');
      }
    }
    own.release();
  }
  return ok;
}

function moveBack(from: Database, to: Database, key: Bytes): void {
  const deadline = from.deadline(key);
  const value = to.place(key, from.detach(key)!, deadline !== null);
  to.fields?.enter(key, value);
  if (deadline !== null) to.setDeadline(key, deadline);
}
