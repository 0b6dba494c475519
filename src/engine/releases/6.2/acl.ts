/** Users before 7.0: one set of rules each, which know a command only as a whole and a key only by its name. */

import { aclOf } from '../../acl/acl';
import { commandRules, flagsOf } from '../../acl/describe';
import type { Dialect } from '../../acl/dialect';
import { wordOf } from '../../commands/arguments';
import type { Revisions } from '../revise';

const ADMIN = '@admin @slow @dangerous';

/** A command with subcommands has categories of its own. `POST` and `Host:` are commands, which only hang up. */
const CATEGORIES: Dialect['categories'] = {
  acl: ADMIN,
  asking: '@keyspace @fast',
  client: `${ADMIN} @connection`,
  cluster: ADMIN,
  config: ADMIN,
  'host:': '@read @slow',
  latency: ADMIN,
  memory: '@read @slow',
  module: ADMIN,
  object: '@keyspace @read @slow',
  post: '@read @slow',
  pubsub: '@pubsub @slow',
  quit: null,
  readonly: '@keyspace @fast',
  readwrite: '@keyspace @fast',
  role: '@fast @dangerous',
  script: '@slow @scripting',
  select: '@keyspace @fast',
  slowlog: ADMIN,
  wait: '@keyspace @slow',
  xgroup: '@write @stream @slow',
  xinfo: '@read @stream @slow',
};

export function acl(usual: Dialect): Dialect {
  const { says } = usual;
  return {
    ...usual,
    selectors: false,
    categories: CATEGORIES,
    says: {
      ...says,
      toplevel: (denial) => says.toplevel(denial) + (denial.reason === 'command' ? ' or its subcommand' : ''),
    },
  };
}

export const ACL_REVISIONS: Revisions = {
  'acl|getuser': ({ args, reply, server }) => {
    const { users, dialect } = aclOf(server);
    const user = users.get(args[2]!);
    if (!user) return reply.nil();
    const [root] = user.selectors;
    const { commands, keys, channels } = root;
    const all = Object.entries({ allkeys: !keys, allchannels: !channels, allcommands: commands.all });
    const flags = flagsOf(user).toSpliced(1, 0, ...all.flatMap(([flag, set]) => (set ? flag : [])));
    reply.map(5);
    reply.bulk('flags');
    reply.set(flags.length);
    for (const flag of flags) reply.bulk(flag);
    reply.bulk('passwords');
    reply.bulks([...user.hashes]);
    reply.bulk('commands');
    reply.bulk(commandRules(root, dialect).join(' '));
    reply.bulk('keys');
    reply.bulks([...(keys?.keys() ?? ['*'])]);
    reply.bulk('channels');
    reply.bulks([...(channels ?? ['*'])]);
  },

  /** The password replaces those of `default` even if the setting had it already. */
  'config|set': function* (call, usual) {
    yield* usual(call) ?? [];
    if (wordOf(call.args[2]!) === 'requirepass') call.server.acl?.obeyRequirepass();
  },
};
