/** What Redscope refuses and a real server would try: a browser tab has less room, and no swap. */
import { ReplyError } from '../protocol/error';

const MIB = 1024 * 1024;

/** Of simulated memory, which takes two to three times as much of the real kind. */
export const MAX_MEMORY = 512 * MIB;
/** Of all the servers of a world together. It leaves room for a full server and a replica of it. */
export const MAX_WORLD = 2 * MAX_MEMORY;
/** Loading may pass both by this factor: data that is built afresh may be laid out less tightly than it was. */
export const LOADING_MARGIN = 1.25;
export const MAX_STRING = 256 * MIB;
/** Of a reply made of random picks, whose size nothing else bounds. */
export const MAX_PICKS = 5_000_000;
/** Of writes on their way to the AOF. Those of one script or transaction all wait for its end. */
export const MAX_UNLOGGED = 384 * MIB;
/** However large `repl-backlog-size` is. */
export const MAX_BACKLOG = 256 * MIB;
export const MAX_DATABASES = 1024;

export function beyondLimit(limit: string): ReplyError {
  return new ReplyError(`ERR beyond Redscope's limit of ${limit}`);
}

export function memoryLimitError(): ReplyError {
  return beyondLimit(`${MAX_MEMORY / MIB} MB of data on one server`);
}

export function worldLimitError(): ReplyError {
  return beyondLimit(`${MAX_WORLD / MIB} MB of data on all servers together, replicas included`);
}

export function stringLimitError(): ReplyError {
  return beyondLimit(`${MAX_STRING / MIB} MB in one string`);
}

export function unloggedLimitError(): ReplyError {
  return beyondLimit(`${MAX_UNLOGGED / MIB} MB of writes waiting for the AOF`);
}

export function notModelled(what: string): ReplyError {
  return new ReplyError(`ERR ${what} is not modelled in Redscope`);
}
