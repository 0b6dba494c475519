/** What a single server says to the commands of a cluster. */
import type { Handlers } from '../server/call';
import { error } from './arguments';
import { CLUSTER } from './specs/groups/cluster';

function refuse(): never {
  throw error('This instance has cluster support disabled');
}

const specs = CLUSTER.flatMap((spec) => [spec, ...(spec.subcommands?.values() ?? [])]);

export const noClusterCommands: Handlers = Object.fromEntries(specs.map(({ name }) => [name, refuse]));
