/** Every command, for a server that must never wait for code. The browser starts with `on-demand.ts`. */
import type { Handlers } from '../server/call';
import { commandCommands } from './command';
import { COMMON_HANDLERS } from './common';
import { configCommands } from './config';
import { debugCommands } from './debug';
import { infoCommands } from './info';
import { latencyCommands } from './latency';
import { lcsCommands } from './lcs';
import { memoryCommands } from './memory';
import { overlayCommands } from './overlay';
import { dumpCommands } from './persistence/dump';
import { slowLogCommands } from './slowlog';
import { sortCommands } from './sort';
import { streamCommands } from './stream';

export const ALL_HANDLERS: Handlers = {
  ...COMMON_HANDLERS,
  ...commandCommands,
  ...configCommands,
  ...debugCommands,
  ...dumpCommands,
  ...infoCommands,
  ...latencyCommands,
  ...lcsCommands,
  ...memoryCommands,
  ...overlayCommands,
  ...slowLogCommands,
  ...sortCommands,
  ...streamCommands,
};
