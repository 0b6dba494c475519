/** What releases differ in. A release's `acl` part replaces some of 7.0's. */
import type { Profile } from '../machine/profile';
import type { Denial } from './check';

export interface Dialect {
  /** Selectors, rules for subcommands, keys that may only be read or written, and the check of `SORT`'s patterns. */
  readonly selectors: boolean;
  /** A user's command rules are listed as they were given. Otherwise a short list is worked out from their effect. */
  readonly recallsRules: boolean;
  /** A new user has the flag `sanitize-payload`. */
  readonly sanitizes: boolean;
  /** A log entry has an ID and its dates. */
  readonly datesLog: boolean;
  /** By command, in place of those in its spec. Null for a command that rules know nothing of. */
  readonly categories: Readonly<Record<string, string | null>>;
  /** The words of a refusal: to a client, to a script, and in answer to `ACL DRYRUN`. */
  readonly says: Readonly<Record<'toplevel' | 'lua' | 'dryrun', (denial: Denial) => string>>;
}

const IN_SCRIPT = {
  command: "can't run this command or subcommand",
  key: "can't access at least one of the keys mentioned in the command arguments",
  channel: "can't publish to the channel mentioned in the command",
};

const DIALECT: Dialect = {
  selectors: true,
  recallsRules: false,
  sanitizes: false,
  datesLog: false,
  categories: {},
  says: {
    toplevel: ({ reason, object }) =>
      `this user has no permissions to ${
        reason === 'command'
          ? `run the '${object}' command`
          : `access one of the ${reason}s used as arguments`
      }`,
    lua: ({ reason }) => `The user executing the script ${IN_SCRIPT[reason]}`,
    dryrun: ({ reason, object }) =>
      `This user has no permissions to ${reason === 'command' ? 'run' : 'access'} the '${object.split('\0', 1)[0]}' ${reason}`,
  },
};

export function dialectOf({ parts }: Profile): Dialect {
  return parts.acl?.(DIALECT) ?? DIALECT;
}
