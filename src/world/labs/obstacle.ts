/** Why a lab may not start. A start must lose no key of the user's. */
import type { Bytes } from '../../engine/data/bytes';
import type { Lab } from '../../labs/kit/lab';
import type { Scene } from '../../labs/kit/scene';
import type { Localized } from '../common/localized';
import type { Node } from '../machines/node';
import type { World } from '../machines/world';
import { benchOf } from './bench';
import { LAB } from './messages';

/** Those on a node that the open lab has no claim to. */
function* usersKeys(node: Node, open: Scene | undefined): Generator<{ db: number; key: Bytes }> {
  for (const { id, keys } of node.running ? node.server.databases : [])
    for (const { key } of keys.entries()) if (id > 0 || !open?.keys.test(key)) yield { db: id, key };
}

export function obstacle(world: World, lab: Lab): Localized | null {
  const bench = benchOf(world);
  const open = bench?.scene;
  const { first, nodes } = world;
  const added = [...nodes.values()].filter((node) => node !== first);
  const foreign = added.some((node) => !bench?.plot.added.includes(node));
  if (foreign || world.topology !== 'single' || nodes.get(first.port) !== first) return LAB.needsOneServer;
  if (first.running ? first.paused : !open?.lab.destructive) return LAB.needsServer;

  for (const node of [first, ...added]) {
    const emptied = lab.destructive || node !== first;
    for (const { db, key } of usersKeys(node, open))
      if (emptied || (db === 0 && lab.keys.test(key))) return LAB.wouldLose(key, db, node.port);
  }
  return null;
}
