/** Replica migration (`clusterHandleSlaveMigration`): a spare replica moves to a master that has none left. */
import type { Cluster } from './cluster';
import type { ClusterNode } from './node';

/** After a failover the other replicas need a moment to turn to the new master. */
const DELAY_MS = 5000;

function workingReplicas({ replicas }: ClusterNode): number {
  return replicas.filter((node) => node.health !== 'fail').length;
}

/** No vote is needed: each replica works out alone whether it is the one, by the lowest ID. */
export function adoptOrphan({ health, machine, members, myself, now, roles, settings }: Cluster): void {
  const { master } = myself;
  if (!master || master.replicas.length < 2 || !health.up || !settings['cluster-allow-replica-migration'])
    return;
  const masters = members.all.filter((node) => node.role === 'master' && node.health !== 'fail');
  const orphans = masters.filter((node) => node.wantsReplica && workingReplicas(node) === 0);
  const target = orphans.find((node) => node.slotCount > 0);
  if (!target) return;

  const most = Math.max(...masters.map(workingReplicas));
  const richest = masters.filter((node) => workingReplicas(node) === most);
  const reachable = master.replicas.filter((node) => node.health === 'ok').length;
  if (most < 2 || !richest.includes(master) || reachable <= settings['cluster-migration-barrier']) return;

  for (const node of members.all) node.orphanedAt = orphans.includes(node) ? node.orphanedAt || now : 0;
  const isFirst = richest.every(({ replicas }) => replicas.every(({ id }) => id >= myself.id));
  if (!isFirst || now - target.orphanedAt <= DELAY_MS) return;
  machine.warn(`Migrating to orphaned master ${target.id}`);
  roles.follow(target, 'orphan');
}
