/** A command that removes many members lets their table shrink only once, at its end. */

import type { Differences } from '../lineage';
import { type Revision, each } from '../revise';
import { Hashtable } from './hashtable/table';

const shrinksOnce: Revision = (call, usual) => {
  const current = (): unknown => {
    const value = call.db.keys.peek(call.args[1]!)?.value;
    return value && value.type !== 'string' && 'dict' in value.store && value.store.dict;
  };
  const table = current();
  if (!(table instanceof Hashtable)) return usual(call);
  table.mayShrink = false;
  try {
    return usual(call);
  } finally {
    table.mayShrink = true;
    if (current() === table) table.shrinkIfSparse();
  }
};

export const shrinking: Differences = {
  commands: {
    revisions: each('hdel hgetdel srem zrem zremrangebyrank zremrangebyscore zremrangebylex', shrinksOnce),
  },
};
