/** 7.2 names the user in a refusal, lists rules as they were given, and counts refusals in `INFO`. */

import type { Denial } from '../../acl/check';
import type { Dialect } from '../../acl/dialect';
import { wordOf } from '../../commands/arguments';
import { setName } from '../../commands/client';
import type { Bytes } from '../../data/bytes';
import type { InfoChanges } from '../parts';
import type { Revisions } from '../revise';

function inFull({ user, reason, object }: Denial): string {
  return `User ${user} has no permissions to ${reason === 'command' ? 'run' : 'access'} the '${object}' ${reason}`;
}

function inBrief(denial: Denial): string {
  return denial.reason === 'command' ? inFull(denial) : `No permissions to access a ${denial.reason}`;
}

export function acl(usual: Dialect): Dialect {
  return {
    ...usual,
    recallsRules: true,
    sanitizes: true,
    datesLog: true,
    says: { toplevel: inBrief, lua: (denial) => `ACL failure in script: ${inBrief(denial)}`, dryrun: inFull },
  };
}

export const ACL_REVISIONS: Revisions = {
  /** All the options are read before any is obeyed, and the name is set only once the client is let in. */
  hello: (call, usual) => {
    const { args, client } = call;
    const head = args.slice(0, 2);
    if (!/^[23]$/.test(args[1] ?? '')) return usual(call);
    const named = { name: client.name };
    let login: Bytes[] = [];
    for (let at = 2; at < args.length; at++) {
      const option = wordOf(args[at]!);
      if (option === 'auth' && at + 2 < args.length) login = [args[at]!, args[++at]!, args[++at]!];
      else if (option === 'setname' && at + 1 < args.length) setName(named, args[++at]!);
      else return usual({ ...call, args: [...head, args[at]!] });
    }
    usual({ ...call, args: [...head, ...login] });
    client.name = named.name;
  },
};

export const info: InfoChanges = {
  Stats: (fields, server) => {
    const { auth = 0, command = 0, key = 0, channel = 0 } = server.acl?.log.totals ?? {};
    const totals = Object.entries({ auth, cmd: command, key, channel });
    return { ...fields, ...Object.fromEntries(totals.map(([why, n]) => [`acl_access_denied_${why}`, n])) };
  },
};
