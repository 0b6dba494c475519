/** Commands and options that a release has, and that Redscope only names. */

import { error, wordOf } from '../../commands/arguments';
import type { CommandSpec } from '../../commands/specs';
import { defineGroup } from '../../commands/specs/define';
import type { Handler } from '../../server/call';
import { notModelled } from '../../server/limits';
import { type Revision, first } from '../revise';

/** By name, with their arities. They have no handlers, so each answers that it is not modelled. */
export function unmodelled(
  group: string,
  since: string,
  what: string,
  arities: Record<string, number>,
): CommandSpec[] {
  const summary = `${what} Redscope does not model this.`;
  return defineGroup(
    group,
    '',
    Object.entries(arities).map(([name, arity]) => ({ name, summary, since, arity })),
  );
}

/** For the subcommands of `CLUSTER`, which a single server refuses in any case. */
export const inClusterOnly: Handler = ({ name, server }) => {
  throw server.cluster
    ? notModelled(name.toUpperCase().replace('|', ' '))
    : error('This instance has cluster support disabled');
};

/** Refuses a request that has one of these words at `from` or later. */
export function withoutOptions(from: number, ...options: string[]): Revision {
  return first(({ args, name }) => {
    const option = args
      .slice(from)
      .map(wordOf)
      .find((word) => options.includes(word));
    if (option) throw notModelled(`${name.replace('|', ' ')} ${option}`.toUpperCase());
  });
}
