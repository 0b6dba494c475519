/** Giving every data node of a topology the same config, while each keeps its place. */
import { type Bytes, bytes, EMPTY, fromArray, toArray } from '../../engine/data/bytes';
import { quote } from '../../engine/data/display';
import type { Node } from '../machines/node';
import type { SharedConfig, World } from '../machines/world';
import { passwordOf } from '../machines/login';
import { CLUSTER_CONF, redisConf } from './presets';

/** Microseconds. A diskless master waits five seconds before it forks, and a cluster two before it serves. */
export const TO_REJOIN = 10_000_000;

export const dataNodes = (world: World): Node[] =>
  [...world.nodes.values()].filter(({ kind }) => kind !== 'sentinel');

/** A Sentinel reads its file only as it starts. */
function tellPassword(node: Node, password: Bytes | null): void {
  const { disk } = node.host;
  const { path } = node.host.mode!.configFile!;
  const wasRunning = node.running;
  const text = fromArray(disk.files.get(path)!.data).replace(/^sentinel auth-pass .*\n/gm, '');
  const lines = [...text.matchAll(/^sentinel monitor (\S+)/gm)].map(
    ([, name]) => `\nsentinel auth-pass ${name} ${quote(password ?? EMPTY)}`,
  );
  node.host.kill();
  disk.put(path, toArray(bytes(`${text}${password ? lines.join('') : ''}\n`)));
  if (wasRunning) node.start([]);
}

/** Writes each node's `redis.conf`, which it reads at its next start. Nodes that are added later get it too. */
export function distribute(world: World, config: SharedConfig): void {
  const before = passwordOf(world);
  world.config = config;
  for (const { host, kind, master } of dataNodes(world))
    world.writeConf(host, kind === 'cluster' ? CLUSTER_CONF : redisConf(world, master));
  if (passwordOf(world) === before) return;
  for (const node of world.nodes.values())
    if (node.kind === 'sentinel') tellPassword(node, passwordOf(world));
}

/** Whether some node that runs has yet to find its master or its cluster again. */
export function isRejoining(world: World): boolean {
  return dataNodes(world).some(({ running, server: { cluster, config, replication } }) => {
    const { link, replicas } = replication;
    const wanted = Math.min(config.values['min-replicas-to-write'], replicas.all.size);
    return (
      running &&
      (cluster?.health.up === false || (link ? link.state !== 'connected' : replicas.good < wanted))
    );
  });
}
