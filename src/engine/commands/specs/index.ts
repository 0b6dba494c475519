import type { CommandSpec } from './define';
import { BITMAP } from './groups/bitmap';
import { CLUSTER } from './groups/cluster';
import { CONNECTION } from './groups/connection';
import { GENERIC } from './groups/generic';
import { GEO } from './groups/geo';
import { HASH } from './groups/hash';
import { HYPERLOGLOG } from './groups/hyperloglog';
import { LIST } from './groups/list';
import { PUBSUB } from './groups/pubsub';
import { SCRIPTING } from './groups/scripting';
import { SERVER } from './groups/server';
import { SET } from './groups/set';
import { SORTED_SET } from './groups/sorted-set';
import { STREAM } from './groups/stream';
import { STRING } from './groups/string';
import { TRANSACTIONS } from './groups/transactions';

export type { CommandSpec } from './define';
export { keysOf } from './keys';

const GROUPS = [
  BITMAP,
  CLUSTER,
  CONNECTION,
  GENERIC,
  GEO,
  HASH,
  HYPERLOGLOG,
  LIST,
  PUBSUB,
  SCRIPTING,
  SERVER,
  SET,
  SORTED_SET,
  STREAM,
  STRING,
  TRANSACTIONS,
];

/** Every command of Redis 7.0, whether or not the engine runs it, by lower-case name. */
export const COMMAND_SPECS: ReadonlyMap<string, CommandSpec> = new Map(
  GROUPS.flat().map((spec) => [spec.name, spec]),
);
