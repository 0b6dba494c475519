/** The commands that a first session needs. */
import type { Handlers } from '../server/call';
import { connectionCommands } from './connection';
import { counterCommands } from './counter';
import { expiryCommands } from './expiry';
import { hashCommands } from './hash';
import { keyspaceCommands } from './keyspace';
import { listCommands } from './list';
import { noClusterCommands } from './no-cluster';
import { objectCommands } from './object';
import { saveCommands } from './persistence/save';
import { pubsubCommands } from './pubsub';
import { replicationCommands } from './replication';
import { scanCommands } from './scan';
import { scriptingCommands } from './scripting';
import { setCommands } from './set';
import { setAlgebraCommands } from './set-algebra';
import { stringCommands } from './string';
import { transactionCommands } from './transaction';
import { sortedSetCommands } from './zset';
import { sortedAlgebraCommands } from './zset-algebra';
import { sortedRangeCommands } from './zset-range';

export const COMMON_HANDLERS: Handlers = {
  ...connectionCommands,
  ...counterCommands,
  ...expiryCommands,
  ...hashCommands,
  ...keyspaceCommands,
  ...listCommands,
  ...noClusterCommands,
  ...objectCommands,
  ...pubsubCommands,
  ...saveCommands,
  ...replicationCommands,
  ...scanCommands,
  ...setCommands,
  ...setAlgebraCommands,
  ...sortedAlgebraCommands,
  ...sortedRangeCommands,
  ...sortedSetCommands,
  ...stringCommands,
  ...transactionCommands,
  ...scriptingCommands,
};
