import type { Handlers } from '../../server/call';
import { dumpCommands } from './dump';
import { saveCommands } from './save';

export const persistenceCommands: Handlers = { ...dumpCommands, ...saveCommands };
