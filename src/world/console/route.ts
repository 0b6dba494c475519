/** How a pasted line gets to the node and the database that its prompt names. */
import { foldCase } from '../../engine/data/bytes';
import type { Localized } from '../api';
import { type Action, isInstruction, isTalk } from './action';
import type { Address } from './prompt';
import { LOCAL_HOSTS, type Place } from './shell';
import { TIDIED } from './tidy-messages';
import { displayLine } from './words';

/** They work alike in every database, and a `SELECT` before the first two could be refused. */
const ANYWHERE = new Set(['auth', 'hello', 'select']);

export interface Route {
  /** Lines that take the console there first. */
  moves: { text: string; note: Localized }[];
  /** The database that they should leave it in. */
  db?: number;
  /** Instead, what to put before the line, so that it runs on a connection of its own. */
  prefix?: string;
}

const STAY: Route = { moves: [] };

/** A console that is `engaged`, in a transaction or a wait, would lose that by moving. */
export function routeTo(address: Address, action: Action, from: Required<Place>, engaged: boolean): Route {
  const talk = isTalk(action) ? action : null;
  if (!isInstruction(action) || action.kind === 'connect' || talk?.port !== undefined) return STAY;

  const port = from.ports.find((known) => known === address.port) ?? from.port;
  const otherNode = port !== from.port;
  const anyDb =
    !talk || talk.db !== undefined || (talk.kind === 'command' && ANYWHERE.has(foldCase(talk.args[0]!)));
  const db = anyDb || address.db === (otherNode ? 0 : from.db) ? undefined : address.db;
  if (talk && engaged)
    return { ...STAY, prefix: (otherNode ? `:on ${port} ` : '') + (db === undefined ? '' : `:db ${db} `) };

  const moves = otherNode ? [{ text: `:connect ${port}`, note: TIDIED.promptNode(port) }] : [];
  if (db !== undefined) moves.push({ text: `SELECT ${db}`, note: TIDIED.promptDb(db) });
  return { moves, db };
}

/** What to say if the line runs on `here`, and its prompt names some other server. */
export function noteOnStandIn({ host = '127.0.0.1', port }: Address, here: number): Localized | null {
  if (port === undefined || (port === here && LOCAL_HOSTS.has(host.toLowerCase()))) return null;
  return TIDIED.promptElsewhere(displayLine(`${host}:${port}`), here);
}
