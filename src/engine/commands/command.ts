import { type Bytes, bytes, foldCase } from '../data/bytes';
import { matchGlob } from '../data/glob';
import { ReplyError } from '../protocol/error';
import type { ReplyWriter } from '../protocol/writer';
import type { Handlers } from '../server/call';
import { COMMAND_SPECS, type CommandSpec } from './specs';
import { writeDocs, writeFlags, writeInfo } from './specs/describe';
import { type FoundKey, acceptsCount, findKeys, realKeySpecs } from './specs/keys';

export const commandCommands: Handlers = {
  command: ({ reply }) => replyWithInfo(reply, []),

  'command|count': ({ reply }) => reply.integer(COMMAND_SPECS.size),

  'command|info': ({ args, reply }) => replyWithInfo(reply, args.slice(2)),

  'command|docs': ({ args, reply }) => {
    const known = specsNamed(args.slice(2)).filter((spec) => spec !== undefined);
    writeDocs(reply, known);
  },

  'command|list': ({ args, reply }) => {
    const all = [...COMMAND_SPECS.values()].flatMap((spec) => [spec, ...(spec.subcommands?.values() ?? [])]);
    reply.bulks(all.filter(parseFilter(args.slice(2))).map((spec) => spec.name));
  },

  'command|getkeys': ({ args, reply }) => reply.bulks(requireKeys(args.slice(2)).map(({ key }) => key)),

  'command|getkeysandflags': ({ args, reply }) => {
    const found = requireKeys(args.slice(2));
    reply.array(found.length);
    for (const { key, flags } of found) {
      reply.array(2);
      reply.bulk(key);
      writeFlags(reply, flags);
    }
  },
};

/** Looks up names such as `get` and `object|encoding`. No names mean every command. */
function specsNamed(names: readonly Bytes[]): (CommandSpec | undefined)[] {
  if (names.length === 0) return [...COMMAND_SPECS.values()];
  return names.map((name) => {
    const [command, subcommand, extra] = foldCase(name).split('|', 3);
    const spec = COMMAND_SPECS.get(command!);
    if (subcommand === undefined) return spec;
    return extra === undefined ? spec?.subcommands?.get(subcommand) : undefined;
  });
}

function replyWithInfo(reply: ReplyWriter, names: readonly Bytes[]): void {
  const specs = specsNamed(names);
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

function requireKeys(args: readonly Bytes[]): FoundKey[] {
  const command = COMMAND_SPECS.get(foldCase(args[0]!));
  const spec =
    command?.subcommands && args.length > 1 ? command.subcommands.get(foldCase(args[1]!)) : command;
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
