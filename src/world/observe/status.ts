import { databaseSizes } from '../../engine/inspect/queries';
import { versionOf } from '../../engine/machine/profile';
import type { Status } from '../api';
import { changedSettings } from './changed-settings';
import type { Node } from '../machines/node';
import type { Runner } from '../run/runner';
import { trafficLine } from '../console/workload-line';

/** `node` is the one that is looked at. */
export function statusOf({ world, traffic, story, now }: Runner, node: Node): Status {
  const clients = [...traffic.clients].map(([id, { port, db, prompt, connection }]) => {
    const job = traffic.jobs.get(id);
    const connected = job !== undefined || connection?.closed === false;
    const { acl, clients: peers } = world.nodeOr(port).server;
    const limited =
      connected && acl?.open && (peers.all.get(connection?.id ?? 0)?.user ?? 'default') !== 'default';
    return {
      id,
      port,
      db,
      prompt,
      connected,
      ...(limited && { limited }),
      waiting: job ? traffic.waiting(job) : null,
    };
  });
  return {
    now,
    date: world.clock.startDate + Math.floor(now / 1000),
    outcome: story.outcome,
    topology: world.topology,
    version: versionOf(node.server.machine.profile),
    nodes: [...world.nodes.values()].map(({ status }) => status).sort((a, b) => a.port - b.port),
    node: node.port,
    clients: clients.sort((a, b) => a.id - b.id),
    databases: node.running ? databaseSizes(node.server) : [],
    settings: changedSettings(node, traffic),
    running: node.running,
    traffic: [...traffic.loads.values()].map(({ workload, connected, counts }) => ({
      workload,
      line: trafficLine(workload),
      connected,
      counts: { ...counts },
    })),
    lab: world.lab?.id ?? null,
  };
}
