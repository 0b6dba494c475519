/** Every command, for a server that must never wait for code. The browser starts with `on-demand.ts`. */
import { aclCommands } from '../acl/commands';
import { checkUsers, loadUsers } from '../acl/files';
import { CONFIG_USERS, type Handlers } from '../server/call';
import { clientCommands } from './client';
import { commandCommands } from './command';
import { COMMON_HANDLERS } from './common';
import { configCommands } from './config';
import { debugCommands } from './debug';
import { infoCommands } from './info';
import { latencyCommands } from './latency';
import { lcsCommands } from './lcs';
import { loginCommands } from './login';
import { memoryCommands } from './memory';
import { overlayCommands } from './overlay';
import { dumpCommands } from './persistence/dump';
import { slowLogCommands } from './slowlog';
import { sortCommands } from './sort';
import { streamCommands } from './stream';
import { trackingCommands } from '../tracking/commands';

export const ALL_HANDLERS: Handlers = {
  ...COMMON_HANDLERS,
  [CONFIG_USERS]: () => ({ checkUsers, loadUsers }),
  ...aclCommands,
  ...clientCommands,
  ...commandCommands,
  ...configCommands,
  ...debugCommands,
  ...dumpCommands,
  ...infoCommands,
  ...latencyCommands,
  ...lcsCommands,
  ...loginCommands,
  ...memoryCommands,
  ...overlayCommands,
  ...slowLogCommands,
  ...sortCommands,
  ...streamCommands,
  ...trackingCommands,
};
