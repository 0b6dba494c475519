/** Redis Cluster. It is loaded on first use: the rest of the engine imports only types from this folder. */
import { type Bytes, foldCase } from '../data/bytes';
import { Host, type HostOptions } from '../host';
import type { Mode } from '../server/mode';
import { Cluster } from './cluster';
import { CLUSTER_HANDLERS } from './commands';

const CLUSTER_MODE: Mode = {
  name: 'cluster',
  commands: { handlers: CLUSTER_HANDLERS },
  attach: (server) => new Cluster(server),
};

/** A machine whose servers start with `cluster-enabled yes`, whether or not `settings` say so. */
export function clusterHost(options: HostOptions, settings: readonly (readonly [Bytes, Bytes])[]): Host {
  const others = settings.filter(([name]) => foldCase(name) !== 'cluster-enabled');
  return new Host(options, others, CLUSTER_MODE);
}
