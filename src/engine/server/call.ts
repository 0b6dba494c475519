import type { Bytes } from '../data/bytes';
import type { Effect } from '../persistence/propagation';
import type { ReplyError } from '../protocol/error';
import type { ReplyWriter } from '../protocol/writer';
import type { Client } from './client';
import type { Database } from './database';
import type { Server } from './server';

/** One command being run. Its arity has been checked, and `args[0]` is its name. */
export interface Call {
  readonly args: readonly Bytes[];
  /** In lower case, and as `object|encoding` for a subcommand. */
  readonly name: string;
  readonly reply: ReplyWriter;
  readonly db: Database;
  readonly client: Client;
  readonly server: Server;
  /** What to log in its place, if it would not do the same when run again. Null if it has logged its effects itself. */
  effect?: Effect | null;
}

/** A pause in a long command. Its process stays busy, and the rest of the world runs. */
export interface Pause {
  micros: number;
  /** From 0 to 1, if the command can tell. */
  progress: number | null;
  /** Other clients are served meanwhile, and get this error for all but the commands flagged `allow_busy`. */
  busy?: ReplyError;
  /** The whole world waits for this, at no virtual cost. */
  until?: Promise<unknown>;
}

export type Suspension = Generator<Pause, void, void>;

/** Writes the reply, or throws a `ReplyError`. A command that may take long is a generator. */
export type Handler = (call: Call) => void | Suspension;

/** The code for a config's users is needed as a server starts, and is fetched with the `ACL` command's. */
export const CONFIG_USERS = Symbol();

export type Handlers = Record<string, Handler> & {
  [CONFIG_USERS]?: () => Pick<typeof import('../acl/files'), 'checkUsers' | 'loadUsers'>;
};
