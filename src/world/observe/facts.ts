/** What two versions may hold differently of one key. Asking changes nothing. */
import { keysOf } from '../../engine/commands/specs/keys';
import type { Bytes } from '../../engine/data/bytes';
import { label } from '../../engine/data/display';
import { isPacked } from '../../engine/inspect/ownership';
import { keyUsage } from '../../engine/server/memory';
import type { Entry } from '../api';
import type { Node } from '../machines/node';
import type { KeyFacts } from '../versions/api';

export function factsOf({ server, running }: Node, db: number, key: Bytes): KeyFacts | null {
  const keys = running ? server.databases[db]?.keys : undefined;
  const entry = keys?.peek(key);
  if (!keys || !entry) return null;
  const { value } = entry;
  const store = value.type === 'string' || value.type === 'stream' ? null : value.store;
  const packed = store && isPacked(store) ? store.packed.size : null;
  return { encoding: value.encoding, memory: keyUsage(keys, entry), packed };
}

/** The first key that a command names, as it is now. */
export function keyLeft(node: Node, db: number, args: readonly Bytes[]): Entry['left'] {
  const command = node.server.dispatcher.names.lookup(args);
  const key = command && keysOf(command.spec, args)[0];
  return key === undefined ? undefined : { label: label(key), facts: factsOf(node, db, key) };
}
