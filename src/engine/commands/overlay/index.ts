import type { Handlers } from '../../server/call';

export const overlayCommands: Handlers = {};
