/** The subcommands of `ACL`. */
import { arityError, cString, error, long, wordOf, wrongSubcommand } from '../commands/arguments';
import { CATEGORIES } from '../commands/specs/define';
import { acceptsCount } from '../commands/specs/keys';
import type { Random } from '../machine/random';
import { NO_SPACE, replaceFile } from '../persistence/waits';
import type { ReplyWriter } from '../protocol/writer';
import type { Call, Handlers } from '../server/call';
import type { Server } from '../server/server';
import { aclOf } from './acl';
import { channelRules, commandRules, flagsOf, keyRules, userLine } from './describe';
import type { Dialect } from './dialect';
import { aclFileName, aclFileText, loadAclFile } from './files';
import { hasSpaces } from './rules';
import type { Selector } from './user';

const MOST_BITS = 4096;
const passwordStreams = new WeakMap<Server, Random>();

/** These take one argument or none. */
function optional({ args }: Call): (typeof args)[number] | undefined {
  if (args.length > 3) throw wrongSubcommand(args);
  return args[2];
}

function requireFile({ config }: Server): void {
  if (config.values.aclfile !== '') return;
  throw error(
    'This Redis instance is not configured to use an ACL file. You may want to specify users via the ACL SETUSER ' +
      'command and then issue a CONFIG REWRITE (assuming you have a Redis configuration file set) in order to store ' +
      'users in the Redis configuration.',
  );
}

function writeSelector(reply: ReplyWriter, selector: Selector, dialect: Dialect): void {
  const rules = {
    commands: commandRules(selector, dialect),
    keys: keyRules(selector),
    channels: channelRules(selector),
  };
  for (const [name, words] of Object.entries(rules)) {
    reply.bulk(name);
    reply.bulk(words.join(' '));
  }
}

export const aclCommands: Handlers = {
  'acl|setuser': ({ args, reply, server }) => {
    const acl = aclOf(server);
    const name = args[2]!;
    if (hasSpaces(name)) throw error("Usernames can't contain spaces or null characters");
    const { rules, open } = acl.rules.group(args.slice(3));
    if (open !== null) throw error(`Unmatched parenthesis in acl selector starting at '${cString(open)}'.`);
    const user = acl.users.get(name)?.copy() ?? acl.rules.newUser(name);
    for (const rule of rules) {
      const complaint = acl.rules.apply(user, rule);
      if (complaint) throw error(`Error in ACL SETUSER modifier '${cString(rule)}': ${complaint}`);
    }
    acl.put(user);
    reply.ok();
  },

  'acl|deluser': ({ args, client, reply, server }) => {
    const names = args.slice(2);
    if (names.some((name) => cString(name) === 'default'))
      throw error("The 'default' user cannot be removed");
    reply.integer(names.filter((name) => aclOf(server).remove(name, client)).length);
  },

  'acl|getuser': ({ args, reply, server }) => {
    const { users, dialect } = aclOf(server);
    const user = users.get(args[2]!);
    if (!user) return reply.nil();
    const [root, ...others] = user.selectors;
    const flags = flagsOf(user);
    reply.map(6);
    reply.bulk('flags');
    reply.set(flags.length);
    for (const flag of flags) reply.bulk(flag);
    reply.bulk('passwords');
    reply.bulks([...user.hashes]);
    writeSelector(reply, root, dialect);
    reply.bulk('selectors');
    reply.array(others.length);
    for (const selector of others) {
      reply.map(3);
      writeSelector(reply, selector, dialect);
    }
  },

  'acl|list': ({ reply, server }) => {
    const { sorted, dialect } = aclOf(server);
    reply.bulks(sorted.map((user) => userLine(user, dialect)));
  },
  'acl|users': ({ reply, server }) => reply.bulks(aclOf(server).sorted.map(({ name }) => name)),
  'acl|whoami': ({ client, reply }) => reply.bulkOrNil(client.user),

  'acl|cat': (call) => {
    const typed = optional(call);
    if (typed === undefined) return call.reply.bulks(CATEGORIES.map((category) => category.slice(1)));
    const category = `@${wordOf(typed)}`;
    if (!CATEGORIES.includes(category)) throw error(`Unknown category '${cString(typed).slice(0, 128)}'`);
    const { catalogue } = aclOf(call.server).rules;
    call.reply.bulks(catalogue.inCategory(category).map(({ name }) => name));
  },

  'acl|genpass': (call) => {
    const { reply, server } = call;
    const typed = optional(call);
    const bits = typed === undefined ? 256 : long(typed);
    if (bits <= 0 || bits > MOST_BITS)
      throw error(
        `ACL GENPASS argument must be the number of bits for the output password, a positive number up to ${MOST_BITS}`,
      );
    const random = passwordStreams.get(server) ?? server.machine.stream(`passwords/${server.runId}`);
    passwordStreams.set(server, random);
    reply.bulk(Array.from({ length: Math.ceil(bits / 4) }, () => random.below(16).toString(16)).join(''));
  },

  'acl|log': (call) => {
    const { reply, server } = call;
    const { log, dialect } = aclOf(server);
    const typed = optional(call);
    if (typed !== undefined && wordOf(typed) === 'reset') {
      log.entries.length = 0;
      return reply.ok();
    }
    const entries = log.entries.slice(0, typed === undefined ? 10 : Math.max(0, long(typed)));
    reply.array(entries.length);
    for (const { count, reason, context, object, user, at, client, id, since } of entries) {
      const fields = Object.entries({
        count,
        reason,
        context,
        object,
        username: user,
        'age-seconds': (server.now - at) / 1000,
        'client-info': client,
        ...(dialect.datesLog && { 'entry-id': id, 'timestamp-created': since, 'timestamp-last-updated': at }),
      });
      reply.map(fields.length);
      for (const [name, value] of fields) {
        reply.bulk(name);
        if (typeof value === 'string') reply.bulk(value);
        else if (name === 'age-seconds') reply.double(value);
        else reply.integer(value);
      }
    }
  },

  'acl|dryrun': ({ args, reply, server }) => {
    const acl = aclOf(server);
    const user = acl.users.get(args[2]!);
    if (!user) throw error(`User '${cString(args[2]!)}' not found`);
    const request = args.slice(3);
    const spec = server.dispatcher.lookup(request)?.spec;
    if (!spec) throw error(`Command '${cString(request[0]!)}' not found`);
    if (!acceptsCount(spec, request.length)) throw arityError(spec.name);
    const refusal = acl.dryRun(user, spec, request);
    if (refusal === null) reply.ok();
    else reply.bulk(refusal);
  },

  'acl|load': ({ client, reply, server }) => {
    requireFile(server);
    loadAclFile(server, client);
    reply.ok();
  },

  *'acl|save'({ reply, server }) {
    requireFile(server);
    const { config, machine } = server;
    const path = aclFileName(config.values.aclfile);
    if (yield* replaceFile(machine, path, `${path}.tmp`, aclFileText(aclOf(server)))) return reply.ok();
    machine.disk.remove(`${path}.tmp`);
    machine.warn(`Writing ACL file for ACL SAVE: ${NO_SPACE}`);
    throw error(
      'There was an error trying to save the ACLs. Please check the server logs for more information',
    );
  },
};
