import type { Handlers } from '../../server/call';

export const scriptingCommands: Handlers = {};
