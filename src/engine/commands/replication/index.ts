import type { Handlers } from '../../server/call';
import { protocolCommands } from './protocol';
import { roleCommands } from './roles';

export const replicationCommands: Handlers = { ...protocolCommands, ...roleCommands };
