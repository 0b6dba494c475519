import type { Handlers } from '../../server/call';

export const persistenceCommands: Handlers = {};
