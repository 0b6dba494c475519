import { error } from '../../commands/arguments';
import type { Bytes } from '../../data/bytes';
import type { Call } from '../../server/call';
import type { Cluster } from '../cluster';
import type { ClusterNode } from '../node';

/** By subcommand. `words` are the arguments after it. */
export type Subcommands = Record<string, (cluster: Cluster, words: readonly Bytes[], call: Call) => void>;

export function knownNode({ members }: Cluster, id: Bytes, complaint = 'Unknown node'): ClusterNode {
  const node = members.get(id);
  if (!node) throw error(`${complaint} ${id}`);
  return node;
}
