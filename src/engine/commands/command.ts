import { type Bytes, bytes, foldCase } from '../data/bytes';
import { matchGlob } from '../data/glob';
import { ReplyError } from '../protocol/error';
import type { Call, Handlers } from '../server/call';
import type { CommandSpec } from './specs';
import { writeDocs, writeFlags, writeInfo } from './specs/describe';
import { type FoundKey, acceptsCount, findKeys, realKeySpecs } from './specs/keys';

export const commandCommands: Handlers = {
  command: replyWithInfo,

  'command|count': ({ reply, server }) => reply.integer(server.dispatcher.names.specs.size),

  'command|info': replyWithInfo,

  'command|docs': (call) => {
    const known = specsNamed(call).filter((spec) => spec !== undefined);
    writeDocs(call.reply, known);
  },

  'command|list': ({ args, reply, server }) => {
    const all = [...server.dispatcher.names.specs.values()].flatMap((spec) => [
      spec,
      ...(spec.subcommands?.values() ?? []),
    ]);
    reply.bulks(all.filter(parseFilter(args.slice(2))).map((spec) => spec.name));
  },

  'command|getkeys': (call) => call.reply.bulks(requireKeys(call).map(({ key }) => key)),

  'command|getkeysandflags': (call) => {
    const { reply } = call;
    const found = requireKeys(call);
    reply.array(found.length);
    for (const { key, flags } of found) {
      reply.array(2);
      reply.bulk(key);
      writeFlags(reply, flags);
    }
  },
};

/** Looks up names such as `get` and `object|encoding`. No names mean every command. */
function specsNamed({ args, server }: Call): (CommandSpec | undefined)[] {
  const { specs } = server.dispatcher.names;
  if (args.length <= 2) return [...specs.values()];
  return args.slice(2).map((name) => {
    const [command, subcommand, extra] = foldCase(name).split('|', 3);
    const spec = specs.get(command!);
    if (subcommand === undefined) return spec;
    return extra === undefined ? spec?.subcommands?.get(subcommand) : undefined;
  });
}

function replyWithInfo(call: Call): void {
  const { reply } = call;
  const specs = specsNamed(call);
  reply.array(specs.length);
  for (const spec of specs) {
    if (spec) writeInfo(reply, spec);
    else reply.nil();
  }
}

function parseFilter(options: readonly Bytes[]): (spec: CommandSpec) => boolean {
  if (options.length === 0) return () => true;
  const [keyword, kind, value] = options.map(foldCase);
  if (options.length === 3 && keyword === 'filterby') {
    // No module is ever loaded, so none has commands.
    if (kind === 'module') return () => false;
    if (kind === 'aclcat') return (spec) => spec.categories.includes(`@${value}`);
    if (kind === 'pattern') return (spec) => matchGlob(options[2]!, bytes(spec.name), true);
  }
  throw new ReplyError('ERR syntax error');
}

function requireKeys(call: Call): FoundKey[] {
  const args = call.args.slice(2);
  const spec = call.server.dispatcher.lookup(args)?.spec;
  if (!spec) throw new ReplyError('ERR Invalid command specified');
  if (realKeySpecs(spec).length === 0) throw new ReplyError('ERR The command has no key arguments');
  if (!acceptsCount(spec, args.length)) {
    throw new ReplyError('ERR Invalid number of arguments specified for command');
  }
  const found = findKeys(spec, args);
  if (found.length === 0 && !spec.flags.includes('no_mandatory_keys')) {
    throw new ReplyError('ERR Invalid arguments specified for command');
  }
  return found;
}
