import { error } from '../../commands/arguments';
import type { Call } from '../../server/call';
import type { Master } from '../instances';
import type { Sentinel } from '../sentinel';

/** These commands exist only on a server whose part is a Sentinel. */
export function sentinelOf({ server }: Pick<Call, 'server'>): Sentinel {
  return server.part as Sentinel;
}

/** The one that the subcommand's first argument names. */
export function masterOf(call: Call): Master {
  const master = sentinelOf(call).masters.get(call.args[2]!);
  if (!master) throw error('No such master with that name');
  return master;
}

export function saveAndReply(call: Call): void {
  if (!sentinelOf(call).save()) throw error('Failed to save config file. Check server logs.');
  call.reply.ok();
}
