/** Importing this makes the commands of `uncommon.ts` ready to run. */
import type { Handlers } from '../server/call';
import { commandCommands } from './command';
import { debugCommands } from './debug';
import { lcsCommands } from './lcs';
import { overlayCommands } from './overlay';
import { dumpCommands } from './persistence/dump';
import { sortCommands } from './sort';
import { streamCommands } from './stream';
import { provideUncommon } from './uncommon';

export const UNCOMMON_HANDLERS: Handlers = {
  ...commandCommands,
  ...debugCommands,
  ...dumpCommands,
  ...lcsCommands,
  ...overlayCommands,
  ...sortCommands,
  ...streamCommands,
};

provideUncommon(UNCOMMON_HANDLERS);
