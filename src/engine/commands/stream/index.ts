import type { Handlers } from '../../server/call';

export const streamCommands: Handlers = {};
