import type { Handlers } from '../../server/call';
import { dumpCommands } from './dump';

export const persistenceCommands: Handlers = { ...dumpCommands };
