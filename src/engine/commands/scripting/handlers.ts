/** The entry to all that is loaded on demand. */
import { evalCommands } from './eval';
import { functionCommands } from './function';
import type { ScriptingHandlers } from './arguments';

export { compileLua } from '../../scripting/lua/wasm';
export { Scripting } from '../../scripting/scripting';

export const HANDLERS: ScriptingHandlers = { ...evalCommands, ...functionCommands };
