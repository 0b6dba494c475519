/** `DEBUG REDSCOPE-LISTS`, which Redis does not have: new lists take one of the two forms from before the quicklist. */

import { keyword } from '../../commands/arguments';
import type { Call } from '../../server/call';
import { PackedList } from '../packed-list';
import { LinkedList } from './linked-list';

export function chooseLists({ args, reply, server }: Call): void {
  const { debug, machine } = server;
  const forms = {
    linkedlist: () => new LinkedList(machine),
    ziplist: () => new PackedList(machine),
    quicklist: undefined,
  };
  debug.newList = forms[keyword(args[2]!, 'linkedlist', 'ziplist', 'quicklist')];
  reply.ok();
}
