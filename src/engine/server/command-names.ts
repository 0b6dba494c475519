import { COMMAND_SPECS, type CommandSpec } from '../commands/specs';
import { acceptsCount } from '../commands/specs/keys';
import { type Command, commandTable } from '../commands/table';
import { type Bytes, foldCase } from '../data/bytes';
import { ReplyError } from '../protocol/error';
import type { Parts } from '../releases/parts';
import type { Handlers } from './call';
import type { ModeCommands } from './mode';
import { clip, fault } from '../protocol/errors';

function badRename(reason: string): ReplyError {
  return new ReplyError(`ERR Bad setting 'rename-command' - ${reason}`);
}

/** The names by which one server knows its commands. */
export class CommandNames {
  /** Before any was renamed. */
  readonly original: CommandSpec[] = [];
  /** By name in lower case and in upper case, so that the usual spellings need no folding. */
  private readonly commands = new Map<string, Command>();
  /** A pipeline often repeats one name, and comparing it is cheaper than hashing it. */
  private last: { name: string; command: Command | undefined } = { name: '', command: undefined };

  /** `mode` turns a single server's table into a Sentinel's or a cluster node's, and `revise` 7.0's into another's. */
  constructor(handlers: Handlers, mode?: ModeCommands, revise?: Parts['commands']) {
    const keeps = ({ name }: CommandSpec): boolean => mode?.only?.includes(name) ?? true;
    const kept = [...COMMAND_SPECS.values()].filter(keeps);
    const table = commandTable({ ...handlers, ...mode?.handlers }, [...kept, ...(mode?.specs ?? [])]);
    for (const command of revise?.(table) ?? table) {
      if (!keeps(command.spec) && !mode?.specs?.some(({ name }) => name === command.spec.name)) continue;
      this.original.push(command.spec);
      this.commands.set(command.spec.name, command).set(command.spec.name.toUpperCase(), command);
    }
  }

  /** `rename-command`, as `FROM TO`. An empty new name removes the command. */
  rename(setting: Bytes): void {
    const [from, to, extra] = foldCase(setting).split(' ');
    if (to === undefined || extra !== undefined) throw badRename('wrong number of arguments');
    const command = this.commands.get(from!);
    if (!command) throw badRename('No such command in rename-command');
    this.commands.delete(from!);
    this.commands.delete(from!.toUpperCase());
    if (this.commands.has(to)) throw badRename('Target command name already exists');
    if (to !== '' && to !== '""') this.commands.set(to, command);
  }

  /** By the lower-case name that each goes by here. */
  get specs(): Map<string, CommandSpec> {
    const named = [...this.commands].map(([name, { spec }]) => [name.toLowerCase(), spec] as const);
    return new Map(named);
  }

  /** The command or subcommand that a request names. */
  lookup(args: readonly Bytes[]): Command | undefined {
    const name = args[0]!;
    if (name !== this.last.name)
      this.last = { name, command: this.commands.get(name) ?? this.commands.get(foldCase(name)) };
    const { command } = this.last;
    if (!command?.subcommands || args.length === 1) return command;
    const subcommand = command.subcommands.get(foldCase(args[1]!));
    return command.otherwise && !(subcommand && acceptsCount(subcommand.spec, args.length))
      ? command.otherwise
      : subcommand;
  }

  /** Why `lookup` found nothing. */
  unknown(args: readonly Bytes[]): ReplyError {
    return this.commands.has(foldCase(args[0]!))
      ? fault('unknownSubcommand', clip(args[0]!).toUpperCase(), clip(args[1]!))
      : fault('unknownCommand', args);
  }
}
