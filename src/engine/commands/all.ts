/** Every command, for a server that must never wait for code. The browser starts with `on-demand.ts`. */
import type { Handlers } from '../server/call';
import { commandCommands } from './command';
import { COMMON_HANDLERS } from './common';
import { debugCommands } from './debug';
import { lcsCommands } from './lcs';
import { overlayCommands } from './overlay';
import { dumpCommands } from './persistence/dump';
import { sortCommands } from './sort';
import { streamCommands } from './stream';

export const ALL_HANDLERS: Handlers = {
  ...COMMON_HANDLERS,
  ...commandCommands,
  ...debugCommands,
  ...dumpCommands,
  ...lcsCommands,
  ...overlayCommands,
  ...sortCommands,
  ...streamCommands,
};
