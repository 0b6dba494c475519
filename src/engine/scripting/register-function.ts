/** Reads the arguments of `redis.register_function`, in either of its forms. */
import { type Bytes, foldCase } from '../data/bytes';
import { type Flag, isFlag } from './flags';
import type { Thread } from './lua/thread';
import { apiError } from './redis-api';

export interface Registration {
  name: Bytes;
  description: Bytes | null;
  flags: Flag[];
}

const NAME = 'redis.register_function';

function readFlags(thread: Thread): Flag[] {
  if (thread.type(-1) !== 'table')
    throw apiError(thread, `flags argument to ${NAME} must be a table representing function flags`);
  const flags = new Set<Flag>();
  for (let position = 1; thread.item(-1, position) !== 'nil'; position++) {
    const word = foldCase(thread.string(-1));
    if (!isFlag(word)) throw apiError(thread, 'unknown flag given');
    flags.add(word);
    thread.pop();
  }
  return [...flags];
}

function readNamed(thread: Thread): Registration {
  if (thread.type(1) !== 'table')
    throw apiError(
      thread,
      `calling ${NAME} with a single argument is only applicable to Lua table (representing named arguments).`,
    );
  const found: Partial<Registration> = {};
  thread.push(null);
  for (const _ of thread.pairs(1)) {
    if (!thread.isText(-2)) throw apiError(thread, `named argument key given to ${NAME} is not a string`);
    const key = foldCase(thread.string(-2));
    if (key === 'flags') found.flags = readFlags(thread);
    else if (key === 'callback') {
      if (thread.type(-1) !== 'function')
        throw apiError(thread, `callback argument given to ${NAME} must be a function`);
      thread.replace(2);
    } else if (key === 'function_name' || key === 'description') {
      if (!thread.isText(-1)) throw apiError(thread, `${key} argument given to ${NAME} must be a string`);
      found[key === 'description' ? key : 'name'] = thread.string(-1);
    } else throw apiError(thread, `unknown argument given to ${NAME}`);
  }
  if (found.name === undefined) throw apiError(thread, `${NAME} must get a function name argument`);
  if (thread.isAbsent(2)) throw apiError(thread, `${NAME} must get a callback argument`);
  return { name: found.name, description: found.description ?? null, flags: found.flags ?? [] };
}

/** Leaves the callback on top of the stack. */
export function readRegistration(thread: Thread): Registration {
  if (thread.top === 1) return readNamed(thread);
  if (thread.top !== 2) throw apiError(thread, `wrong number of arguments to ${NAME}`);
  if (!thread.isText(1)) throw apiError(thread, `first argument to ${NAME} must be a string`);
  if (thread.type(2) !== 'function') throw apiError(thread, `second argument to ${NAME} must be a function`);
  return { name: thread.string(1), description: null, flags: [] };
}
