import type { Handlers } from '../../server/call';
import { groupCommands } from './groups';
import { infoCommands } from './info';
import { pendingCommands } from './pending';
import { readCommands } from './read';
import { writeCommands } from './write';

export const streamCommands: Handlers = {
  ...writeCommands,
  ...readCommands,
  ...groupCommands,
  ...pendingCommands,
  ...infoCommands,
};
